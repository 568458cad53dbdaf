"""FIDE's list as text: fixed columns that start where their headings do, in three layouts."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

from django.utils.translation import gettext as _

from tournaments.models import Player
from tournaments.playerlist import MAX_NAME_LENGTH, MAX_RATING, Choice, Question
from tournaments.playerlist.details import read_title
from tournaments.ratinglists.players import Kind, RatedPlayer
from tournaments.ratinglists.reading import ListError, Remarks
from tournaments.text.names import tidy

HEADER = re.compile(r"^ *ID[ _]Number +Name +Fed +Sex .* B-day", re.IGNORECASE | re.MULTILINE)
LINE = re.compile(r"^\d{4,11} {2,}\S.{30,80} [A-Z]{3} [MF] ", re.MULTILINE)

_HEADING = re.compile(r"id[ _]number|\S+")
_MONTH = re.compile(r"[a-z]{3}\d\d")
_RATINGS = {"srtng": Kind.STANDARD, "rrtng": Kind.RAPID, "brtng": Kind.BLITZ}
_K_HEADINGS = {Kind.STANDARD: "sk", Kind.RAPID: "rk", Kind.BLITZ: "bk"}
_K_FACTORS = {str(k): k for k in range(1, Player.HIGHEST_K + 1)}
_SEXES = {"M": "m", "F": "w", "m": "m", "f": "w"}
_FURTHEST_SHIFT = 12
_UNDECODED = re.compile("[\udc80-\udcff]")


def read_fide(
    lines: Iterator[str], file_name: str, answers: Mapping[str, str], remarks: Remarks
) -> Iterator[RatedPlayer]:
    """`lines` hold a `HEADER`. Bytes that are not UTF-8 come as surrogate escapes."""
    numbered = enumerate(lines, 1)
    header = next((line for _number, line in numbered if HEADER.match(line)), "")
    layout = _Layout(header, file_name, answers, remarks)
    count = 0
    for number, line in numbered:
        if player := layout.player(line):
            count += 1
            yield player
        elif not line.strip("\x1a\0 \t\n") or HEADER.match(line):
            continue
        elif not line.endswith("\n"):
            raise ListError(
                _("This file is cut short, in line %(line)d. Download it again.") % {"line": number}
            )
        else:
            remarks.add_fault(number, line, _("it does not fit the columns"))
    remarks.require_few_faults(count)


class _Layout:
    def __init__(
        self, header: str, file_name: str, answers: Mapping[str, str], remarks: Remarks
    ) -> None:
        starts = {found[0]: found.start() for found in _HEADING.finditer(header.lower())}
        ends = [*list(starts.values())[1:], starts.get("b-day", 0) + 20]
        self._at = {h: slice(start, end) for (h, start), end in zip(starts.items(), ends)}  # noqa: B905
        kinds = {heading: _RATINGS[heading] for heading in starts if heading in _RATINGS}
        if month := next(filter(_MONTH.fullmatch, starts), None):
            kinds[month] = _only_kind(file_name, answers, remarks)
        if not kinds or not starts.keys() >= {"name", "fed", "sex", "tit", "wtit", "b-day"}:
            message = _("This looks like FIDE’s list, but its columns are not the usual ones.")
            raise ListError(message)
        # From the first rating to the year of birth, every column is a number.
        self._first = min(starts[heading] for heading in kinds)
        numbers = [h for h, start in starts.items() if self._first <= start < starts["b-day"]]
        widths = [b - a for a, b in pairwise(starts[h] for h in [*numbers, "b-day"])]
        cells = "".join(rf"([ \d]{{{width}}})(?!(?<=\d)\d)" for width in widths)
        self._numbers = re.compile(cells + r" ?(\d{4}|0|(?= {4}))(?!\d)([ a-zA-Z]*)$", re.ASCII)
        self._groups = [
            next((numbers.index(h) for h, own in kinds.items() if own is kind), None)
            for kind in Kind
        ]
        k_headings = {kind: "k" if month else _K_HEADINGS[kind] for kind in kinds.values()}
        self._k_groups = [
            numbers.index(k_headings[kind]) if k_headings.get(kind) in numbers else None
            for kind in Kind
        ]
        self._year = starts["b-day"]

    def player(self, line: str) -> RatedPlayer | None:
        at = self._at
        if not line.endswith("\n") and len(line) <= self._year:
            return None
        if not line.isascii():
            line = self._realigned(line)
        line = line.rstrip().ljust(self._year + _FURTHEST_SHIFT + 6)
        number, name = line[: at["name"].start].strip(), line[at["name"]].strip()
        # A long list of other titles pushes the rest of its line to the right.
        for start in range(self._first, self._first + _FURTHEST_SHIFT):
            if found := self._numbers.match(line, start):
                break
        if not (found and name and number.isdecimal() and len(number) <= 11):
            return None
        *cells, year, flags = found.groups()
        try:
            ratings = [0 if i is None else int(cells[i].strip() or 0) for i in self._groups]
        except ValueError:
            return None
        federation = line[at["fed"]].strip().upper()
        if max(ratings) > MAX_RATING or len(federation) not in (0, 3):
            return None
        return RatedPlayer(
            name if name.isprintable() and "  " not in name else tidy(name),
            number.lstrip("0"),
            "",
            federation,
            _SEXES.get(line[at["sex"]].strip(), ""),
            _title(line[at["tit"]], line[at["wtit"]]),
            int(year) if year.startswith(("19", "20")) else 0,
            "",
            ratings[0],
            ratings[1],
            ratings[2],
            "i" in flags.lower(),
            *[0 if i is None else _K_FACTORS.get(cells[i].strip(), 0) for i in self._k_groups],
        )

    def _realigned(self, line: str) -> str:
        """A name with accents may be in Latin-1, or be padded by its bytes and not its letters."""
        if _UNDECODED.search(line):
            return line.encode(errors="surrogateescape").decode("cp1252", "replace")
        end = self._at["name"].stop
        if re.match(r" [A-Z]{3} ", line[end - 1 :]):
            return line
        data = line.encode()
        head = data[:end].decode(errors="ignore")[: self._at["name"].start + MAX_NAME_LENGTH]
        return head.ljust(end) + data[end:].decode(errors="ignore")


@lru_cache(maxsize=256)
def _title(*cells: str) -> str:
    """A woman's title may stand in either column, and the first has the higher."""
    for cell in cells:
        with suppress(ValueError):
            if (title := read_title(cell)) in Player.TITLES:
                return title
    return ""


def _only_kind(file_name: str, answers: Mapping[str, str], remarks: Remarks) -> Kind:
    """A list of one kind heads its ratings with the month. Only its name tells the kind."""
    named = [kind for kind in Kind if kind.value in file_name.lower()]
    answer = answers.get("kind", "")
    kind = Kind(answer) if answer in Kind.values else (named or [Kind.STANDARD])[0]
    if len(named) != 1:
        text = _("The file’s name does not say which ratings it holds. Which are they?")
        choices = tuple(Choice(each.value, str(each.label)) for each in Kind)
        remarks.questions.append(Question("kind", text, choices, kind.value, has_default=True))
    return kind
