"""What each tie-break means, in a sentence for someone who is choosing."""

from django.utils.translation import gettext_lazy as _

MEANINGS = {
    "DE": _("Who did best in the games between those who are level."),
    "BH": _("The sum of the opponents’ scores: who met the harder field."),
    "FB": _("Buchholz as if the last round were all draws, so it is known before that round."),
    "AOB": _("The mean of the opponents’ own Buchholz scores."),
    "SB": _("Each opponent’s score times the points taken from them: who beat the better ones."),
    "KS": _("The points taken from those who scored at least half."),
    "WIN": _("The number of wins, with forfeits and full-point byes."),
    "WON": _("The number of wins in games that were played."),
    "BPG": _("The number of games played with Black."),
    "BWG": _("The number of games won with Black."),
    "PS": _("The sum of the score after each round: early wins count for more."),
    "REP": _("The number of rounds, less requested half-point or zero byes and forfeit losses."),
    "STD": _("The score counted as 1, ½ and 0, for events that give other points."),
    "TPN": _("The lower pairing number goes first. It parts everyone, so put it last."),
    "ARO": _("The mean rating of the opponents who were played."),
    "TPR": _("The rating that the score against these opponents is worth, by FIDE’s table."),
    "PTP": _("The lowest rating at which this score against these opponents would be expected."),
    "APRO": _("The mean of the opponents’ performance ratings."),
    "APPO": _("The mean of the opponents’ perfect performances."),
    "RTNG": _("The higher rating goes first."),
    "MMED": _(
        "The opponents’ scores, without the lowest on a plus score, the highest on a minus score, "
        "or both on an even one."
    ),
    "SOLK": _("The sum of the opponents’ scores, with unplayed rounds as US Chess counts them."),
    "CUM": _("The sum of the score after each round, less the points had without playing."),
    "CUMOPP": _("The sum of the opponents’ cumulative scores."),
    "MPvGP": _("Game points if match points rank first, and the other way round."),
    "EDE": _("The matches between the level teams: by the score that ranks, then by the other."),
    "EDEBT": _("Their own matches; if two stay level, board count and then top board in those."),
    "EDEBB": _("Their own matches; if two stay level, board count and then bottom board in those."),
    "EDET": _("Their own matches; if two stay level, the top boards in those."),
    "EDEB": _("Their own matches; if two stay level, those again without the bottom boards."),
    "EMMSB": _("Each opponent’s match points times the match points taken from them."),
    "EMGSB": _("Each opponent’s match points times the game points taken from them."),
    "EGMSB": _("Each opponent’s game points times the match points taken from them."),
    "EGGSB": _("Each opponent’s game points times the game points taken from them."),
    "SSSC": _("The other score, plus a share of Buchholz for the strength of the opponents."),
    "BC": _("Each board’s number times its points. The lower sum wins: top boards weigh more."),
    "TBR": _("The better result on board 1, then on board 2, and so on."),
    "BBE": _("The score without the last board, then without the last two, and so on."),
}
