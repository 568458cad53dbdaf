from datetime import timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from tests.mistakes import (
    board,
    helper_of,
    press,
    results,
    revision,
    state,
    team_list,
    undo,
    undoable,
)
from tests.night import soup, text
from tournaments.actions.write import Actor, writing
from tournaments.display.steps import next_step

FORMATS = {
    "swiss": {"players": 5},
    "fide": {"players": 5, "planned_rounds": 2, "system": "dutch"},
    "round-robin": {"players": 3, "system": "round-robin"},
    "knockout": {"players": 6, "system": "knockout"},
    "teams": {"players": team_list(4, 2), "boards": 2},
    "playoff": {"players": 6, "system": "round-robin", "groups": 2, "qualifiers": 1},
}


@pytest.fixture
def night(new_night):
    night = new_night(8)
    night.start_round()
    return night


def assert_refused(night, number, naming):
    before, at = state(night), revision(night)
    said = undo(night, number)
    assert "a later change depends on it" in said and naming in said
    assert (state(night), revision(night)) == (before, at)


@pytest.mark.parametrize("setup", FORMATS.values(), ids=FORMATS)
@pytest.mark.slow
def test_a_whole_night_is_undone_step_by_step_and_done_again(new_night, setup):
    night = new_night(**setup, later=True)
    states = {revision(night): state(night)}
    while not night.tournament.finished:
        current = night.event.current
        if current and current.unfinished:
            playing = next(b for b in current.boards if b.is_playing)
            first = playing.white_side.competitor.id < playing.black_side.competitor.id
            night.enter(playing, "10" if first else "01")
        else:
            night.client.post(next_step(night.event).url, {"asked": ""})
        assert revision(night) not in states
        states[revision(night)] = state(night)

    last = revision(night)
    for earlier, later in reversed(list(pairwise(states))):
        for number in range(later, earlier, -1):
            undo(night, number)
        assert undoable(state(night)) == undoable(states[earlier])
    for earlier, later in pairwise(states):
        for number in range(earlier + 1, later + 1):
            undo(night, 2 * last + 1 - number)
        assert undoable(state(night)) == undoable(states[later])
    assert state(night) == states[last]
    assert revision(night) == 3 * last - 2


def test_the_message_after_an_action_offers_to_undo_it_and_then_to_redo_it(night):
    before = state(night)
    page = night.client.post(f"{night.url}manage/players/", {"players": "Zoe Quinn"}, follow=True)
    after = state(night)
    page = press(night, page, "Undo", "#messages")
    assert "Undone: Zoe Quinn is added" in text(page) and state(night) == before
    page = press(night, page, "Redo", "#messages")
    assert "Done again: Zoe Quinn is added" in text(page) and state(night) == after
    press(night, page, "Undo", "#messages")
    assert state(night) == before


def test_one_tap_that_made_two_changes_is_undone_by_one_tap(new_night):
    night = new_night(4, system="round-robin")
    before = state(night)
    page = night.client.post(f"{night.url}manage/add-cycle/2/", follow=True)
    assert len(night.event.published) == 6
    press(night, page, "Undo", "#messages")
    assert undoable(state(night)) == undoable(before)


def test_another_tournaments_message_offers_no_undo(night, new_night):
    other = new_night(4)
    night.client.get(other.link)
    night.client.post(f"{other.url}manage/add-round/3/")
    night.client.get(night.link)
    messages = soup(night.get()).select_one("#messages")
    assert "3 rounds" in messages.get_text() and not messages.select("button")


def test_the_bar_undoes_a_desks_own_results_one_after_another(night):
    sam = helper_of(night)
    night.enter(board(night, 0), "10")
    answer = night.enter(board(night, 1), "==")
    sam.enter(board(night, 2), "01")
    page = press(night, answer, "Undo", "#bar")
    assert results(night) == ["10", "??", "01", "??"]
    page = press(night, page, "Undo", "#bar")
    assert results(night) == ["??", "??", "01", "??"]
    assert not soup(page).select("#undo-result")


def test_the_bar_offers_no_undo_of_a_result_that_another_desk_has_changed(night):
    sam = helper_of(night)
    night.enter(board(night), "10")
    assert soup(night.get()).select("#undo-result")
    sam.enter(board(night), "01", overrules="on")
    assert not soup(night.get()).select("#undo-result")


def test_a_double_click_undoes_once(night):
    night.enter(board(night), "10")
    entered = revision(night)
    undo(night, entered), undo(night, entered)
    assert (results(night)[0], revision(night)) == ("??", entered + 1)


def test_an_earlier_change_is_undone_past_later_ones_that_do_not_depend_on_it(night):
    night.enter(board(night), "10")
    entered = revision(night)
    night.enter(board(night, 1), "01")
    night.post("players/", players="Zoe Quinn")
    night.set_status("Ana Ruiz", "left")
    undo(night, entered)
    assert results(night) == ["??", "01", "??", "??"]
    assert night.competitor("Zoe Quinn") and night.competitor("Ana Ruiz").has_left


def test_a_result_that_was_changed_again_is_refused_even_if_changed_back(night):
    night.enter(board(night), "10")
    entered = revision(night)
    night.enter(board(night), "01")
    night.enter(board(night), "10")
    assert_refused(night, entered, "1–0, was 0–1")


def test_a_result_that_a_pairing_read_is_refused_until_that_is_undone(night):
    night.finish_round()
    entered = revision(night)
    night.draw()
    assert_refused(night, entered, "Round 2 is paired")

    page = night.client.post(f"{night.url}manage/undo/", {"revisions": entered}, follow=True)
    press(night, page, "Undo that first", "#messages")
    undo(night, entered)
    assert results(night)[-1] == "??"


def test_a_pairing_that_was_taken_back_holds_nothing_up(night):
    night.finish_round()
    entered = revision(night)
    night.start_round()
    night.post("rounds/2/take-back/")
    undo(night, entered)
    assert results(night)[-1] == "??"


def test_a_change_that_was_undone_and_done_again_keeps_its_place_in_the_order(night):
    night.set_status("Ana Ruiz", "left")
    left = revision(night)
    night.post("rounds/1/take-back/")
    taken_back = revision(night)
    undo(night, left), undo(night)
    undo(night, taken_back)
    undo(night, left)
    assert night.competitor("Ana Ruiz").is_here and night.event.current.number == 1


def test_a_round_robins_schedule_reads_no_results(new_night):
    night = new_night(4, system="round-robin")
    night.enter(board(night), "10")
    entered = revision(night)
    night.post("add-cycle/2/")
    undo(night, entered)
    assert results(night) == ["??", "??"] and len(night.event.published) == 6


def test_a_published_round_with_a_result_stays_published(night):
    published = revision(night)
    helper_of(night).enter(board(night, 2), "==")
    assert_refused(night, published, "board 3, Cleo Marsh – Gita Rao: ½–½” (Sam, ")


def test_a_round_does_not_come_back_once_what_it_read_has_changed(new_night):
    night = new_night(4, system="knockout").play()
    night.start_round()
    night.post("rounds/2/take-back/")
    taken_back = revision(night)
    night.enter(board(night), "01")
    assert_refused(night, taken_back, "0–1, was 1–0")


def test_leaving_is_not_undone_once_a_round_is_paired_without_them(night):
    night.finish_round()
    night.set_status("Ana Ruiz", "left")
    left = revision(night)
    night.start_round()
    assert_refused(night, left, "Round 2 is published")


def test_a_round_robin_game_is_not_reopened_for_someone_who_has_left(new_night):
    night = new_night(4, system="round-robin")
    night.enter(board(night), "10")
    entered = revision(night)
    night.set_status("Ana Ruiz", "left")
    assert_refused(night, entered, "Ana Ruiz has left early")


def test_a_draw_is_not_undone_from_under_its_decider(new_night):
    night = new_night(4, system="knockout")
    night.start_round()
    night.enter(board(night), "==")
    drawn = revision(night)
    night.post(f"matches/{board(night).table.match.pk}/decider/", decider="lots", winner="b")
    assert_refused(night, drawn, "goes through on board 1")


def test_a_removed_player_does_not_come_back_beside_a_namesake(new_night):
    night = new_night(5, later=True)
    night.post(f"entrants/{night.competitor('Ben Okafor').id}/remove/")
    removed = revision(night)
    night.post("players/", players="ben okafor")
    assert_refused(night, removed, "is added")


def test_the_last_in_the_list_comes_back_after_others_have_been_added(new_night):
    night = new_night(5, later=True)
    night.post(f"entrants/{night.competitor('Elif Kaya').id}/remove/")
    removed = revision(night)
    night.post("players/", players="Zoe Quinn")
    undo(night)
    zoe_gone = revision(night)
    night.post("players/", players="Yara Diaz")

    undo(night, removed), undo(night, zoe_gone)

    entries = {c.name: c.entrant.entry for c in night.event.competitors.values()}
    assert list(entries.items())[4:] == [("Elif Kaya", 5), ("Zoe Quinn", 6), ("Yara Diaz", 7)]


def test_after_the_finish_a_name_and_the_finish_are_undone_but_no_result(night):
    night.finish_round()
    entered, playing = revision(night), state(night)
    night.post("finish/", early="")
    finished = revision(night)
    night.post(f"players/{night.competitor('Ana Ruiz').player.pk}/", name="Anna Ruiz", rating=2399)
    assert_refused(night, entered, "The tournament is finished")
    assert "Undone: The details of Anna Ruiz" in undo(night)
    undo(night, finished)
    assert state(night) == playing


def test_times_come_back_to_the_microsecond(night):
    at = timezone.now().replace(microsecond=123456)
    for value in (at, at + timedelta(minutes=5)):
        with writing(Actor(night.tournament, "organiser"), "timer") as write:
            write.update(write.tournament, timer_ends_at=value)
    undo(night)
    assert night.tournament.timer_ends_at == at


def test_what_cannot_be_undone_says_so(night):
    assert "cannot be undone: The tournament is created" in undo(night, 1)
    night.post("replace-link/")
    assert "cannot be undone" in undo(night)


@pytest.mark.parametrize("given", ["", "x", "0", "999", "-1", "9" * 30, "1,2", "２"])
def test_a_change_that_is_not_there_is_named_as_such(night, given):
    assert "no such change" in night.post("undo/", revisions=given).said
    by_htmx = {"HX-Request": "true"}
    answer = night.client.post(f"{night.url}manage/undo/", {"revisions": given}, headers=by_htmx)
    assert answer.status_code == 422 and "no such change" in text(answer)
