"""-l: the system's data on each player or team, for finding out why two programs differ."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from pairing.checker import Board
from pairing.colours import Preference, Strength
from pairing.fide.field import Field, Floats
from pairing.history import History
from pairing.trf import Report
from pairing.trf.source import decimal

_HEADER = ("ID", "Score", "Colours", "Preference", "C2", "C14", "C16", "Pairing", "Opponents")
_TEAM_HEADER = ("ID", "Score", "Colours", "Preference", "C2", "Floater", "Pairing", "Opponents")


def checklist(report: Report, history: History, boards: Iterable[Board]) -> Iterator[str]:
    seats, field = _seats(report, boards), Field(history)
    yield "\t".join(_HEADER)
    for rank, player in enumerate(field.players):
        met = (r.opponent for r in player.records if r.opponent and r.played)
        cells = (
            str(report.file_id(player.number)),
            decimal(field.scores[rank]),
            "".join(colour.value for colour in field.preferences[rank].played).upper(),
            _preference(field.preferences[rank]),
            "Y" if field.may_have_bye >> rank & 1 else "N",
            _float(field.last_round, rank),
            _float(field.round_before, rank),
            seats.get(player.number, ""),
            " ".join(str(report.file_id(opponent)) for opponent in met),
        )
        yield "\t".join(cells)


def team_checklist(report: Report, history: History, boards: Iterable[Board]) -> Iterator[str]:
    from pairing.team_swiss.teams import teams_of

    seats = _seats(report, boards)
    present = (team for team in teams_of(history).values() if team.number not in history.absent)
    yield "\t".join(_TEAM_HEADER)
    for team in sorted(present, key=lambda team: -team.score):
        colour, strong = team.preference
        letter = colour.value if colour else "A"
        cells = (
            str(team.number),
            decimal(team.score),
            "".join(colour.value for colour in team.colours).upper(),
            f"({letter.upper()})" if strong else letter,
            "Y" if team.may_have_bye else "N",
            "Y" if team.floated else "N",
            seats.get(team.number, ""),
            " ".join(map(str, team.opponents)),
        )
        yield "\t".join(cells)


def _seats(report: Report, boards: Iterable[Board]) -> dict[int, str]:
    seats = {}
    for white, black in boards:
        seats[white] = f"{report.file_id(black)} W" if black else "bye"
        seats[black] = f"{report.file_id(white)} B"
    return seats


def _preference(pref: Preference) -> str:
    if pref.colour is None:
        return "A"
    letter = pref.colour.value
    forms = {Strength.ABSOLUTE: letter.upper(), Strength.STRONG: f"({letter.upper()})"}
    return forms.get(pref.strength, letter)


def _float(floats: Floats, rank: int) -> str:
    return "D" if floats.down >> rank & 1 else "U" if floats.up >> rank & 1 else ""
