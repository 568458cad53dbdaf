"""A page with a patch applied is the page that a visit gets."""

import re
from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest
from bs4 import BeautifulSoup
from django.utils import timezone

from tests.night import soup
from tests.tournaments.changes.random_night import RandomOrganiser
from tests.tournaments.changes.test_random_nights import SETUPS
from tournaments.actions.results import reports
from tournaments.actions.write import Actor, RefusedError
from tournaments.web.page_cache import forget_pages

pytestmark = pytest.mark.slow

TABLES = re.compile(r'<ol [^>]*id="tables".*?</ol>', re.DOTALL)
TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


def tables(response):
    found = TABLES.search(response.text)
    return found and BeautifulSoup(TOKEN.sub("", found[0]), "html.parser").ol


def around_the_tables(response):
    return re.sub(r'name="live" content="[^"]+"', "", TABLES.sub("", response.text))


def rows(listing):
    return {row.get("id", row.text): row for row in listing.find_all("li", recursive=False)}


def test_an_arena_is_always_sent_whole(new_night):
    night = new_night(**SETUPS["arena"])
    first = night.event.current.boards[0]
    for result in ("10", "??"):
        night.enter(night.event.board(first.game.pk), result)
        assert "data-since" not in night.get(patch="").text + night.public(patch="").text


@pytest.mark.parametrize("name", [name for name in SETUPS if not name.startswith("arena")])
def test_a_patch_brings_every_page_that_it_suits_up_to_date(new_night, name):
    night, random = new_night(**SETUPS[name]), Random(3)
    reports.take_reports(Actor(night.tournament, "organiser"), True)
    earlier, around, applied = {night.get: {}, night.public: {}}, {}, 0
    for _ in range(30):
        event = night.event
        organiser = RandomOrganiser(Actor(event.tournament, "organiser"), event, random)
        steps = [organiser.do_any_result, organiser.do_report, organiser.do_next_step]
        with suppress(RefusedError):
            random.choice([organiser.act, *steps, *steps])()
        for ask, pages in earlier.items():
            whole, patch = tables(ask()), tables(ask(patch=""))
            if whole is None:
                continue
            for revision, page in pages.items():
                same_round = page["data-sheet"] == patch["data-sheet"]
                if same_round and revision >= int(patch.get("data-since", 10**6)):
                    assert rows(page) | rows(patch) == rows(whole)
                    applied += 1
            pages[night.tournament.revision] = whole
        now = night.public(patch="")
        around[night.tournament.revision] = around_the_tables(night.public())
        if "<main" not in now.text:
            since = int(tables(now)["data-since"])
            assert len({text for revision, text in around.items() if revision >= since}) == 1
    assert applied


def backdate(night, seconds):
    night.tournament.changes.update(at=timezone.now() - timedelta(seconds=seconds))
    forget_pages()


def test_a_patch_holds_the_tables_of_the_last_fifteen_results_and_no_other(new_night):
    night = new_night(41)
    boards = night.start_round().boards
    assert len(rows(tables(night.public(patch="")))) == 21  # nothing to patch yet, and the bye
    for board in boards[:17]:
        night.enter(board, "10")
    backdate(night, 0)
    for ask in (night.public, night.get):
        patch = tables(ask(patch=""))
        assert list(rows(patch)) == [f"table-{b.table.match.pk}" for b in boards[2:17]]
        assert int(patch["data-since"]) == night.tournament.revision - 15
        assert len(rows(tables(ask(have="an earlier stamp")))) == 21


def test_a_forfeit_reaches_the_offer_at_a_table_that_did_not_change(new_night):
    night = new_night(8)
    first, second, *_ = night.start_round().boards
    night.enter(first, "+-")
    night.post("announce/", text="Quiet, please")
    night.enter(second, "+-")
    assert soup(night.get(patch="")).select(f"[data-since] #table-{first.table.match.pk} .offer")


def test_a_patch_leaves_out_results_that_every_polling_phone_has(new_night):
    night = new_night(8)
    first, second, *_ = night.start_round().boards
    night.enter(first, "10")
    backdate(night, 60)
    night.enter(second, "10")
    assert list(rows(tables(night.public(patch="")))) == [f"table-{second.table.match.pk}"]


def test_only_the_last_result_of_a_round_brings_the_page_around_the_tables(new_night):
    night = new_night(8)
    *others, last = night.start_round().boards
    for board in others:
        night.enter(board, "10")
        assert "<main" not in night.public(patch="").text
    night.enter(last, "10")
    assert "Every result is in." in night.public(patch="").text


def test_a_draft_sends_phones_no_table_again(new_night):
    night = new_night(8).play(1)
    backdate(night, 60)
    night.draw()
    patch = tables(night.public(patch=""))
    assert (rows(patch), int(patch["data-since"])) == ({}, night.tournament.revision - 1)


def test_a_poll_of_long_standings_gets_the_rows_in_view(new_night):
    night = new_night(80).play(1)

    def players(**query):
        return soup(night.public("standings/", **query)).select("#long-table tr:not(.reason)")

    whole = players()
    assert len(whole) == 80
    assert players(rows=15) == whole[15:45]
    assert players(rows=75) == whole[75:]
    assert players(rows=90) == players(rows="-1") == players(rows="½") == whole
