"""What must work for every entry of the table of formats, and for one that is only added there."""

import re
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import call_command

from pairing.pairs import Pair, Pairing
from pairing.planning import plan_swiss
from tests.night import Night, soup, text
from tests.tournaments.files.nights import as_json, as_trf, imported, play, standings, teams
from tournaments.formats import FORMATS, Format, Sample
from tournaments.formats.base import TrfNames
from tournaments.formats.columns import Column

SHEETS = re.compile(r"/print/|/downloads/")


class Ladder(Format):
    """Of no existing kind: neighbours in the standings meet, however often."""

    label = "Ladder"
    description = "Play your neighbour."
    settings = ("planned_rounds",)
    tiebreaks = team_tiebreaks = ("WIN",)
    trf_names = TrfNames("Ladder", "CUSTOM_SWISS", "CUSTOM_TEAM_SWISS")
    sample = Sample("Summer Ladder", 6, 1)
    takes_late_entries = True

    def plan(self, stage, entrants):
        return plan_swiss(entrants, stage.planned_rounds or 3)

    def draw(self, group, leeway):
        order = [line.standing.player for line in group.lines]
        return [Pairing(tuple(map(Pair, order[::2], order[1::2])), ())]

    def columns(self, group, lines):
        rungs = [f"rung {number}" for number in range(1, len(lines) + 1)]
        return [*super().columns(group, lines), Column("Rung", "Rung", rungs)]


@pytest.fixture
def ladder(monkeypatch):
    monkeypatch.setitem(FORMATS, "ladder", Ladder())


def open_every_page(night):
    """One of each kind that links lead to, from the desk and from the public page."""
    waiting, opened = [night.url, f"{night.url}manage/"], {}
    while waiting:
        url = waiting.pop()
        kind = re.sub(r"(?<=/)[0-9]+|\?.*", "", url.removeprefix(night.url[:-1]))
        if kind not in opened:
            response = opened[kind] = night.client.get(url, follow=True)
            assert response.status_code == 200, url
            if response["Content-Type"].startswith("text/html"):
                waiting += re.findall(rf'href="({night.url}[^"#]*)', response.text)
    return opened


def places(night):
    return [(name, place) for name, place, *_scores in standings(night)]


def comes_back_whole(night, key):
    copy = imported(as_json(night))
    assert as_json(copy) == as_json(night)
    assert standings(copy) == standings(night)
    (report,) = as_trf(night)
    copy = imported(report)
    assert copy.event.phase.stage.system == key
    assert as_trf(copy) == [report]
    assert [line[1:] for line in places(copy)] == [line[1:] for line in places(night)]


@pytest.mark.parametrize("key", [*FORMATS, "ladder"])
@pytest.mark.slow
def test_a_format_plays_shows_and_travels(new_night, ladder, key):
    field, boards = (6, 1) if FORMATS[key].allows_individuals else (teams(6, 4), 2)
    night = play(new_night(field, system=key, boards=boards, planned_rounds=3), 2, games=1)
    opened = open_every_page(night)
    assert {"/standings/", "/crosstable/", "/manage/settings/", "/manage/history/"} <= set(opened)
    assert len(list(filter(SHEETS.search, opened))) >= 15
    assert str(FORMATS[key].label) in text(opened["/"])
    comes_back_whole(night, key)

    if not night.event.has_rounds:
        night.post("arena/end/", now="")
    while night.event.phase.has_more_rounds or night.event.current.unfinished:
        night.play()
        if FORMATS[key].is_open_ended:
            break
    night.post("finish/")
    assert night.tournament.finished
    assert places(night)[0][1] == 1
    assert "Final standings" in text(night.public("standings/"))
    comes_back_whole(night, key)


@pytest.mark.parametrize("key", [*FORMATS, "ladder"])
def test_a_format_pairs_teams_or_says_that_it_cannot(new_night, ladder, client, key):
    form = {"system": key, "boards": 2, "planned_rounds": 3}
    if FORMATS[key].allows_teams:
        comes_back_whole(play(new_night(teams(4, 4), **form)), key)
    else:
        page = client.post("/", {"players": teams(4, 4), **form})
        assert f"{FORMATS[key].label} pairs individuals." in text(page)


@pytest.mark.slow
def test_a_new_entry_is_offered_with_its_settings_columns_and_demo(db, ladder, client):
    choice = soup(client.get("/")).select_one("[name=system][value=ladder]")
    assert choice["data-settings"] == "planned_rounds"
    printed = StringIO()
    call_command("demo", stdout=printed)
    (line,) = (each for each in printed.getvalue().splitlines() if "Summer Ladder" in each)
    assert "rung 6" in text(Night(line.split("\t")[0]).public("standings/"))


def test_each_setting_is_a_field_that_shows_only_for_its_formats(db, client):
    page, css = soup(client.get("/")), (settings.STATICFILES_DIRS[0] / "setup.css").read_text()
    for name in {name for each in FORMATS.values() for name in each.settings}:
        assert page.select_one(f".for-{name} [name={name}]"), name
        assert f":not([data-settings~={name}])) .for-{name}," in css
