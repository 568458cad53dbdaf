"""From one list to an event's sections."""

import pytest
from django.test import Client

from festivals.models import Festival
from tests.festivals.day import SCHOOL, Day, new_event
from tests.night import NAMES, Night, player_list, soup, text
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db
AGES = "Name,Age\nAna Ruiz,7\nBen Okafor,8\nCleo Marsh,9\nDev Patel,10\nElif Kaya,13\nFinn Larsen,"


def sizes(day):
    return {part.name: len(part.event.competitors) for part in day.overview.parts}


def test_a_section_column_gives_sections_that_are_paired_apart_on_boards_that_run_on():
    day = Day.from_list(SCHOOL, venue="The Hall", minutes=10, short_names="on")
    assert sizes(day) == {"U8": 4, "U10": 5, "U12": 4}
    assert day.boards() == {"U8": [1, 2], "U10": [3, 4], "U12": [5, 6]}
    assert [part.section.max_age for part in day.overview.parts] == [8, 10, 12]
    for part in day.overview.parts:
        assert (part.tournament.name, part.tournament.minutes) == (f"Schools: {part.name}", 10)
        assert part.tournament.short_names and part.event.phase.draft
    assert len({part.event.phase.stage.random_seed for part in day.overview.parts}) == 3


@pytest.mark.parametrize("heading", ["Groep", "Gruppe"])
def test_a_group_column_is_offered_as_sections_and_divides_the_list(heading):
    pasted = SCHOOL.replace("Section", heading)
    asked = Client().post("/", {"name": "Schools", "system": "club-dutch", "players": pasted})
    assert "Make an event in sections" in soup(asked).select_one("#sections-found").text
    assert sizes(Day.from_list(pasted)) == {"U8": 4, "U10": 5, "U12": 4}


def test_age_limits_may_be_typed_as_sections_are_named():
    day = Day.from_list(AGES, split="ages", ages="Sub-8, under 10")
    assert sizes(day) == {"U8": 2, "U10": 2, "Open": 2}


@pytest.mark.parametrize("heading", ["{}:", "*{}*", "{}"])
def test_a_lists_blocks_give_sections(heading):
    blocks = {"Under 10": NAMES[:4], "Under 12": NAMES[4:7]}
    pasted = "\n\n".join(
        "\n".join([heading.format(title), *(f"{n}. {name}" for n, name in enumerate(names, 1))])
        for title, names in blocks.items()
    )
    # Without a colon, a first line could be a name, and the reader asks.
    asked = soup(new_event(Client(), pasted, preview=True)).select("[type=radio][value=heading]")
    answers = {each["name"]: "heading" for each in asked}
    assert sizes(Day.from_list(pasted, **answers)) == {"Under 10": 4, "Under 12": 3}


def test_by_age_an_empty_section_is_not_made_and_an_unknown_age_is_pointed_out():
    assert "No age is given for Finn Larsen, so they are put in Open." in text(
        new_event(Client(), AGES, split="ages", preview=True)
    )
    assert sizes(Day.from_list(AGES, split="ages")) == {"U8": 2, "U10": 2, "Open": 2}


def test_by_rating_a_limit_is_not_in_its_section_and_the_unrated_are_lowest():
    pasted = "Ana Ruiz 1600\nBen Okafor 1599\nCleo Marsh 1200\nDev Patel 1199\nElif Kaya"
    day = Day.from_list(pasted, split="ratings", ratings="1600 1200")
    assert sizes(day) == {"Open": 1, "U1600": 2, "U1200": 2}
    assert "Left out, Open: fewer than two are here." in text(day.get())


@pytest.mark.parametrize(("typed", "expected"), [("3", [4, 4, 3]), ("2, 9", [2, 9])])
def test_even_sections_go_by_rating(typed, expected):
    day = Day.from_list("\n".join(player_list(11).split("\n")[::-1]), split="sizes", sizes=typed)
    assert list(sizes(day).values()) == expected
    everyone = [c.name for part in day.overview.parts for c in part.event.competitors.values()]
    assert everyone == list(NAMES[:11])


def test_22_players_make_four_quads_and_a_three_round_swiss_of_six():
    day = Day.from_list(player_list(22), split="quads", planned_rounds=7)
    phases = [part.event.phase for part in day.overview.parts]
    assert list(sizes(day).values()) == [4, 4, 4, 4, 6]
    assert [phase.stage.system for phase in phases] == ["round-robin"] * 4 + ["club-dutch"]
    assert {phase.planned_rounds for phase in phases} == {3}
    assert [n for boards in day.boards().values() for n in boards] == list(range(1, 12))


def test_two_sections_given_one_name_are_merged():
    boxes = soup(new_event(Client(), SCHOOL, preview=True)).select(".planned input")
    day = Day.from_list(SCHOOL, **{box["name"]: "Juniors" for box in boxes[:2]})
    assert sizes(day) == {"Juniors": 9, "U12": 4}


def test_without_a_list_the_sections_are_made_empty():
    assert sizes(Day.from_list("", split="ages", ages="10")) == {"U10": 0, "Open": 0}


@pytest.mark.parametrize(
    ("players", "fields", "said"),
    [
        (6, {}, "no Section column and no headings"),
        (6, {"split": "sizes", "sizes": "2, 3"}, "add up to 5, but the list has 6"),
        (6, {"split": "ages", "ages": "8, ten"}, "Age limits: write numbers from 4 to 20"),
        (6, {"split": "quads", "sections_seen": "older"}, "Check the sections."),
        (260, {"split": "quads"}, "That makes 65 sections. An event has at most 64."),
    ],
)
def test_a_split_that_cannot_be_made_says_why_and_keeps_the_list(players, fields, said):
    response = new_event(Client(), player_list(players), **fields)
    assert (response.status_code, Festival.objects.count()) == (422, 0)
    assert said in text(response) and "Ana Ruiz" in soup(response).select_one("#id_players").text


def test_the_first_page_pairs_a_list_with_sections_as_one_field_only_if_told_to():
    fields = {"system": "club-dutch", "players": SCHOOL}
    asked = Client().post("/", fields)
    assert "This list has sections: U8, U10, U12." in text(asked)
    assert not Tournament.objects.exists()
    action = soup(asked).select_one("#sections-found button")["formaction"]
    assert len(soup(Client().post(action, fields)).select(".planned li")) == 3
    assert len(Night.create(SCHOOL, one_field="on").event.competitors) == 13


def test_the_first_page_lists_an_event_in_place_of_its_sections():
    day = Day.from_list(SCHOOL, listed="on")
    links = [a["href"] for a in soup(day.client.get("/")).select("main a")]
    assert {day.url, f"{day.url}manage/"} <= set(links)
    assert not [link for link in links if link.startswith("/t/")]
    assert f"{day.url}manage/" not in Client().get("/").text


def test_a_list_that_comes_from_the_first_page_is_asked_for_the_events_name():
    page = Client().post("/e/new/", {"players": SCHOOL, "system": "club-dutch"})
    assert soup(page).select_one("#field-name label").text == "Event name"


@pytest.mark.parametrize(
    ("listed", "made"),
    [
        ("U14 Open U8 U14 U10", "U8 U10 U14 Open"),
        ("U1200 Open U1600 Open", "Open U1600 U1200"),
        ("U14 U14 U8 U10", "U14 U8 U10"),
    ],
)
def test_sections_that_a_list_mixes_come_in_the_order_of_their_limits(listed, made):
    lines = map(",".join, zip(NAMES, listed.split(), strict=False))
    day = Day.from_list("\n".join(["Name,Section", *lines]), later="")
    assert [part.name for part in day.overview.parts] == made.split()


def test_the_preview_ticks_short_names_for_juniors_until_the_organiser_says_otherwise(db):
    def ticked(players, **form):
        box = soup(new_event(Client(), players, preview=True, **form)).select_one("#id_short_names")
        return box.has_attr("checked")

    aged = "Name,Age\nAna Ruiz,7\nBen Okafor,8\nCleo Marsh,11\nDev Patel,12"
    assert ticked(aged, split="ages") and ticked(SCHOOL)
    assert not ticked(aged, split="sizes") and ticked(aged, split="sizes", short_names="on")
    assert not ticked(aged, split="ages", short_names_offered="yes")
    page = soup(Client().post("/e/new/", {"system": "club-dutch", "players": SCHOOL}))
    (box,) = page.select("[name=short_names]")
    assert box.has_attr("checked") and not box.find_parent("details")


@pytest.mark.parametrize("path", ["players/", "players/import/"])
def test_a_list_with_sections_is_added_to_a_tournament_only_if_they_play_in_one_field(db, path):
    night = Night.create("Quinn Adler\nRosa Vidal", later=True)

    def add(players, **answer):
        seen = soup(night.post(path, players=players)).select_one("[name=list_seen]")
        return seen and night.post(path, players=players, list_seen=seen["value"], **answer)

    asked = add(SCHOOL)
    assert "paired against each other: U8, U10, U12." in text(asked)
    assert asked.status_code == 422 and len(night.event.competitors) == 2
    add(SCHOOL, one_field="on")
    add("Name,Section\nSam Tate,u8\nTom Weiss,U10")
    assert len(night.event.competitors) == 17
    assert "U12, Adults." in text(add("Name,Section\nUma Young,Adults"))
