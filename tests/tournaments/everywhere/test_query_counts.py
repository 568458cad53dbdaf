"""A bigger field takes no more queries."""

from collections import defaultdict
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.night import Night, name_of
from tests.tournaments.everywhere.routes import addresses_in
from tests.tournaments.everywhere.scenes import furnish
from tournaments.actions.results.entering import set_result
from tournaments.actions.write import Actor, writing
from tournaments.event.cache import forget_events
from tournaments.web.page_cache import forget_pages

pytestmark = pytest.mark.slow

FORMS = {
    "swiss": {"planned_rounds": 3},
    "round robin": {"system": "round-robin", "qualifiers": 2},
    "knockout of teams": {"system": "knockout", "boards": 2},
}


def measure(request):
    """The answer's status, and the number of queries behind it."""
    with CaptureQueriesContext(connection) as queries:
        response = request()
    return response.status_code, len(queries)


def in_round_two(entrants, form):
    players = entrants
    if "boards" in form:
        rosters = [(name_of(n), name_of(n + 50)) for n in range(1, entrants + 1)]
        players = "\n\n".join(f"Team {first}:\n{first}\n{second}" for first, second in rosters)
    night = Night.create(players, **form)
    night.publish()
    finish_round(night)
    if not night.event.current.unfinished:
        night.start_round()
    furnish(night)
    return night


def finish_round(night):
    with writing(Actor(night.tournament, "organiser"), "result") as write:
        for board in write.event.current.boards:
            set_result(write, board, "01" if board.game.swapped else "10")


def page_counts(night):
    """By route, for each of its addresses: the first round, the latest and the one to come."""
    counts = defaultdict(list)
    for route, address in addresses_in(night):
        if route.template.startswith("/t/"):
            forget_pages()
            counts[route.template].append(measure(partial(night.client.get, address)))
    forget_events()
    counts["reading the event"].append(measure(night.get))
    return counts


def test_every_page_takes_as_many_queries_for_four_times_the_field(db):
    shown, failed = set(), set()
    for name, form in FORMS.items():
        small, large = (page_counts(in_round_two(size, form)) for size in (4, 16))
        for route in small:
            for (status, few), (other, many) in zip(small[route], large[route], strict=True):
                assert few == many, (name, route)
                if status == other == 200:
                    shown.add(route)
                elif max(status, other) >= 400:
                    failed.add(route)
    # Equal counts prove nothing of a page that was only ever answered with an error.
    assert failed - shown == set()
    assert {"/t/{slug}/rounds/{number}/", "/t/{slug}/manage/rounds/{number}/"} <= shown


def test_a_result_a_draw_and_publishing_take_as_many_queries_for_a_bigger_field(db):
    def counts(players):
        night = in_round_two(players, FORMS["swiss"])
        board = night.event.current.boards[-1]
        result = measure(lambda: night.enter(board, "=="))
        assert night.event.board(board.game.pk).game.result == "=="
        finish_round(night)
        drawing, publishing = measure(night.draw), measure(night.publish)
        assert night.event.current.number == 3
        return result, drawing, publishing

    assert counts(8) == counts(40)


def test_a_poll_or_a_cached_page_takes_one_query(new_night):
    night = new_night(8).play(1)
    stamp = night.event.stamp
    night.public()
    assert measure(night.public) == (200, 1)
    assert measure(lambda: night.public(have=stamp)) == (204, 1)
