"""Acting on several players at once."""

import pytest

from tests.mistakes import revision, state, team_list, undo, undoable
from tests.night import NAMES, Night, soup, text
from tests.tournaments.views.desk.table import (
    act,
    cells,
    errors,
    names,
    offers,
    open_row,
    said,
    submit,
)
from tests.tournaments.views.desk.taps import book, byes, ids
from tournaments.actions.entrants import several
from tournaments.actions.write import Actor, RefusedError
from tournaments.formats import FORMATS
from tournaments.models import Seat

ANA, BEN, CLEO, DEV, ELIF, FINN = NAMES[:6]
CLUB = "Set the club or school"


def left(night):
    return [each.name for each in night.event.alphabetical if each.has_left]


def booked(night):
    return sorted(
        Seat.objects.filter(kind__in="HZF").values_list("entrant__entry", "round__number", "kind")
    )


def games(night):
    return [board.game.result for sheet in night.event.sheets for board in sheet.boards]


@pytest.mark.parametrize("system", FORMATS)
def test_in_every_format_leaving_and_returning_are_one_change_each(new_night, system):
    teams = {} if FORMATS[system].allows_individuals else {"boards": 2}
    night = new_night(team_list(6, 2) if teams else 6, system=system, **teams)
    if not night.event.published:
        night.start_round()
    three = names(night.get("players/"))[:3]
    before, results, number = state(night), games(night), revision(night)

    assert said(act(night, "Withdraw", *three)).startswith(f"{', '.join(three)} have left early.")
    assert (left(night), revision(night)) == (three, number + 1)
    gone = state(night)
    assert "are back again." in said(act(night, "Bring back", *three))
    assert (left(night), games(night), revision(night)) == ([], results, number + 2)

    undo(night)
    assert state(night) == gone
    undo(night, number + 1)
    assert state(night) == before


@pytest.mark.parametrize("system", ["round-robin", "knockout"])
def test_two_who_leave_together_both_forfeit_their_game(new_night, system):
    night = new_night(4, system=system)
    if not night.event.published:
        night.start_round()
    act(night, "Withdraw", ANA, DEV)
    assert games(night)[:2] == ["--", "??"]
    act(night, "Bring back", DEV)
    assert games(night)[:2] == ["-+", "??"]


def test_qualifiers_who_leave_together_are_replaced_by_those_who_stay(new_night):
    night = new_night(6, system="round-robin", qualifiers=2).play(5)
    night.post("playoff/start/")
    act(night, "Withdraw", ANA, BEN, CLEO)
    assert {each.name for each in night.event.qualification.seeded} == {DEV, ELIF}
    act(night, "Bring back", ANA, BEN, CLEO)
    assert [each.name for each in night.event.qualification.seeded] == [ANA, BEN]


def test_each_gets_back_the_byes_that_their_own_leaving_cancelled(new_night):
    night = new_night(8, planned_rounds=4).play(1)
    for entry, number, kind in ((1, 2, "H"), (2, 3, "Z"), (3, 4, "F")):
        book(night, entry, number, kind)
    before = booked(night)
    assert "rounds 2, 3 are cancelled" in said(act(night, "Withdraw", ANA, BEN))
    act(night, "Withdraw", CLEO)
    assert booked(night) == []
    assert "rounds 2, 3, 4 are booked again" in said(act(night, "Bring back", ANA, BEN, CLEO))
    assert booked(night) == before


def test_those_who_return_to_an_arena_together_are_paired(new_night):
    night = new_night(4, system="arena", pairs_by_itself="on")
    act(night, "Withdraw", *NAMES[:4])
    night.finish_round()
    assert said(act(night, "Bring back", *NAMES[:4])).count("Next on board") == 2


def test_a_bye_is_booked_for_the_next_round_even_for_opponents_in_its_draft(new_night):
    night = new_night(8).play(1)
    night.draw()
    entries, before = night.pairs(2)[0], state(night)
    two = sorted(NAMES[entry - 1] for entry in entries)
    asked = act(night, "Book a bye", *two)
    assert state(night) == before
    page = submit(night, asked, "Book a bye")
    assert said(page) == (
        f"{', '.join(two)}, round 2: Half-point bye. The round must be paired again."
    )
    assert cells(page, "status").count("Round 2: Half-point bye") == 2
    undo(night)
    assert state(night) == before
    undo(night)
    night.start_round()
    assert byes(night, 2) == dict.fromkeys(entries, "H")


def test_a_bye_for_a_round_that_was_published_meanwhile_is_not_moved_to_the_next(new_night):
    night = new_night(8, planned_rounds=3).play(1)
    asked = act(night, "Book a bye", ANA, BEN)
    night.start_round()
    page = submit(night, asked, "Book a bye", kind="Z")
    assert "published meanwhile" in errors(page) and booked(night) == []
    submit(night, page, "Book a bye")
    assert booked(night) == [(1, 3, "Z"), (2, 3, "Z")]


def test_a_keizer_books_absences_in_its_own_words(new_night):
    night = new_night(6, system="keizer").play(1)
    asked = act(night, "Book an absence", ANA, BEN)
    assert "Away for the club" in text(asked)
    page = submit(night, asked, "Book an absence", kind="F")
    assert said(page) == "Ana Ruiz, Ben Okafor, round 2: Away for the club."


@pytest.mark.parametrize("system", ["round-robin", "knockout", "arena"])
def test_a_format_without_byes_offers_none_and_refuses_them_by_name(new_night, system):
    night = new_night(4, system=system)
    assert "Book a bye" not in offers(night.get("players/"))
    answer = night.post("players/several/", bye="", who=ids(night, 1, 2))
    assert answer.said == (
        "Nothing was changed. Their format has no byes to book: Ana Ruiz, Ben Okafor."
    )


def test_a_leaver_is_named_and_the_bye_is_booked_for_the_others(new_night):
    night = new_night(6).play(1)
    night.set_status(ANA, "left")
    asked = act(night, "Book a bye", ANA, BEN)
    assert "must be brought back first: Ana Ruiz." in text(asked)
    submit(night, asked, "Book a bye")
    assert booked(night) == [(2, 2, "H")]


def test_several_are_removed_from_a_draft_and_restored_by_one_undo(new_night):
    night = new_night(6)
    book(night, 3, 2, "H")
    before = state(night)
    page = act(night, "Remove", ANA, CLEO, DEV)
    assert names(page) == [BEN, ELIF, FINN] and said(page).endswith("must be paired again.")
    submit(night, page, "Undo")
    assert undoable(state(night)) == undoable(before)


def test_whoever_has_played_is_named_and_nobody_is_removed_without_asking(new_night):
    night = new_night(4).play(1)
    night.post("players/", players=f"{ELIF}\n{FINN}")
    before = revision(night)
    asked = act(night, "Remove", ANA, BEN, ELIF)
    assert "but not removed: Ana Ruiz, Ben Okafor." in text(asked) and revision(night) == before
    assert said(submit(night, asked, "Remove")) == "Elif Kaya is removed."


def test_someone_who_missed_the_draw_of_a_round_robin_cannot_be_marked_as_here(new_night):
    night = new_night(5, system="round-robin", later=True)
    night.set_status(ELIF, "away")
    night.draw()
    assert soup(night.get("players/", find=ELIF)).select_one(".do button").text == "Remove"
    assert "made without: Elif Kaya." in said(act(night, "Mark as here", ELIF))


def test_fees_are_ticked_except_for_whoever_has_none_to_pay(new_night):
    night = new_night(4)
    assert "Mark as paid" not in offers(night.get("players/"))
    night.post("entries/", fee="£5")
    night.post(f"players/{night.competitor(CLEO).player.pk}/", name=CLEO, paid="off")
    asked = act(night, "Mark as paid", ANA, BEN, CLEO)
    assert "There is no fee to pay for: Cleo Marsh." in text(asked)
    page = submit(night, asked, "Mark as paid")
    assert cells(page, "paid") == ["Paid", "Paid", "No fee", "Not paid"]
    assert said(act(night, "Mark as not paid", BEN, CLEO, DEV)) == "Ben Okafor has not paid."
    assert said(act(night, "Mark as paid", ANA)) == "That was so already. Nothing was changed."


@pytest.mark.parametrize(("label", "column"), [(CLUB, "club"), ("Set the tag", "tag")])
def test_a_detail_is_set_and_cleared(new_night, label, column):
    night = new_night(4)
    page = submit(night, act(night, label, ANA, CLEO), "Save", value=" St  <Mary> ")
    assert cells(page, column) == ["St <Mary>", "", "St <Mary>", ""]
    assert said(page).endswith("is now St <Mary> for Ana Ruiz, Cleo Marsh.")
    page = submit(night, act(night, label, ANA, BEN), "Save", value="")
    assert said(page).endswith("is cleared for Ana Ruiz.")


def test_a_teams_club_is_that_of_all_its_players(new_night):
    night = new_night(team_list(3, 2), boards=2)
    team = night.event.alphabetical[0].name
    assert cells(submit(night, act(night, CLUB, team), "Save", value="Oak"), "club")[0] == "Oak"
    assert [player.club for player in night.competitor(team).players] == ["Oak", "Oak"]


def test_a_club_that_would_make_two_namesakes_alike_is_refused_and_stays_typed(new_night):
    night = new_night(f"Name,Club\n{ANA},Oak\n{CLEO},Elm\n{BEN},Elm", later=True)
    submit(night, open_row(night, CLEO), "Save", name=ANA)
    before = state(night)
    page = submit(night, act(night, CLUB, *names(night.get("players/"))), "Save", value="Ash")
    assert "Ana Ruiz (Elm) is already in the list" in errors(page) and state(night) == before
    assert soup(page).find(id="id_value")["value"] == "Ash"


def test_a_club_that_another_desk_set_meanwhile_is_replaced_only_when_sent_again(new_night):
    night = new_night(4)
    mine, other = act(night, CLUB, ANA, BEN), Night(night.slug)
    submit(other, act(other, CLUB, BEN), "Save", value="Elm")
    page = submit(night, mine, "Save", value="Oak")
    assert errors(page).startswith("Changed meanwhile for: Ben Okafor.") and "Elm" in text(page)
    assert cells(submit(night, page, "Save"), "club") == ["Oak", "Oak", "", ""]


def test_a_stale_page_is_told_that_someone_ticked_has_been_removed(new_night):
    night = new_night(4, later=True)
    stale = night.get("players/")
    act(night, "Remove", ANA)
    asked = submit(night, stale, "Remove", [ANA, BEN])
    assert "1 of those ticked is no longer in the list." in text(asked)
    assert names(submit(night, asked, "Remove")) == [CLEO, DEV]


def test_the_order_and_the_search_survive(new_night):
    night = new_night(6)
    asked = submit(night, night.get("players/", find="r", sort="rating"), CLUB, [ANA])
    assert names(submit(night, asked, "Save", value="Oak")) == [FINN, CLEO, BEN, ANA]


def test_a_finished_tournament_takes_details_but_no_withdrawal(new_night):
    night = new_night(4, planned_rounds=1).play(1)
    stale = night.get("players/")
    night.post("finish/")
    assert offers(night.get("players/")) == [CLUB, "Set the tag"]
    assert "reopened first: Ana Ruiz." in said(submit(night, stale, "Withdraw", [ANA]))
    assert "is now Oak" in said(submit(night, act(night, CLUB, ANA), "Save", value="Oak"))


def test_nobody_and_too_many_are_refused(new_night):
    night = new_night(4)
    assert said(act(night, "Remove")) == "Tick at least one name first."
    too_many = night.post("players/several/", remove="", who=range(1, 202))
    assert too_many.said == "Tick at most 200 at a time."


def test_the_obstacles_are_checked_again_under_the_lock(new_night):
    night = new_night(4).play(1)
    with pytest.raises(RefusedError, match="not removed: Ana Ruiz"):
        several.apply(Actor(night.tournament, "organiser"), several.Remove(), ids(night, 1))
