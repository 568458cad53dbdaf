import pytest

from tests.night import name_of, soup, text


def names(page):
    return [name.text.strip() for name in soup(page).select(".bye-grid .name")]


@pytest.mark.slow
def test_a_grid_at_the_limit_is_one_page_and_one_player_more_makes_two(new_night):
    whole = new_night(25, planned_rounds=99, later=True).get("byes/")
    assert (len(names(whole)), "Page 1" in text(whole)) == (25, False)
    night = new_night(26, planned_rounds=99, later=True)
    first = night.get("byes/")
    second = night.get("byes/" + soup(first).find("a", string="Next")["href"])
    assert "Page 2 of 2" in text(second)
    assert names(first) + names(second) == [c.name for c in night.event.alphabetical]
    assert names(night.get("byes/", page=9)) == names(second)
    assert names(night.get("byes/", page="x")) == names(first)


@pytest.mark.slow
def test_the_largest_grid_is_a_small_page_on_which_anyone_can_be_found_and_booked(new_night):
    night = new_night(2000, planned_rounds=99, later=True)
    assert len(night.get("byes/").content) < 600_000
    assert "Nobody has that name" in text(night.get("byes/", find="zz"))
    page = soup(night.get("byes/", find="lukasz"))
    cell = page.select(".bye-grid button")[98]["value"]
    booked = night.client.post(
        page.select_one("form[data-taps]")["action"], {"cell": cell, "kind": "H"}, follow=True
    )
    assert names(booked) == [name_of(12)]
    assert soup(booked).select_one(".bye-grid [aria-pressed=true]")["value"].endswith(":99:H")
