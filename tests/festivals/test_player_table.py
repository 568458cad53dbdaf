"""The table of players across an event's sections."""

import pytest

from tests.mistakes import state, undoable
from tests.night import NAMES, Night, soup, text
from tests.tournaments.views.desk.table import (
    act,
    cells,
    click,
    columns,
    errors,
    names,
    offers,
    open_row,
    said,
    submit,
)

ANA, BEN, CLEO, DEV, ELIF, FINN, GITA, HUGO, INES = NAMES[:9]
MOVE = "Move to another section"


@pytest.fixture
def day(new_day):
    return new_day({"U12": 4, "U8": 4, "U10": 4})


def everything(day):
    return [undoable(state(day.section(part.name))) for part in day.overview.parts]


def test_it_is_sorted_and_searched_by_section(day):
    page = day.get("players/")
    assert columns(page) == ["Name", "Section", "Rating"]
    assert cells(click(day, page, "Section"), "section")[::4] == ["U8", "U10", "U12"]
    assert names(day.get("players/", find="u8")) == [ELIF, FINN, GITA, HUGO]
    assert columns(day.section("U8").get("players/")) == ["Name", "Rating"]


def test_a_row_is_merged_with_the_sections_own_desk_and_undone_in_the_event(day):
    mine, section = open_row(day, ANA, sort="rating"), day.section("U12")
    submit(section, open_row(section, ANA), "Save", rating="1500", club="Oak")
    before = everything(day)
    asked = submit(day, mine, "Save", rating="1400", name="Anna Ruiz")
    assert "Changed meanwhile to “1500”" in errors(asked)
    page = submit(day, asked, "Save")
    assert (names(page)[0], cells(page, "club")[0]) == ("Anna Ruiz", "Oak")
    assert said(page) == "The details of Anna Ruiz are saved."
    submit(day, page, "Undo")
    assert everything(day) == before


def test_players_of_several_sections_are_withdrawn_in_one_change(day):
    day.start()
    before, revision = everything(day), day.festival.revision
    page = act(day, "Withdraw", ANA, ELIF, INES)
    assert said(page) == "Ana Ruiz, Elif Kaya, Ines Costa have left early."
    assert (cells(page, "status").count("Left early"), day.festival.revision) == (3, revision + 1)
    submit(day, page, "Undo")
    assert everything(day) == before


def test_those_whose_section_has_no_byes_are_named(day):
    day.section("U8").post("settings/", system="round-robin")
    asked = act(day, "Book a bye", ANA, ELIF, INES)
    assert "Their format has no byes to book: Elif Kaya." in text(asked)
    page = submit(day, asked, "Book a bye")
    assert said(page) == "Ana Ruiz, Ines Costa, round 1: Half-point bye."


def test_a_refusal_in_one_section_changes_none(day):
    for name, club in ((INES, "Oak"), (NAMES[9], "Elm")):
        submit(day, open_row(day, name), "Save", name="Zoe Quinn", club=club)
    before = everything(day)
    asked = act(day, "Set the club or school", ANA, "Zoe Quinn (Oak)")
    assert "U10: Zoe Quinn (Elm) is already" in errors(submit(day, asked, "Save", value="Elm"))
    assert everything(day) == before


def test_several_move_from_two_sections_in_one_change(day):
    day.section("U12").start_round()
    day.post(f"sections/{day.part('U10').slug}/", name="U10", max_rating=2398)
    before, revision = everything(day), day.festival.revision
    asked = act(day, MOVE, ANA, BEN, ELIF)
    assert "To U10 Outside its limits: Ana Ruiz" in text(asked)
    page = submit(day, asked, "To U8")
    assert said(page) == (
        "Ana Ruiz, Ben Okafor move to U8. Their games on boards 1, 2 in U12 still need results."
    )
    day.undo()
    day.post(
        "players/move/",
        who=[c["value"] for c in soup(asked).select("[name=who]")],
        to=day.part("U10").slug,
    )
    assert {ANA, BEN, ELIF} < set(names(day.get("players/", find="u10")))
    assert len(names(day.get("players/"))) == 12 and day.festival.revision == revision + 3
    day.undo()
    assert everything(day) == before


def test_those_who_move_back_together_take_up_their_records(day):
    day.play()
    points = day.section("U12").points()
    submit(day, act(day, MOVE, ANA, BEN), "To U8")
    submit(day, act(day, MOVE, ANA, BEN, ELIF), "To U12")
    assert day.section("U12").points() == points | {ELIF: 0}
    assert names(day.get("players/", find="u12")) == [ANA, BEN, CLEO, DEV, ELIF]


def test_a_sections_own_table_offers_the_move_only_to_the_events_organiser(day):
    section = day.section("U8")
    page = submit(day, act(section, MOVE, ELIF, FINN), "To U10")
    assert said(page) == "Elif Kaya, Finn Larsen move to U10."
    assert MOVE not in offers(Night(section.slug).get("players/"))
