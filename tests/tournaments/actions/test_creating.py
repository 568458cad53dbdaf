import pytest
from django.test import Client

from tests.night import NAMES, Night, player_list, soup, text
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db


def unordered(pairs):
    return [tuple(sorted(pair)) for pair in pairs]


@pytest.mark.parametrize(("players", "rounds"), [(2, 1), (7, 3), (8, 3), (9, 4), (16, 4), (17, 5)])
def test_the_rounds_follow_the_field_unless_given(players, rounds):
    assert Night.create(players).event.phase.planned_rounds == rounds


def test_the_suggested_rounds_stop_following_the_field_once_round_1_is_out():
    night = Night.create(8, later=True)
    night.post("players/", players="Ninth")
    assert night.event.phase.planned_rounds == 4
    night.start_round()
    night.set_status("Ninth", "left")
    assert night.event.phase.planned_rounds == 4


def test_dutch_round_1_has_the_top_half_against_the_bottom_half():
    assert Night.create(8).pairs(1) == [(1, 5), (6, 2), (3, 7), (8, 4)]


def test_monrad_round_1_goes_down_the_list():
    assert unordered(Night.create(8, system="monrad").pairs(1)) == [(1, 2), (3, 4), (5, 6), (7, 8)]


def test_the_order_is_by_rating_if_anyone_has_one_or_else_as_asked():
    listed = "Ana\nBen 1200\nCleo\nDev 1900"
    assert unordered(Night.create(listed).pairs(1)) == [(1, 4), (2, 3)]
    assert unordered(Night.create(listed, order="listed").pairs(1)) == [(1, 3), (2, 4)]


def test_an_unrated_field_is_shuffled_and_the_stored_seed_repeats_the_draw():
    night, other = (Night.create("\n".join(NAMES)) for _ in range(2))
    first = night.pairs(1)
    assert first != other.pairs(1)
    night.post("rounds/1/take-back/")
    night.draw()
    assert night.pairs(1) == first


@pytest.mark.parametrize(
    ("minutes", "increment", "chosen", "shown"),
    [
        (2, 1, "", "Bullet 2+1"),
        (2, 12, "", "Rapid 2+12"),
        (3, "", "", "Blitz 3+0"),
        (5, 5, "", "Blitz 5+5"),
        (10, 1, "", "Rapid 10+1"),
        (45, 15, "", "Classic 45+15"),
        (10, 0, "rapid", "Rapid 10+0"),
    ],
)
def test_the_category_is_suggested_and_can_be_overridden(minutes, increment, chosen, shown):
    assert shown in text(
        Night.create(minutes=minutes, increment=increment, category=chosen).public()
    )


@pytest.mark.parametrize(
    ("form", "advice"),
    [
        ({"players": player_list(6), "planned_rounds": 4}, "a round robin would fit better"),
        ({"players": player_list(4), "planned_rounds": 4}, "more rounds (4) than opponents (3)"),
        (
            {"system": "round-robin", "cycles": 2, "minutes": 5},
            "14 rounds · 56 games · Blitz · up to",
        ),
        ({"system": "round-robin", "players": player_list(13)}, "Above 12"),
        ({"system": "round-robin", "groups": 2}, "3 rounds · 12 games"),
        ({"system": "knockout", "players": player_list(7)}, "3 rounds · 6 games"),
    ],
)
def test_the_form_advises_while_it_is_filled_in(client, form, advice):
    typed = {"system": "club-dutch", "players": player_list(8)} | form
    assert advice in text(client.post("/advice/", typed))
    assert not Tournament.objects.exists()


def test_blank_lines_numbering_and_stray_spaces_are_tidied():
    night = Night.create("\n 1.  Ana   Ruiz  1650 \n\n2) Ben\t\n")
    assert [(p.name, p.rating) for p in night.event.players.values()] == [
        ("Ana Ruiz", 1650),
        ("Ben", None),
    ]


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"players": "Ana\nBen\n\nana"}, "Line 4"),
        ({"players": "Ana 1650\nBen 16O0"}, "Line 2"),
        ({"planned_rounds": 100}, "less than or equal to 99"),
        ({"system": "round-robin", "cycles": 7}, "less than or equal to 6"),
        ({"first_board": 0}, "greater than or equal to 1"),
        ({"qualifiers": 2, "playoff_legs": 0}, "greater than or equal to 1"),
        ({"increment": 3}, "Give the minutes too"),
        ({"starts_on": "2026-05-02", "ends_on": "2026-05-01"}, "before the first"),
        ({"system": "dutch", "baku": "on", "point_system": "3"}, "worth two draws"),
        ({"qualifiers": 1}, "A playoff needs at least two"),
    ],
)
def test_bad_input_is_named_and_nothing_typed_is_lost(client, form, message):
    typed = {"name": "Kept", "system": "club-dutch", "players": "Ana\nBen"} | form
    page = soup(client.post("/", typed))
    assert message in " ".join(errors.text for errors in page.select(".errorlist"))
    assert page.select_one("[name=players]").text.strip() == typed["players"]
    assert page.select_one("[name=name]")["value"] == "Kept"
    assert not Tournament.objects.exists()


def test_a_name_stays_text_on_every_page():
    night = Night.create("<b>O'Neil</b>\nBen\nCleo", name="<i>Cup</i>").play(1)
    night.post("finish/")
    pages = [night.get(path) for path in ("", "rounds/1/", "players/", "standings/")]
    pages += [
        night.public(path) for path in ("", "standings/", "print/rounds/1/", "print/standings/")
    ]
    for page in pages:
        assert "<b>O'Neil</b>" in text(page)
        assert "<i>Cup</i>" in text(page)


def test_one_player_is_explained_and_nothing_is_paired():
    night = Night.create("Ana")
    assert "at least two" in text(night.get())
    assert "at least two" in night.draw().said
    assert night.event.sheets == []


def test_the_first_page_lists_this_browsers_tournaments_and_the_listed_ones():
    mine, _listed = Night.create(name="Mine"), Night.create(name="Open to all", listed="on")
    assert "Mine" in text(mine.client.get("/"))
    strangers = text(Client().get("/"))
    assert "Open to all" in strangers
    assert "Mine" not in strangers


def test_a_passcode_limits_who_may_create(client, settings):
    settings.PASSCODE = "knight"
    form = {"system": "monrad", "players": "Ana\nBen"}
    assert "not the passcode" in text(client.post("/", form | {"passcode": "bishop"}))
    assert not Tournament.objects.exists()
    assert client.post("/", form | {"passcode": "knight"}).status_code == 302
