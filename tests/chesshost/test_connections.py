"""The laptop's server among phones that keep connections open, dawdle and vanish."""

import http.client
import socket
import sqlite3
import struct
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

from tests.chesshost.remote import Remote

REQUEST = b"GET /static/chesshost.css HTTP/1.1\r\nHost: localhost\r\n\r\n"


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
