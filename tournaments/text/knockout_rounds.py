"""The names of a knockout's rounds."""

from django.utils.translation import gettext as _

from pairing.knockout import BracketRound, RoundKind


def round_title(bracket_round: BracketRound) -> str:
    match bracket_round.kind:
        case RoundKind.PLAY_IN:
            return _("Play-in")
        case RoundKind.NUMBERED:
            return _("Round %(number)d") % {"number": bracket_round.number}
        case RoundKind.ROUND_OF:
            return _("Round of %(size)d") % {"size": bracket_round.size}
        case RoundKind.QUARTER_FINALS:
            return _("Quarter-finals")
        case RoundKind.SEMI_FINALS:
            return _("Semi-finals")
        case RoundKind.FINAL:
            return _("Final")
