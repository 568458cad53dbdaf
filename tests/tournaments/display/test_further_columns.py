"""Games and percentage in a long Swiss; performance and the estimated change of rating."""

import pytest
from django.test import Client

from tests.night import NAMES, player_list, soup, text
from tests.tournaments.files.nights import as_json, imported, teams
from tests.tournaments.formats.test_keizer import cells, page_of
from tournaments.display.prize_giving.field import contenders

ANA, BEN, CLEO, DEV = NAMES[:4]


def table(night, rows=".standings tr:not(.reason)"):
    return cells(night.public("standings/"), rows)


def long_swiss(new_night, **form):
    """Ana wins her one game. Then she stays away, and Ben wins two games of three."""
    night = new_night(4, system="monrad", planned_rounds=9, **form).play()
    night.set_status(ANA, "away")
    night.post("players/", players="Late Comer 1000")
    return night.play(2)


def test_a_swiss_shows_neither_unless_asked(new_night):
    night = new_night(4).play()
    assert not {"Games", "%", "Perf"} & set(table(night)[0])
    assert "Performance" not in text(night.public(page_of(night, ANA)))
    assert not [key for key in ("percentage", "rating_changes", "share_") if key in as_json(night)]


@pytest.mark.parametrize(
    ("form", "place"),
    [
        ({"percentage": "shown"}, 4),
        ({"percentage": "ranks"}, 1),
        ({"percentage": "ranks", "minimum_games": 2}, 5),
    ],
)
def test_places_by_points_by_percentage_or_with_a_minimum(new_night, form, place):
    night = long_swiss(new_night, **form)
    head, *rows = table(night)
    assert head[2:5] == ["Points", "Games", "%"]
    assert rows[place - 1][:5] == [str(place), f"{ANA} 2399", "1", "1", "100"]
    page = text(night.public("standings/"))
    assert ("Places go by percentage" in page) == (form["percentage"] == "ranks")
    assert ("fewer than 2" in page) == ("minimum_games" in form)
    assert ("100%" in text(night.public("screen/"))) == (form["percentage"] == "ranks")
    assert table(imported(as_json(night))) == table(night)


def test_a_double_round_counts_both_games(new_night):
    night = new_night(4, system="double-swiss", percentage="shown").play()
    assert table(night)[1][2:5] == ["2", "2", "100"]


@pytest.mark.parametrize(
    ("form", "refusal"),
    [
        ({"percentage": "ranks", "qualifiers": 2}, "A playoff is seeded by points"),
        ({"minimum_games": 3}, "A minimum is for ranking by percentage."),
        ({"shows_rating_changes": "on", "variant": "chess960"}, "FIDE rates only standard chess."),
    ],
)
def test_what_cannot_be_honoured_is_refused(db, form, refusal):
    page = Client().post("/", {"system": "club-dutch", "players": player_list(4), **form})
    assert refusal in text(page)


def test_a_players_page_has_the_change_game_by_game(new_night):
    players = f"{ANA} 1800\n{BEN} 1900\n{CLEO} 1700\n{DEV}"
    night = new_night(players, system="round-robin", shows_rating_changes="on").play(3)
    page = night.public(page_of(night, ANA))
    rows = cells(page, "#rating tbody tr, #rating tfoot tr")
    assert sorted(row[1:] for row in rows) == [
        ["1", "0.36", "+12.8"],
        ["1", "0.64", "+7.2"],
        ["2", "1.00", "+20.0"],
    ]
    assert "Performance 2600" in text(page)
    assert "with K taken as 20" in text(page)
    assert "takes five games" in text(night.public(page_of(night, DEV)))
    head, first, *_others, last = table(night)
    assert (head[3:5], first[3:5], last[3:5]) == (["Perf", "+/−"], ["2600", "+20.0"], ["1000", ""])
    link = soup(night.public("standings/")).select_one(".standings .tiebreak a")["href"]
    assert link == night.url + page_of(night, ANA, "#rating")
    assert ",2600,20\r\n" in night.public("downloads/standings.csv").text

    boards = (board for sheet in night.event.sheets for board in sheet.boards)
    board = next(b for b in boards if {b.white.name, b.black.name} == {ANA, BEN})
    night.enter(board, "+-" if board.white.name == ANA else "-+", confirmed="on")
    born = str(night.tournament.starts_on or night.tournament.created_at)[:4]
    night.post(page_of(night, ANA), name=ANA, rating=1800, birth_date=int(born) - 18)
    assert cells(night.public(page_of(night, ANA)), "#rating tfoot tr")[0][3] == "+14.4"


@pytest.mark.parametrize("form", [{"system": "knockout"}, {"system": "keizer"}, {"boards": 2}])
def test_every_kind_of_event_can_show_it(new_night, form):
    players = teams(4, 4) if "boards" in form else 4
    night = new_night(players, shows_rating_changes="on", **form).play(1, "10")
    white = night.event.current.boards[0].white
    assert "Estimated rating change +" in text(night.public(f"players/{white.pk}/"))
    assert ("Perf" in table(night)[0]) == ("boards" not in form)


def test_equal_points_share_no_prize_when_places_go_by_percentage(new_night):
    night = long_swiss(new_night, percentage="ranks")
    found = contenders(night.event)
    level = [each for each in found if each.points == 1]
    assert len({each.score for each in level}) == len({each.place for each in level}) > 1
