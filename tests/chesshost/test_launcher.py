"""The download's launcher, run from source. tests/download tries the packed one."""

import os
import shutil
import socket
import sqlite3
import sys
from contextlib import closing

import pytest
from django.utils import translation

from chesshost import server
from chesshost.launcher import language, start
from tests.chesshost.processes import ROOT
from tests.download.program import Computer, wait_for


@pytest.fixture
def computer(tmp_path, club):
    """It has the club's data folder."""
    computer = Computer(ROOT, tmp_path)
    computer.command = [sys.executable, "-m", "chesshost.launcher"]
    computer.env["PYTHONPATH"] = str(ROOT)
    return computer


def refusal(computer):
    with computer.double_click() as window:
        window.type()
        assert window.status() == 1
    assert "Traceback" not in window.text
    return window.text


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "nl_BE@euro"}, "nl"),
        ({"LANG": "de_DE", "LC_ALL": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "de_DE", "LANGUAGE": "xx:es:fr"}, "es"),
        ({"LANG": "C.UTF-8"}, "en-gb"),
        ({"LANG": "xx_XX"}, "en-gb"),
        ({}, "en-gb"),
    ],
)
def test_messages_take_the_systems_language(monkeypatch, settings, variables, code):
    settings.LANGUAGE_CODE = "en-gb"
    settings.LANGUAGES = [(each, each) for each in ("en-gb", "de", "es", "fr", "nl")]
    monkeypatch.setattr(os, "environ", variables)
    with language.of_the_system():
        assert translation.get_language() == code


@pytest.mark.parametrize(
    ("platform", "lan", "words"),
    [
        ("win32", "192.168.1.20", ["http://192.168.1.20:8001/", "private and public networks"]),
        ("darwin", None, ["on no network", "incoming connections"]),
    ],
)
def test_the_greeting_covers_phones_and_the_firewall(monkeypatch, platform, lan, words):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        greeting = " ".join(start.greeting("http://127.0.0.1:8001/", lan, 8001).split())
    assert [each for each in words if each not in greeting] == []


def test_a_port_that_is_taken_for_this_computer_only_is_passed_over(monkeypatch):
    """Windows would allow the second listener. So does this stand-in, which opens no socket."""
    listen = server.listen
    monkeypatch.setattr(
        server, "listen", lambda host, port: port if host == "all" else listen(host, port)
    )
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert start.listen("all", port) > port


def test_when_every_port_is_taken_any_free_one_will_do(monkeypatch):
    monkeypatch.setattr(start, "_PORTS_TRIED", 1)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with start.listen("127.0.0.1", port) as listener:
            assert listener.getsockname()[1] != port


@pytest.mark.slow
def test_a_server_started_by_the_command_is_opened_and_another_version_is_named(computer, club):
    with club.serving() as served:
        with computer.double_click() as window:
            assert window.status() == 0
        assert f"already running, at http://127.0.0.1:{served.port}/" in window.text
        note = club.folder / "running"
        note.write_text(note.read_text() + "-older")
        assert "Another version of ChessHost" in refusal(computer)
        wait_for(lambda: len(computer.opened()) == 2)


@pytest.mark.slow
def test_a_database_that_something_else_has_open_is_left_alone(computer):
    with closing(sqlite3.connect(computer.database)) as other:
        other.execute("SELECT 1 FROM tournaments_tournament").fetchall()
        assert "is using your tournaments" in refusal(computer)


@pytest.mark.slow
def test_a_newer_database_and_a_lost_one_are_explained(computer):
    with closing(sqlite3.connect(computer.database)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'clubs', '9999_next', '')")
    assert "Start that one instead" in refusal(computer)
    computer.database.write_bytes(b"")
    assert "there is no backup" in refusal(computer)


@pytest.mark.slow
def test_a_double_click_in_a_file_manager_moves_to_a_terminal(computer):
    """This terminal runs what follows -e on a pseudo-terminal, as a real one does."""
    script = "import pty, sys; sys.exit(pty.spawn(sys.argv[2:]) and 1)"
    computer.install("xterm", f'echo "In xterm"; exec {sys.executable} -c "{script}" "$@"')
    computer.env["DISPLAY"] = "none"
    shutil.rmtree(computer.folder)
    computer.folder.touch()
    with computer.double_click() as window:
        window.wait_until_it_says("In xterm.*could not start.*Press Enter")
        window.type()
        assert window.status() == 1
    assert window.text.count("In xterm") == 1
