from tests.night import soup
from tests.tournaments.files.nights import teams
from tournaments.actions.write import Actor, writing

MARKUP = '"><u>Ana</u> & Co'


def test_names_of_teams_and_players_stay_text(new_night):
    night = new_night(teams(2, 4), boards=4, system="round-robin")
    with writing(Actor(night.tournament, "organiser"), "players") as write:
        board = write.event.current.boards[0]
        write.update(board.white, name=MARKUP)
        write.update(board.white_side.competitor.entrant, name=MARKUP)
    table = soup(night.public()).select_one("#tables .match")
    assert not table.select("u")
    assert table.select_one(".match-head a").text == MARKUP
    assert table.select_one(".seat .name").text == MARKUP
    assert table.select_one(".seat small").text.startswith(MARKUP)
    assert [seat.text for seat in table.select(".seat .soft")] == ["nobody", "nobody"]
