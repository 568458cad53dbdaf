"""Record 001: the players, their details and their games."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, replace

from pairing.history import Record
from pairing.scoring import FORFEITS, LEFT_OUT, PLAYED, Colour, Outcome
from pairing.trf.causes import Cause
from pairing.trf.event import read_date
from pairing.trf.games import check_game
from pairing.trf.report import Details, Event, Notice, TrfError
from pairing.trf.source import TrfLine, TrfSource, check_size, quoted

ABSENT = Record(Outcome.ZERO_BYE)
"""Stands for an empty cell: an absence in a round that was paired, and nothing in a later one."""

_OLD_TITLES = {"G": "GM", "M": "IM", "F": "FM", "C": "CM"}
_OLD_TITLES |= {f"W{letter}": f"W{title}" for letter, title in _OLD_TITLES.items()}
_SEXES = {"m": "m", "w": "w", "f": "w"}
_COLOURS = {"w": Colour.WHITE, "b": Colour.BLACK, "-": None, " ": None}
_GAMES = {outcome.value: outcome for outcome in (PLAYED | FORFEITS) - {Outcome.POSTPONED}}
# Whether `?` counts as a draw is settled with the point system.
_GAMES |= {"½": Outcome.DRAW, "?": Outcome.POSTPONED} | dict.fromkeys(" Z*", Outcome.PENDING)
_BYES = (
    dict.fromkeys("U+1W", Outcome.ALLOCATED_BYE)
    | dict.fromkeys("F", Outcome.FULL_BYE)
    | dict.fromkeys("H=D½", Outcome.HALF_BYE)
    | dict.fromkeys("Z-0L ", Outcome.ZERO_BYE)
)
# Most cells are a game in its usual spelling, and most games have a usual result.
_USUAL_CELLS = {
    f" {colour.value} {code}{end}": (_GAMES[code], colour)
    for colour in Colour
    for code in "1=0+-"
    for end in ("", "  ")
}
_USUAL_GAMES = {(_GAMES[ours], _GAMES[theirs]) for ours, theirs in ("10", "==", "01", "+-", "-+")}
_CELL = re.compile(r"([ 0-9]{4}) (.) (.)  ")
_ALIGNED = re.compile(r".{47} [ 0-9]{3}[0-9 ] .{26}[ 0-9]{2}[0-9][.,][0-9] .{4}  (.{4} . .  )* *")


@dataclass
class TrfPlayer:
    """One player, as read from a 001 record."""

    line: TrfLine
    number: int
    name: str
    rating: int | None
    points: int | None
    details: Details
    records: list[Record]
    blanks: tuple[int, ...] = ()  # the indexes of cells with neither an opponent nor a result

    def record(self, index: int) -> Record:
        return self.records[index] if index < len(self.records) else ABSENT


def read_players(source: TrfSource, event: Event) -> dict[int, TrfPlayer]:
    """The entries by starting rank, in the file's order."""
    byes = dict(_BYES)
    if event.federation.lower() == "lichess":
        byes["F"] = Outcome.ALLOCATED_BYE  # its first exports had no U
    entries: dict[int, TrfPlayer] = {}
    for line in source.take("001"):
        entry = _read_player(source, realigned(line, 47, _ALIGNED), byes)
        if entry.number in entries:
            other = entries[entry.number].line.number
            raise line.error(
                Cause(
                    "starting rank %(player)s is already used in line %(other)s",
                    player=entry.number,
                    other=other,
                )
            )
        entries[entry.number] = entry
    if not entries:
        raise TrfError(Cause("no line starts with 001, so this is not a TRF file with players"))
    check_size(len(entries), max(len(entry.records) for entry in entries.values()))
    for entry in entries.values():
        for index, record in enumerate(entry.records):
            if record.opponent and not _is_usual_game(entries, entry, index):
                check_game(source, entries, entry, index)
    return entries


def rounds_paired(entries: dict[int, TrfPlayer]) -> int:
    """Later rounds hold only absences and byes that were set in advance."""
    for index in reversed(range(max(len(entry.records) for entry in entries.values()))):
        cells = [entry.record(index) for entry in entries.values()]
        if any(cell.opponent for cell in cells):
            return index + 1
        # An allocated bye makes a round only if nobody is left to pair.
        waiting = sum(cell is ABSENT for cell in cells)
        if waiting < 2 and any(cell.outcome not in LEFT_OUT for cell in cells):
            return index + 1
    return 0


def read_other_lines(source: TrfSource, entries: dict[int, TrfPlayer]) -> None:
    """National records add to a player's details. Whatever else is left is reported."""
    for line in source.rest():
        rank = line.columns(5, 8)
        entry = entries.get(int(rank)) if rank.isdecimal() else None
        if entry and re.match("(?!XX|BB)[A-Z]{3} ", line.text):
            line = realigned(line, 47, re.compile(r".{47} [ 0-9]{3}[0-9] .*"))
            rating = line.columns(49, 52)
            entry.details = replace(
                entry.details,
                national_rating=(int(rating) or None) if rating.isdecimal() else None,
                national_id=line.columns(58, 68),
            )
        elif re.match(r"\W*0{0,2}1\W+[0-9]+\W.{40}", line.text):
            raise line.error(
                Cause("this looks like a player, but does not start with 001 and a blank")
            )
        else:
            source.warn(
                Notice.SKIPPED,
                line,
                Cause("%(text)s is not a known record", text=quoted(line.text)),
            )


def realigned(line: TrfLine, name_end: int, aligned: re.Pattern[str]) -> TrfLine:
    """Some programs pad a name to its width in bytes. Move the later fields to their columns."""
    if line.text.isascii() or aligned.fullmatch(line.text + " " * 100):
        return line
    data = line.text.encode(errors="replace")
    head, tail = (part.decode(errors="ignore") for part in (data[:name_end], data[name_end:]))
    composed = unicodedata.normalize("NFC", line.text)
    decomposed = unicodedata.normalize("NFD", line.text)
    for text in (head.ljust(name_end) + tail, composed, decomposed):
        if aligned.fullmatch(text + " " * 100):
            return TrfLine(line.number, text)
    return line


def tidy_sex(text: str) -> str:
    return _SEXES.get(text.lower(), "")


def tidy_title(text: str) -> str:
    return _OLD_TITLES.get(text.upper(), text.upper())


def tidy_birth(text: str) -> str:
    """`1978/00/00` is a year alone, and `0000/00/00` is nothing."""
    year = re.fullmatch(r"([0-9]{4})(?:\W00\W00)?", text)
    return year[1].replace("0000", "") if year else text


def _read_player(source: TrfSource, line: TrfLine, byes: dict[str, Outcome]) -> TrfPlayer:
    number = line.integer_at(5, 8, Cause("the starting rank"))
    if not number:
        raise line.error(Cause("the starting rank (columns 5-8) must be 1 or more"))
    starts = range(91, len(line.text), 10)
    line.check_round_limit(len(starts))
    if line.columns(90, 91):
        raise line.error(Cause("columns 90-91 must be blank: the line is out of its columns"))
    records = [_record(line, start, byes) for start in starts]
    return TrfPlayer(
        line=line,
        number=number,
        name=unicodedata.normalize("NFC", line.columns(15, 47)),
        rating=line.integer_at(49, 52, Cause("the rating")) or None,
        points=line.tenths_at(80, 84, Cause("the points")),
        details=_details(source, line),
        records=records,
        blanks=tuple(
            index
            for index, start in enumerate(starts)
            if not records[index].opponent and not line.columns(start + 8, start + 8)
        ),
    )


def _details(source: TrfSource, line: TrfLine) -> Details:
    def number(first: int, last: int, what: Cause) -> int | None:
        try:
            return line.integer_at(first, last, what) or None
        except TrfError as error:
            source.warn(Notice.SKIPPED, line, error.cause)
            return None

    birth = line.columns(70, 79)
    return Details(
        sex=tidy_sex(line.columns(10, 10)),
        title=tidy_title(line.columns(11, 13)),
        federation=line.columns(54, 56).upper(),
        fide_id=number(58, 68, Cause("the FIDE ID")),
        birth=read_date(source, line, tidy_birth(birth)) if birth else "",
        rank=number(86, 89, Cause("the rank")),
    )


def _record(line: TrfLine, start: int, byes: dict[str, Outcome]) -> Record:
    cell = line.text[start : start + 10]
    usual, digits = _USUAL_CELLS.get(cell[4:]), cell[:4].lstrip(" ")
    if usual and digits.isascii() and digits.isdecimal() and (opponent := int(digits)):
        return Record(usual[0], opponent, usual[1])
    cell = cell.ljust(10)
    where = Cause(
        "round %(round)s (columns %(first)s-%(last)s)",
        round=start // 10 - 8,
        first=start + 1,
        last=start + 8,
    )
    match = _CELL.fullmatch(cell)
    if not match or match[2].lower() not in _COLOURS:
        raise line.error(
            Cause(
                "%(where)s must look like '  12 w 1', not %(text)s",
                where=where,
                text=quoted(cell[:8] + cell[8:].rstrip()),
            )
        )
    opponent = line.integer(
        match[1].strip() or "0", Cause("the opponent in %(where)s", where=where)
    )
    colour, code = _COLOURS[match[2].lower()], match[3].upper()
    if not opponent and code == " " and not match[1].strip():
        return ABSENT
    if opponent and code in _GAMES:
        return Record(_GAMES[code], opponent, colour)
    if not opponent and code == "+":
        return Record(Outcome.FORFEIT_WIN)  # a bye, or in a match an empty board
    if not opponent and code in byes:
        return Record(byes[code])
    if opponent:
        raise line.error(
            Cause(
                "%(where)s has %(text)s, which is no result of a game",
                where=where,
                text=quoted(match[3]),
            )
        )
    raise line.error(
        Cause(
            "%(where)s has %(text)s, which is no result of a round without an opponent",
            where=where,
            text=quoted(match[3]),
        )
    )


def _is_usual_game(entries: dict[int, TrfPlayer], entry: TrfPlayer, index: int) -> bool:
    ours = entry.records[index]
    other = entries.get(ours.opponent or 0)
    theirs = other.record(index) if other else ABSENT
    return (
        theirs.opponent == entry.number
        and ours.colour not in (None, theirs.colour)
        and (ours.outcome, theirs.outcome) in _USUAL_GAMES
    )
