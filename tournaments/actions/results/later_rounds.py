"""When a knockout match gets another winner: changing the later matches that depend on it.

A match that only loses its winner changes nothing. See `Table.went_on`.
"""

from __future__ import annotations

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.actions.results.forfeits import award_forfeits, forfeit_reopened_games
from tournaments.actions.rounds.draws import unseat_all
from tournaments.actions.rounds.seating import NewBye, NewTable, new_games, seat
from tournaments.actions.write import RefusedError, Write
from tournaments.event import Competitor, Sheet, Side, SittingOut, Table


class LaterRoundsAffectedError(RefusedError):
    """The change would alter later rounds, so the organiser has to confirm it."""


def update_later_rounds(write: Write, table: Table, *, confirmed: bool) -> None:
    """After an edit to `table`: brings the published rounds after it in line with its winner."""
    phase = table.sheet.phase
    if not phase.format.needs_winner:
        return
    forfeit_reopened_games(write, table)
    if table.sheet.index >= len(phase.published):
        return
    now = write.reread().table(table.match.pk)
    if now is None or not now.finished:
        return
    later = now.sheet.phase.sheets[table.sheet.index :]
    old = table.went_on.competitor if table.went_on else None
    new = now.winner.competitor if now.winner else None
    if (old and old.id) == (new and new.id):
        return
    if old and new:
        void = _resting_on_next_match(later, old)
    elif new and new.has_left and not phase.format.has_fixed_bracket:
        return  # a leaver would not have been in the draw
    else:
        void = _resting_on_field(later, new)
    kept = later[: len(later) - len(void)]
    if not confirmed:
        raise LaterRoundsAffectedError(_consequence(old, new, kept, void))
    unseat_all(write, void)
    if old and new:
        _exchange(write, kept, old, new)
    elif kept and old:
        _take_out(write, kept[0], old)
    elif kept and new:
        _put_in(write, kept[0], new)
    award_forfeits(write)


def replace_entrants(write: Write, sheet: Sheet, instead: dict[int, Competitor]) -> None:
    """Gives the seats of some entrants, by id, to others. Their matches start afresh."""
    places = [sheet.places[entrant] for entrant in instead if entrant in sheet.places]
    if not places:
        return
    tables = []
    for table in (place.table for place in places if isinstance(place, Side)):
        white, black = (instead.get(side.competitor.id, side.competitor) for side in table.sides)
        tables.append(_new_table(sheet, table.number, white, black))
    byes = [NewBye(instead[p.competitor.id]) for p in places if isinstance(p, SittingOut)]
    _reseat(write, sheet, places, tables, byes)


def _resting_on_next_match(later: Sequence[Sheet], old: Competitor) -> list[Sheet]:
    """The last rounds, if every match in them depends on the one that is to be played again.

    A round stays if one of its matches has a result that the correction may leave standing.
    """
    replayed = next((p.table for p in _places(later, old) if isinstance(p, Side)), None)
    players = {side.competitor.id for side in replayed.sides} if replayed else set()

    def can_go(table: Table) -> bool:
        ids = {side.competitor.id for side in table.sides}
        return old.id in ids or bool(ids & players and not table.has_results)

    void: list[Sheet] = []
    for sheet in reversed(later):
        follows = replayed is not None and sheet.number > replayed.sheet.number
        if not (sheet.is_draft or (follows and all(map(can_go, sheet.tables)))):
            break
        void.insert(0, sheet)
    return void


def _resting_on_field(later: Sequence[Sheet], new: Competitor | None) -> list[Sheet]:
    """With a double forfeit entered or corrected, one fewer or one more goes on.

    That changes one place of the next round, and the shape of those after it.
    """
    phase = later[0].phase
    is_final = later[0].index >= phase.planned_rounds
    drawn_without = new is not None and not phase.format.has_fixed_bracket
    return list(later if is_final or drawn_without else later[1:])


def _exchange(write: Write, sheets: Sequence[Sheet], old: Competitor, new: Competitor) -> None:
    for sheet in sheets:
        replace_entrants(write, sheet, {old.id: new, new.id: old})
    # If either player of the new match has gone home, it has a winner at once.
    numbers = {sheet.number for sheet in sheets}
    now = [sheet for sheet in write.reread().sheets if sheet.number in numbers]
    if side := next((p for p in _places(now, new) if isinstance(p, Side)), None):
        update_later_rounds(write, side.table, confirmed=True)


def _take_out(write: Write, sheet: Sheet, old: Competitor) -> None:
    place = sheet.places[old.id]
    byes = [NewBye(place.opponent.competitor)] if isinstance(place, Side) else []
    _reseat(write, sheet, [place], [], byes)


def _put_in(write: Write, sheet: Sheet, new: Competitor) -> None:
    """Against the player who had a bye for want of an opponent, if there is one."""
    phase = write.reread().phase
    bracket, group = phase.format.bracket(phase), phase.groups[0]
    assert bracket
    tie = next(t for t in bracket.rounds[sheet.index - 1].ties if group.numbers[new.id] in t.known)
    if tie.bye:
        _reseat(write, sheet, [], [], [NewBye(new)])
        return
    white, black = (group.competitors[number] for number in tie.known)
    number = max((t.number + 1 for t in sheet.tables), default=write.tournament.first_board)
    waiting = [bye for bye in sheet.byes if bye.competitor.id in (white.id, black.id)]
    _reseat(write, sheet, waiting, [_new_table(sheet, number, white, black)], [])


def _places(sheets: Sequence[Sheet], competitor: Competitor) -> list[Side | SittingOut]:
    published = (sheet for sheet in sheets if not sheet.is_draft)
    return [sheet.places[competitor.id] for sheet in published if competitor.id in sheet.places]


def _new_table(sheet: Sheet, number: int, white: Competitor, black: Competitor) -> NewTable:
    legs = range(1, sheet.phase.legs + 1)
    return NewTable(number, white, black, new_games(white, black, legs))


def _reseat(
    write: Write,
    sheet: Sheet,
    vacated: Sequence[Side | SittingOut],
    tables: Sequence[NewTable],
    byes: Sequence[NewBye],
) -> None:
    write.delete(p.table.match if isinstance(p, Side) else p.seat for p in vacated)
    seat(write, sheet.round, tables, byes)
    write.update(sheet.round, version=sheet.round.version + 1)


def _consequence(
    old: Competitor | None, new: Competitor | None, kept: Sequence[Sheet], void: Sequence[Sheet]
) -> str:
    names: dict[str, object] = {"old": old, "new": new}
    if old and new:
        names["round"] = ", ".join(sheet.title for sheet in kept if old.id in sheet.places)
        sentences = [
            # Translators: %(round)s is a title, such as "Round 3" or "Semi-finals".
            _("%(old)s has already gone on to: %(round)s.") % names,
            _("%(new)s will take that place, and that match starts afresh.") % names,
        ]
    elif old:
        sentences = [_("%(old)s has already gone on, and would no longer be the winner.") % names]
    else:
        sentences = [_("The next round was drawn without anyone from this match.")]
        if kept:
            sentences.append(_("%(new)s will be put into it.") % names)
    if void:
        sentences.append(
            _("Taken back, with any results: %(rounds)s.")
            % {"rounds": ", ".join(sheet.title for sheet in void)}
        )
    if kept:
        sentences.append(_("The other matches keep their results."))
    return " ".join(sentences)
