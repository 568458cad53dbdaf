import gc
import tracemalloc

import pytest
from cachetools import TLRUCache

from tests.night import Night
from tests.sizes import played_report
from tournaments.actions.rounds import ending
from tournaments.actions.setup.imports import import_tournament
from tournaments.actions.write import Actor
from tournaments.event import cache, load_event
from tournaments.event.cache import forget_events
from tournaments.files import read_file


def test_refreshing_a_row_does_not_pass_an_old_event_off_as_new(new_night):
    tournament = new_night(8).tournament
    forget_events()
    load_event(tournament)
    ending.add_round(Actor(tournament, "organiser"), 5)
    tournament.refresh_from_db()
    assert load_event(tournament).phase.planned_rounds == 5


def test_values_carried_over_a_result_equal_those_of_a_fresh_load(new_night):
    def derived(event):
        sheets = event.public.sheets
        return event.public.phase.groups[0].history, [dict(s.scores_before) for s in sheets]

    night = new_night(9, planned_rounds=4).play(2)
    night.start_round()
    for number, result in ((3, "01"), (1, "=="), (2, "-+"), (3, "??")):
        before = derived(night.event)
        night.enter(night.event.sheet(number).boards[0], result, confirmed="on")
        carried = derived(night.event)
        forget_events()
        assert before != carried == derived(night.event)


def test_a_result_reuses_what_it_cannot_change_and_nothing_else(new_night):
    def derived(event):
        return [
            value
            for each in (event, event.public)
            for value in (each.competitors, each.sheet(1).records, each.sheet(2).records)
        ]

    night = new_night(8).play(1)
    night.start_round()
    before = derived(night.event)
    night.enter(night.event.sheet(2).boards[0], "10")
    reused = [old is new for old, new in zip(before, derived(night.event), strict=True)]
    assert reused == [True, True, False] * 2


def test_a_draw_reuses_the_records_of_the_rounds_before(new_night):
    night = new_night(8).play(2)
    before = [sheet.records for sheet in night.event.sheets]
    for step in (night.draw, night.publish):
        step()
        for event in (night.event, night.event.public):
            assert event.sheet(1).records is before[0] and event.sheet(2).records is before[1]
    assert len(night.event.published) == 3


def test_a_player_s_card_costs_one_query(new_night, django_assert_num_queries):
    night = new_night(8).play(1)
    first, second, *_ = night.event.players
    assert night.public(f"players/{first}/now/").status_code == 200
    with django_assert_num_queries(1):
        assert night.public(f"players/{second}/now/").status_code == 200


def test_a_large_event_takes_the_room_of_several_small_ones(new_night, monkeypatch):
    monkeypatch.setattr(cache, "_LEAST_COUNTED", 1)
    monkeypatch.setattr(cache, "_events", TLRUCache(100, cache._expiry, getsizeof=cache._size))
    small = [new_night(4, later=True) for _ in range(5)]  # of 9 rows each
    assert len([night.event for night in small]) == len(cache._events) == 5
    large = new_night(40, later=True)
    assert large.event is large.event
    assert {slug for slug, _epoch in cache._events} == {n.slug for n in (*small[-2:], large)}


def test_an_oversized_event_is_kept_only_while_it_is_in_use(new_night, monkeypatch):
    now = [0]
    events = TLRUCache(40, cache._expiry, timer=lambda: now[0], getsizeof=cache._size)
    for name, value in {"_LEAST_COUNTED": 1, "_MOST_COUNTED": 20, "_events": events}.items():
        monkeypatch.setattr(cache, name, value)
    small, huge = new_night(4, later=True), new_night(40, later=True)
    kept = small.event, huge.event
    for _ in range(3):
        now[0] += cache._OVERSIZED_IDLE_SECONDS - 1
        assert huge.event is kept[1]
    now[0] += cache._OVERSIZED_IDLE_SECONDS + 1
    assert small.event is kept[0]
    assert [slug for slug, _epoch in events] == [small.slug]


@pytest.mark.slow
def test_a_row_takes_about_the_memory_that_the_bound_assumes(transactional_db):
    def visited(players):
        link = import_tournament(read_file(played_report(players, 5, planned=6)).rows)
        night = Night(link.tournament.slug)
        pages = [night.public(page) for page in ("", "standings/", "crosstable/")]
        assert {page.status_code for page in (*pages, night.get())} == {200}
        return sum(map(len, night.event.rows.tables.values()))

    def traced():
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    visited(12)  # loads the templates
    tracemalloc.start()
    try:
        rows, with_event = visited(100), traced()
        forget_events()
        assert 1_000 < (with_event - traced()) / rows < 2_000
    finally:
        tracemalloc.stop()
