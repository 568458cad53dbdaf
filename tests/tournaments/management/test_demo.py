from io import StringIO

import pytest
from django.core.management import call_command

from tests.night import Night, text
from tournaments.formats import FORMATS


@pytest.mark.slow
def test_the_demo_has_a_part_played_tournament_of_every_format(db, client):
    printed = StringIO()
    call_command("demo", stdout=printed)
    events = []
    for line in printed.getvalue().splitlines():
        slug, public, link, name = line.split("\t")
        assert name in text(client.get(public))
        assert "still playing" in text(client.get(link, follow=True))
        events.append(Night(slug).event)
    assert {event.phase.stage.system for event in events} == set(FORMATS)
    assert all(event.current.has_results and event.current.unfinished for event in events)
    assert any(event.tournament.for_teams for event in events)
    assert any(event.phase.is_playoff for event in events)


@pytest.mark.slow
def test_the_demo_with_all_prints_an_event_whose_pages_open(db, client):
    printed = StringIO()
    call_command("demo", "--all", stdout=printed)
    lines = [line.split("\t") for line in printed.getvalue().splitlines()]
    [(slug, public, link, name)] = [line for line in lines if line[1].startswith("/e/")]
    assert (public, name) == (f"/e/{slug}/", "Schools Day")
    desk = client.get(link, follow=True)
    assert desk.request["PATH_INFO"] == f"{public}manage/"
    for page in (client.get(public), desk):
        assert page.status_code == 200
        assert all(words in text(page) for words in (name, "U8", "U10", "U12"))
