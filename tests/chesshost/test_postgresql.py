"""The commands on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.chesshost.remote import Remote

pytestmark = [pytest.mark.slow, pytest.mark.postgresql]

DUMP = """
from django.apps import apps
for model in apps.get_models():
    for row in model.objects.order_by("pk").values():
        print(model.__name__, {name: row[name] for name in row if name != "epoch"})
"""


def test_a_backup_moves_a_club_to_postgresql_and_back(club, hosted, tmp_path):
    club.python("Link.objects.create(tournament=Tournament.objects.get(), role='organiser')")
    before, server, file = club.python(DUMP), hosted("server"), tmp_path / "club.sqlite3"
    club.run("backup", file)
    server.run("restore", file)
    assert server.python(DUMP) == before
    server.python("Tournament.objects.create(name='With the next free id')")
    after = server.python(DUMP)

    kept = server.run("restore", file).split("kept as ")[1].splitlines()[0]
    assert server.python(DUMP) == before
    club.run("restore", kept)
    assert club.python(DUMP) == after


def test_a_server_on_another_machine_allows_a_backup_but_no_restore(hosted, tmp_path):
    other, file = hosted("other"), tmp_path / "club.sqlite3"
    with hosted("server").serving() as server:
        assert server.get("/t/0123456789/").status == 404
        other.run("backup", file)
        assert "Another ChessHost" in other.refusal("restore", file)


def test_machines_starting_together_migrate_once(hosted):
    def start(name):
        with hosted(name).serving() as server:
            return server.get("/t/0123456789/").status, server.log.read_text()

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(start, "abc")) == [(404, "")] * 3


@pytest.mark.parametrize("arguments", [(), ("--workers", "2")])
def test_service_resumes_by_itself_when_postgresql_does(hosted, administrator, arguments):
    def answers():
        return {server.get("/t/0123456789/").status for _ in range(10)}

    with hosted("server").serving(*arguments) as server:
        assert answers() == {404}
        administrator.execute(f"ALTER DATABASE {hosted.database} ALLOW_CONNECTIONS false")
        administrator.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s",
            [hosted.database],
        )
        assert answers() == {503}
        assert server.get("/key/0a1b2c3d/").status == 503
        administrator.execute(f"ALTER DATABASE {hosted.database} ALLOW_CONNECTIONS true")
        assert answers() == {404}
    assert "/key/[hidden]/" in server.log.read_text()
    assert "0a1b2c3d" not in server.log.read_text()


def test_a_server_makes_no_backups_by_itself_and_reports_no_failure(hosted):
    site = hosted("server")
    with site.serving() as server:
        Remote(server).create(4)
    assert not list(site.folder.rglob("*.sqlite3"))
    assert "backup" not in server.log.read_text()
