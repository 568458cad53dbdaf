"""The table of players: its columns, order, search and pages, and editing a row."""

import pytest

from tests.mistakes import helper_of, revision, state, team_list
from tests.night import NAMES, Night, soup, text
from tests.tournaments.views.desk.table import (
    cells,
    click,
    columns,
    errors,
    names,
    open_row,
    said,
    submit,
)
from tournaments.actions.entrants import players
from tournaments.actions.write import Actor
from tournaments.display import player_table
from tournaments.forms.player_row import RowEditor

ANA, BEN, CLEO, DEV = NAMES[:4]
LISTED = f"""Name,Rating,Club,Tag
{DEV},950,Oak School,U10
{ANA},,Oak School,U8
Łukasz Bielak,1720,,U12
{BEN},1100,Elm Park,
"""


@pytest.fixture
def night(new_night):
    return new_night(LISTED, later=True)


def stored(night, name, *columns):
    return tuple(getattr(night.competitor(name).player, column) for column in columns)


def test_only_the_columns_in_use_are_shown(new_night):
    night = new_night("\n".join(NAMES[:4]), later=True)
    assert columns(night.get("players/")) == ["Name"]
    page = f"players/{night.competitor(BEN).player.pk}/"
    night.post(page, name=BEN, title="FM", birth_date="2012-04-03", fide_id="77", note="Asthma")
    night.post("entries/", fee="£5")
    night.set_status(ANA, "away")
    shown = night.get("players/")
    assert columns(shown) == ["Name", "Title", "Born", "FIDE ID", "Fee", "Status"]
    assert cells(shown, "birth_date") == ["", "2012", "", ""]
    assert cells(shown, "status") == ["Not here", "", "", ""]
    assert "Asthma" in text(shown)


def test_a_search_does_not_change_the_columns(night):
    assert columns(night.get("players/", find="bielak")) == columns(night.get("players/"))


@pytest.mark.parametrize(
    ("heading", "first", "second"),
    [
        ("Rating", "Łukasz Ben Dev Ana", "Dev Ben Łukasz Ana"),
        ("Tag", "Ana Dev Łukasz Ben", "Łukasz Dev Ana Ben"),
        ("Club or school", "Ben Ana Dev Łukasz", "Ana Dev Ben Łukasz"),
        ("Name", "Łukasz Dev Ben Ana", "Ana Ben Dev Łukasz"),
    ],
)
def test_a_heading_sorts_and_then_reverses_with_empty_cells_last(night, heading, first, second):
    page = night.get("players/")
    for expected in (first, second):
        page = click(night, page, heading)
        assert [name.split()[0] for name in names(page)] == expected.split()
        assert soup(page).select_one("[aria-sort]").text.strip() == heading


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("lukasz", ["Łukasz Bielak"]),
        ("RUIZ, ana", [ANA]),
        ("oak", [ANA, DEV]),
        ("oak u10", [DEV]),
        ("ark", []),
        ("<b>", []),
    ],
)
def test_the_search_finds_parts_of_names_and_words_of_other_columns(night, typed, found):
    page = night.get("players/", find=typed)
    assert names(page) == found
    assert ("Nobody here matches that." in text(page)) == (not found)
    assert len(names(click(night, page, "Show everyone"))) == 4


def test_a_long_list_has_pages_and_is_sorted_and_searched_as_a_whole(new_night, monkeypatch):
    monkeypatch.setattr(player_table, "PAGE_SIZE", 3)
    night = new_night(7, later=True)
    page = click(night, night.get("players/", sort="rating"), "Next")
    assert names(page) == [DEV, CLEO, BEN] and "Page 2 of 3" in text(page)
    assert names(click(night, page, "Rating")) == [ANA, BEN, CLEO]
    assert names(night.get("players/", find="rao")) == names(night.get("players/", page=99))
    assert names(night.get("players/", page="x", sort="note")) == [ANA, BEN, CLEO]


@pytest.mark.slow
def test_the_largest_list_is_a_page_of_bounded_size(new_night):
    page = new_night(2000, later=True).get("players/")
    assert len(names(page)) == 200 and len(page.content) < 150_000


def test_an_edit_keeps_the_order_and_the_search_and_is_undone_there(night):
    before = state(night)
    page = submit(night, open_row(night, ANA, find="oak", sort="rating"), "Save", rating="800")
    assert (names(page), cells(page, "rating")) == ([ANA, DEV], ["800", "950"])
    assert said(page) == "The details of Ana Ruiz are saved."
    assert names(submit(night, page, "Undo")) == [DEV, ANA]
    assert state(night) == before


def test_the_page_of_all_details_leads_back_to_the_same_order(night):
    page = click(night, open_row(night, ANA, find="oak", sort="-name"), "All details")
    assert names(click(night, page, "Cancel")) == [DEV, ANA]
    assert names(submit(night, page, "Save", title="WFM")) == [DEV, ANA]


def test_a_first_rating_or_club_can_be_typed_before_it_has_a_column(new_night):
    night = new_night("\n".join(NAMES[:4]), later=True)
    page = open_row(night, ANA)
    assert [label.text for label in soup(page).select("#row-form label")] == [
        *("Name", "Rating", "Club or school")
    ]
    assert columns(submit(night, page, "Save", club="Oak")) == ["Name", "Club or school"]


def test_an_edit_saves_only_what_its_user_changed(night):
    mine, other = open_row(night, DEV), Night(night.slug)
    submit(other, open_row(other, DEV), "Save", rating="1000", tag="")
    other.post(f"players/{night.competitor(DEV).player.pk}/", name=DEV, rating=1000, title="CM")
    submit(night, mine, "Save", name="Dev Patil")
    assert stored(night, "Dev Patil", "rating", "tag", "title") == (1000, "", "CM")


def test_a_value_that_both_desks_changed_is_replaced_only_when_sent_again(night):
    mine, other = open_row(night, DEV), Night(night.slug)
    submit(other, open_row(other, DEV), "Save", rating="1000", tag="U11")
    asked = submit(night, mine, "Save", rating="1200", club="Ash")
    assert errors(asked) == "Changed meanwhile to “1000”. Save again to replace it with yours."
    assert stored(night, DEV, "rating", "club") == (1000, "Oak School")
    submit(night, asked, "Save")
    assert stored(night, DEV, "rating", "club", "tag") == (1200, "Ash", "U11")


def test_a_change_between_the_merge_and_the_lock_is_not_overwritten(night, monkeypatch):
    save, player = RowEditor.save, night.competitor(DEV).player

    def overtaken(editor, actor):
        players.edit_player(Actor(night.tournament, "organiser"), player.pk, {"rating": 7}, {})
        save(editor, actor)

    monkeypatch.setattr(RowEditor, "save", overtaken)
    page = submit(night, open_row(night, DEV), "Save", rating="1200")
    assert "another desk changed this" in errors(page)
    assert stored(night, DEV, "rating") == (7,)


def test_a_column_that_went_out_of_use_meanwhile_is_still_saved(new_night):
    night = new_night(f"Name,Tag\n{ANA},U8\n{BEN},", later=True)
    mine = open_row(night, BEN)
    submit(night, open_row(night, ANA), "Save", tag="")
    submit(night, mine, "Save", tag="U10")
    assert stored(night, BEN, "tag") == ("U10",)


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ({"rating": "99999", "club": "Ash"}, "4000"),
        ({"name": ANA, "tag": "U9"}, "Ana Ruiz is already in the list"),
        ({"club": "dev@example.org"}, "Leave out the e-mail address"),
    ],
)
def test_a_refused_edit_keeps_what_was_typed(night, typed, refusal):
    before = revision(night)
    page = submit(night, open_row(night, DEV), "Save", **typed)
    assert (page.status_code, revision(night)) == (422, before) and refusal in errors(page)
    assert {name: soup(page).find(id=f"row-{name}")["value"] for name in typed} == typed


def test_a_refused_row_is_shown_although_the_search_no_longer_finds_it(night):
    mine = open_row(night, BEN, find="elm")
    submit(night, open_row(night, BEN), "Save", club="Ash")
    page = submit(night, mine, "Save", club="Yew")
    assert soup(page).find(id="row-club")["value"] == "Yew"


def test_editing_someone_who_was_removed_meanwhile_says_so(night):
    mine = open_row(night, BEN)
    submit(night, night.get("players/"), f"Remove: {BEN}")
    assert said(submit(night, mine, "Save", rating="1")) == "That player is no longer in the list."


def test_a_team_is_found_by_its_players_and_renamed_in_place(new_night):
    night = new_night(team_list(3, 2), boards=2, later=True)
    first, second, _third = night.event.alphabetical
    assert names(night.get("players/", find=first.players[1].name)) == [first.name]
    refused = submit(night, open_row(night, first.name), "Save", name=second.name)
    assert "already in the list" in errors(refused)
    assert "Rooks" in names(submit(night, refused, "Save", name="Rooks"))


def test_the_desk_has_full_names_and_warns_of_a_public_name_that_stays(new_night):
    night = new_night(4, short_names="on", later=True)
    players.edit_player(
        Actor(night.tournament, "organiser"),
        night.competitor(ANA).player.pk,
        {"public_name": "Annie"},
        {},
    )
    assert "Public pages show “Annie”" in text(open_row(night, ANA))


def test_a_helper_gets_no_part_of_it(night):
    helper, pk = helper_of(night), night.competitor(ANA).id
    answers = [helper.get("players/"), helper.get(f"players/rows/{pk}/")]
    answers += [helper.post("players/several/", remove=pk), helper.post(f"players/rows/{pk}/")]
    assert [answer.status_code for answer in answers] == [403] * 4


def test_a_button_is_a_verb_and_a_badge_is_a_status(new_night):
    night = new_night(4)
    night.start_round()
    night.set_status(BEN, "away")
    page = submit(night, night.get("players/"), f"Withdraw: {ANA}")
    buttons = [button.text for button in soup(page).select(".do button")]
    assert buttons == ["Bring back", "Mark as here", "Withdraw", "Withdraw"]
    assert cells(page, "status") == ["Left early", "Not here", "", ""]
    assert said(submit(night, page, f"Withdraw: {CLEO}")) == "Cleo Marsh has left early."
    assert said(submit(night, page, f"Bring back: {ANA}")) == "Ana Ruiz is back again."


def test_an_arena_speaks_of_a_pause(new_night):
    night = new_night(5, system="arena")
    waiting = night.event.phase.floor.waiting[0]
    night.set_status(waiting.name, "away")
    page = night.get("players/", find="paused")
    assert (names(page), cells(page, "status")) == ([waiting.name], ["Paused"])
    submit(night, page, f"Play again: {waiting.name}")
    assert night.competitor(waiting.name).is_here
