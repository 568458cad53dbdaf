"""The laptop's server among phones that keep connections open, stall and vanish."""

import http.client
import signal
import socket
import sqlite3
import struct
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from chesshost.server import LaptopServer, listen
from tests.chesshost.processes import SERVE
from tests.chesshost.remote import Remote

pytestmark = pytest.mark.slow

REQUEST = b"GET /static/chesshost.css HTTP/1.1\r\nHost: localhost\r\n\r\n"
TOKEN = "a" * 32
FORM = {
    "Content-Type": "application/x-www-form-urlencoded",
    "Cookie": f"csrftoken={TOKEN}",
    "X-CSRFToken": TOKEN,
}
NEW_TOURNAMENT = b"name=Open&system=club-dutch&players=Ana+Ruiz%0ABen+Okoro%0ACleo+Tan"
MEGABYTE = 1024 * 1024


def start_upload(server, framing, body):
    """A connection that has sent the start of the form for a new tournament."""
    line = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    headers = "".join(f"{name}: {value}\r\n" for name, value in FORM.items())
    line.sendall(
        f"POST / HTTP/1.1\r\nHost: localhost\r\n{headers}{framing}\r\n\r\n".encode() + body
    )
    return line


def answer(line):
    response = http.client.HTTPResponse(line)
    response.begin()
    return response.status, len(response.read())


def test_idle_slow_and_vanishing_phones_are_each_served_or_dropped(club):
    with club.serving() as server, ExitStack() as stack:

        def connect():
            line = socket.create_connection(("127.0.0.1", server.port), timeout=30)
            return stack.enter_context(closing(line))

        whole = 200, len(server.get("/static/chesshost.css").body)
        idle, slow, deaf = [connect() for _ in range(40)], connect(), connect()
        slow.sendall(REQUEST[:20])
        deaf.sendall(REQUEST * 60)  # and reads nothing until the end
        for _ in range(3):
            for line in idle:
                line.sendall(REQUEST)
            for _ in range(20):  # each leaves its file number to the next
                gone = connect()
                gone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                gone.sendall(REQUEST)
                gone.close()
            assert {answer(line) for line in idle} == {whole}
            time.sleep(0.4)
        slow.sendall(REQUEST[20:])
        assert answer(slow) == whole
        deaf.sendall(REQUEST.replace(b"\r\n\r\n", b"\r\nConnection: close\r\n\r\n"))
        assert deaf.makefile("rb").read().count(b"HTTP/1.1 200 OK") == 61
    assert server.log.read_text() == ""


def test_a_closed_socket_that_a_child_process_holds_costs_no_other_connection():
    """A search for a pairing has a copy of every socket from its fork to its exec."""

    def application(environ, start_response):
        start_response("200 OK", [])
        return [b"ok"]

    listener = listen("127.0.0.1", 0)
    server = LaptopServer(application, listener)
    thread = threading.Thread(target=server.run)
    thread.start()
    open_now = server._server.active_channels
    with socket.socket() as leaver, socket.socket() as newcomer:
        try:
            leaver.connect(listener.getsockname())
            leaver.sendall(REQUEST)
            assert answer(leaver) == (200, 2)
            [(number, channel)] = open_now.items()
            with channel.socket.dup():
                leaver.shutdown(socket.SHUT_WR)
                time.sleep(0.5)
                newcomer.connect(listener.getsockname())
                time.sleep(0.5)
                assert list(open_now) == [number]
                newcomer.sendall(REQUEST)
                assert answer(newcomer) == (200, 2)
        finally:
            server.stop()
            thread.join()


def test_a_request_that_is_no_http_is_refused(club):
    with club.serving() as server:
        for junk in (
            b"\x16\x03\x01\r\n\r\n",
            b"GET\r\n\r\n",
            b"GET /?have= HTTP/1.1\r\nno colon\r\n\r\n",
        ):
            with socket.create_connection(("127.0.0.1", server.port), timeout=30) as line:
                line.sendall(junk)
                assert answer(line)[0] == 400
    assert server.log.read_text() == ""


def test_polls_and_visits_are_served_while_every_desk_thread_waits(club):
    with club.serving() as server, ThreadPoolExecutor(20) as pool:
        remote = Remote(server).create(4)
        with closing(sqlite3.connect(club.database)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            writes = [pool.submit(remote.post, "rounds/1/publish/") for _ in range(20)]
            time.sleep(0.3)
            for query in ("", "?have=old"):
                assert server.get(f"/t/{remote.slug}/{query}").status == 200
            assert not any(write.done() for write in writes)
        assert {write.result().status for write in writes} == {302}


def test_stalled_uploads_take_no_thread_and_may_still_finish(club):
    length = f"Content-Length: {len(NEW_TOURNAMENT)}"
    with club.serving() as server, ExitStack() as stack:
        stalled = [
            stack.enter_context(start_upload(server, length, NEW_TOURNAMENT[:9]))
            for _ in range(100)
        ]
        for start in (REQUEST[:20], REQUEST * 300):  # Neither of these may delay the stop.
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(start)
        assert Remote(server).create(4).get().status == 200
        stalled[0].sendall(NEW_TOURNAMENT[9:])
        assert answer(stalled[0])[0] == 302
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(15) == 0
    assert server.log.read_text() == ""


def test_an_upload_that_is_cut_off_saves_nothing(club):
    with club.serving() as server:
        for framing, body in (
            (f"Content-Length: {len(NEW_TOURNAMENT) + 9}", NEW_TOURNAMENT),
            ("Transfer-Encoding: chunked", b"%x\r\n%s\r\n" % (len(NEW_TOURNAMENT), NEW_TOURNAMENT)),
        ):
            with start_upload(server, framing, body) as line:
                time.sleep(0.2)
                line.shutdown(socket.SHUT_WR)
                assert b" 302 " not in line.recv(100)
    assert club.query("SELECT name FROM $tournament") == [("Núñez Cup",)]
    assert server.log.read_text() == ""


def test_silent_connections_and_stalled_uploads_are_closed(club):
    with (
        club.serving() as server,
        socket.create_connection(("127.0.0.1", server.port), timeout=60) as silent,
        socket.create_connection(("127.0.0.1", server.port), timeout=60) as idle,
        start_upload(server, "Content-Length: 99", b"name=") as stalled,
    ):
        idle.sendall(REQUEST)
        assert answer(idle)[0] == 200
        assert silent.recv(100) == idle.recv(100) == stalled.recv(100) == b""
    assert server.log.read_text() == ""


def test_a_body_is_read_up_to_the_limit_whether_chunked_or_not(club):
    with club.serving() as server:
        for megabytes, status in ((0, 302), (15, 302), (17, 413)):
            pieces = [b"padding=", *[b"x" * MEGABYTE] * megabytes, b"&", NEW_TOURNAMENT]
            for body in (b"".join(pieces), iter(pieces)):
                response = server.request("POST", "/", body, **FORM)
                assert response.status == status
                assert (b"<html" in response.body) == (status == 413)
        with start_upload(server, f"Content-Length: {1000 * MEGABYTE}", b"") as line:
            assert answer(line)[0] == 413
    assert server.log.read_text() == ""


def test_ctrl_c_answers_the_write_in_progress(club):
    with club.serving() as server, ThreadPoolExecutor(1) as pool:
        remote = Remote(server).create(4)
        with closing(sqlite3.connect(club.database)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            write = pool.submit(remote.post, "rounds/1/publish/")
            time.sleep(1)
            server.process.send_signal(signal.SIGINT)
            time.sleep(0.3)
        assert write.result().status == 302
        assert server.process.wait(15) == 0
    assert server.log.read_text() == ""


def test_the_port_is_never_shared_and_a_kill_frees_it_and_the_database(club, tmp_path):
    with club.serving() as server:
        port = str(server.port)
        assert "already in use" in club.refusal(*SERVE, "--port", port)
        server.process.kill()  # This process alone, not its group.
        server.process.wait()
    club.run("backup", tmp_path / "copy")
    club.run("restore", tmp_path / "copy")
    with club.serving("--port", port) as again:
        assert again.port == server.port


def test_text_outside_ascii_in_an_address_or_cookie_is_no_error(club):
    with club.serving() as server:
        assert server.get("/", Cookie="other=Núñez".encode()).status == 200
        assert server.get("/t/%FF%C3%BA/?q=%FF").status == 404
        assert server.request("HEAD", "/static/chesshost.css").status == 200
    assert server.log.read_text() == ""
