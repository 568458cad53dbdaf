"""The shelf of public pages: who gets which rendering, and how much it may hold."""

import os
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.http import HttpResponse

from tournaments.event import cache
from tournaments.web import page_cache

LONG = os.urandom(9000).hex()


class Shelf:
    """Asks for a page whose text begins with the revision that it was rendered at."""

    def __init__(self, rf):
        self.rf, self.now, self.rendered = rf, 100.0, []

    def ask(self, revision, have=None, *, text=LONG, path="/", during=lambda: None):
        def render():
            self.rendered.append(revision)
            during()
            return HttpResponse(f"{revision} {text}")

        query = {"have": have if isinstance(have, str) else f"b.e.{have}"} if have else {}
        response = page_cache.cached_page(self.rf.get(path, query), f"b.e.{revision}", render)
        if response.status_code == 200:
            return int(response.content.split()[0])
        return "not yet" if response.get("Retry-After") == "1" else "unchanged"


@pytest.fixture
def shelf(rf, monkeypatch):
    shelf = Shelf(rf)
    monkeypatch.setattr(page_cache, "monotonic", lambda: shelf.now)
    page_cache.forget_pages()
    return shelf


def test_a_revision_is_rendered_once_however_many_ask_at_once(shelf):
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(shelf.ask, [5] * 40)) == {5}
    assert shelf.rendered == [5]


def test_a_visit_always_gets_the_latest_and_so_does_a_poll_for_a_short_page(shelf):
    assert [shelf.ask(9), shelf.ask(10)] == [9, 10]
    assert [shelf.ask(n, have=n - 1, text="", path="/short") for n in (9, 10)] == [9, 10]


def test_a_long_page_rests_between_renderings_and_polls_never_go_backwards(shelf):
    shelf.ask(10)
    shelf.now += 0.08  # some 10 kB rest for 0.1 s
    assert shelf.ask(12, have=9) == shelf.ask(12, have="an earlier build.e.99") == 10
    assert shelf.ask(12, have=10) == shelf.ask(12, have=11) == "not yet"
    assert shelf.ask(12, have=12) == "unchanged"
    shelf.now += 0.04
    assert shelf.ask(12, have=10) == 12
    assert shelf.ask(11, have=10) == 12  # a request that was overtaken
    assert shelf.rendered == [10, 12]


@pytest.mark.parametrize("text", ["", LONG], ids=["short", "long"])
@pytest.mark.parametrize(("age", "served"), [(0.5, 10), (60, "not yet")])
def test_a_poll_never_queues_for_a_rendering_nor_gets_an_old_one(shelf, text, age, served):
    begun, answered = Event(), Event()
    shelf.ask(10, text=text)
    shelf.now += age
    with ThreadPoolExecutor(1) as pool:
        pool.submit(shelf.ask, 11, text=text, during=lambda: (begun.set(), answered.wait(5)))
        begun.wait()
        assert shelf.ask(11, have=9) == served
        answered.set()


def test_the_shelf_keeps_to_its_limits_and_drops_what_was_asked_for_longest_ago(shelf, monkeypatch):
    monkeypatch.setattr(page_cache, "_MOST_PAGES", 5)
    monkeypatch.setattr(page_cache, "_MOST_BYTES", 35_000)
    for text, kept in (("", 5), (LONG, 3)):
        paths = [f"/{len(text)}/{number}" for number in range(20)]
        for path in paths:
            shelf.ask(1, text=text, path=path)
        shelf.rendered.clear()
        for path in reversed(paths):
            shelf.ask(1, text=text, path=path)
        assert len(shelf.rendered) == 20 - kept


def test_only_the_latest_sixteen_events_stay_in_memory(new_night):
    first = new_night(2, later=True)
    event = first.event
    assert first.event is event
    for number in range(16):
        cache._slot(f"other {number}", "")
    assert first.event is not event
