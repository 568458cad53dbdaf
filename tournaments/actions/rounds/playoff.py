"""Seeding the playoff from the stage before it, and replacing qualifiers who withdraw."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from pairing.qualification import TieAtLineError
from tournaments.actions.checks import require_results
from tournaments.actions.results.forfeits import award_forfeits
from tournaments.actions.results.later_rounds import replace_entrants
from tournaments.actions.rounds.draws import unseat_all
from tournaments.actions.rounds.ending import close_stage
from tournaments.actions.rounds.seating import has_manual_changes
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.display.waiting import postponed
from tournaments.event import Board, Competitor, Event
from tournaments.event.qualification import Qualification
from tournaments.models import Round, Seed
from tournaments.text.phrases import Phrase


class QualificationTieError(RefusedError):
    def __init__(self) -> None:
        super().__init__(_("There is a full tie at the qualification line. Say who goes through."))


class PostponedError(RefusedError):
    """They would count as draws, so the organiser has to confirm."""

    def __init__(self, boards: Sequence[Board]) -> None:
        super().__init__(_("Some games are still postponed."))
        self.boards = boards


def start_playoff(actor: Actor, *, early: bool = False, confirmed: bool = False) -> None:
    with writing(actor, "playoff") as write:
        qualification = _qualification(write.event)
        if qualification.playoff.begun:
            return
        close_stage(write, qualification.first, early=early)
        if not confirmed and (boards := postponed(write.event)):
            raise PostponedError(boards)
        # The playoff's rounds take the numbers of those that were only planned.
        rounds = write.reread().phases[0].rounds.values()
        write.delete(row for row in rounds if row.state == Round.State.PLANNED)
        # Commit the closed stage even with a tie, so that the organiser rules on this same tie.
        tied = _qualification(write.reread()).tie is not None
        if not tied:
            _seed(write)
        write.summary = Phrase("qualification-over" if tied else "playoff-seeded")
    if tied:
        raise QualificationTieError


def reseed(actor: Actor) -> None:
    """Seeds the playoff again from today's standings. Its rounds so far are taken back."""
    with writing(actor, "playoff") as write:
        qualification = _qualification(write.event)
        if qualification.is_outdated:
            require_results(qualification.first.published)
            _seed(write)
            write.summary = Phrase("playoff-reseeded")


def keep_seeds(actor: Actor) -> None:
    with writing(actor, "playoff") as write:
        qualification = _qualification(write.event)
        if qualification.is_outdated:
            write.update(qualification.playoff.stage, basis=qualification.basis)
            write.summary = Phrase("playoff-seeds-kept")


def rule_on_tie(actor: Actor, entrant_ids: Sequence[int]) -> None:
    """Records which of those tied for the last qualifying place go through."""
    with writing(actor, "playoff") as write:
        qualification = _qualification(write.event)
        tie = qualification.tie
        if tie is None:
            return
        chosen = [competitor for competitor in tie.competitors if competitor.id in entrant_ids]
        if len(chosen) != tie.places:
            # Translators: of the players or teams who are tied.
            raise RefusedError(_("Choose exactly %(count)d.") % {"count": tie.places})
        stage = qualification.playoff.stage
        tied = {competitor.entrant.entry for competitor in tie.competitors}
        through = [competitor.entrant.entry for competitor in chosen]
        write.update(
            stage,
            line_order=[entry for entry in stage.line_order if entry not in tied] + through,
            passed_over=sorted((tied | set(stage.passed_over)) - set(through)),
        )
        write.summary = Phrase("qualification-tie-settled", names=chosen)
        replace_withdrawn(write)


def replace_withdrawn(write: Write) -> list[Phrase]:
    """Gives each withdrawn qualifier's place to the next in their group. Returns what to say.

    A tie for that place waits for the organiser's ruling.
    """
    if not write.event.phase.is_playoff:
        return []
    said = []
    for leaver_id in [leaver.id for leaver in _qualification(write.reread()).leavers]:
        event = write.reread()
        qualification, leaver = _qualification(event), event.competitors[leaver_id]
        try:
            substitute = qualification.next_in_line(leaver)
        except TieAtLineError:
            continue
        if substitute:
            _substitute(write, qualification, leaver, substitute)
            said.append(Phrase("qualifier-replaced", name=substitute))
            said += _draft_lost(qualification)
    return said


def restore_qualifiers(write: Write, substitutes: Mapping[int, int | None]) -> list[Phrase]:
    """Gives those who are back the places that they earned, while the playoff is not public.

    `substitutes` has their entrant ids, each with that of whoever took their place.
    """
    if not write.event.phase.is_playoff:
        return []
    said, edits_read = [], None
    for back_id, substitute_id in substitutes.items():
        if edits_read != len(write.edits):  # most of them change nothing, and seeding is slow
            event, edits_read = write.reread(), len(write.edits)
            qualification = _qualification(event)
            try:
                due = qualification.seeds()
            except TieAtLineError:
                due = []
        said += _restore(write, qualification, due, event.competitors[back_id], substitute_id)
    return said


def _restore(
    write: Write,
    qualification: Qualification,
    due: Sequence[Competitor],
    back: Competitor,
    substitute_id: int | None,
) -> list[Phrase]:
    if back in qualification.seeded:
        return []
    substitute = next((c for c in qualification.seeded if c.id == substitute_id), None)
    if not (substitute or back in due):
        return []
    if qualification.playoff.published:
        return [Phrase("qualifier-not-restored", name=back)]
    if substitute and not (substitute in due and back in due):
        _substitute(write, qualification, substitute, back)
        said = Phrase("qualifier-restored", name=back, substitute=substitute)
    else:  # they left before the seeding, or others have come and gone since
        _seed(write)
        said = Phrase("playoff-reseeded")
    return [said, *_draft_lost(qualification)]


def _draft_lost(before: Qualification) -> list[Phrase]:
    draft = before.playoff.draft
    return [Phrase("playoff-draft-discarded")] if draft and has_manual_changes(draft) else []


def _substitute(
    write: Write, qualification: Qualification, old: Competitor, new: Competitor
) -> None:
    """Only that one seat changes: the other matches may have begun."""
    playoff = qualification.playoff
    seed = next(seed for seed in playoff.stored_seeds if seed.entrant_id == old.id)
    write.update(seed, entrant_id=new.id)
    for sheet in playoff.published:
        replace_entrants(write, sheet, {old.id: new})
    if playoff.draft:
        unseat_all(write, [playoff.draft])
    award_forfeits(write)


def _seed(write: Write) -> None:
    qualification = _qualification(write.reread())
    playoff = qualification.playoff
    try:
        field = qualification.seeds()
    except TieAtLineError:
        raise QualificationTieError from None
    if len(field) < 2:
        raise RefusedError(_("A playoff needs at least two who are still here."))
    unseat_all(write, playoff.sheets)
    write.delete(playoff.stored_seeds)
    write.create_all(
        [Seed(stage_id=playoff.stage.pk, entrant_id=c.id, number=n) for n, c in enumerate(field, 1)]
    )
    write.update(playoff.stage, basis=qualification.basis)


def _qualification(event: Event) -> Qualification:
    if event.qualification is None:
        raise RefusedError(_("This tournament has no playoff. Add one under Settings."))
    return event.qualification
