"""Two desks of one event, with a stale page or at the very same moment."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import connection
from django.test import Client

from containers.editing import Edit
from tests.festivals.day import Day
from tests.night import soup, text
from tournaments.actions import write
from tournaments.models import SignUp


def opened(day, path):
    return soup(day.get(path)).select_one("[name=opened]")["value"]


def test_a_stale_announcement_is_asked_about_and_kept_in_its_box(new_day):
    day = new_day()
    stale = opened(day, "")
    day.post("announce/", opened=stale, text="Lunch at one")
    for fields in ({"clear": ""}, {"text": "Quiet, please"}):
        asked = day.post("announce/", opened=stale, **fields)
        assert asked.status_code == 409 and "is now: Lunch at one" in text(asked)
        assert day.part("Open").tournament.announcement == "Lunch at one"
    assert not soup(asked).select("meta[name=live]")
    form = soup(asked).select_one("#announce form")
    day.post("announce/", opened=form.select_one("[name=opened]")["value"], text=form.textarea.text)
    assert day.part("Open").tournament.announcement == "Quiet, please"


@pytest.mark.parametrize(
    ("page", "path", "box", "theirs", "mine"),
    [
        ("", "announce/", "text", "Lunch at one", "Quiet, please"),
        ("notes/", "notes/", "notes", "Park behind", "Bring lunch"),
        ("entries/", "entries/", "fee_{section}", "£51", "£62"),
        ("sign-ups/form/", "sign-ups/form/", "most_entries_in_all", "151", "162"),
        ("timetable/", "timetable/", "day_1", "2031-03-08", "2031-04-09"),
        ("prizes/rules/", "prizes/rules/", "prize_currency", "CHF", "NOK"),
        ("prizes/{prize}/", "prizes/{prize}/", "trophy_1", "Their cup", "My shield"),
    ],
)
def test_what_is_saved_between_the_merge_and_the_lock_is_not_replaced(
    new_day, monkeypatch, page, path, box, theirs, mine
):
    day = new_day()
    day.post("prizes/new/", trophy_1="Medal")
    about = {"prize": day.festival.prizes.get().pk, "section": day.part("Open").slug}
    page, path, box = (each.format(**about) for each in (page, path, box))
    fields = {"opened": opened(day, page)} | {f"for_{p.slug}": "on" for p in day.overview.parts}
    merge = Edit.__init__

    def merge_and_be_overtaken(*arguments):
        merge(*arguments)
        monkeypatch.undo()
        assert Day(day.slug).post(path, **fields, **{box: theirs}).status_code == 302

    monkeypatch.setattr(Edit, "__init__", merge_and_be_overtaken)
    refused = day.post(path, **fields, **{box: mine})
    assert "another desk changed this at the same moment" in text(refused) and mine in refused.text
    assert theirs in day.get(page).text


def sign_up(url, name, **fields):
    return Client().post(f"{url}sign-up/", {"name": name, **fields})


def with_one_place_left():
    day = Day.create()
    day.post("sign-ups/open/", open="")
    day.post("sign-ups/form/", opened=opened(day, "sign-ups/form/"), most_entries_in_all=9)
    return day


def test_the_halls_cap_closes_every_sign_up_form_until_a_place_is_free(db):
    day = with_one_place_left()
    first, second = day.section("Open"), day.section("Juniors")
    assert sign_up(day.url, "Quinn Adler", section=first.slug).status_code == 302
    for url in (day.url, second.url):
        assert "Every place is taken" in text(Client().get(f"{url}sign-up/"))
        assert sign_up(url, "Rosa Vidal", section=second.slug).status_code == 422
    assert "The event is full" in text(day.get("sign-ups/form/"))
    first.set_status("Ana Ruiz", "left")
    assert sign_up(second.url, "Rosa Vidal").status_code == 302
    second.post("players/", players="Sam Tate")
    assert second.competitor("Sam Tate")


@pytest.fixture
def at_once(transactional_db, monkeypatch):
    """Each write waits a while for the other before it commits, so neither sees the other's."""

    def wait(_write):
        with suppress(BrokenBarrierError):
            both.wait(1)

    def run(act):
        try:
            return act()
        finally:
            connection.close()

    def together(*acts):
        monkeypatch.setattr(write, "AFTER_EVERY_ACTION", [*write.AFTER_EVERY_ACTION, wait])
        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(run, acts))

    both = Barrier(2)
    return together


@pytest.mark.slow
@pytest.mark.postgresql
def test_two_sections_that_grow_at_once_get_different_spare_boards(at_once):
    day = Day.create({"A": 4, "B": 4, "C": 4})
    day.section("C").start_round()
    nights = [Day(day.slug).section(name) for name in "AB"]
    for night in nights:
        night.post("players/", players="Quinn Adler\nRosa Vidal")
    at_once(*(night.draw for night in nights))
    assert sorted(n for boards in day.boards().values() for n in boards) == list(range(1, 9))


@pytest.mark.slow
@pytest.mark.postgresql
def test_the_halls_last_place_goes_to_one_of_two_sections(at_once):
    day = with_one_place_left()
    first, second = (day.section(name).url for name in ("Open", "Juniors"))
    sent = at_once(lambda: sign_up(first, "Quinn Adler"), lambda: sign_up(second, "Rosa Vidal"))
    assert sorted(each.status_code for each in sent) == [302, 422] and SignUp.objects.count() == 1
