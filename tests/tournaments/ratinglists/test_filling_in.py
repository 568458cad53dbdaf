"""A rating list at the desk: filling in a pasted list, suggestions, and refreshing."""

import pytest
from django.test import Client

from tests.festivals.day import Day
from tests.mistakes import undo
from tests.night import Night, soup, text
from tests.tournaments.ratinglists.lists import PLAYERS, fide_text, load_list
from tournaments.models import Player

pytestmark = pytest.mark.usefixtures("db", "fide")


def fields(page, within="#list-preview", choose=()):
    """As a browser would send them, after a tap on each label that holds a text of `choose`."""
    form = soup(page).select_one(within)
    sent = {tag["name"]: tag["value"] for tag in form.select("[type=hidden], input[checked]")}
    for wanted in choose:
        labels = (label for label in form.select("label") if wanted in str(label))
        sent |= {box["name"]: box["value"] for box in next(labels).select("input")}
    return sent


def add(night, typed, *choose, **more):
    preview = night.post("players/preview/", players=typed, **more)
    return night.post("players/", players=typed, **fields(preview, choose=choose), **more)


def stored(*columns):
    rows = Player.objects.exclude(name__in=("Ben Okafor", "Cleo Marsh")).order_by("pk")
    return list(rows.values_list("name", *columns))


@pytest.fixture
def night():
    return Night.create("Ben Okafor\nCleo Marsh", later=True)


def test_a_list_is_filled_in_but_only_once_that_has_been_shown():
    form = {"name": "Open", "system": "dutch", "players": "José Núñez\nAna Ruiz 2000\nIda Berg"}
    first = Client().post("/", form)
    assert "2 players are filled in" in text(first)
    assert stored() == []
    assert Client().post("/", form | fields(first)).status_code == 302
    assert stored("rating", "title", "federation", "fide_id", "sex", "birth_date") == [
        ("José Núñez", 2310, "FM", "ESP", "2200001", "m", "1990"),
        ("Ana Ruiz", 2000, "WFM", "ESP", "2200002", "w", "2001"),
        ("Ida Berg", None, "", "", "", "", ""),
    ]


@pytest.mark.parametrize(
    ("clock", "ratings"),
    [
        ({}, [2310, 2105]),
        ({"minutes": 90}, [2310, 2105]),
        ({"minutes": 15, "increment": 10}, [2280, 2105]),
        ({"minutes": 3, "increment": 2}, [2195, 2050]),
        ({"minutes": 1}, [2195, 2050]),
        ({"minutes": 3, "category": "rapid"}, [2280, 2105]),
        ({"minutes": 3, "rating_list": "fide-standard"}, [2310, 2105]),
        ({"rating_list": "none"}, [None, None]),
    ],
)
def test_the_rating_follows_the_time_control_unless_another_is_chosen(clock, ratings):
    form = {"name": "Open", "system": "dutch", "players": "Jose Nunez\nAna Ruiz", **clock}
    Client().post("/", form | fields(Client().post("/advice/", form)))
    assert [rating for _name, rating in stored("rating")] == ratings


@pytest.mark.parametrize(
    "typed",
    [
        "2200001\n400003",
        "1. 2200001\n2. 400003",
        "2200001, 400003",
        "FIDE ID\n2200001\n400003",
        "FIDE ID,Club\n2200001,Leeds\n400003,York",
        "Name,FIDE ID\n,2200001\nDavid Wren,400003",
        "Jose Nunez 2200001\nDavid Wren 400003",
        "2200001 Jose Nunez\n400003 David Wren",
    ],
)
def test_ids_are_enough(night, typed):
    assert add(night, typed).status_code == 302
    assert [("Wren" in name, *rest) for name, *rest in stored("fide_id", "rating")] == [
        (False, "2200001", 2310),
        (True, "400003", 1850),
    ]


def test_an_unknown_id_is_named_and_one_with_another_name_is_asked_about(night):
    assert "Line 2: nobody in the rating list has the ID 9999999" in text(
        add(night, "2200001\n9999999")
    )
    typed = "Name,FIDE ID\nIda Berg,2200001"
    assert "Is Ida Berg one of these?" in text(night.post("players/", players=typed))
    add(night, typed)
    assert stored("rating") == [("Ida Berg", None)]


def test_namesakes_are_asked_about_and_nobody_is_guessed(night):
    asked = text(night.post("players/", players="David Wren"))
    assert "1850 · ENG · born 1961 · FIDE 400003" in asked
    assert "1502 · AUS · born 2012 · FIDE 3200004" in asked
    add(night, "David Wren")
    assert stored("rating") == [("David Wren", None)]
    undo(night)
    add(night, "David Wren", "born 2012")
    assert stored("rating", "fide_id") == [("David Wren", 1502, "3200004")]


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("Name,Born\nDavid Wren,2012-04-03", "3200004"),
        ("Name,Federation\nDavid Wren,ENG", "400003"),
        ("David Wren 1850", "400003"),
        ("Name,Born\nAna Ruiz,2015", ""),
        ("Ana Ruiz 900", ""),
        ("Arjun", ""),
        ("Lena Müller", ""),
    ],
)
def test_what_was_typed_settles_a_doubt_or_raises_one(night, typed, number):
    add(night, typed)
    assert [found for _name, found in stored("fide_id")] == [number]


def test_a_sure_match_can_be_declined(night):
    add(night, "Ana Ruiz", "Someone else")
    assert stored("rating", "fide_id") == [("Ana Ruiz", None, "")]


def test_part_of_a_name_is_given_suggestions_that_last_while_more_is_typed(night):
    chosen = fields(night.post("players/preview/", players="muel"), choose=["Mueller"])
    night.post("players/", players="muel\nIda Berg", **chosen)
    assert stored("rating") == [("Mueller, Lena Marie", 1710), ("Ida Berg", None)]


def test_one_listed_player_cannot_be_taken_twice(night):
    assert "Two players are taken for" in text(add(night, "Ana Ruiz\nruiz", 'value="2200002"'))
    assert stored() == []


def test_someone_who_is_in_already_is_not_touched_by_another_list(night):
    add(night, "Ana Ruiz 1700", rating_list="none")
    typed = "Name,Club\nAna Ruiz,Leeds"
    preview = night.post("players/import/preview/", players=typed)
    night.post("players/import/", players=typed, **fields(preview))
    assert stored("rating", "club", "fide_id") == [("Ana Ruiz", 1700, "Leeds", "")]


def test_a_national_list_gives_its_ids_and_clubs(night):
    load_list(b"Code,Name,Club,Rating\n123456A,Ida Berg,Leeds,1650\n234567B,Ida Berg,York,1400")
    add(night, "234567B", rating_list="national-standard")
    assert stored("rating", "club", "national_id") == [("Ida Berg", 1400, "York", "234567B")]


def test_an_event_is_divided_by_the_ratings_that_were_filled_in():
    day = Day.from_list("2200001\nAna Ruiz\n3200004\nIda Berg", split="ratings", ratings="2000")
    assert [[c.rating for c in part.event.competitors.values()] for part in day.overview.parts] == [
        [2310, 2105],
        [1502, None],
    ]


def refresh(night, *choose):
    return night.post("ratings/", **fields(night.get("ratings/"), "#refresh", choose))


def test_a_refresh_shows_what_changes_and_is_undone_as_one(night):
    add(night, "2200001\n2200002\n5000006")
    add(night, "David Wren 1600\nLena Marie Mueller 1700", rating_list="none")
    Player.objects.filter(name="Arjun").update(rating=1200)
    night.post("announce/", text="Welcome")
    before = stored("rating", "title", "fide_id")
    load_list(fide_text([PLAYERS[0]._replace(standard=2402, title="IM"), *PLAYERS[1:]]))
    page = text(night.get("ratings/"))
    assert "Nunez, Jose 2310 → 2402 (+92) · Title: IM" in page
    assert "2 players are up to date" in page
    assert "2 players are not in the list" in page
    said = refresh(night, "born 1961", "Leave as it is: Lena").said
    assert said == "Updated from the rating list: David Wren; Nunez, Jose."
    assert stored("rating", "title", "fide_id") == [
        ("Nunez, Jose", 2402, "IM", "2200001"),
        *before[1:3],
        ("David Wren", 1850, "", "400003"),
        before[4],
    ]
    undo(night)
    assert stored("rating", "title", "fide_id") == before


def test_a_stale_refresh_saves_nothing_unseen(night):
    add(night, "Jose Nunez 2300", rating_list="none")
    opened = fields(night.get("ratings/"), "#refresh")
    load_list(fide_text([PLAYERS[0]._replace(standard=2402)]))
    assert "changed while this page was open" in text(night.post("ratings/", **opened))
    assert stored("rating") == [("Jose Nunez", 2300)]


def test_a_refresh_warns_once_play_has_begun_and_leaves_a_finished_tournament(night):
    add(night, "Jose Nunez 2300", rating_list="none")
    night.play(1)
    assert "Play has begun" in text(night.get("ratings/"))
    night.post("finish/", confirmed="")
    assert "is finished" in refresh(night).said
    assert stored("rating") == [("Jose Nunez", 2300)]


@pytest.mark.parametrize(("minutes", "k"), [(90, 10), (15, 40), (3, 20)])
def test_the_lists_k_is_stored_for_the_time_control_and_used_in_the_estimate(minutes, k):
    load_list(fide_text([PLAYERS[0]._replace(k=(10, 40, 20))]))
    night = Night.create("Ben Okafor 2310", later=True, minutes=minutes, shows_rating_changes="on")
    add(night, "2200001")
    assert stored("k_factor") == [("Nunez, Jose", k)]
    night.play(1)
    page = night.public(f"players/{night.competitor('Nunez, Jose').player.pk}/")
    assert f"this player’s K is {k}." in text(page)


def test_a_refresh_brings_a_new_k_and_drops_that_of_a_replaced_rating(night):
    add(night, "2200001")
    load_list(fide_text([PLAYERS[0]._replace(k=(10, 20, 20))]))
    assert "Nunez, Jose K factor: 10" in text(night.get("ratings/"))
    refresh(night)
    assert stored("k_factor") == [("Nunez, Jose", 10)]
    load_list(fide_text([PLAYERS[0]._replace(standard=2200, k=("", 20, 20))]))
    refresh(night)
    assert stored("rating", "k_factor") == [("Nunez, Jose", 2200, None)]
