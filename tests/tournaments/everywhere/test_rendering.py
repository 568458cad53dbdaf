"""Views query the database. Templates, with their tags and filters, never do."""

import pytest
from django.template import Context, Template

from tests.night import Night, soup
from tests.tournaments.everywhere.crawl import queries_in_templates

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("one crawl")]


def test_no_page_queries_while_it_is_rendered(visits):
    assert {str(visit): visit.late_queries for visit in visits if visit.late_queries} == {}


def test_nor_does_an_undo_button_or_an_answer_to_htmx(nights):
    night = Night.create(4)
    board, htmx = night.start_round().boards[0], {"HX-Request": "true"}
    entrant, desk = board.white.entrant_id, f"{night.url}manage/"
    taps = {"roll-call/": {"away": entrant}, "byes/": {"cell": f"{entrant}:2:", "kind": "H"}}
    with queries_in_templates() as queries:
        pages = [night.enter(board, "10")]
        undoing = {"revisions": night.tournament.revision}
        pages.append(night.client.post(f"{desk}undo/", undoing, follow=True))
        pages += [night.client.post(desk + path, sent, headers=htmx) for path, sent in taps.items()]
    buttons = [soup(page).select_one("form[action$='undo/'] button") for page in pages]
    assert [next(button.stripped_strings) for button in buttons] == ["Undo", "Redo", "Undo", "Undo"]
    assert queries == []


def test_a_query_in_a_template_would_be_seen(nights):
    tournament = nights["under way"].tournament
    with queries_in_templates() as queries:
        Template("{{ tournament.links.all|length }}").render(Context({"tournament": tournament}))
    assert len(queries) == 1
