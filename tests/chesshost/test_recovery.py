"""A lost or damaged database is never silent, and there is always a backup to name."""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from django.db import connection

from chesshost import automatic_backups, sqlite
from tests.chesshost.processes import ROOT, SERVE
from tests.chesshost.remote import Remote
from tests.chesshost.test_backups import names, sql
from tournaments.models import Change

pytestmark = pytest.mark.slow

DAY = 86_400


def automatic(folder):
    return sorted((folder / "backups").glob("automatic-*"))


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def without_tables(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode=WAL")


@pytest.mark.parametrize(
    ("lose", "cause"),
    [
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.unlink(), "is missing"),
        (without_tables, "has lost its tables"),
    ],
)
def test_a_lost_database_stops_the_start_and_names_the_sound_backup(club, lose, cause):
    (club.folder / "backups").mkdir()
    good = shutil.copy(club.database, club.folder / "backups/automatic-1.sqlite3")
    (club.folder / "backups/automatic-2.sqlite3").write_bytes(good.read_bytes()[:30_000])
    lose(club.database)
    message = club.refusal(*SERVE)
    assert cause in message
    assert cause in club.refusal("backup", good)
    club.run("restore", re.search(r'restore "(.*?)"', message)[1])
    assert names(club.database) == ["Núñez Cup"]


def test_a_missing_database_is_noticed_with_no_backup_too(site):
    site.run("links")
    site.database.unlink()
    assert "no sound backup" in site.refusal("links")
    assert not site.database.exists()


def test_junk_in_the_lock_and_a_killed_backups_copy_are_cleared_at_the_start(club):
    (club.folder / "in-use.lock").write_bytes(b"junk" * 500)
    (club.folder / "backups").mkdir()
    killed = (
        "import os, sys, pathlib; from chesshost.files import scratch_file\n"
        "with scratch_file(pathlib.Path(sys.argv[1])): os._exit(0)"
    )
    for folder in (club.folder, club.folder / "backups", club.folder.parent):
        subprocess.run([sys.executable, "-c", killed, folder], cwd=ROOT, check=True)
    assert len(list(club.folder.parent.rglob("*.part"))) == 3
    with club.serving():
        pass
    club.run("backup", club.folder.parent / "copy")
    assert not list(club.folder.parent.rglob("*.part"))


def test_a_server_backs_up_as_it_starts_and_stops_and_a_damaged_page_gives_advice(club):
    with club.serving() as server:
        wait_for(lambda: automatic(club.folder))
        slug = Remote(server).create(4).slug
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0
    first, last = automatic(club.folder)
    assert (names(first), names(last)) == (["Núñez Cup"], ["Núñez Cup", "Open"])

    sql(club.database, "PRAGMA wal_checkpoint(TRUNCATE)")
    [(page,)] = club.query("SELECT rootpage FROM sqlite_master WHERE name = '$player'")
    with club.database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    os.utime(last, (time.time() - 2 * DAY,) * 2)
    first.unlink()
    with club.serving() as server:
        answer = server.get(f"/t/{slug}/")
        wait_for(lambda: "automatic backup failed" in server.log.read_text())
    assert answer.status == 503
    assert b"The database is damaged" in answer.body
    assert str(club.folder).encode() not in answer.body
    assert re.search(f'The database failed: .* restore "{last}"', server.log.read_text())
    assert automatic(club.folder) == [last]


@pytest.fixture
def folder(settings, tmp_path, transactional_db):
    settings.DATA_DIR = tmp_path
    return tmp_path


@pytest.mark.sqlite
def test_a_backup_is_due_on_finishing_hourly_with_changes_and_daily_without(folder, new_night):
    def made(age=0):
        before = automatic(folder)
        for path in before:
            os.utime(path, (path.stat().st_mtime - age,) * 2)
        automatic_backups.back_up_if_due()
        return automatic(folder)[-1:] != before[-1:]

    assert not made()
    night = new_night(4)
    assert made()
    night.play()
    assert not made()
    assert made(age=3601)
    assert not made(age=3601)
    assert made(age=DAY)
    night.post("finish/", asked="")
    assert Change.objects.filter(kind="finish").exists()
    assert made()
    assert sql(automatic(folder)[-1], "SELECT finished FROM tournaments_tournament") == [(1,)]
    assert not made()


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("ages", "kept"),
    [
        ([1, 1, 1, 2, 2, 3, 4, 5, 6, 7, 8], [0, 1, 1, 2, 3, 4, 5, 6]),
        ([7, 14, 21, 28, 35], [0, 7, 14, 21, 28]),
        ([-40, 29, 31], [0, 0, 29]),
    ],
)
def test_backups_are_rotated(folder, new_night, ages, kept):
    new_night(4)
    (folder / "backups").mkdir()
    now = time.time()
    for index, age in enumerate(ages):
        path = folder / f"backups/automatic-{index}.sqlite3"
        path.touch()
        os.utime(path, (now - age * DAY,) * 2)
    automatic_backups.back_up_if_due()
    assert sorted(round((now - p.stat().st_mtime) / DAY) for p in automatic(folder)) == kept


def test_erasing_says_how_long_backups_keep_a_copy(folder, new_night):
    night = new_night(4)
    night.post("delete/")
    for page in (night.get("deleted/"), night.post("erase/")):
        assert ("up to 30 more days" in page.text) == (connection.vendor == "sqlite")
        assert "made by hand hold one until they are deleted" in page.text


def test_writes_ask_for_a_full_sync(site):
    code = "from django.db import connection as c; print(c.cursor().execute('PRAGMA fullfsync')"
    assert site.python(code + ".fetchone())") == "(1,)"


def test_a_file_on_a_windows_share_has_a_uri_that_sqlite_accepts(tmp_path):
    assert sqlite.uri(PureWindowsPath(r"\\nas\club\a #1")) == "file:////nas/club/a%20%231"
    assert sqlite.uri(PureWindowsPath(r"C:\club\a")) == "file:///C:/club/a"
    # The same form, with a folder in the server's place.
    shared = PureWindowsPath("/" + str(PurePosixPath(tmp_path / "a")))
    with closing(sqlite3.connect(sqlite.uri(shared), uri=True)) as file:
        file.execute("CREATE TABLE t (x)")
    assert (tmp_path / "a").exists()
