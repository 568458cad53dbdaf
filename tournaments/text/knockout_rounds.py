"""The names of a knockout's rounds."""

from pairing.knockout import BracketRound, RoundKind
from tournaments.text.phrases import Phrase


def round_title(bracket_round: BracketRound) -> str:
    return str(round_phrase(bracket_round))


def round_phrase(bracket_round: BracketRound) -> Phrase:
    match bracket_round.kind:
        case RoundKind.PLAY_IN:
            return Phrase("play-in")
        case RoundKind.NUMBERED:
            return Phrase("round", number=bracket_round.number)
        case RoundKind.ROUND_OF:
            return Phrase("round-of", size=bracket_round.size)
        case RoundKind.QUARTER_FINALS:
            return Phrase("quarter-finals")
        case RoundKind.SEMI_FINALS:
            return Phrase("semi-finals")
        case RoundKind.FINAL:
            return Phrase("final")
