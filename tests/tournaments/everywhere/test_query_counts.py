"""A bigger field takes no more queries."""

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

FORMS = {
    "swiss": {"planned_rounds": 3},
    "round robin": {"system": "round-robin", "qualifiers": 2},
    "knockout of teams": {"system": "knockout", "boards": 2},
}


def count(request):
    with CaptureQueriesContext(connection) as queries:
        request()
    return len(queries)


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
    with writing(Actor(night.tournament, "Organiser"), "result") as write:
        for board in write.event.current.boards:
            set_result(write, board, "01" if board.game.swapped else "10")


def page_counts(night):
    counts = {}
    for route, address in dict(addresses_in(night)).items():
        if route.template.startswith("/t/"):
            forget_pages()
            counts[route.template] = count(lambda: night.client.get(address))  # noqa: B023
    forget_events()
    counts["reading the event"] = count(lambda: night.event)
    return counts


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_page_takes_as_many_queries_for_four_times_the_field(db, form):
    assert page_counts(in_round_two(4, form)) == page_counts(in_round_two(16, form))


def test_a_result_a_draw_and_publishing_take_as_many_queries_for_a_bigger_field(db):
    def counts(players):
        night = in_round_two(players, FORMS["swiss"])
        board = night.event.current.boards[-1]
        result = count(lambda: night.enter(board, "=="))
        finish_round(night)
        drawing, publishing = count(night.draw), count(night.publish)
        assert night.event.current.number == 3
        return result, drawing, publishing

    assert counts(8) == counts(40)


def test_a_poll_or_a_cached_page_takes_one_query(new_night):
    night = new_night(8).play(1)
    stamp = night.event.stamp
    night.public()
    assert count(night.public) == count(lambda: night.public(have=stamp)) == 1
