"""Double clicks on the download: the first, the second, and those that cannot work."""

import re
import shutil
import socket
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.chesshost.installed import translated
from tests.chesshost.processes import ROOT
from tests.chesshost.remote import Remote
from tests.download.program import Computer, wait_for

pytestmark = [pytest.mark.slow, pytest.mark.download, pytest.mark.xdist_group("download")]


def test_it_opens_the_browser_keeps_data_in_the_usual_folder_and_says_how_to_stop(computer):
    del computer.env["CHESSHOST_DATA"]
    with computer.double_click() as window:
        server = window.server()
        [link] = wait_for(computer.opened)
        assert link.startswith(f"http://127.0.0.1:{server.port}/key/")
        assert server.get(urlsplit(link).path).headers["Location"] == "/"
        window.wait_until_it_says("To stop ChessHost, close this window.")
        assert window.close() == 0
    if computer.is_windows:
        [folder] = Path(computer.env["WINEPREFIX"]).glob("drive_c/users/*/AppData/Local/chesshost")
        assert r"\AppData\Local\chesshost" in window.text
    else:
        folder = computer.home / ".local/share/chesshost"
        assert str(folder) in window.text
    assert (folder / "chesshost.sqlite3").stat().st_size


def test_impatient_double_clicks_all_open_one_server(computer):
    with computer.double_click() as one, computer.double_click() as other:
        port = one.server().port
        assert other.server().port == port
        [second] = wait_for(lambda: [w for w in (one, other) if w.process.poll() is not None])
        assert second.status() == 0
        with computer.double_click() as third:
            assert third.status() == 0
        assert f"already running, at http://127.0.0.1:{port}/" in third.text
        wait_for(lambda: len(computer.opened()) == 3)
        assert len(set(computer.opened())) == 1


def test_a_taken_port_is_passed_over(computer):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with computer.double_click(port) as window:
            assert port < window.server().port < port + 20


def test_a_failure_stays_on_screen_until_enter(computer):
    computer.folder.write_text("a file where the folder should be")
    with computer.double_click() as window:
        window.wait_until_it_says("could not start.*cannot use the folder.*Press Enter")
        assert window.stays_open()
        window.type()
        assert window.status() == 1
    assert "Traceback" not in window.text
    assert computer.opened() == []


def test_a_download_that_has_lost_a_library_says_so_and_waits(program, tmp_path):
    copy = shutil.copytree(program.parent, tmp_path / "copy", symlinks=True)
    shutil.rmtree(copy / "_internal/psutil")
    with Computer(copy / program.name, tmp_path).double_click() as window:
        window.wait_until_it_says("Unpack the whole download again.*Press Enter")
        assert window.stays_open()


def test_it_speaks_the_systems_language_even_when_it_has_no_data_folder(computer):
    def wait_for_german(window, *sentences):
        for english in sentences:
            window.wait_until_it_says(re.escape(translated(english, "de")))

    computer.env["LANGUAGE"] = "de_AT"
    computer.folder.touch()
    with computer.double_click() as window:
        wait_for_german(window, "ChessHost could not start.", "Press Enter to close this window.")
    computer.folder.unlink()
    stopping = "Keep this window open while you play. To stop ChessHost, close this window."
    with computer.double_click() as window:
        wait_for_german(window, "Starting ChessHost…", stopping)
    assert "Usage: chesshost COMMAND" in computer.run("--help")


def test_closing_makes_a_backup_which_is_offered_when_the_database_is_damaged(computer):
    with computer.double_click() as window:
        slugs = [Remote(window.server()).create(4).slug]
        wait_for(lambda: list(computer.folder.glob("backups/automatic-*")))
        slugs.append(Remote(window.server()).create(4).slug)  # only in the backup made on closing
        assert window.close() == 0
    for log in computer.folder.glob("chesshost.sqlite3-*"):
        log.unlink()
    computer.database.write_bytes(b"scrambled" * 1000)
    with computer.double_click() as window:
        window.wait_until_it_says("missing or damaged.*type 1")
        window.type()
        assert window.status() == 1
    assert computer.database.read_bytes().startswith(b"scrambled")
    with computer.double_click() as window:
        window.wait_until_it_says("type 1")
        window.type("1")
        assert [window.server().get(f"/t/{slug}/").status for slug in slugs] == [200, 200]
    assert "The backup has been put back." in window.text


def test_it_opens_what_the_first_release_stored(computer):
    computer.folder.mkdir()
    dump = ROOT / "tests/tournaments/transfer/version1/database.sql"
    with closing(sqlite3.connect(computer.database)) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    games = computer.query("SELECT id, white_id, black_id, result FROM $game ORDER BY id")
    links = computer.query("SELECT secret FROM $link WHERE role = 'organiser'")
    with computer.double_click() as window:
        server = window.server()
        assert {Remote(server, f"/key/{secret}/").get().status for (secret,) in links} == {200}
    assert computer.query("SELECT id, white_id, black_id, result FROM $game ORDER BY id") == games
    assert len(list(computer.folder.glob("backups/before-upgrade-*"))) == 1
