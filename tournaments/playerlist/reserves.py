"""Headings in a list of teams that may not be teams, such as "Reserves" or "Not coming"."""

from collections import Counter
from itertools import pairwise

from django.utils.translation import gettext as _

from tournaments.playerlist.lines import TypedLine
from tournaments.playerlist.reading import ReadingState, excerpt, key_of
from tournaments.playerlist.remarks import is_status
from tournaments.playerlist.shapes import Shape


def parts_of_teams(
    lines: list[TypedLine], positions: set[int], reading: ReadingState
) -> dict[int, str]:
    """By position, the headings that are no team: "reserves" of the one above, or "out"."""
    starts = sorted(positions)
    sizes = {start: end - start for start, end in pairwise([*starts, len(lines)])}
    keys = {at: key_of("team", lines[at].text) for at in starts}
    repeats = Counter(keys.values())
    wordings = Counter(_wording(lines[at]) for at in starts)
    spaced = sum(lines[at].after_blank for at in starts[1:])
    parts = {}
    for previous, at in pairwise(starts):
        line, first = lines[at], lines[starts[0]]
        stands_out = (
            (not line.after_blank and spaced * 2 >= len(starts) - 1)
            or line.indent > first.indent + 1
            or (repeats[keys[at]] > 1 and keys[at] != keys[starts[0]])
            or (_wording(line) == "sentence" and wordings["sentence"] == 1)
        )
        is_named = is_status(line.text) and len(line.text.split()) < 3  # not "Not So Fast"
        if is_named or (stands_out and 1 < sizes[at] < sizes[previous]):
            question = _("is “%(text)s” a team?") % {"text": excerpt(line.text).rstrip(":")}
            choices = {
                "team": _("A team"),
                "reserves": _("Reserves of the team above"),
                "out": _("Leave them out"),
            }
            # The answer also settles whether the line is a team or a player.
            reading.problems = [p for p in reading.problems if p.question or p.line != line.number]
            if (answer := reading.ask(keys[at], line.number, question, choices)) != "team":
                parts[at] = answer
    return parts


def _wording(line: TypedLine) -> str:
    return Shape(line.number, line.text.rstrip(":")).wording
