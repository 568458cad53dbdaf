import re
from fractions import Fraction
from itertools import count

import pytest
from django.test import Client

from pairing.seating import lot
from tests.night import NAMES, Night, soup, text
from tournaments.actions.rounds import draws
from tournaments.event.cache import forget_events
from tournaments.models import Round, Stage

pytestmark = pytest.mark.django_db

SWISS = pytest.mark.parametrize("system", ["club-dutch", "monrad", "dutch"])


def next_step(night):
    return soup(night.get()).select_one("#next-step").text


def test_the_primary_button_names_each_step():
    night = Night.create(4, later=True)
    steps = []
    for act in (night.draw, night.publish, night.play, night.draw, night.play):
        steps.append(next_step(night))
        act()
    steps.append(next_step(night))
    assert steps == [
        "Pair round 1",
        "Publish round 1",
        "Pair round 2",
        "Pair round 2",
        "Publish round 2",
        "Finish the tournament",
    ]


def test_a_draft_is_not_public_and_takes_no_results():
    night = Night.create(8)
    assert soup(night.public()).select(".seat") == []
    assert night.public("rounds/1/").status_code == 404
    assert "Publish the round" in text(night.enter(night.event.sheet(1).boards[0], "10"))
    night.publish()
    assert len(soup(night.public()).select(".seat")) == 8


def test_the_entries_shown_before_round_1_are_in_rating_order_not_the_drafts():
    night = Night.create(8)
    assert re.findall("|".join(NAMES), text(night.public())) == list(NAMES[:8])


def test_a_double_click_never_makes_two_rounds():
    night = Night.create(8).play(1)
    before = night.tournament.revision
    for step in ("draw", "draw", "publish", "publish", "draw"):
        night.post(f"rounds/2/{step}/")
    assert len(night.event.sheets) == 2
    assert night.tournament.revision == before + 2


@pytest.mark.parametrize("step", ["rounds/2/draw/", "finish/"])
def test_a_missing_result_refuses_the_next_step_and_names_the_boards(step):
    night = Night.create(8)
    boards = night.start_round().boards
    night.enter(boards[0], "10")
    night.enter(boards[2], "--")
    assert night.post(step, asked="").said == (
        "Round 1 still needs results on boards "
        "2 (Finn Larsen – Ben Okafor), 4 (Hugo Núñez – Dev Patel)."
    )
    assert (len(night.event.sheets), night.tournament.finished) == (1, False)


def test_a_pairing_is_made_again_if_a_result_changed_while_it_ran(monkeypatch):
    night = Night.create(4).play(1)
    pair, corrections = draws._pair, [night.event.current.boards[0]]

    def pair_while_a_helper_corrects(*arguments):
        drawn = pair(*arguments)
        if corrections:
            night.enter(corrections.pop(), "01", confirmed="on")
        return drawn

    monkeypatch.setattr(draws, "_pair", pair_while_a_helper_corrects)
    night.draw()
    assert set(night.pairs(2)[0]) == {2, 3}
    assert not night.event.phase.draft_is_stale


def test_a_draft_that_players_have_overtaken_cannot_be_published():
    night = Night.create(8)
    night.post("players/", players="Latecomer")
    assert "Pair it again" in night.publish().said
    assert next_step(night) == "Pair again"
    assert night.competitor("Latecomer").id in night.start_round().places


def test_a_page_left_open_across_a_new_pairing_saves_nothing():
    night = Night.create(8)
    old = night.start_round().boards[0]
    night.post("rounds/1/take-back/")
    night.start_round()
    assert "paired again" in text(night.enter(old, "10"))
    assert not night.event.current.has_results


def test_a_result_sent_twice_is_saved_once():
    night = Night.create(8)
    board = night.start_round().boards[0]
    before = night.tournament.revision
    assert [night.enter(board, "==").status_code for _ in range(2)] == [200, 200]
    assert night.tournament.revision == before + 1


@pytest.mark.parametrize(
    ("form", "worth"),
    [({}, 1), ({"bye_worth": "draw"}, Fraction(1, 2)), ({"bye_worth": "nothing"}, 0)],
)
def test_the_bye_goes_to_the_last_seed_and_is_scored_with_the_draw(form, worth):
    night = Night.create(5, **form)
    assert [bye.competitor.name for bye in night.start_round().byes] == [NAMES[4]]
    assert night.points()[NAMES[4]] == worth
    assert len(soup(night.get()).select("form.game")) == 2  # nothing there to clear it with


def test_three_points_for_a_win():
    night = Night.create(5, point_system="3")
    first, second = night.start_round().boards
    night.enter(first, "10")
    night.enter(second, "==")
    assert sorted(night.points().values()) == [0, 1, 1, 3, 3]


def test_full_ties_share_a_place():
    lines = Night.create(4).play(1).event.final_lines
    assert [line.place_text for line in lines] == ["1=", "1=", "3=", "3="]


@SWISS
def test_someone_paired_is_not_removed_but_leaves_and_comes_back(system):
    night = Night.create(8, system=system).play(1)
    ana = night.competitor("Ana Ruiz")
    assert "cannot be removed" in night.post(f"entrants/{ana.id}/remove/").said
    night.set_status("Ana Ruiz", "left")
    assert ana.id not in night.play(1).event.current.places
    night.set_status("Ana Ruiz", "here")
    assert night.points()["Ana Ruiz"] == 1
    assert ana.id in night.start_round().places


def test_someone_only_in_a_draft_can_be_removed():
    night = Night.create(5)
    night.post(f"entrants/{night.competitor('Ben Okafor').id}/remove/")
    assert len(night.start_round().places) == 4


def test_a_player_is_edited_but_not_given_anothers_name():
    night = Night.create(4)
    path = f"players/{night.competitor('Ana Ruiz').player.pk}/"
    assert "already in the list" in text(night.post(path, name="ben okafor"))
    night.post(path, name=" Ana  Ruíz ", rating=1500)
    assert night.competitor("Ana Ruíz").rating == 1500


def test_a_late_entry_takes_its_place_by_rating_and_leaves_earlier_rounds_alone():
    night = Night.create(6, system="dutch").play(1)
    first_round = night.pairs(1)
    night.post("players/", players="Strong 2398\nWeak 1000")
    night.start_round()
    order = [c.name for c in night.event.phase.groups[0].competitors.values()]
    assert order == [*NAMES[:2], "Strong", *NAMES[2:6], "Weak"]
    assert night.pairs(1) == first_round


def test_baku_has_the_top_half_play_among_itself_and_counts_no_virtual_point():
    night = Night.create(8, system="dutch", baku="on", planned_rounds=5).play(1)
    assert sorted(map(sorted, night.pairs(1))) == [[1, 3], [2, 4], [5, 7], [6, 8]]
    assert sum(night.points().values()) == 4
    night.post("players/", players="Strong 2500\nWeak 1000")
    points = {
        player.name: player.virtual_points for player in night.event.phase.groups[0].history.players
    }
    assert (points["Strong"], points["Weak"]) == ((10, 10, 5), ())


@pytest.mark.parametrize("system", ["club-dutch", "monrad"])
def test_six_players_get_all_five_rounds(system):
    night = Night.create(6, system=system, planned_rounds=5).play(5)
    assert len({frozenset(pair) for n in range(1, 6) for pair in night.pairs(n)}) == 15


def test_when_withdrawals_leave_no_pairing_it_says_so_and_labels_the_rematch():
    night = Night.create(4, planned_rounds=3).play(1)
    night.set_status(NAMES[1], "left")
    night.set_status(NAMES[3], "left")
    page = night.client.get(night.draw().url)
    assert "cannot be paired" in text(page)
    assert "Pair with the fewest rematches" in text(page)
    assert "Finish the tournament" in text(page)
    assert len(night.event.sheets) == 1
    night.draw(concession="rematch")
    night.publish()
    assert "Rematch" in text(night.public())


def test_a_second_bye_needs_the_organisers_word():
    night = Night.create(5, planned_rounds=4).play(2)
    had_one = {sheet.byes[0].competitor.name for sheet in night.event.sheets}
    others = sorted(set(NAMES[:5]) - had_one)
    for name in others:
        night.set_status(name, "left")
    night.play(1)  # now the two who have had a bye have met
    night.set_status(others[0], "here")
    assert "Allow a second bye" in text(night.client.get(night.draw().url))
    night.draw(concession="second-bye")
    bye = night.event.sheet(4).byes[0]
    assert (bye.competitor.name in had_one, bye.label) == (True, "Second bye")


def test_when_fide_allows_no_pairing_the_club_system_is_offered_and_recorded():
    night = Night.create(2, system="dutch", planned_rounds=2).play(1)
    assert "FIDE’s rules allow no pairing" in text(night.client.get(night.draw().url))
    assert "fewest rematches" in text(night.client.get(night.draw(club_system="").url))
    night.draw(club_system="", concession="rematch")
    assert night.event.sheet(2).round.departure == Round.Departure.CLUB_SYSTEM


def test_a_round_is_added_once_however_often_the_button_is_hit():
    night = Night.create(8).play(3)
    assert "All the planned rounds" in night.draw().said
    night.post("add-round/4/")
    night.post("add-round/4/")
    assert next_step(night) == "Pair round 4"
    assert night.event.phase.planned_rounds == 4


def test_stopping_early_shows_the_podium_and_reopening_goes_on():
    night = Night.create(8).play(2)
    night.draw()
    night.post("finish/", early="")
    assert len(night.event.sheets) == 2
    for page in (night.get(), night.public()):
        assert "Ana Ruiz" in soup(page).select_one(".podium").text
    assert "finished" in text(night.enter(night.event.current.boards[0], "==", confirmed="on"))
    night.post("reopen/")
    assert next_step(night) == "Pair round 3"


def test_settings_change_the_format_only_before_the_start():
    night = Night.create(8)
    night.post("settings/", name="Renamed", system="round-robin")
    assert (night.tournament.name, night.event.sheets) == ("Renamed", [])
    assert night.event.phase.stage.tiebreaks == ["DE", "WIN", "SB", "KS"]

    night = Night.create(8).play(2)
    assert "cannot change" in text(night.post("settings/", system="knockout", planned_rounds=3))
    assert "fewer rounds" in text(night.post("settings/", system="monrad", planned_rounds=1))
    night.post("settings/", system="monrad", planned_rounds=5)
    assert (night.event.phase.stage.system, night.event.phase.planned_rounds) == ("monrad", 5)


@pytest.mark.parametrize(
    "form",
    [
        {"system": "dutch", "baku": "on", "bye_worth": "draw", "minutes": 5, "increment": 3},
        {"system": "round-robin", "groups": 2, "qualifiers": 2, "point_system": "3", "cycles": 2},
        {"system": "knockout", "legs": 2, "third_place": "on", "variant": "chess960"},
        {"system": "monrad", "boards": 2, "team_draw": "random", "match_points": "3"},
    ],
)
def test_saving_the_settings_page_as_it_is_changes_nothing(form):
    night = Night.create(8, **form).play(1)
    controls = soup(night.get("settings/")).select("main [name]:not([disabled])")
    fields = {}
    for control in controls:
        if control.name == "select":
            fields[control["name"]] = control.select_one("[selected]")["value"]
        elif control.get("type") not in ("radio", "checkbox") or control.has_attr("checked"):
            fields[control["name"]] = control.get(
                "value", "on" if control.has_attr("checked") else ""
            )
    before = night.tournament.revision
    assert night.post("settings/", **fields).status_code == 302
    assert night.tournament.revision == before


def test_a_link_is_traded_for_a_cookie_and_replacing_it_locks_the_old_one_out():
    night = Night.create(4)
    colleague = Client()
    opened = colleague.get(night.link)
    assert opened.url == f"{night.url}manage/"
    assert opened.cookies["key"]["httponly"]
    assert "no-store" in colleague.get(opened.url)["Cache-Control"]
    old = night.link
    night.post("replace-link/")
    assert colleague.get(opened.url).status_code == colleague.get(old).status_code == 403
    assert night.get().status_code == 200


def test_an_unchanged_poll_has_no_body_and_a_changed_one_has_the_page():
    night = Night.create(4)
    stamp = soup(night.public()).select_one("meta[name=live]")["content"]
    assert night.public(have=stamp).status_code == 204
    night.publish()
    assert "Ana Ruiz" in text(night.public(have=stamp))


def test_the_qr_code_names_an_address_that_phones_can_reach(monkeypatch):
    night = Night.create(4)
    monkeypatch.setattr("tournaments.web.address.lan_address", lambda: "192.168.1.20")
    page = soup(night.client.get(f"{night.url}manage/", headers={"Host": "localhost:8000"}))
    assert page.select_one(".share .address").text == f"192.168.1.20:8000/t/{night.slug}"
    assert page.select_one(".share svg.qr")

    monkeypatch.setattr("tournaments.web.address.lan_address", lambda: None)
    page = night.client.get(f"{night.url}manage/", headers={"Host": "localhost:8000"})
    assert "on no network" in text(page)
    assert not soup(page).select("svg.qr")


def test_with_one_player_left_the_next_step_is_the_finish():
    night = Night.create(3, planned_rounds=3).play(1)
    for name in NAMES[1:3]:
        night.set_status(name, "left")
    assert soup(night.get()).select_one("#next-step").text == "Finish the tournament"


def test_points_cannot_change_under_an_acceleration_that_is_counted_in_them():
    night = Night.create(8, system="dutch", baku="on").play(1)
    night.post("settings/", name="New", system="dutch", planned_rounds=3, point_system="2")
    assert (night.tournament.name, night.event.phase.stage.win_points) == ("New", 10)


@pytest.mark.parametrize(
    ("system", "offered"),
    [("monrad", ["club-dutch", "monrad", "dutch"]), ("knockout", ["knockout"])],
)
def test_after_the_start_settings_offer_only_the_formats_still_possible(system, offered):
    page = soup(Night.create(4, system=system).play(1).get("settings/"))
    assert [choice["value"] for choice in page.select("[name=system]")] == offered


def test_the_first_colour_is_drawn_by_lot_when_fide_dutch_is_chosen_later():
    night = Night.create(4, later=True)
    Stage.objects.update(random_seed=next(n for n in count() if lot(n, "initial colour") < 0.5))
    forget_events()
    night.post("settings/", system="dutch")
    night.start_round()
    assert night.pairs(1)[0] == (3, 1)
