"""How long a tournament runs: one more round or cycle, the finish, and reopening."""

from django.utils.translation import gettext as _

from tournaments.actions.checks import require_results
from tournaments.actions.rounds.draws import unseat_all
from tournaments.actions.rounds.seating import unseed
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.event import Phase
from tournaments.models.stages import MAX_CYCLES, MAX_SWISS_ROUNDS
from tournaments.text.phrases import Phrase


def add_round(actor: Actor, total: int) -> None:
    """Plans `total` rounds. The page names the number, so a double click adds only one."""
    with writing(actor, "add-round") as write:
        phase = write.event.phase
        if "planned_rounds" not in phase.format.settings:
            raise RefusedError(_("In this format the number of rounds follows from the field."))
        if total > MAX_SWISS_ROUNDS:
            raise RefusedError(
                _("A Swiss has at most %(most)d rounds.") % {"most": MAX_SWISS_ROUNDS}
            )
        if total > phase.planned_rounds:
            write.update(phase.stage, planned_rounds=total)
            write.summary = Phrase("rounds-planned", total=total)


def add_cycle(actor: Actor, total: int) -> None:
    with writing(actor, "add-cycle") as write:
        phase = write.event.phase
        if "cycles" not in phase.format.settings:
            raise RefusedError(_("Only a round robin has cycles."))
        if total > MAX_CYCLES:
            raise RefusedError(
                _("A round robin has at most %(most)d cycles.") % {"most": MAX_CYCLES}
            )
        if total > phase.stage.cycles:
            write.update(phase.stage, cycles=total)
            write.summary = Phrase("cycles-planned", total=total)


def finish(actor: Actor, *, early: bool = False) -> None:
    with writing(actor, "finish", even_if_finished=True) as write:
        if write.tournament.finished:
            return
        phase = write.event.phase
        if phase.is_playoff:
            require_results(write.event.phases[0].published)
            if not phase.published:  # so the places are those of the qualification
                unseed(write, phase)
        close_stage(write, write.reread().phase, early=early)
        timer = phase.flow.timer_when_finished(phase)
        write.update(write.tournament, finished=True, timer_ends_at=timer)
        write.summary = Phrase("finished")


def close_stage(write: Write, phase: Phase, *, early: bool) -> None:
    """Drops a draft and, when stopping `early`, the rounds of a schedule that were never begun."""
    kept = phase.published
    if early and phase.format.has_schedule:
        first_open = next((sheet for sheet in phase.not_begun if sheet.unfinished), None)
        kept = kept[: first_open.index - 1] if first_open else kept
    if not kept:
        raise RefusedError(_("No round has been played yet, so there is nothing to finish."))
    require_results(phase.flow.shown(kept))
    unseat_all(write, phase.sheets[len(kept) :])


def reopen(actor: Actor) -> None:
    with writing(actor, "reopen", even_if_finished=True) as write:
        write.update(write.tournament, finished=False)
        write.summary = Phrase("reopened")
