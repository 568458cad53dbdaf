import pytest

from tests.night import NAMES, Night, soup, text

pytestmark = pytest.mark.django_db


def two_groups(players=8, **form):
    return Night.create(players, **{"system": "round-robin", "groups": 2, "qualifiers": 2} | form)


def seeds(night):
    return [competitor.entrant.entry for competitor in night.event.qualification.seeded]


def board_of(night, number, *entries):
    boards = night.event.sheet(number).boards
    return next(
        b for b in boards if {s.competitor.entrant.entry for s in b.table.sides} == {*entries}
    )


def upset(night, winner, loser):
    number = next(n for n in range(1, 6) if {winner, loser} in map(set, night.pairs(n)))
    board = board_of(night, number, winner, loser)
    result = "10" if board.white_side.competitor.entrant.entry == winner else "01"
    assert night.enter(board, result, confirmed="on").status_code == 200


def test_groups_are_seeded_in_snake_order_and_may_differ_in_size():
    night = two_groups(9)
    groups = night.event.phase.groups
    entries = [[c.entrant.entry for c in group.competitors.values()] for group in groups]
    assert entries == [[1, 4, 5, 8, 9], [2, 3, 6, 7]]
    assert [group.history.rounds for group in groups] == [5, 3]


def test_the_standings_draw_the_line_in_each_group():
    for group in two_groups().play(3).event.phase.groups:
        assert [line.qualifies for line in group.lines] == [True, True, False, False]
        assert [line.is_last_qualifier for line in group.lines] == [False, True, False, False]


def test_group_mates_are_kept_apart_and_final_places_merge_both_stages():
    night = two_groups(playoff_legs=2, playoff_minutes=3, playoff_third_place="on", minutes=15)
    assert "still needs results" in night.post("playoff/start/").said
    assert night.event.time_control == "Rapid 15+0"
    night.play(3).post("playoff/start/")
    assert night.event.time_control == "Blitz 3+0"
    assert [set(pair) for pair in night.pairs(4)] == [{1, 3}, {2, 4}]
    assert len(night.event.sheet(4).boards) == 4
    night.play(2).post("finish/")
    places = [(line.competitor.entrant.entry, line.place_text) for line in night.event.final_lines]
    assert places[:4] == [(1, "1"), (2, "2"), (3, "3"), (4, "4")]
    assert sorted(places[4:]) == [(5, "5="), (6, "5="), (7, "7="), (8, "7=")]


def test_a_swiss_qualifies_its_top_players_and_may_stop_early():
    night = Night.create(8, planned_rounds=5, qualifiers=2).play(3)
    leaders = [line.competitor.entrant.entry for line in night.event.phase.groups[0].lines[:2]]
    night.draw()
    night.post("playoff/start/", early="")
    assert seeds(night) == leaders
    assert (night.event.sheet(4).title, len(night.event.sheets)) == ("Final", 4)


def test_a_full_tie_at_the_line_stops_and_asks():
    night = Night.create(4, system="round-robin", qualifiers=2).play(3, "==")
    assert night.post("playoff/start/").url.endswith("playoff/tie/")
    assert seeds(night) == []
    assert "Which 2 go through?" in text(night.get("playoff/tie/"))
    ids = [night.competitor(name).id for name in NAMES[2:4]]
    assert "Choose exactly 2" in text(night.post("playoff/tie/", through=ids[:1]))
    night.post("playoff/tie/", through=ids)
    assert sorted(seeds(night)) == [3, 4]


def test_someone_who_left_before_the_playoff_is_passed_over():
    night = two_groups().play(3)
    night.set_status(NAMES[0], "left")
    night.post("playoff/start/")
    assert sorted(seeds(night)) == [2, 3, 4, 5]


def test_a_qualifier_who_withdraws_is_replaced_without_touching_the_other_match():
    night = two_groups().play(3)
    night.post("playoff/start/")
    night.publish()
    night.enter(board_of(night, 4, 1, 3), "10")
    assert f"{NAMES[4]} takes that place" in night.set_status(NAMES[3], "left").said
    assert board_of(night, 4, 2, 5).is_playing
    assert board_of(night, 4, 1, 3).game.result == "10"
    assert not night.event.qualification.is_outdated


def test_someone_who_leaves_after_playing_in_the_playoff_is_not_replaced():
    night = two_groups().play(3)
    night.post("playoff/start/")
    night.play(1).set_status(NAMES[0], "left")
    night.start_round()
    assert night.event.final_lines[0].competitor.name == NAMES[1]


@pytest.fixture
def corrected():
    night = two_groups().play(3)
    night.post("playoff/start/")
    night.publish()
    upset(night, 5, 4)
    return night


def test_a_corrected_qualification_result_warns_and_changes_nothing(corrected):
    assert "would now give other seeds" in text(corrected.get())
    assert sorted(seeds(corrected)) == [1, 2, 3, 4]
    corrected.post("playoff/reseed/", keep="")
    assert "other seeds" not in text(corrected.get())
    assert sorted(seeds(corrected)) == [1, 2, 3, 4]


def test_the_playoff_is_seeded_again_on_request(corrected):
    assert NAMES[4] in text(corrected.get("playoff/reseed/"))
    corrected.post("playoff/reseed/")
    assert [set(pair) for pair in corrected.pairs(4)] == [{1, 3}, {2, 5}]
    assert corrected.event.sheet(4).is_draft


def test_a_correction_below_the_line_gives_no_warning():
    night = two_groups().play(3)
    night.post("playoff/start/")
    upset(night, 8, 5)
    assert not night.event.qualification.is_outdated


def test_a_playoff_is_added_and_removed_under_settings_until_it_begins():
    night = Night.create(8).play(1)
    form = {"name": "N", "system": "club-dutch", "planned_rounds": 1}
    night.post("settings/", **form, qualifiers=4)
    assert night.event.phases[1].stage.qualifiers == 4
    night.post("settings/", **form)
    assert night.event.qualification is None
    night.post("settings/", **form, qualifiers=4)
    night.post("playoff/start/")
    night.post("settings/", **form)
    assert sorted(seeds(night)) == [1, 2, 3, 4]


def test_a_postponed_game_is_asked_about_before_it_seeds_the_playoff():
    night = two_groups()
    night.enter(board_of(night, 1, 1, 8), "PP")
    assert "Ana Ruiz – Hugo Núñez" in text(night.play(3).post("playoff/start/"))
    assert seeds(night) == []
    night.post("playoff/start/", confirmed="")
    assert sorted(seeds(night)) == [1, 2, 3, 4]


def test_two_qualify_when_the_field_is_too_small_for_its_groups():
    night = two_groups(3, qualifiers=1).play(3)
    assert [line.qualifies for line in night.event.final_lines] == [True, True, False]
    night.post("playoff/start/")
    assert seeds(night) == [1, 2]


def test_with_nobody_left_to_play_off_against_the_next_step_is_the_finish():
    night = Night.create(2, system="round-robin", qualifiers=2).play(1)
    night.set_status(NAMES[1], "left")
    assert soup(night.get()).select_one("#next-step").text == "Finish the tournament"


def test_taking_back_the_playoffs_first_draw_returns_to_the_qualification():
    night = two_groups().play(3)
    night.post("playoff/start/")
    night.post("rounds/4/take-back/")
    assert soup(night.get()).select_one("#next-step").text == "Start the playoff"


def test_a_playoff_that_was_never_played_leaves_the_places_to_the_qualification():
    night = Night.create(4, system="round-robin", qualifiers=4).play(3)
    night.post("playoff/start/")
    night.post("finish/", early="")
    assert [line.place_text for line in night.event.final_lines] == ["1", "2", "3", "4"]


def test_after_a_withdrawal_a_correction_below_the_line_gives_no_warning():
    night = Night.create(6, system="round-robin", qualifiers=2).play(5)
    night.post("playoff/start/")
    night.set_status(NAMES[0], "left")
    upset(night, 6, 5)
    assert seeds(night) == [3, 2]
    assert not night.event.qualification.is_outdated


def test_a_tie_that_only_stopping_early_makes_is_asked_about():
    night = Night.create(4, system="round-robin", qualifiers=2).play(1, "==")
    night.set_status(NAMES[3], "left")  # the forfeits to come would part the other three
    asked = night.client.post(f"{night.url}manage/playoff/start/", {"early": ""}, follow=True)
    assert "A tie at the line" in text(asked)


def test_the_reseed_page_marks_the_changes_and_favours_keeping_results(corrected):
    page = soup(corrected.get("playoff/reseed/"))
    assert [name.text for name in page.select("tbody b")] == [NAMES[4]]
    assert page.select_one("main .primary").text == "Seed it again"
    page = soup(corrected.play(1).get("playoff/reseed/"))
    assert page.select_one("main .primary").text == "Keep the playoff as it is"


def test_a_ruling_does_not_settle_a_later_tie_with_someone_new():
    night = Night.create(4, system="round-robin", qualifiers=2).play(3, "==")
    upset(night, 1, 4)  # 1 leads, 4 is last, and 2 and 3 are tied
    night.post("playoff/tie/", through=[night.competitor(NAMES[2]).id])
    assert (seeds(night), night.event.qualification.tie) == ([1, 3], None)
    # Now 2 leads, 1 is last, and 3 is tied with 4, whom the ruling never weighed.
    night.enter(board_of(night, 1, 1, 4), "==", confirmed="on")
    upset(night, 2, 1)
    tie = night.event.qualification.tie
    assert [competitor.name for competitor in tie.competitors] == list(NAMES[2:4])
