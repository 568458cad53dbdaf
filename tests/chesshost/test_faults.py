"""Real servers under kills, races and failing disks. Needs Linux."""

import pytest

from tests.chesshost.cluster import running_cluster
from tests.chesshost.disks import Disk, small_disk
from tests.chesshost.killing import kill_repeatedly
from tests.chesshost.processes import Site
from tests.chesshost.racing import race_helpers, race_organisers
from tests.chesshost.remote import Game, Remote

pytestmark = [pytest.mark.slow, pytest.mark.postgresql]

WORKERS = ("--workers", "2")
either_server = pytest.mark.parametrize("arguments", [(), WORKERS], ids=["waitress", "gunicorn"])


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_killed_server_loses_no_acknowledged_write_and_leaves_no_half(site, hosted, database):
    tally = kill_repeatedly(site if database == "sqlite" else hosted("server"), kills=6)
    for kind in ("result", "pairing", "import"):
        assert tally[kind, "acknowledged"] >= 6
        assert tally[kind, "cut off"] > 0


def test_workers_on_one_sqlite_file_accept_one_of_each_race(site):
    with site.serving(*WORKERS) as server:
        race_helpers(site, [server], boards=30)
        race_organisers(site, [server], rounds=7)
    assert server.log.read_text() == ""


def test_two_servers_on_one_postgresql_accept_one_of_each_race(hosted):
    one, other = hosted("one"), hosted("other")
    with one.serving() as first, other.serving(*WORKERS) as second:
        race_helpers(one, [first, second], boards=30)
        race_organisers(one, [first, second], rounds=7)
    assert first.log.read_text() == second.log.read_text() == ""


@either_server
@pytest.mark.parametrize("trouble", [Disk.full, Disk.read_only])
def test_a_failing_disk_says_not_saved_until_it_is_mended(tmp_path, trouble, arguments):
    with small_disk(tmp_path / "disk") as disk, disk.site.serving(*arguments) as server:
        night = Interrupted(disk.site, server)
        with trouble(disk, server):
            night.is_not_saved()
            assert {server.get(night.public).status for _ in range(20)} == {200}
        night.resumes()


@either_server
def test_postgresql_crashing_says_not_saved_until_it_is_back(tmp_path, arguments):
    with running_cluster() as cluster:
        site = Site(tmp_path / "data", DATABASE_URL=cluster.url)
        with site.serving(*arguments) as server:
            night = Interrupted(site, server)
            cluster.crash()
            night.is_not_saved()
            assert server.get(night.public).status == 503
            cluster.start()
            night.resumes()


class Interrupted:
    """A round with half of its results in when the trouble begins."""

    def __init__(self, site, server):
        self.site, self.server = site, server
        self.remote = Remote(server).create(80)
        self.remote.post("rounds/1/publish/")
        self.public = f"/t/{self.remote.slug}/"
        games = self._stored()
        self.open = games[20:]
        assert {self.remote.enter(game, "10").status for game in games[:20]} == {200}

    def is_not_saved(self):
        """So many writes that each of the server's threads meets the trouble."""
        answers = [self.remote.enter(game, "01") for game in self.open]
        answers.append(self.remote.post("helpers/", name="Ana"))
        assert {answer.status for answer in answers} == {503}
        assert all(b"not saved" in answer.body for answer in answers)
        assert self.server.get("/healthz").status == 200

    def resumes(self):
        assert [game.result for game in self._stored()] == ["10"] * 20 + ["??"] * 20
        assert {self.remote.enter(game, "==").status for game in self.open} == {200}
        assert [game.result for game in self._stored()] == ["10"] * 20 + ["=="] * 20
        assert self.server.get(self.public).body.decode().count("½–½") == 20

    def _stored(self):
        columns = "'pk', 'white_id', 'black_id', 'result'"
        code = f"for row in Game.objects.order_by('pk').values_list({columns}): print(*row)"
        rows = map(str.split, self.site.python(code).splitlines())
        return [Game(*row) for row in rows]
