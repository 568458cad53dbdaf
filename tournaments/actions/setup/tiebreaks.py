"""Changing a stage's list of tie-breaks."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from pairing.tiebreaks import CATALOGUE, Code, parse
from tournaments.actions.write import Actor, RefusedError, writing
from tournaments.event import Event, Phase, Table
from tournaments.text.phrases import Phrase
from tournaments.text.tiebreak_names import tiebreak_name

MOST_TIEBREAKS = 12


def offered(phase: Phase) -> list[str]:
    """The tie-breaks that mean something in this stage. A knockout's settle a level match."""
    tournament = phase.event.tournament
    if phase.format.needs_winner or not phase.format.takes_tiebreaks:
        return phase.format.default_tiebreaks(tournament)
    teams, used = tournament.has_game_points, {parse(code).name for code in phase.stage.tiebreaks}
    barred = {name for name, each in CATALOGUE.items() if each.teams_only and not teams}
    barred.update(phase.format.barred_tiebreaks)
    return [name for name in CATALOGUE if name not in barred or name in used]


def first_decided_by_tiebreak(phase: Phase) -> Table | None:
    """The first match that a tie-break settled. The list is fixed from then on."""
    return next((t for sheet in phase.published for t in sheet.tables if t.verdict.tiebreak), None)


def stage_of(event: Event, number: int) -> Phase:
    if number > len(event.phases):
        raise RefusedError(_("This tournament has no playoff."))
    return event.phases[number - 1]


def set_tiebreaks(actor: Actor, stage_number: int, codes: Sequence[Code]) -> None:
    with writing(actor, "tiebreaks") as write:
        before, texts = stage_of(write.event, stage_number), list(map(str, codes))
        if texts == before.stage.tiebreaks:
            return
        _check(before, codes)
        write.update(before.stage, tiebreaks=texts)
        after = stage_of(write.reread(), stage_number)
        if before.format.needs_winner:
            _require_same_winners(before, after)
        if before.draft and not before.draft_is_stale:  # tie-breaks play no part in a pairing
            write.update(before.draft.round, basis=after.basis)
        names = [Phrase("tiebreak", text=text) for text in texts]
        write.summary = (
            Phrase("tiebreaks-set", names=names) if names else Phrase("tiebreaks-cleared")
        )


def _check(phase: Phase, codes: Sequence[Code]) -> None:
    if len(codes) > MOST_TIEBREAKS:
        raise RefusedError(_("Choose at most %(most)d tie-breaks.") % {"most": MOST_TIEBREAKS})
    for at, code in enumerate(codes):
        name = {"name": tiebreak_name(str(code))}
        if code.name not in offered(phase):
            raise RefusedError(_("%(name)s cannot be used in this format.") % name)
        # Direct encounter may be repeated: it can separate players once fewer are tied.
        if code in codes[:at] and not (code.name in ("DE", "EDE") and code != codes[at - 1]):
            raise RefusedError(_("%(name)s is in the list twice. Change or remove one.") % name)


def _require_same_winners(before: Phase, after: Phase) -> None:
    tables = (
        pair
        for old, new in zip(before.published, after.published, strict=True)
        for pair in zip(old.tables, new.tables, strict=True)
    )
    changed = (old for old, new in tables if old.finished and old.verdict != new.verdict)
    if table := first_decided_by_tiebreak(before) or next(changed, None):
        raise RefusedError(
            _("%(round)s: %(first)s – %(second)s was settled under the list as it is, so it stays.")
            % {
                "round": table.sheet.title,
                "first": table.white.competitor,
                "second": table.black.competitor,
            }
        )
