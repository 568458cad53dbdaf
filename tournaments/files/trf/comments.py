"""What TRF has no record for, but a tournament must not lose: kept in comment lines.

Other programs skip them. A line is `### ChessHost: KEY`, with numbers where it needs them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from tournaments.event import Group
from tournaments.files.trf.rounds import ReportedRound
from tournaments.models import Entrant, Tournament
from tournaments.text.names import tidy

_PREFIX = "### ChessHost: "
_COMMENT = re.compile(r"###[^\r\n]*")
_LINE = re.compile(rf"{_PREFIX}(short names|house player|not here)([ 0-9]*)")
_FIRST_BOARD = re.compile(rf"{_PREFIX}first board ([1-8]?[0-9]{{1,3}}|9000)\b")
# Each pair is a starting rank and its board. In a round, the rank is White's.
_BOARDS = re.compile(rf"{_PREFIX}(fixed boards|boards in round [0-9]+)([ 0-9=]*)")
_PAIR = re.compile(r" ([0-9]{1,4})=([1-9][0-9]{0,3})\b")


def comment_lines(group: Group, boards: Mapping[int, Mapping[int, int]]) -> Iterator[str]:
    """`boards` has, for each round that needs it, the board of each White."""
    tournament = group.event.tournament
    if tournament.short_names:
        yield f"{_PREFIX}short names"
    entrants = {number: each.entrant for number, each in group.competitors.items()}
    # An arena has no rounds to come, whose byes would show who has left.
    away = {Entrant.Status.AWAY, *([] if group.event.has_rounds else [Entrant.Status.LEFT])}
    for key, numbers in (
        ("house player", [n for n, entrant in entrants.items() if entrant.house]),
        ("not here", [n for n, e in entrants.items() if e.status in away]),
    ):
        if numbers:
            yield f"{_PREFIX}{key} {' '.join(map(str, numbers))}"
    if tournament.first_board != 1:
        yield f"{_PREFIX}first board {tournament.first_board}"
    if fixed := {n: entrant.fixed_board for n, entrant in entrants.items() if entrant.fixed_board}:
        yield _boards_line("fixed boards", fixed)
    for number, of_whites in boards.items():
        yield _boards_line(f"boards in round {number}", of_whites)


def apply_comments(text: str, tournament: Tournament, entrants: Mapping[int, Entrant]) -> None:
    """`entrants` go by their numbers in the file."""
    text = _comments(text)
    by_word = {str(number): entrant for number, entrant in entrants.items()}
    for key, numbers in _LINE.findall(text):
        tournament.short_names |= key == "short names"
        for entrant in filter(None, map(by_word.get, numbers.split())):
            if key == "house player":
                entrant.house = True
            elif key == "not here":
                entrant.status = Entrant.Status.AWAY
    if first := _FIRST_BOARD.search(text):
        tournament.first_board = int(first[1]) or 1
    for number, board in _stated_boards(text).get("fixed boards", {}).items():
        if number in entrants:
            entrants[number].fixed_board = board


def apply_boards(text: str, rounds: Sequence[ReportedRound]) -> None:
    """A round that has been edited, so that its line no longer fits, keeps its order by score."""
    stated = _stated_boards(_comments(text))
    for reported in rounds:
        boards = stated.get(f"boards in round {reported.index + 1}", {})
        whites = {match.white for match in reported.matches}
        if boards.keys() == whites and len(set(boards.values())) == len(whites):
            for match in reported.matches:
                match.table = boards[match.white]
            reported.matches.sort(key=lambda match: match.table)


def _comments(text: str) -> str:
    """With single, plain spaces: an editor or a mail program may have put in others."""
    return "\n".join(map(tidy, _COMMENT.findall(text)))


def _boards_line(key: str, boards: Mapping[int, int]) -> str:
    return _PREFIX + " ".join([key, *(f"{n}={board}" for n, board in sorted(boards.items()))])


def _stated_boards(text: str) -> dict[str, dict[int, int]]:
    return {
        key: {int(number): int(board) for number, board in _PAIR.findall(pairs)}
        for key, pairs in _BOARDS.findall(text)
    }
