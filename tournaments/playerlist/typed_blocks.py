"""Which typed lines are players, and which are titles, totals and the headings of blocks."""

import re
from dataclasses import replace

from tournaments.playerlist import remarks
from tournaments.playerlist.blocks import lines_in
from tournaments.playerlist.lines import TypedLine
from tournaments.playerlist.phrases import parse_phrase, split_players
from tournaments.playerlist.reading import ReadingState
from tournaments.playerlist.shapes import Shape


def player_lines(lines: list[TypedLine], reading: ReadingState) -> list[TypedLine]:
    colons = any(re.search(r": ?\d", line.text) for line in lines)  # as in "Ana: 1650"
    few_labels = sum(": " in line.text for line in lines) * 2 < len(lines)
    players: list[TypedLine] = []
    shapes: list[Shape] = []
    heading = ""
    for at, line in enumerate(lines):
        label, colon, names = line.text.partition(": ")
        is_label = bool(colon) and _is_label(line, lines[:at][-1:] if few_labels else [])
        if is_label and remarks.ask_if_heading(line.number, label + ":", reading, "heading"):
            reading.skip(line.number, heading := label + ":")
            line = replace(line, text=names, is_several=True)
        if _is_heading(line, lines[at + 1 : at + 4], reading, first=not players, colons=colons):
            reading.skip(line.number, line.text)
            heading = heading if remarks.is_total_or_note(line.text) else line.text
        else:
            players.append(replace(line, text=line.text.rstrip(":")))
            shapes.append(_shape(players[-1], heading))
            heading = ""
    kept = lines_in(shapes, reading)
    return [line for line in players if line.number in kept]


def _is_label(line: TypedLine, above: list[TypedLine]) -> bool:
    """As in "Players: Ana, Ben, Cy", or "Not coming: Eva" under lines without a colon."""
    label, _colon, rest = line.text.partition(": ")
    names = split_players(rest, names_only=True)
    if remarks.is_heading(label) and len(names) > 2:
        return True
    if not above or line.is_listed or remarks.is_remark(line.text) or not rest[:1].isupper():
        return False
    wording = Shape(line.number, label).wording
    set_apart = above[0].is_listed or line.after_blank or len(names) > 1
    return wording == "sentence" or (wording != "name" and set_apart)


def _is_heading(
    line: TypedLine, below: list[TypedLine], reading: ReadingState, *, first: bool, colons: bool
) -> bool:
    if line.struck or (line.is_listed and (line.count or not remarks.is_status(line.text))):
        return False
    title = (first or line.after_blank) and remarks.is_heading(line.text)
    if title or (line.text.endswith(":") and not colons) or remarks.is_remark(line.text):
        return remarks.confirm_heading(line.number, line.text, reading)
    unclear = first and _differs_like_a_title(line, below)
    return unclear and remarks.ask_if_heading(line.number, line.text, reading)


def _differs_like_a_title(first: TypedLine, below: list[TypedLine]) -> bool:
    if len(below) < 2:
        return False
    if all(line.is_listed for line in below):
        rated = parse_phrase(first.text).ratings
        return not rated or remarks.may_be_heading(first.text, set_apart=True)
    set_apart = below[0].after_blank and not any(line.after_blank for line in below[1:])
    return remarks.may_be_heading(first.text, set_apart=set_apart)


def _shape(line: TypedLine, heading: str) -> Shape:
    phrase = parse_phrase(line.text)
    has_details = bool(phrase.ratings or phrase.details or phrase.texts[1:] or line.struck)
    return Shape(
        line.number,
        phrase.texts[0] if has_details and phrase.texts else line.text,
        is_crossed=line.crossed,
        marker=line.marker or ("indent" if line.indent > 1 and line.count is None else ""),
        count=line.count,
        has_details=has_details,
        after_blank=line.after_blank,
        heading=heading,
    )
