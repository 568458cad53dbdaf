"""The laptop's server among phones that keep connections open, dawdle and vanish."""

import http.client
import socket
import struct
import time
from contextlib import ExitStack, closing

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
