"""No form, query string or file ends in a 500. `test_thorough.py` tries many more."""

import random

import pytest

from tests.tournaments.everywhere import mischief
from tests.tournaments.everywhere.scenes import undone
from tournaments.models import Stage

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("one crawl")]


def test_no_page_or_button_fails_as_it_is(visits):
    assert [str(visit) for visit in visits if visit.response.status_code >= 500] == []


def test_one_wrong_field_is_never_a_server_error(visits):
    tries = random.Random(1).sample(list(mischief.one_field_wrong(visits)), 150)
    assert mischief.crashes(tries) == []


def test_a_request_of_any_shape_is_never_a_server_error(visits):
    lots = random.Random(2)
    tries = [(visit, mischief.any_shape(visit, lots)) for visit in mischief.targets(visits)]
    assert mischief.crashes(tries) == []


@pytest.mark.parametrize("cookie", ["key", "helper", "tournaments", "messages", "csrftoken"])
def test_a_damaged_cookie_is_never_a_server_error(nights, client, cookie):
    for value in ("", "é", r'"\000"', "." * 500, "0" * 4000, "a:b:c"):
        for address in ("/", nights["under way"].url + "manage/"):
            response = client.get(address, headers={"Cookie": f"{cookie}={value}"})
            assert response.status_code in (200, 403)


def test_every_number_box_states_its_limits_and_keeps_to_them(visits):
    checked, taken = set(), []
    for visit in mischief.targets(visits):
        own = visit.submission
        for box in own.controls:
            if box.get("type") != "number" or (visit.route, box["name"]) in checked:
                continue
            assert "min" in box and "max" in box, (box, visit.route.template)
            if visit.writes and "disabled" not in box:
                checked.add((visit.route, box["name"]))
                for past in (float(box["min"]) - 1, float(box["max"]) + 1):
                    with undone() as writes:
                        own.setting(box["name"], f"{past:.0f}").send(visit.night.client)
                        if writes and not _is_ignored(box["name"], past):
                            taken.append((own.path, box["name"], past))
    assert taken == []
    assert len(checked) > 20


def _is_ignored(name, value):
    """The set-up form sends the settings of every format, and drops those that do not apply."""
    column = name.removeprefix("playoff_")
    dropped = column in ("legs", "groups", "arena_minutes")
    return dropped and not Stage.objects.filter(**{column: value}).exists()
