import os
import shutil
import sqlite3
import stat
import sys
import time
from contextlib import closing
from itertools import count, groupby

import pytest

from tests.chesshost.processes import ROOT, SERVE, Site
from tests.tournaments.ratinglists.lists import fide_text

pytestmark = pytest.mark.slow


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def names(path):
    return [name for (name,) in sql(path, "SELECT name FROM tournaments_tournament")]


@pytest.fixture
def backup(club, tmp_path):
    return shutil.copy(club.database, tmp_path / "friday #1.sqlite3")


def test_a_backup_while_serving_has_the_latest_write_but_a_restore_is_refused(club, backup):
    with club.serving(), closing(sqlite3.connect(club.database, isolation_level=None)) as writer:
        writer.execute("UPDATE tournaments_tournament SET name = 'Only in the log'")
        assert "keep it private" in club.run("backup", backup)
        assert "ChessHost is running" in club.refusal("restore", backup)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert [path.name for path in backup.parent.glob("*sqlite3*")] == [backup.name]
    assert names(backup) == ["Only in the log"]


def test_a_loaded_rating_list_is_not_in_a_backup(club, tmp_path):
    (listed := tmp_path / "players_list_foa.txt").write_bytes(fide_text())
    club.run("ratings", "load", listed)
    assert "Mueller" in club.run("ratings", "find", "4600005")
    club.run("backup", backup := tmp_path / "friday.sqlite3")
    assert b"Mueller" not in backup.read_bytes()
    elsewhere = Site(tmp_path / "elsewhere")
    elsewhere.run("restore", backup)
    assert names(elsewhere.database) == ["Núñez Cup"]
    assert "No rating list is loaded" in elsewhere.refusal("ratings", "find", "4600005")


def test_a_restore_after_a_crash_keeps_what_it_replaces_and_renews_the_epoch(club, backup):
    with club.serving() as server:
        server.process.kill()
    # Leave a write in the log, as a power cut does.
    club.python("import os; Tournament.objects.update(name='Later'); os._exit(0)")
    output = club.run("restore", backup)
    (kept,) = (club.folder / "backups").glob("before-restore-*.sqlite3")
    assert str(kept) in output
    assert "links revoked since that backup work again" in output
    assert (names(club.database), names(kept)) == (["Núñez Cup"], ["Later"])
    epochs = "SELECT epoch FROM tournaments_tournament"
    assert sql(club.database, epochs) != sql(backup, epochs)


def test_a_corrupt_database_can_be_restored_over_and_spoils_no_backup(club, backup):
    club.database.write_bytes(b"rubbish" * 1000)
    assert "chesshost restore FILE" in club.refusal(*SERVE)
    assert "damaged" in club.refusal("backup", backup)
    club.run("restore", backup)
    assert names(club.database) == ["Núñez Cup"]
    (kept,) = (club.folder / "backups").glob("*.sqlite3")
    assert kept.read_bytes() == b"rubbish" * 1000


def from_the_future(path):
    sql(path, "INSERT INTO django_migrations VALUES (999, 'tournaments', '9999_x', '2099-01-01')")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "not a ChessHost backup"),
        (lambda path: sql(path, "DROP TABLE django_migrations"), "not a ChessHost backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:30_000]), "damaged or incomplete"),
        (lambda path: sql(path, "DROP TABLE tournaments_link"), "damaged or incomplete"),
        (from_the_future, "newer ChessHost"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(club, backup, spoil, cause):
    before = club.database.read_bytes()
    spoil(backup)
    assert cause in club.refusal("restore", backup)
    assert club.database.read_bytes() == before
    assert not list(club.folder.glob(".*"))


def test_a_backup_overwrites_nothing_but_a_backup(club, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Bring the clocks")
    assert "is not a backup" in club.refusal("backup", notes)
    assert "live database" in club.refusal("backup", club.database)
    assert "no folder" in club.refusal("backup", tmp_path / "usb" / "club.sqlite3")
    assert notes.read_text() == "Bring the clocks"


def test_a_database_from_a_newer_version_is_left_alone(club):
    from_the_future(club.database)
    assert "A newer ChessHost" in club.refusal(*SERVE)


def test_a_migration_is_preceded_by_a_copy_that_lasts_thirty_days(club):
    club.database.unlink()
    sql(
        club.database, "CREATE TABLE django_migrations (id INTEGER PRIMARY KEY, app, name, applied)"
    )
    sql(club.database, "INSERT INTO django_migrations VALUES (999, 'old', '0001', '2020-01-01')")
    folder = club.folder / "backups"
    folder.mkdir(exist_ok=True)
    for name, days in [("upgrade-old", 31), ("upgrade-recent", 29), ("restore-old", 31)]:
        path = folder / f"before-{name}.sqlite3"
        path.touch()
        os.utime(path, (time.time() - days * 86_400,) * 2)
    with club.serving():
        assert names(club.database) == []
    restore, copy, recent = sorted(folder.iterdir())
    assert (restore.stem, recent.stem) == ("before-restore-old", "before-upgrade-recent")
    assert sql(copy, "SELECT app FROM django_migrations") == [("old",)]


# `chesshost`, which dies at its Nth step: opening, moving or removing, from the first move.
DYING = """
import os, sys
steps, armed = int(os.environ["STEPS"]), False
def count(event, arguments):
    global steps, armed
    path = str(arguments[0]) if event in ("os.rename", "os.remove", "sqlite3.connect") else ""
    armed = armed or event == "os.rename"
    if armed and path and os.path.exists(path):
        steps -= 1
        if not steps:
            os._exit(9)
sys.addaudithook(count)
sys.path.insert(0, sys.argv.pop(1))
from chesshost.cli import main
main()
"""


def test_a_restore_killed_at_any_step_leaves_one_whole_database_or_says_so(club, backup, tmp_path):
    club.python("import os; Tournament.objects.update(name='Only in the log'); os._exit(0)")
    epochs, outcomes = "SELECT epoch FROM tournaments_tournament", []
    for step in count(1):
        folder = shutil.copytree(club.folder, tmp_path / f"killed-{step}")
        dying = Site(folder, (sys.executable, "-c", DYING, ROOT), STEPS=str(step))
        with dying.start("restore", backup) as restore:
            errors = restore.communicate(timeout=120)[1]
        assert (restore.returncode in (0, 9), errors) == (True, "")
        site = Site(folder)
        if not site.database.exists():
            message = site.refusal(*SERVE)
            assert "is missing, as after an interrupted restore" in message
            assert 'restore "' in message
            site.run("restore", backup)
            assert names(site.database) == ["Núñez Cup"]
            assert not list(folder.rglob("*.part*"))
            outcomes.append("missing")
        elif names(site.database) == ["Núñez Cup"]:
            assert sql(site.database, epochs) != sql(backup, epochs)
            outcomes.append("new")
        else:
            outcomes.append("old")
        assert ["Only in the log"] in map(names, folder.rglob("*.sqlite3"))
        if restore.returncode == 0:
            break
    assert [outcome for outcome, _ in groupby(outcomes)] == ["old", "missing", "new"]
