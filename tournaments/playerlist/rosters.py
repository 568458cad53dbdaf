"""Which team each player is in."""

import re
from dataclasses import replace
from itertools import pairwise

from django.utils.translation import gettext as _

from tournaments.playerlist import remarks
from tournaments.playerlist.lines import Line
from tournaments.playerlist.phrases import parse_phrase, split_players
from tournaments.playerlist.ratings import fits_rating
from tournaments.playerlist.reading import Reading, Record, excerpt
from tournaments.playerlist.results import Role
from tournaments.text.names import fold

_LABEL = re.compile(r"#+ |(?:team|mannschaft|[ée]quipe|equipo|ploeg)(?: name)?: ", re.IGNORECASE)
_TEAM_WORD = re.compile(r"(?:team|mannschaft|[ée]quipe|equipo|ploeg) ", re.IGNORECASE)


def has_team_names(lines: list[Line]) -> bool:
    """False when every line is a player followed by a team: "Ana Ruiz, 1650, Lions"."""
    phrases = (parse_phrase(line.text) for line in lines if ":" not in line.text)
    return sum(len(phrase.texts + phrase.after) > 1 for phrase in phrases) < len(lines)


def fill_teams(records: list[Record], reading: Reading) -> list[Record]:
    """Teams from a column. One that is named only once, as merged cells do, runs on downwards."""
    role = Role.TEAM if any(record.fields.get(Role.TEAM) for record in records) else Role.CLUB
    named = [fold(team) for record in records if (team := record.fields.get(role))]
    runs_on = len(set(named)) == len(named)
    spellings: dict[str, str] = {}
    players, team = [], ""
    for record in records:
        own = record.fields.get(role, "")
        team = own or (team if runs_on else "")
        if own and not record.fields[Role.NAME] and not record.fields.get(Role.RATING):
            continue
        if not team:
            _no_team(record.line, record.fields[Role.NAME], reading)
        record.fields[Role.TEAM] = spellings.setdefault(fold(team), team)
        players.append(record)
    return players


def players_by_team(lines: list[Line], reading: Reading) -> list[tuple[Line, str]]:
    """Each player's line with its team, from a list of team names each followed by players."""
    lines = _without_title(_unfolded(lines), reading)
    heads = _team_lines(lines, reading)
    if lines and not heads:
        message = _(
            "The teams cannot be told from their players. Put a colon after each team's name, "
            "with its players below it."
        )
        reading.complain(None, message)
        return []
    players: list[tuple[Line, str]] = []
    seen: dict[str, int] = {}
    team = ""
    for at, line in enumerate(lines):
        if at not in heads:
            if not team:
                _no_team(line.number, line.text, reading)
            players.append((line, team))
            continue
        team = _LABEL.sub("", line.text.replace("\t", " "), count=1).rstrip(": ")
        about = {"team": excerpt(team), "first": seen.get(fold(team))}
        if team and about["first"]:
            message = _("the team “%(team)s” is already on line %(first)d. Rename or join them.")
            reading.complain(line.number, message % about)
        elif at + 1 in heads or at + 1 == len(lines):
            message = _("the team “%(team)s” has no players. List them below it, or delete it.")
            reading.complain(line.number, message % about)
        seen.setdefault(fold(team), line.number)
    return players


def _no_team(line: int, text: str, reading: Reading) -> None:
    message = _("“%(text)s” is in no team. Put the team's name above or beside it.")
    reading.complain(line, message % {"text": excerpt(text)})


def _unfolded(lines: list[Line]) -> list[Line]:
    """ "Lions: Ana, Ben" as three lines with the same number."""
    unfolded = []
    for line in lines:
        team, _colon, rest = line.text.partition(":")
        names = split_players(rest, names_only=True)
        if not names or fits_rating(rest.strip()) or re.match(r"\s*\d{3}", rest):
            unfolded.append(line)
        elif len(names) == 1 and (_LABEL.match(line.text) or _TEAM_WORD.match(team)):
            unfolded.append(replace(line, text=line.text + ":"))  # "Team 1: Lions"
        else:
            unfolded.append(replace(line, text=team + ":"))
            unfolded += [Line(line.number, name, line.indent + 1) for name in names]
    return unfolded


def _without_title(lines: list[Line], reading: Reading) -> list[Line]:
    if len(lines) > 2 and (lines[1].gap or _is_marked(lines[1])) and not _names_apart(lines):
        text = lines[0].text
        title = remarks.is_title(text) and not (_is_marked(lines[0]) and not _is_marked(lines[1]))
        if title and remarks.left_out(lines[0].number, text, reading):
            reading.skip(lines[0].number, text)
            return lines[1:]
    return lines


def _block_starts(lines: list[Line]) -> list[int]:
    return [at for at, line in enumerate(lines) if line.gap or at == 0]


def _names_apart(lines: list[Line]) -> bool:
    """Whether each team's name has a blank line under it as well as above."""
    sizes = [end - start for start, end in pairwise([*_block_starts(lines), len(lines)])]
    return len(sizes) % 2 == 0 and set(sizes[::2]) == {1} and min(sizes[1::2]) > 1


def _is_marked(line: Line) -> bool:
    return line.text.endswith(":") or bool(_LABEL.match(line.text)) or line.marker == "bold"


def _team_lines(lines: list[Line], reading: Reading) -> set[int]:
    """The positions of the team names, by the plainest sign that the list gives."""
    if not lines:
        return set()
    heads = {at for at, line in enumerate(lines) if _is_marked(line)} or _outer_lines(lines)
    if heads:
        _check_blocks(lines, heads, reading)
        return heads
    starts = _block_starts(lines)
    if len(starts) == 1:
        return _unspaced_team_lines(lines)
    if _names_apart(lines):
        starts = starts[::2]
    for at in starts:
        if parse_phrase(lines[at].text).ratings:
            _unclear(lines[at], reading)
    return set(starts)


def _outer_lines(lines: list[Line]) -> set[int]:
    """Lines set like the first, when the players are indented, numbered or bulleted under them."""
    first = lines[0]
    heads = {
        at
        for at, line in enumerate(lines)
        if line.marker == first.marker and line.indent <= first.indent
    }
    return set() if 1 in heads or len(lines) < 2 else heads


def _unspaced_team_lines(lines: list[Line]) -> set[int]:
    """Lines that start with "Team", or that are the only unrated ones and evenly spread."""
    if _TEAM_WORD.match(lines[0].text):
        return {at for at, line in enumerate(lines) if _TEAM_WORD.match(line.text)}
    heads = [at for at, line in enumerate(lines) if not parse_phrase(line.text).ratings]
    sizes = {end - start for start, end in pairwise([*heads, len(lines)])}
    return set(heads) if heads[:1] == [0] and len(sizes) == 1 and min(sizes) > 2 else set()


def _check_blocks(lines: list[Line], heads: set[int], reading: Reading) -> None:
    """Blank lines must agree: a forgotten colon would join two teams, a bullet split one."""
    spaced = sum(lines[at].gap for at in heads) * 2 >= len(heads) - 1 > 0
    for at, (before, line) in enumerate(pairwise(lines), 1):
        if at in heads:
            unclear = spaced and not line.gap and not _is_marked(line)
        else:
            outer = line.indent <= lines[0].indent and line.marker == lines[0].marker
            unclear = line.gap and outer and at - 1 not in heads and not before.gap
        if unclear:
            _unclear(line, reading)


def _unclear(line: Line, reading: Reading) -> None:
    message = _(
        "“%(text)s” could be a team or a player. End a team's name with a colon; "
        "write a player like the others, with no blank line above."
    )
    reading.complain(line.number, message % {"text": excerpt(line.text)})
