import pytest

from tests.mistakes import board, helper_of, press, results, state, team_list
from tests.night import soup, text


@pytest.fixture
def night(new_night):
    """Round 1 went to the favourites, and round 2 is out."""
    night = new_night(8).play()
    night.start_round()
    return night


def shifts(answer):
    rows = soup(answer).select(".shifts tbody tr")
    return {r.th.get_text(): [cell.get_text().strip() for cell in r.select("td")] for r in rows}


def standing(night):
    lines = (line for group in night.event.phases[0].groups for line in group.lines)
    return {line.competitor.name: (line.points, line.place_text) for line in lines}


def test_an_earlier_result_first_shows_whose_score_and_place_change(night):
    night.finish_round()
    before, was, pairs = state(night), standing(night), night.pairs(2)
    answer = night.enter(board(night, 0, 1), "01")
    assert answer.status_code == 422 and state(night) == before
    assert "pair round 2 again" not in text(answer)

    press(night, answer, "Change it to 0–1")

    now, shown = standing(night), shifts(answer)
    assert set(list(shown)[:2]) == {"Ana Ruiz", "Elif Kaya"}
    assert shown["Ana Ruiz"] == ["2 → 1", f"{was['Ana Ruiz'][1]} → {now['Ana Ruiz'][1]}"]
    assert shown.keys() == {name for name in now if now[name] != was[name]}
    assert results(night)[0] == "01" and night.pairs(2) == pairs


def test_the_current_round_is_paired_again_on_request_and_one_undo_puts_all_back(night):
    before, pairs = state(night), night.pairs(2)
    page = press(night, night.enter(board(night, 0, 1), "01"), "Change it, and pair round 2 again")

    assert results(night)[0] == "01" and "Publish round 2" in text(page)
    winners = {2, 3, 4, 5}
    assert night.pairs(2) != pairs
    assert all((white in winners) == (black in winners) for white, black in night.pairs(2))
    press(night, page, "Undo", "#messages")
    assert state(night) == before


def test_a_round_that_got_a_result_meanwhile_is_not_paired_again(night):
    answer, pairs = night.enter(board(night, 0, 1), "01"), night.pairs(2)
    night.enter(board(night), "==")
    page = press(night, answer, "Change it, and pair round 2 again")
    assert soup(page).select(".notice.error")
    assert night.pairs(2) == pairs and results(night, 2)[0] == "=="
    assert results(night, 1)[0] == "01"


def test_a_draft_is_paired_again_too(night):
    night.finish_round()
    night.draw()
    press(night, night.enter(board(night, 0, 1), "01"), "Change it, and pair round 3 again")
    assert results(night)[0] == "01" and not night.event.phase.draft_is_stale


def test_clearing_a_result_offers_no_pairing_that_would_be_refused(night):
    answer = night.enter(board(night, 0, 1), "??")
    assert "Change it to no result" in text(answer) and "again" not in text(answer)


def test_a_fix_in_the_round_being_played_is_one_tap(night):
    night.finish_round()
    night.draw()
    assert night.enter(board(night), "==").status_code == 200


def test_a_postponed_games_result_is_one_tap(new_night):
    night = new_night(8)
    night.start_round()
    night.enter(board(night), "PP")
    night.play().start_round()
    assert night.enter(board(night, 0, 1), "10").status_code == 200


def test_in_a_round_robin_a_result_is_earlier_once_a_later_round_has_one(new_night):
    night = new_night(4, system="round-robin").play()
    assert night.enter(board(night, 0, 1), "==").status_code == 200
    night.enter(board(night, 0, 2), "10")
    answer = night.enter(board(night, 0, 1), "01")
    assert "Dev Patel" in shifts(answer) and "again" not in text(answer)


def test_a_team_board_shows_what_happens_to_the_teams(new_night):
    night = new_night(team_list(4, 2), boards=2).play()
    night.start_round()
    assert shifts(night.enter(board(night, 0, 1), "01"))["Team Ruiz"][0] == "2 → 1"


def test_a_group_game_corrected_during_the_playoff_leaves_the_playoff(new_night):
    night = new_night(6, system="round-robin", groups=2, qualifiers=1).play(3)
    night.post("playoff/start/")
    night.start_round()
    first, pairs = board(night, 0, 3), night.pairs(4)
    answer = night.enter(first, first.game.result[::-1])
    assert shifts(answer) and "The playoff stays as it is" in text(answer)
    assert night.enter(first, first.game.result[::-1], confirmed="on").status_code == 200
    assert night.pairs(4) == pairs


def test_a_knockout_explains_its_consequence_and_only_the_organiser_accepts_it(new_night):
    night = new_night(4, system="knockout").play()
    night.start_round()
    sam = helper_of(night)
    before = state(night)
    refused = sam.enter(board(night, 0, 1), "01", confirmed="on")
    assert "Only the organiser" in text(refused) and state(night) == before
    press(night, night.enter(board(night, 0, 1), "01"), "Change it to 0–1")
    assert set(night.pairs(2)[0]) == {2, 4}


def test_a_helper_corrects_a_result_but_pairs_nothing(night):
    sam, pairs = helper_of(night), night.pairs(2)
    answer = sam.enter(board(night, 0, 1), "01")
    assert shifts(answer) and "again" not in text(answer)
    sam.enter(board(night, 0, 1), "01", confirmed="on", pair_again=2)
    assert results(night)[0] == "01" and night.pairs(2) == pairs
    assert night.event.current.number == 2
