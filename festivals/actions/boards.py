"""Board numbers run on from section to section, and no two games in the hall share one."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count

from containers.write import ContainerWrite
from festivals.models import Festival, Section
from festivals.overview import Part, festival_of, load_overview, lock_sections, sections_of
from tournaments.actions.rounds.boards import set_first_board
from tournaments.actions.write import Write
from tournaments.event import Event, Sheet, load_event
from tournaments.models import Round
from tournaments.text.phrases import Phrase

_HIGHEST_FIRST_BOARD = 9000


def boards_for(entrants: int) -> int:
    return max(entrants // 2, 1)


def lay_out(write: ContainerWrite[Festival], newcomer: Section | None = None) -> None:
    """Once play has begun the sections stay where they are, and a `newcomer` goes after them."""
    parts = load_overview(write.container).parts
    others = [part for part in parts if part.section != newcomer]
    if not any(part.event.published for part in others):
        board = 1
        for part in parts:
            board = _start_at(write, part, board) + _boards_needed(part.event)
    elif new := next((part for part in parts if part.section == newcomer), None):
        events = [part.event for part in others]
        taken = (n for e in events for n in {*_own(e, events), *_in_use(e, drafts=True)})
        _start_at(write, new, max(taken) + 1)


def _start_at(write: ContainerWrite[Festival], part: Part, board: int) -> int:
    """A first board that the organiser has set is kept."""
    first = part.tournament.first_board
    if first != part.section.first_board_given or board > _HIGHEST_FIRST_BOARD:
        return first
    if first != board:
        set_first_board(write.within(part.tournament), board)
        write.update(part.section, first_board_given=board)
    return board


def avoid_collisions(write: Write) -> None:
    """After any action in a section: a game on another section's board gets a spare one."""
    matches, rounds = _seated(write)
    if not (matches or rounds) or not (festival := festival_of(write.tournament)):
        return
    lock_sections(festival)
    event = write.reread()
    others = [
        load_event(section.tournament)
        for section in sections_of(festival)
        if section.tournament_id != write.tournament.pk
    ]
    # While the sections are laid out one by one they overlap. Publishing checks the draft again.
    laying_out = event.tournament.first_board != write.event.tournament.first_board
    own, reserved = set(_own(event, others)), _reserved(event, others)
    moved: dict[int, int] = {}
    for sheet in event.sheets:
        tables = [t for t in sheet.tables if t.match.pk in matches or sheet.round.pk in rounds]
        if not tables or (sheet.is_draft and laying_out):
            continue
        busy = {n for other in others for n in _in_use(other, drafts=sheet.is_draft)}
        barred = busy | (reserved - own - _fixed(event)) | {n for o in others for n in _fixed(o)}
        barred -= _fixed(event) - busy
        spare = _spare(sheet, barred | reserved | set(moved.values()))
        for table in tables:
            if table.number in barred:
                moved[table.number] = spare.pop()
                write.update(table.match, table=moved[table.number])
    for old, new in moved.items():
        if old in _fixed(event):
            write.summary += Phrase("fixed-board-taken", board=old, instead=new)


def _seated(write: Write) -> tuple[set[int], set[int]]:
    """The matches that it gave a board, and the rounds that it published."""
    after = [(edit["table"], edit["id"], edit["after"] or {}) for edit in write.edits]
    matches = {pk for table, pk, values in after if table == "match" and "table" in values}
    states = ((pk, values.get("state")) for table, pk, values in after if table == "round")
    return matches, {pk for pk, state in states if state == Round.State.PUBLISHED}


def _spare(sheet: Sheet, barred: set[int]) -> list[int]:
    """Enough for all its tables, the lowest last."""
    taken = barred | {table.number for table in sheet.tables}
    if not sheet.event.has_rounds:  # a board's games must stay in the order of the stored rounds
        later = sheet.phase.published[sheet.index :]
        taken |= {table.number for each in (sheet.phase.floor, *later) for table in each.tables}
    free = (n for n in count(sheet.event.tournament.first_board) if n not in taken)
    return [next(free) for _table in sheet.tables][::-1]


def _boards_needed(event: Event) -> int:
    return boards_for(sum(not competitor.has_left for competitor in event.competitors.values()))


def _own(event: Event, others: Sequence[Event]) -> range:
    """As many as it needs, but not past the next section's first."""
    first = event.tournament.first_board
    later = (board for other in others if (board := other.tournament.first_board) > first)
    return range(first, min([first + _boards_needed(event), *later]))


def _reserved(event: Event, others: Sequence[Event]) -> set[int]:
    return {board for other in others for board in _own(other, [event, *others])}


def _fixed(event: Event) -> set[int]:
    here = (c.entrant for c in event.competitors.values() if not c.has_left)
    return {entrant.fixed_board for entrant in here if entrant.fixed_board}


def _in_use(event: Event, *, drafts: bool) -> set[int]:
    if event.tournament.finished:
        return set()
    sheets = [sheet for sheet in event.published if sheet.unfinished]
    if drafts and event.phase.draft:
        sheets.append(event.phase.draft)
    return {table.number for sheet in sheets for table in sheet.tables}
