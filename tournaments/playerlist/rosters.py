"""Which team each player is in."""

import re
from dataclasses import replace
from itertools import pairwise

from django.utils.translation import gettext as _

from tournaments.playerlist import remarks
from tournaments.playerlist.details import board_number
from tournaments.playerlist.lines import TypedLine
from tournaments.playerlist.phrases import parse_phrase, split_players
from tournaments.playerlist.ratings import is_valid_rating
from tournaments.playerlist.reading import RawPlayer, ReadingState, excerpt
from tournaments.playerlist.reserves import parts_of_teams
from tournaments.playerlist.results import Role
from tournaments.text.names import fold

_LABEL = re.compile(r"#+ |(?:team|mannschaft|[ée]quipe|equipo|ploeg)(?: name)?: ", re.IGNORECASE)
_TEAM_WORD = re.compile(r"(?:team|mannschaft|[ée]quipe|equipo|ploeg) ", re.IGNORECASE)


def has_team_names(lines: list[TypedLine]) -> bool:
    """False when every line is a player followed by a team: "Ana Ruiz, 1650, Lions"."""
    phrases = (parse_phrase(line.text) for line in lines if ":" not in line.text)
    return sum(len(phrase.texts + phrase.after) > 1 for phrase in phrases) < len(lines)


def fill_teams(records: list[RawPlayer], reading: ReadingState) -> list[RawPlayer]:
    """Teams from a column. If each is named only once, as in merged cells, they fill down."""
    role = Role.TEAM if any(record.fields.get(Role.TEAM) for record in records) else Role.CLUB
    named = [fold(team) for record in records if (team := record.fields.get(role))]
    fill_down = len(set(named)) == len(named)
    spellings: dict[str, str] = {}
    players, team = [], ""
    for record in records:
        own = record.fields.get(role, "")
        team = own or (team if fill_down else "")
        if own and not record.fields[Role.NAME] and not record.fields.get(Role.RATING):
            continue
        if not team:
            _report_no_team(record.line, record.fields[Role.NAME], reading)
        record.fields[Role.TEAM] = spellings.setdefault(fold(team), team)
        players.append(record)
    return players


def in_board_order(records: list[RawPlayer]) -> list[RawPlayer]:
    """Each team's players by their Board column. Those without a number are reserves."""
    if not any(record.fields.get(Role.BOARD) for record in records):
        return records
    teams = {team: at for at, team in enumerate(dict.fromkeys(map(_team_of, records)))}

    def place(record: RawPlayer) -> tuple[int, float]:
        board = board_number(record.fields[Role.BOARD])
        return teams[_team_of(record)], float("inf") if board is None else board

    return sorted(records, key=place)


def _team_of(record: RawPlayer) -> str:
    return fold(record.fields.get(Role.TEAM, ""))


def players_by_team(lines: list[TypedLine], reading: ReadingState) -> list[tuple[TypedLine, str]]:
    """Each player's line with its team, from a list of team names each followed by players."""
    lines = _without_title(_one_player_per_line(lines), reading)
    team_positions = _team_lines(lines, reading)
    if lines and not team_positions:
        message = _(
            "The teams cannot be told from their players. Put a colon after each team's name, "
            "with its players below it."
        )
        reading.add_problem(None, message)
        return []
    players: list[tuple[TypedLine, str]] = []
    seen: dict[str, int] = {}
    team, is_out = "", False
    parts = parts_of_teams(lines, team_positions, reading)
    for at, line in enumerate(lines):
        if at in team_positions:
            is_out = parts.get(at) == "out"
        if is_out or at in parts:
            if is_out:
                reading.skip(line.number, line.text)
            continue
        if at not in team_positions:
            if not team:
                _report_no_team(line.number, line.text, reading)
            players.append((line, team))
            continue
        team = _LABEL.sub("", line.text.replace("\t", " "), count=1).rstrip(": ")
        about = {"team": excerpt(team), "first": seen.get(fold(team))}
        if team and about["first"]:
            message = _("the team “%(team)s” is already on line %(first)d. Rename or join them.")
            reading.add_problem(line.number, message % about)
        elif at + 1 in team_positions or at + 1 == len(lines):
            message = _("the team “%(team)s” has no players. List them below it, or delete it.")
            reading.add_problem(line.number, message % about)
        seen.setdefault(fold(team), line.number)
    return players


def _report_no_team(line: int, text: str, reading: ReadingState) -> None:
    message = _("“%(text)s” is in no team. Put the team's name above or beside it.")
    reading.add_problem(line, message % {"text": excerpt(text)})


def _one_player_per_line(lines: list[TypedLine]) -> list[TypedLine]:
    """ "Lions: Ana, Ben" as three lines with the same number."""
    expanded = []
    for line in lines:
        team, _colon, rest = line.text.partition(":")
        names = split_players(rest, names_only=True)
        if not names or is_valid_rating(rest.strip()) or re.match(r"\s*\d{3}", rest):
            expanded.append(line)
        elif len(names) == 1 and (_LABEL.match(line.text) or _TEAM_WORD.match(team)):
            expanded.append(replace(line, text=line.text + ":"))  # "Team 1: Lions"
        else:
            expanded.append(replace(line, text=team + ":"))
            expanded += [TypedLine(line.number, name, line.indent + 1) for name in names]
    return expanded


def _without_title(lines: list[TypedLine], reading: ReadingState) -> list[TypedLine]:
    if (
        len(lines) > 2
        and (lines[1].after_blank or _is_marked_as_team(lines[1]))
        and not _team_names_stand_alone(lines)
    ):
        text = lines[0].text
        title = remarks.is_heading(text) and not (
            _is_marked_as_team(lines[0]) and not _is_marked_as_team(lines[1])
        )
        if title and remarks.confirm_heading(lines[0].number, text, reading):
            reading.skip(lines[0].number, text)
            return lines[1:]
    return lines


def _block_starts(lines: list[TypedLine]) -> list[int]:
    return [at for at, line in enumerate(lines) if line.after_blank or at == 0]


def _team_names_stand_alone(lines: list[TypedLine]) -> bool:
    """Whether each team's name has a blank line under it as well as above."""
    sizes = [end - start for start, end in pairwise([*_block_starts(lines), len(lines)])]
    return len(sizes) % 2 == 0 and set(sizes[::2]) == {1} and min(sizes[1::2]) > 1


def _is_marked_as_team(line: TypedLine) -> bool:
    return line.text.endswith(":") or bool(_LABEL.match(line.text)) or line.marker == "bold"


def _team_lines(lines: list[TypedLine], reading: ReadingState) -> set[int]:
    """The positions of the team names, from the clearest marking that the list uses."""
    if not lines:
        return set()
    team_positions = {
        at for at, line in enumerate(lines) if _is_marked_as_team(line)
    } or _unindented_lines(lines)
    if team_positions:
        _check_blocks(lines, team_positions, reading)
        return team_positions
    starts = _block_starts(lines)
    if len(starts) == 1:
        return _unspaced_team_lines(lines)
    if _team_names_stand_alone(lines):
        starts = starts[::2]
    for at in starts:
        if parse_phrase(lines[at].text).ratings:
            _report_unclear(lines[at], reading)
    return set(starts)


def _unindented_lines(lines: list[TypedLine]) -> set[int]:
    """Lines formatted like the first, if the players are indented, numbered or bulleted."""
    first = lines[0]
    team_positions = {
        at
        for at, line in enumerate(lines)
        if line.marker == first.marker and line.indent <= first.indent
    }
    return set() if 1 in team_positions or len(lines) < 2 else team_positions


def _unspaced_team_lines(lines: list[TypedLine]) -> set[int]:
    """Lines that start with "Team", or that are the only unrated ones and evenly spread."""
    if _TEAM_WORD.match(lines[0].text):
        return {at for at, line in enumerate(lines) if _TEAM_WORD.match(line.text)}
    team_positions = [at for at, line in enumerate(lines) if not parse_phrase(line.text).ratings]
    sizes = {end - start for start, end in pairwise([*team_positions, len(lines)])}
    return (
        set(team_positions)
        if team_positions[:1] == [0] and len(sizes) == 1 and min(sizes) > 2
        else set()
    )


def _check_blocks(lines: list[TypedLine], team_positions: set[int], reading: ReadingState) -> None:
    """Blank lines must agree: a forgotten colon would join two teams, a bullet split one."""
    spaced = sum(lines[at].after_blank for at in team_positions) * 2 >= len(team_positions) - 1 > 0
    for at, (before, line) in enumerate(pairwise(lines), 1):
        if at in team_positions:
            unclear = spaced and not line.after_blank and not _is_marked_as_team(line)
        else:
            outer = line.indent <= lines[0].indent and line.marker == lines[0].marker
            unclear = (
                line.after_blank
                and outer
                and at - 1 not in team_positions
                and not before.after_blank
            )
        if unclear:
            _report_unclear(line, reading)


def _report_unclear(line: TypedLine, reading: ReadingState) -> None:
    message = _(
        "“%(text)s” could be a team or a player. End a team's name with a colon; "
        "write a player like the others, with no blank line above."
    )
    reading.add_problem(line.number, message % {"text": excerpt(line.text)})
