"""Choosing in the preview who is in, and what is stored of them."""

import pytest

from tests.night import Night, soup
from tests.tournaments.forms.test_list_preview import create, file, resent, said, stored
from tests.tournaments.playerlist.reading import sample
from tournaments.forms.list_source import ListSource

pytestmark = pytest.mark.django_db


def box(page, name):
    return soup(page).select_one(f"[aria-label='Leave out: {name}']")["name"]


def test_blocks_and_single_players_are_chosen_in_the_preview():
    page = create(sample("chat-blocks-a.txt").decode())
    assert "is the block “Not coming” in?" in said(page)
    page = resent(page, **{"list-block-not-coming": "in", box(page, "Ben Okafor"): "out"})
    assert "Hugo Martin" in said(page, "[data-skipped]")
    page = resent(page, minutes="x", **{box(page, "Hugo Martin"): "in"})
    assert resent(page, minutes="").status_code == 302
    first_names = " ".join(name.split()[0] for name in stored("name"))
    assert first_names == "Ana Cleo Dev Eva Finn Hugo Gita"


def test_a_line_unlike_the_others_opens_the_preview():
    page = create("Ana Ruiz\nBen Cole\nKomen niet\nEva Novak")
    assert "“Komen niet” is written unlike the other lines" in said(page, "[data-guessed]")


def test_a_column_that_is_left_out_is_named():
    assert said(create("Name,Town\nAna,York\nBen,Hull"), "[data-unused]") == "Column Town"
    assert said(create("Ana;1500;x\nBen;1400;y"), "[data-unused]") == "Column 3"


def test_ages_give_the_age_groups_and_an_adults_table():
    listed = sample("ages-and-schools-a.csv") + b"Ed Fox,44,,M\n"
    assert resent(create(upload=file(listed))).status_code == 302
    night = Night.create(listed.decode().replace("mum@example.com", "")).play()
    for group, names in (("U8", "Amy Cy"), ("U10", "Amy Cy Di"), ("adults", "Ed")):
        page = said(night.client.get(f"{night.url}prizes/?age={group}"), "#category-table")
        shown = [name for name in ("Amy", "Bo", "Cy", "Di", "Ed") if f"{name} " in page]
        assert " ".join(shown) == names


def test_the_latecomer_box_takes_a_club_and_keeps_it_through_a_refusal():
    night = Night.create(4)
    night.start_round()
    assert soup(night.get("")).select_one("#add-latecomer [name=latecomer_club]")
    page = night.post("players/", round=1, players="Zoe Quinn 12x0", latecomer_club=" York ")
    assert resent(page, players="Zoe Quinn 1200").status_code == 302
    assert stored("name", "rating", "club")[-1] == ("Zoe Quinn", 1200, "York")


def test_the_question_about_a_block_comes_before_those_about_its_heading():
    source = ListSource("Playing:\nAna\nBen\nMaybe:\nCy", {}, teams=False)
    names = [question.name.removeprefix("list-") for question in source.questions]
    assert names == ["block-playing", "block-maybe", "line-1", "line-4"]
