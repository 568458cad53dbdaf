"""What the Swiss calculator shows: a round, the standings and any warning."""

from dataclasses import dataclass, replace
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from pairing.places import standings
from pairing.planning import SwissWarning, swiss_warnings
from pairing.scoring import in_points
from pairing.tiebreaks.catalogue import PRESETS
from tournaments.tools.draws import Draw, Game, Result


@dataclass(frozen=True)
class Seat:
    name: str
    points: Fraction  # before the round


@dataclass(frozen=True)
class Board:
    game: Game
    white: Seat
    black: Seat
    rematch: bool


@dataclass(frozen=True)
class Choice:
    result: Result
    label: str
    spoken: str
    rare: bool = False


@dataclass(frozen=True)
class RoundSheet:
    boards: list[Board]
    byes: list[tuple[str, bool]]  # a name, and whether they had one before
    choices: list[Choice]


def round_sheet(draw: Draw, number: int) -> RoundSheet:
    before = draw.history.after(number - 1)
    seats = {p.number: Seat(p.name, in_points(before.score(p))) for p in before.players}
    met = {(p.number, r.opponent) for p in before.players for r in p.records if r.played}
    had_bye = {player for each in draw.paired[: number - 1] for player in each.byes}
    shown = draw.paired[number - 1]
    choices = [
        Choice(Result.WHITE_WINS, "1–0", _("White wins")),
        Choice(Result.DRAWN, "½–½", pgettext("drawn game", "Draw")),
        Choice(Result.BLACK_WINS, "0–1", _("Black wins")),
        # Translators: f is short for forfeit.
        Choice(Result.WHITE_WINS_BY_FORFEIT, _("1–0 f"), _("White wins by forfeit"), rare=True),
        Choice(Result.DOUBLE_FORFEIT, _("0–0 f"), _("Both forfeit"), rare=True),
        Choice(Result.BLACK_WINS_BY_FORFEIT, _("0–1 f"), _("Black wins by forfeit"), rare=True),
    ]
    return RoundSheet(
        [Board(g, seats[g.white], seats[g.black], (g.white, g.black) in met) for g in shown.games],
        [(draw.names[player], player in had_bye) for player in shown.byes],
        choices,
    )


def standings_sheet(draw: Draw) -> dict[str, object]:
    """The club tie-breaks, as a real tournament has them."""
    codes = PRESETS["club"]
    table = standings(replace(draw.history, tiebreaks=codes))
    return {
        "codes": codes,
        "lines": [(draw.names[line.player], line) for line in table],
        "final": len(draw.paired) >= draw.length and not draw.paired[-1].open_boards,
    }


def warnings(draw: Draw) -> list[str]:
    """Warnings about the number of rounds, shown only until the first result is entered."""
    if draw.has_results:
        return []
    sentences = {
        SwissWarning.ROUND_ROBIN_FITS: _(
            "With so few players for the rounds planned, a round robin would fit better."
        ),
        SwissWarning.MORE_ROUNDS_THAN_OPPONENTS: _(
            "There are more rounds than opponents, so some will have to meet twice."
        ),
    }
    return [sentences[warning] for warning in swiss_warnings(len(draw.entrants), draw.length)]
