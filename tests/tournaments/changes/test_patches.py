"""A page with a patch applied is the page that a visit gets."""

import re
from contextlib import suppress
from random import Random

import pytest
from bs4 import BeautifulSoup

from tests.night import soup
from tests.tournaments.changes.random_night import RandomOrganiser
from tests.tournaments.changes.test_random_nights import SETUPS
from tournaments.actions.results import reports
from tournaments.actions.write import Actor, RefusedError

TABLES = re.compile(r'<ol [^>]*id="tables".*?</ol>', re.DOTALL)
TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


def tables(response):
    found = TABLES.search(response.text)
    return found and BeautifulSoup(TOKEN.sub("", found[0]), "html.parser").ol


def rows(listing):
    return {row.get("id", row.text): row for row in listing.find_all("li", recursive=False)}


@pytest.mark.parametrize("name", SETUPS)
def test_a_patch_brings_every_page_that_it_suits_up_to_date(new_night, name):
    night, random = new_night(**SETUPS[name]), Random(3)
    reports.take_reports(Actor(night.tournament, "organiser"), True)
    earlier, applied = {night.get: {}, night.public: {}}, 0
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
    assert applied


def test_a_patch_holds_the_tables_of_the_last_fifteen_results_and_no_other(new_night):
    night = new_night(41)
    boards = night.start_round().boards
    assert len(rows(tables(night.public(patch="")))) == 21  # nothing to patch yet, and the bye
    for board in boards[:17]:
        night.enter(board, "10")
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
