"""The largest requests that are allowed, and one past them, on a server with capped resources.

The caps are several times what the work needs: they catch growth, and do not measure speed.
"""

import sys
from urllib.parse import urlencode

import pytest

from tests.chesshost.processes import Site
from tests.chesshost.remote import Remote, changes
from tests.mistakes import team_list
from tests.night import player_list
from tests.sizes import played_report

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="the caps are set with prlimit"),
]
_MEMORY = 600 * 1024 * 1024
_PROCESSOR_SECONDS = 60


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "data")


@pytest.fixture
def server(site):
    import resource

    with site.serving() as server:
        for kind, most in (
            (resource.RLIMIT_DATA, _MEMORY),
            (resource.RLIMIT_CPU, _PROCESSOR_SECONDS),
        ):
            resource.prlimit(server.process.pid, kind, (most, most))
        yield server


def submit(server, players, **form):
    pasted = player_list(players) if isinstance(players, int) else players
    fields = urlencode({"players": pasted, **form})
    kind = "application/x-www-form-urlencoded"
    return Remote(server).send("POST", "/", fields, Content_Type=kind)


def count(site, table):
    return site.query(f"SELECT count(*) FROM ${table}")[0][0]


def test_the_largest_round_robin_is_drawn_and_undone_and_larger_ones_are_refused(site, server):
    for players in (101, 400, 2000):
        answer = submit(server, players, system="round-robin")
        assert (answer.status, b"Choose a Swiss" in answer.body) == (422, True)
    assert count(site, "tournament") == 0
    desk = Remote(server).create(100, system="round-robin")
    assert count(site, "game") == 4950
    desk.post("undo/", revisions=2)
    assert count(site, "game") == 0


def test_the_largest_swiss_is_paired_once_and_a_larger_one_is_refused(site, server):
    assert submit(server, 2001, system="club-dutch").status == 422
    assert submit(server, 8, system="club-dutch", planned_rounds=100).status == 422
    desk = Remote(server).create(2000, planned_rounds=99, later="")
    for _ in range(6):
        desk.post("rounds/1/draw/", asked="")
    desk.wait_for_pairing()
    assert (changes(site, desk.slug, "draw"), count(site, "game")) == (1, 1000)
    assert len(desk.get("byes/").body) < 600_000


@pytest.mark.parametrize(
    ("setting", "most", "form", "games"),
    [
        ("cycles", 6, {"players": 40}, 780),
        ("boards", 10, {"players": team_list(22, 10)}, 2310),
    ],
)
def test_the_most_cycles_and_boards_are_drawn_and_one_more_is_refused(
    site, server, setting, most, form, games
):
    assert submit(server, **form, system="round-robin", **{setting: most + 1}).status == 422
    assert submit(server, **form, system="round-robin", **{setting: most}).status == 302
    assert count(site, "game") == games


def test_an_import_killed_half_way_is_gone_after_the_next_start(site, tmp_path):
    report = tmp_path / "open.trf"
    report.write_bytes(played_report(1000, 12))
    site.run("links")
    with site.start("import", report) as importing:
        while importing.poll() is None and not count(site, "match"):
            pass
        importing.kill()
    assert (count(site, "tournament"), site.run("links")) == (1, "")
    with site.serving():
        assert count(site, "tournament") == count(site, "player") == 0
