import gzip
import re
import signal
import socket
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from chesshost import environment
from chesshost.management.commands import serve
from tests.chesshost.processes import ROOT, SERVE, Site
from tournaments.web import address

pytestmark = pytest.mark.slow

both_servers = pytest.mark.parametrize(
    ("arguments", "name"), [((), "ChessHost"), (("--workers", "2"), "gunicorn")]
)


@both_servers
def test_a_first_start_serves_pages_and_stops_cleanly(site, arguments, name):
    # As a script's background job is started.
    site.command = ("sh", "-c", 'trap "" INT; exec "$@"', "sh", *site.command)
    with site.serving(*arguments) as server:
        assert server.get("/healthz").headers["Server"] == name
        page = server.get("/no/such/page/")
        assert page.status == 404
        link = re.search(r'href="(/static/chesshost\.css[^"]*)"', page.body.decode())[1]
        styles = server.get(link, Accept_Encoding="gzip")
        assert gzip.decompress(styles.body) == (ROOT / "static/chesshost.css").read_bytes()
        assert server.get("/healthz?names=" + "Ana," * 10_000).status == 200
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0
    assert "Leave out --host" in server.greeting
    assert server.log.read_text() == ""
    assert stat.S_IMODE((site.folder / "secret-key").stat().st_mode) == 0o600
    assert stat.S_IMODE(site.folder.stat().st_mode) == 0o700


def test_a_start_opens_the_installations_link_on_a_laptop_only(site, tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.part" && mv "{opened}.part" "{opened}"\n')
    browser.chmod(0o700)
    site.env["BROWSER"] = str(browser)
    serve = [word for word in SERVE if word != "--no-browser"]
    with site.serving(serve=serve) as server:
        patience = time.monotonic() + 30
        while not opened.exists() and time.monotonic() < patience:
            time.sleep(0.05)
        link = opened.read_text()
        assert re.fullmatch(rf"http://127\.0\.0\.1:{server.port}(/key/\w{{32}}/)\n", link)
        path = urlsplit(link.strip()).path
        assert server.get(path).headers["Location"] == "/"
        opened.unlink()
        second = site.refusal(*serve, "--port", str(server.port))
        assert f"ChessHost is running at http://127.0.0.1:{server.port}/" in second
        assert opened.read_text() == link
    assert path not in server.greeting + server.log.read_text() + second

    opened.unlink()
    with socket.create_server(("127.0.0.1", server.port)):  # another program
        assert "open http://127.0.0.1:" in site.refusal(*serve, "--port", str(server.port))
    assert not opened.exists()
    with site.serving("--workers", "1") as hosted:
        assert hosted.get(path).status == 403
    site.env["CHESSHOST_PUBLIC_URL"] = "http://chess.example.org"
    with site.serving() as hosted:
        assert hosted.get(path).status == 403


def test_silent_phones_and_a_low_file_limit_do_not_stall_the_laptop(site):
    site.command = ("sh", "-c", 'ulimit -S -n 64; exec "$@"', "sh", *site.command)
    with site.serving() as server, ExitStack() as phones:
        for _ in range(200):
            phones.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert server.get("/healthz").status == 200
    assert server.log.read_text() == ""


def test_a_busy_port_gets_one_plain_line(site):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is already in use" in site.refusal(*SERVE, "--port", str(port))


def test_commands_starting_together_agree_on_one_secret_key(tmp_path, monkeypatch):
    monkeypatch.delenv("CHESSHOST_SECRET_KEY")
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(environment.secret_key, [tmp_path] * 8))
    assert keys == {(tmp_path / "secret-key").read_text().strip()}
    assert len(keys.pop()) >= 50


@both_servers
def test_a_public_url_sets_hosts_and_https(tmp_path, arguments, name):
    site = Site(tmp_path / "data", CHESSHOST_PUBLIC_URL="https://Chess.Example.org/")
    host = {"Host": "chess.example.org"}
    with site.serving(*arguments) as server:
        secure = server.get("/healthz", X_Forwarded_Proto="https", **host)
        plain = server.get("/t/x/?a=1", X_Forwarded_Proto="http", **host)
        stranger = server.get("/healthz", Host="other.example.org")
    assert "https://chess.example.org/" in server.greeting
    assert secure.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert plain.headers["Location"] == "https://chess.example.org/t/x/?a=1"
    assert stranger.status == 400
    assert b"answers at https://chess.example.org only" in stranger.body


def test_a_public_url_passes_the_deployment_checks(tmp_path):
    site = Site(tmp_path / "data", CHESSHOST_PUBLIC_URL="https://chess.example.org")
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING")
    settings = site.run("diffsettings")
    assert "CSRF_TRUSTED_ORIGINS = ['https://chess.example.org']" in settings
    assert "CSRF_COOKIE_SECURE = True" in settings


def test_gunicorns_own_log_hides_a_secret_link(site):
    with (
        site.serving("--workers", "1") as server,
        socket.create_connection(("127.0.0.1", server.port)) as client,
    ):
        client.sendall(b"GET /key/0a1b2c3d/\r\n\r\n")
        assert b" 400 " in client.recv(100)
    assert server.log.read_text().count("/key/[hidden]/") == 1
    assert "0a1b2c3d" not in server.log.read_text()


@pytest.mark.parametrize(
    ("lan", "phones"), [("192.168.1.20", "http://192.168.1.20:8000/"), (None, "no network yet")]
)
def test_the_greeting_gives_phones_their_own_address(monkeypatch, capsys, lan, phones):
    # Not a real server, as tests listen on loopback only.
    monkeypatch.setattr(address, "lan_address", lambda: lan)
    assert serve.Command()._announce("0.0.0.0", 8000) == "http://127.0.0.1:8000/"
    assert re.search(f"Phones: +{phones}", capsys.readouterr().out)


def test_a_start_erases_what_was_deleted_long_ago(club):
    club.python("Tournament.objects.update(deleted_at='2020-01-01T00:00Z')")
    with club.serving():
        assert club.python("print(Tournament.objects.count())") == "0"
