"""The cache of public pages: who gets which rendering, and how much it may hold."""

import os
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from cachetools import LRUCache
from django.http import HttpResponse

from tournaments.event import cache
from tournaments.web import page_cache

LONG = os.urandom(9000).hex()


class Visitor:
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
def visitor(rf, monkeypatch):
    visitor = Visitor(rf)
    monkeypatch.setattr(page_cache, "monotonic", lambda: visitor.now)
    page_cache.forget_pages()
    return visitor


def test_a_revision_is_rendered_once_however_many_ask_at_once(visitor):
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(visitor.ask, [5] * 40)) == {5}
    assert visitor.rendered == [5]


def test_a_visit_always_gets_the_latest_and_so_does_a_poll_for_a_short_page(visitor):
    assert [visitor.ask(9), visitor.ask(10)] == [9, 10]
    assert [visitor.ask(n, have=n - 1, text="", path="/short") for n in (9, 10)] == [9, 10]


def test_a_long_page_is_rendered_less_often_and_polls_never_go_backwards(visitor):
    visitor.ask(10)
    visitor.now += 0.08  # a page of some 10 kB is rendered at most every 0.1 s
    assert visitor.ask(12, have=9) == visitor.ask(12, have="an earlier build.e.99") == 10
    assert visitor.ask(12, have=10) == visitor.ask(12, have=11) == "not yet"
    assert visitor.ask(12, have=12) == "unchanged"
    visitor.now += 0.04
    assert visitor.ask(12, have=10) == 12
    assert visitor.ask(11, have=10) == 12  # a request that was overtaken
    assert visitor.rendered == [10, 12]


@pytest.mark.parametrize("text", ["", LONG], ids=["short", "long"])
@pytest.mark.parametrize(("age", "served"), [(0.5, 10), (60, "not yet")])
def test_a_poll_never_queues_for_a_rendering_nor_gets_an_old_one(visitor, text, age, served):
    begun, answered = Event(), Event()
    visitor.ask(10, text=text)
    visitor.now += age
    with ThreadPoolExecutor(1) as pool:
        pool.submit(visitor.ask, 11, text=text, during=lambda: (begun.set(), answered.wait(5)))
        begun.wait()
        assert visitor.ask(11, have=9) == served
        answered.set()


def test_the_cache_keeps_to_its_limits_and_drops_the_least_recently_used(visitor, monkeypatch):
    assert page_cache._pages.maxsize == 48 * 1024 * 1024
    monkeypatch.setattr(page_cache, "_pages", LRUCache(35_000, page_cache._pages.getsizeof))
    monkeypatch.setattr(page_cache, "_LEAST_BYTES", 35_000 // 5)
    for text, kept in (("", 5), (LONG, 3)):
        paths = [f"/{len(text)}/{number}" for number in range(20)]
        for path in paths:
            visitor.ask(1, text=text, path=path)
        visitor.rendered.clear()
        for path in reversed(paths):
            visitor.ask(1, text=text, path=path)
        assert len(visitor.rendered) == 20 - kept


def test_the_least_recently_used_event_goes_when_the_rows_are_too_many(new_night):
    cache.forget_events()
    first = new_night(2, later=True)
    event = first.event
    room = cache._MOST_ROWS // cache._LEAST_COUNTED
    for number in range(room - 1):
        cache._cached(f"other {number}", "")
    assert first.event is event
    for number in range(room):
        cache._cached(f"another {number}", "")
    assert first.event is not event
