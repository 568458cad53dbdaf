"""A game's result code: White's outcome, then Black's, one letter each."""

from functools import cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from pairing.scoring import DRAWS, FORFEITS, LOSSES, WINS, Outcome

PENDING = "??"
WHITE_WINS = "10"
DRAWN = "=="
BLACK_WINS = "01"
WHITE_WINS_BY_FORFEIT = "+-"
BLACK_WINS_BY_FORFEIT = "-+"
DOUBLE_FORFEIT = "--"
POSTPONED = "PP"

_UNRATED = frozenset({Outcome.UNRATED_WIN, Outcome.UNRATED_DRAW, Outcome.UNRATED_LOSS})
_OVER_THE_BOARD = (WINS | DRAWS | LOSSES) - {Outcome.POSTPONED}
# An arbiter may award ½–0 or 0–0 (Laws, art. 12.9), and rating reports hold such results.
CODES = frozenset(
    {PENDING, POSTPONED, WHITE_WINS_BY_FORFEIT, BLACK_WINS_BY_FORFEIT, DOUBLE_FORFEIT}
    | {white.value + black.value for white in _OVER_THE_BOARD for black in _OVER_THE_BOARD}
)


def validate_result(code: str) -> None:
    if code not in CODES:
        raise ValidationError(_("“%(code)s” is not a result.") % {"code": code[:10]})


@cache
def outcomes(code: str) -> tuple[Outcome, Outcome]:
    return Outcome(code[0]), Outcome(code[1])


def forfeit(*, white_there: bool, black_there: bool) -> str:
    """The result of a game that one side, or both, cannot play. Pending if both can."""
    if white_there:
        return PENDING if black_there else WHITE_WINS_BY_FORFEIT
    return BLACK_WINS_BY_FORFEIT if black_there else DOUBLE_FORFEIT


def is_forfeit(code: str) -> bool:
    return outcomes(code)[0] in FORFEITS


def is_unrated(code: str) -> bool:
    """Played and scored, but left out of rating calculations."""
    return not _UNRATED.isdisjoint(outcomes(code))


def mark(outcome: Outcome) -> str:
    """One side's score in a game, as on a scoresheet: 1, ½ or 0."""
    if outcome in WINS or outcome is Outcome.FORFEIT_WIN:
        return "1"
    return "½" if outcome in DRAWS else "0"


def result_text(code: str) -> str:
    """Such as "1–0" or "0–1 forfeit"; empty while the game has no result."""
    if code == PENDING:
        return ""
    if code == POSTPONED:
        return _("postponed")
    score = "–".join(map(mark, outcomes(code)))
    if is_unrated(code):
        return _("%(score)s unrated") % {"score": score}
    return _("%(score)s forfeit") % {"score": score} if is_forfeit(code) else score
