"""What pages say differently when play is not in rounds. Templates read `event.words`."""

from django.utils.translation import gettext_lazy as _


class RoundWords:
    tab = _("Rounds")
    none_yet = _("No round yet")
    desk_waits = _("The boards will appear here when the organiser publishes round 1.")
    back = _("Back to the round")
    phone_waits = _("Keep this page open: round 1 will appear here by itself.")
    print = _("Print this round")
    all_as_spreadsheet = _("All rounds as a spreadsheet")
    all_as_pgn = _("All rounds as PGN")
    column = _("Round")
    crosstable_legend = _(
        "Each round shows the opponent’s number, the colour played and the score."
    )
    boards_stay = _("A round that is published keeps its numbers.")
    phones_see = _("Phones see each round as you publish it.")
    not_started = _("Waiting for round 1")
    later_games_stay = _("Later rounds stay as they were paired.")
    game_is_gone = _(
        "Not saved: this round was paired again, and those two no longer meet like that."
    )
    create_and_pair = _("Create and pair round 1")
    no_byes = _(
        "Only a Swiss can leave someone out of a round. Here, enter a forfeit or postpone the game."
    )
    dates_of_play = _("The date of each round")
    dates_missing = _("A date for every round")
    games_to_come = _("The rounds that are still to be played")
    timed = _("Round")


class ArenaWords(RoundWords):
    tab = _("Games")
    none_yet = _("No games yet")
    desk_waits = _("The boards will appear here when the organiser starts the arena.")
    back = _("Back to the games")
    phone_waits = _("Keep this page open: the games will appear here by themselves.")
    print = _("Print the games in play")
    all_as_spreadsheet = _("All games as a spreadsheet")
    all_as_pgn = _("All games as PGN")
    column = _("Game")
    crosstable_legend = _(
        "Each row has that player’s games in order: "
        "the opponent’s number, the colour and the score."
    )
    boards_stay = _("Games in play keep their numbers.")
    phones_see = _("Phones see each game as it is paired.")
    not_started = _("Waiting for the start")
    later_games_stay = _("The games that were paired since then stay as they are.")
    game_is_gone = _("Not saved: that game was cancelled, or its pairing undone.")
    create_and_pair = _("Create and start")
    no_byes = _("An arena has no byes. Pause whoever wants a break.")
    dates_of_play = _("The date of play")
    dates_missing = _("The date of play")
    games_to_come = _("The games that are still to be played")
    timed = _("What")
