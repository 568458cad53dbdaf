import logging

import pytest

from tests.tournaments.tools.visitor import Visitor

GENERATORS = ["round-robin", "swiss", "bracket"]


def test_the_index_leads_to_every_tool(visitor):
    links = [a["href"] for a in visitor.open("/tools/").page.select(".tool-cards a")]
    assert [visitor.open(link).texts("h1")[0] for link in links] == [
        "Round robin",
        "Swiss calculator",
        "Bracket generator",
        "Rounds calculator",
        "Chess clock",
    ]


@pytest.mark.parametrize("tool", GENERATORS)
def test_a_generator_keeps_nothing_and_says_so(visitor, tool, caplog):
    caplog.set_level(logging.DEBUG)
    visitor.start(tool, 5)
    assert "reach the server but are not kept" in visitor.page.text
    assert "no-store" in visitor.response["Cache-Control"]
    assert not visitor.client.cookies
    assert not caplog.records


@pytest.mark.parametrize("tool", GENERATORS)
def test_the_link_on_the_page_opens_the_same_page(visitor, tool):
    link = visitor.start(tool, 5).page.select_one("#tool-link")["value"]
    assert link.startswith("http://testserver/tools/")
    assert Visitor().open(link).texts("main") == visitor.texts("main")


@pytest.mark.parametrize("tool", GENERATORS)
def test_names_and_headings_stay_text(visitor, tool):
    name = "<u>O'Neil</u>"
    visitor.start(tool, ["Ana", "Ben", name], title='"><u>Cup')
    assert name in visitor.texts("bdi")
    assert visitor.texts("h1") == ['"><u>Cup']
    assert not visitor.page.select("u, [style]")


def test_a_link_finds_its_own_tool(visitor):
    link = visitor.start("bracket", 4).address
    assert visitor.open(link.replace("bracket", "swiss")).address == link


def test_the_rounds_calculator_compares_the_formats(visitor):
    visitor.open("/tools/rounds/?players=7&minutes=10&increment=5")
    rows = [
        [cell.text for cell in row.select("b, [data-label]")]
        for row in visitor.page.select("tbody tr")
    ]
    assert rows == [
        ["Swiss", "3", "9", "3", "1 h 40 min"],
        ["Round robin", "7", "21", "7", "4 h"],
        ["Double round robin", "14", "42", "14", "8 h 5 min"],
        ["Seeded knockout", "3", "6", "1", "1 h 40 min"],
        ["Random knockout", "3", "6", "1", "1 h 40 min"],
    ]


@pytest.mark.parametrize("address", ["rounds/?players=1", "clock/?minutes=0", "clock/?minutes=x"])
def test_an_impossible_figure_is_pointed_out_in_its_field(visitor, address):
    (field,) = visitor.open(f"/tools/{address}").page.select("[aria-invalid]")
    assert address.endswith(f"{field['name']}={field['value']}")


def test_the_clock_can_give_odds(visitor):
    visitor.open("/tools/clock/?minutes=5&other_minutes=4")
    assert visitor.texts(".clock-time") == ["5:00", "4:00"]
