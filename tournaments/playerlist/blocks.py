"""Blocks of a list, such as "Playing" and "Not coming", and which of them are in.

They are found by structure, so in any language: the numbering starts again, or a line stands
out from those around it. A blank line alone never starts one.
"""

from collections import Counter
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.playerlist.reading import ReadingState, excerpt, key_of
from tournaments.playerlist.remarks import ask_if_heading
from tournaments.playerlist.results import Block
from tournaments.playerlist.shapes import Shape, UsualShape

_NAMES_SHOWN = 3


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
    usual = UsualShape(shapes)
    players: list[Shape] = []
    for at, shape in enumerate(shapes):
        following = shapes[at + 1] if at + 1 < len(shapes) else None
        default = None
        if players and not shape.heading and usual.stands_out(at):
            default = "heading" if following else ""
        elif usual.differs(at):
            default = "player"
        if default is not None and ask_if_heading(shape.line, shape.text, reading, default):
            reading.skip(shape.line, shape.text)
            if following:
                following.heading = following.heading or shape.text
            continue
        about = {"text": excerpt(shape.text)}
        if default == "player":
            notice = _("“%(text)s” is written unlike the other lines. It is taken as a player.")
            reading.guesses.append((shape.line, notice % about))
        elif shape.is_crossed:
            notice = _(
                "“%(text)s” has a sign that may mean “not coming”, and is taken as a player."
            )
            reading.guesses.append((shape.line, notice % about))
        players.append(shape)
    return players
