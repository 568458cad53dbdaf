"""Blocks of a list, such as "Playing" and "Not coming", and which of them are in.

They are found by structure, so in any language: the numbering starts again, or a line stands
out from those around it. A blank line alone never starts one.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.playerlist.reading import ReadingState, excerpt, key_of
from tournaments.playerlist.remarks import ask_if_heading
from tournaments.playerlist.results import Block
from tournaments.text.names import surname_words

_NAMES_SHOWN = 3


@dataclass
class Shape:
    """How a typed line or a table's row is written."""

    line: int
    text: str  # the name, if this is a player
    marker: str = ""  # what stands before it: a number, a bullet, an indent
    count: int | None = None  # its number in the list
    has_details: bool = False  # such as a rating
    after_blank: bool = False
    heading: str = ""  # of the heading just above it, if that is known to be one

    @cached_property
    def wording(self) -> str:
        words = surname_words(self.text)
        if self.text.upper() == self.text.lower():
            return "name"  # a script without capitals, in which a whole name may be one word
        if len(self.text.split()) == 1:
            return "one word"
        if self.text.isupper() or self.text.islower():
            return "capitals" if self.text.isupper() else "lower case"
        return "sentence" if words[-1].islower() else "name"


@dataclass
class _Run:
    heading: str
    shapes: list[Shape] = field(default_factory=list)


def lines_in(shapes: list[Shape], reading: ReadingState) -> set[int]:
    """The numbers of the players' lines that are in. Records the blocks, and asks about them."""
    runs = _runs(_without_odd_lines(shapes, reading))
    if len(runs) < 2:
        return {shape.line for run in runs for shape in run.shapes}
    kept: set[int] = set()
    keys: Counter[str] = Counter()
    for number, run in enumerate(runs, 1):
        key = key_of("block", run.heading or str(number))
        keys[key] += 1
        is_in = _ask_if_in(key if keys[key] == 1 else f"{key}-{keys[key]}", run, number, reading)
        first, last = run.shapes[0].line, run.shapes[-1].line
        reading.blocks.append(Block(excerpt(run.heading), first, last, is_in))
        if is_in:
            kept |= {shape.line for shape in run.shapes}
    return kept


def _ask_if_in(key: str, run: _Run, number: int, reading: ReadingState) -> bool:
    count = len(run.shapes)
    names = "; ".join(excerpt(shape.text) for shape in run.shapes[:_NAMES_SHOWN])
    about = {
        "heading": excerpt(run.heading).rstrip(":"),
        "number": number,
        "count": count,
        "names": names + "; …" * (count > _NAMES_SHOWN),
    }
    if run.heading:
        question = ngettext(
            "is the block “%(heading)s” in? It has %(count)d line: %(names)s",
            "is the block “%(heading)s” in? It has %(count)d lines: %(names)s",
            count,
        )
    else:
        question = ngettext(
            "is block %(number)d in? It has %(count)d line: %(names)s",
            "is block %(number)d in? It has %(count)d lines: %(names)s",
            count,
        )
    is_in = number == 1 or reading.answers.values.get("blocks") == "all"
    choices = {"in": _("They are in"), "out": _("Leave them out")}
    return reading.ask(key, run.shapes[0].line, question % about, choices, "in" * is_in) == "in"


def _runs(shapes: list[Shape]) -> list[_Run]:
    runs: list[_Run] = []
    counts: list[int] = []
    for shape in shapes:
        if not runs or shape.heading or (shape.count == 1 and _counts_up(counts)):
            runs.append(_Run(shape.heading))
            counts = []
        runs[-1].shapes.append(shape)
        if shape.count is not None:
            counts.append(shape.count)
    return runs


def _counts_up(counts: list[int]) -> bool:
    """Not so for a list that numbers every line 1, or that was sorted after it was numbered."""
    return len(counts) > 1 and counts[0] == 1 and counts[-1] > 1


def _without_odd_lines(shapes: list[Shape], reading: ReadingState) -> list[Shape]:
    """A line that stands out heads a block. At the end it may be a greeting, or a player."""
    usual = _Usual(shapes)
    players: list[Shape] = []
    for at, shape in enumerate(shapes):
        following = shapes[at + 1] if at + 1 < len(shapes) else None
        odd = bool(players) and not shape.heading and usual.stands_out(at)
        if odd and ask_if_heading(shape.line, shape.text, reading, default=bool(following)):
            reading.skip(shape.line, shape.text)
            if following:
                following.heading = following.heading or shape.text
            continue
        if not odd and usual.differs(shape):
            notice = _("“%(text)s” is written unlike the other lines. It is taken as a player.")
            reading.guesses.append((shape.line, notice % {"text": excerpt(shape.text)}))
        players.append(shape)
    return players


class _Usual:
    """How most lines of a list are written."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        self._shapes = shapes
        markers = Counter(shape.marker for shape in shapes)
        self._marker = next((m for m, count in markers.items() if count * 2 > len(shapes)), "")
        self._wordings = Counter(shape.wording for shape in shapes)
        self._with_details = sum(shape.has_details for shape in shapes)
        self._is_spaced = sum(shape.after_blank for shape in shapes) * 2 > len(shapes)
        # A wording that a player's line has too says nothing.
        self._players_wordings = {
            shape.wording
            for shape in shapes[1:]
            if shape.has_details or not (self._is_apart(shape) or self._lacks_marker(shape))
        }
        self._players_wordings.add("name")

    def stands_out(self, at: int) -> bool:
        """It takes two differences: with one, it is more often a player typed by another hand."""
        shape, before = self._shapes[at], self._shapes[max(at - 2, 0) : at]
        following = self._shapes[at + 1 : at + 2]
        if shape.has_details or shape.count is not None:
            return False
        is_rare = self._wordings[shape.wording] * 2 < len(self._shapes)
        odd_wording = is_rare and shape.wording not in self._players_wordings
        unmarked = self._lacks_marker(shape) or before[-1].marker not in {"", shape.marker}
        if not following:
            is_sentence = shape.wording == "sentence" and len(shape.text.split()) > 2
            return odd_wording and is_sentence and (unmarked or self._is_apart(shape))
        if shape.marker == "bold" and "bold" not in {before[-1].marker, following[0].marker}:
            return True
        count, previous = following[0].count, before[-1].count
        if count is not None and previous is not None:
            if count == previous + 2:  # the numbering has counted this line
                return False
            if count == 1:
                return True
        if self._is_apart(shape) and (odd_wording or (unmarked and following[0].marker)):
            return True
        if unmarked:
            return odd_wording or (is_rare and shape.wording == "sentence")
        after_details = len(before) == 2 and all(each.has_details for each in before)
        return after_details and is_rare and shape.wording == "sentence"

    def differs(self, shape: Shape) -> bool:
        """By one difference, which is enough to show the preview."""
        if shape.has_details or len(self._shapes) < 3:
            return False
        if self._lacks_marker(shape):
            return True
        if self._wordings[shape.wording] > 1 or len(shape.text.split()) > 2:
            return False  # a longer one is pointed out as a name with more in it
        others_detailed = self._with_details == len(self._shapes) - 1 >= 3
        return shape.wording == "sentence" or (others_detailed and shape is not self._shapes[-1])

    def _is_apart(self, shape: Shape) -> bool:
        return shape.after_blank and not self._is_spaced

    def _lacks_marker(self, shape: Shape) -> bool:
        return bool(self._marker) and shape.marker != self._marker
