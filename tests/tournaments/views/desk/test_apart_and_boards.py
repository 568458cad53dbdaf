import pytest

from tests.night import NAMES, soup, text
from tests.tournaments.views.desk.taps import by_hand, follow, ids, press, why


def keep_apart(night, *entries, **fields):
    page = night.get("keep-apart/")
    return press(night, page, "Keep them apart", who=ids(night, *entries), **fields)


def board_of(night, number, entry):
    return night.event.sheet(number).places[ids(night, entry)[0]].table.number


@pytest.mark.parametrize("system", ["club-dutch", "dutch"])
def test_a_named_group_is_kept_apart_until_it_is_let_meet(new_night, system):
    night = new_night(8, system=system)
    keep_apart(night, 1, 5, name="Cousins")
    assert "Cousins Ana Ruiz, Elif Kaya" in text(night.get("keep-apart/"))
    night.draw()
    assert board_of(night, 1, 1) != board_of(night, 1, 5)
    assert "Ana Ruiz would have met Elif Kaya, but they are kept apart." in why(night, 1, 1)
    assert "were to be kept apart" in text(by_hand(night, 1, "Pair", 1, 5))
    press(night, night.get("keep-apart/"), "Let them meet")
    night.draw()
    assert board_of(night, 1, 1) == board_of(night, 1, 5)


def test_a_group_of_one_is_refused_and_the_form_is_kept(new_night):
    response = keep_apart(new_night(4), 1, name="Twins")
    assert "Tick at least two" in text(response)
    assert soup(response).select_one("[name=name]")["value"] == "Twins"
    assert len(soup(response).select("[name=who][checked]")) == 1


def test_club_mates_are_kept_apart_for_the_first_rounds_only(new_night):
    rows = [
        f"{name},{2000 - n},{club}"
        for n, (name, club) in enumerate(
            zip(NAMES, ["Leeds", "Leeds", "York", "York"], strict=False)
        )
    ]
    night = new_night("\n".join(["Name,Rating,Club", *rows]), system="monrad", planned_rounds=2)
    press(night, night.get("keep-apart/"), "Save", clubs_apart_rounds=1)
    night.play(2)
    assert {1, 2} not in map(set, night.pairs(1))
    assert {1, 2} in map(set, night.pairs(2))


def test_a_club_system_gives_way_with_a_notice_and_fides_does_not(new_night):
    club, fide = (new_night(4, system=s, planned_rounds=1) for s in ("club-dutch", "dutch"))
    for night in (club, fide):
        keep_apart(night, 1, 2, 3)
    assert "were to be kept apart, but" in text(follow(club, club.draw()))
    assert "cannot be paired by the rules" in text(follow(fide, fide.draw()))


@pytest.mark.parametrize("system", ["club-dutch", "round-robin", "knockout"])
def test_a_fixed_board_holds_in_every_round_and_the_rest_start_at_the_first(new_night, system):
    night = new_night(8, system=system)
    press(night, night.get("boards/"), "Save", first_board=11)
    press(night, night.get("boards/"), "Fix the board", who=ids(night, 2), fixed_board=1)
    assert [table.number for table in night.event.sheet(1).tables] == [1, 11, 12, 13]
    night.play(3)
    assert [board_of(night, number, 2) for number in (1, 2, 3)] == [1, 1, 1]


def test_a_fixed_board_keeps_the_changes_by_hand_and_follows_a_swap(new_night):
    night = new_night(8)
    by_hand(night, 1, "Swap", 5, 6)
    player = night.competitor("Ana Ruiz").player
    night.post(f"players/{player.pk}/", name=player.name, rating=player.rating, fixed_board=4)
    assert night.pairs(1)[3] == (1, 6)
    by_hand(night, 1, "Swap", 1, 3)
    assert (board_of(night, 1, 1), len(night.event.sheet(1).tables)) == (4, 4)
    press(night, night.get("boards/"), "Any board")
    assert night.competitor("Ana Ruiz").entrant.fixed_board is None
    assert "is published" in night.publish().said


def test_a_round_being_played_keeps_its_board_numbers(new_night):
    night = new_night(4, system="round-robin")
    night.enter(night.event.sheet(1).boards[0], "==")
    night.post("boards/", first_board=5)
    assert [sheet.tables[0].number for sheet in night.event.sheets] == [1, 5, 5]
    assert [sheet.round.version for sheet in night.event.sheets] == [1, 2, 2]
