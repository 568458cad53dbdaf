"""Who goes through in a knockout: settling a level match, and correcting a winner."""

from __future__ import annotations

from collections.abc import Sequence

from django.utils.translation import gettext as _

from pairing.scoring import Colour
from tournaments.actions.results.forfeits import award_forfeits, forfeit_reopened_games
from tournaments.actions.rounds.draws import unseat_all
from tournaments.actions.rounds.seating import NewBye, NewTable, add_legs, new_games, seat
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.event import Competitor, Event, Sheet, Side, SittingOut, Table
from tournaments.models import Match
from tournaments.text.phrases import Phrase

_MOST_LEGS = 30
_DECIDERS = {Match.Decider.ARMAGEDDON: Phrase("armageddon"), Match.Decider.LOTS: Phrase("lots")}


class LaterRoundsAffectedError(RefusedError):
    """The change would alter later rounds, so the organiser has to confirm it."""


def add_tiebreak_games(actor: Actor, match_id: int, legs: int, count: int) -> None:
    """Adds `count` games to a level match of `legs`. A repeated request does nothing."""
    with writing(actor, "tiebreak-games") as write:
        table = _table(write.event, match_id)
        if table.games[-1].leg != legs:
            return
        _require_level(table)
        if legs + count > _MOST_LEGS:
            raise RefusedError(_("That is enough games: settle it by Armageddon or by lots."))
        add_legs(write, table, count)
        award_forfeits(write)
        write.summary = Phrase("tiebreak-games-added", board=table.number)


def remove_tiebreak_games(actor: Actor, match_id: int) -> None:
    """Removes the tie-break games that were added and never begun."""
    with writing(actor, "tiebreak-games") as write:
        table = _table(write.event, match_id)
        if table.finished:  # by forfeits in those games
            return
        write.delete(table.unplayed_tiebreak_games)
        write.summary = Phrase("tiebreak-games-removed", board=table.number)


def record_decider(actor: Actor, match_id: int, decider: Match.Decider, winner: Colour) -> None:
    with writing(actor, "decider") as write:
        table = _table(write.event, match_id)
        if (table.match.decider, table.match.decider_winner) == (decider, winner.value):
            return
        _require_level(table)
        write.update(table.match, decider=decider, decider_winner=winner.value)
        write.summary = Phrase(
            "decider-recorded",
            name=(table.white if winner is Colour.WHITE else table.black).competitor,
            board=table.number,
            decider=_DECIDERS[decider],
        )


def correct_decider(actor: Actor, match_id: int, winner: Colour | None, *, confirmed: bool) -> None:
    """Gives a recorded decider to the other side, or clears it."""
    with writing(actor, "decider") as write:
        table = _table(write.event, match_id)
        if not table.match.decider:
            return
        if winner:
            write.update(table.match, decider_winner=winner.value)
        else:
            write.update(table.match, decider="", decider_winner="")
        write.summary = Phrase("decider-corrected", board=table.number)
        update_later_rounds(write, table, confirmed=confirmed)


def update_later_rounds(write: Write, table: Table, *, confirmed: bool) -> None:
    """After an edit to `table`: brings the published rounds after it in line with its winner."""
    phase = table.sheet.phase
    later = phase.sheets[table.sheet.index :]
    if not phase.format.needs_winner:
        return
    forfeit_reopened_games(write, table)
    if all(sheet.is_draft for sheet in later):
        return
    now = _table(write.reread(), table.match.pk)
    old, new = (t.winner.competitor if t.winner else None for t in (table, now))
    if (old and old.id) == (new and new.id) and now.finished:
        return
    kept = _up_to_next_match(later, old) if old and new else []
    void = later[len(kept) :]
    if not confirmed:
        raise LaterRoundsAffectedError(_consequence(old, new, kept, void))
    unseat_all(write, void)
    if old and new:
        for sheet in kept:
            replace_entrants(write, sheet, {old.id: write.event.competitors[new.id], new.id: old})
        award_forfeits(write)


def _up_to_next_match(later: Sequence[Sheet], winner: Competitor) -> list[Sheet]:
    """The rounds up to the winner's next match. They can be kept, with the winner replaced."""
    kept = []
    for sheet in later:
        if sheet.is_draft or winner.id not in sheet.places:
            break
        kept.append(sheet)
        if isinstance(sheet.places[winner.id], Side):
            break
    return kept


def replace_entrants(write: Write, sheet: Sheet, instead: dict[int, Competitor]) -> None:
    """Gives the seats of some entrants, by id, to others. Their matches start afresh."""
    places = [sheet.places[entrant] for entrant in instead if entrant in sheet.places]
    byes = [place for place in places if isinstance(place, SittingOut)]
    tables = [place.table for place in places if isinstance(place, Side)]
    write.delete([*(bye.seat for bye in byes), *(table.match for table in tables)])
    legs = range(1, sheet.phase.stage.legs + 1)
    new_tables = []
    for table in tables:
        white, black = (instead.get(side.competitor.id, side.competitor) for side in table.sides)
        new_tables.append(NewTable(table.number, white, black, new_games(white, black, legs)))
    seat(write, sheet.round, new_tables, [NewBye(instead[bye.competitor.id]) for bye in byes])
    write.update(sheet.round, version=sheet.round.version + 1)


def _consequence(
    old: Competitor | None, new: Competitor | None, kept: Sequence[Sheet], void: Sequence[Sheet]
) -> str:
    names = {"old": old, "new": new}
    if kept:
        sentences = [
            _("%(old)s has already gone on to: %(round)s.") % (names | {"round": kept[-1].title}),
            _("%(new)s will take that place, and that match starts afresh.") % names,
        ]
    elif old:
        sentences = [_("%(old)s has already gone on, and would no longer be the winner.") % names]
    else:
        sentences = [_("The next round was drawn without anyone from this match.")]
    if void:
        sentences.append(
            _("Taken back, with any results: %(rounds)s.")
            % {"rounds": ", ".join(sheet.title for sheet in void)}
        )
    return " ".join(sentences)


def _table(event: Event, match_id: int) -> Table:
    table = event.table(match_id)
    if table is None:
        raise RefusedError(_("That match is no longer there: its round was drawn again."))
    return table


def _require_level(table: Table) -> None:
    if not table.verdict.level:
        raise RefusedError(
            _("The match on board %(board)d is not level.") % {"board": table.number}
        )
