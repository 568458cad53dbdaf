"""Phones that behave as static/live.js and static/follow.js do, and connections that misbehave."""

from __future__ import annotations

import asyncio
import gzip
import random
import re
import socket
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from time import monotonic

_SCRIPT = (Path(__file__).parents[1] / "static" / "live.js").read_text(encoding="utf-8")
EVERY, PATIENCE = (
    int(re.search(rf"const {name} = (\d+);", _SCRIPT)[1]) / 1000 for name in ("EVERY", "PATIENCE")
)
_HEADERS = (
    "Host: 127.0.0.1\r\nConnection: keep-alive\r\nAccept: */*\r\nAccept-Encoding: gzip, deflate\r\n"
    "Accept-Language: en-GB,en;q=0.9\r\nReferer: http://127.0.0.1/\r\n"
    "User-Agent: Mozilla/5.0 (Linux; Android 10) AppleWebKit/537.36 Mobile Safari/537.36\r\n"
)
_BROKEN = (OSError, asyncio.IncompleteReadError)


def request_for(path: str) -> bytes:
    return f"GET {path} HTTP/1.1\r\n{_HEADERS}\r\n".encode()


class Connection:
    """Kept alive. As in a browser, one that the server closed while idle is opened again."""

    def __init__(self, port: int) -> None:
        self._port = port
        self.pause = EVERY  # before the next poll, as the last answer asked
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def get(self, path: str) -> tuple[int, bytes]:
        if self._streams and self._streams[0].at_eof():
            self.close()
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        writer.write(request_for(path))
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        length = re.search(rb"content-length: (\d+)", head)
        body = await reader.readexactly(int(length[1])) if length else b""
        sooner = re.search(rb"retry-after: (\d+)", head)
        self.pause = int(sooner[1]) if sooner else EVERY
        if b"connection: close" in head:
            self.close()
        return int(head[9:12]), body

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None


@dataclass(frozen=True)
class Page:
    """What the scripts read from a page."""

    stamp: str
    draw: str
    patience: float
    files: tuple[str, ...]
    has_tables: bool
    since: int  # for a patch, the earliest revision that it suits

    @property
    def revision(self) -> int:
        return int(self.stamp.rpartition(".")[2])

    @property
    def round(self) -> int:
        return int(self.draw.partition(".")[0])


def stamp_of(html: str) -> str:
    return re.search(r'<meta name="live" content="([^"]+)"', html)[1]


def since_of(html: str) -> int:
    found = re.search(r'data-since="(\d+)"', html)
    return int(found[1]) if found else 0


@lru_cache(maxsize=64)  # Phones share one process, which must leave the cores to the server.
def read_page(body: bytes) -> Page:
    html = gzip.decompress(body).decode()
    return Page(
        stamp=stamp_of(html),
        draw=re.search(r'data-draw="([^"]+)"', html)[1],
        patience=int(re.search(r'data-patience="(\d+)"', html)[1]) / 1000,
        files=tuple(dict.fromkeys(re.findall(r'"(/static/[^"]+)"', html))),
        has_tables="data-sheet=" in html,
        since=since_of(html),
    )


@dataclass
class Hall:
    """What the phones have in common, and what they measured."""

    port: int
    home: str
    own_news: dict[int, int] = field(default_factory=dict)  # by player, their result's revision
    waits: dict[str, list[tuple[float, float]]] = field(default_factory=lambda: defaultdict(list))
    failures: list[str] = field(default_factory=list)
    sent: int = 0  # bytes
    entered_at: dict[int, float] = field(default_factory=dict)  # when each result was tapped
    delays: dict[str, float] = field(default_factory=lambda: defaultdict(float))

    def note_shown(self, page: str, before: int, now: int) -> None:
        """Keeps the longest that a result took to appear on each kind of page."""
        news = (self.entered_at.get(revision) for revision in range(before + 1, now + 1))
        if before and (oldest := next(filter(None, news), None)):
            self.delays[page] = max(self.delays[page], monotonic() - oldest)


class Phone:
    """Has a page open, and follows one player unless `player` is None."""

    def __init__(self, hall: Hall, page: str, player: int | None) -> None:
        self.hall, self.address, self.player = hall, hall.home + page, player
        self.has_round: dict[int, float] = {}  # when it first showed each
        self._connection = Connection(hall.port)
        self._seen: tuple[str, int] | None = None
        self._due: float | None = None
        self._shown = 0  # a revision

    async def run(self, delay: float) -> None:
        await asyncio.sleep(delay)
        page, poll_at = None, monotonic()
        try:
            while True:
                if page and self._due and self._due < poll_at:
                    await asyncio.sleep(self._due - monotonic())
                    await self._load_card(page)
                    continue
                await asyncio.sleep(poll_at - monotonic())
                fresh = await (self._poll(page) if page else self._arrive())
                poll_at = monotonic() + self._connection.pause
                if fresh:
                    await self._updated(page := fresh)
        finally:
            self._connection.close()

    async def _arrive(self) -> Page | None:
        body = await self._get("arrival", self.address)
        for file in read_page(body).files if body else ():
            await self._get("arrival", file)
        return read_page(body) if body else None

    async def _poll(self, page: Page) -> Page | None:
        whole = f"{self.address}?have={page.stamp}"
        body = await self._get("poll", f"{whole}&patch=" if page.has_tables else whole)
        if body and read_page(body).since > page.revision:
            body = await self._get("poll", whole)
        return read_page(body) if body else None

    async def _updated(self, page: Page) -> None:
        self.hall.note_shown(
            "pairings" if page.has_tables else "standings", self._shown, page.revision
        )
        self._shown = page.revision
        if self.player is None:
            self.has_round.setdefault(page.round, monotonic())
            return
        news = self.hall.own_news.get(self.player, 0)
        now = page.draw, news if news <= page.revision else self._seen[1] if self._seen else 0
        if self._seen and self._seen[0] != page.draw:
            self._due = monotonic() + random.random() * page.patience / 12
        elif now != self._seen:
            await self._load_card(page)
        else:
            self._due = self._due or monotonic() + random.random() * page.patience
        self._seen = now

    async def _load_card(self, page: Page) -> None:
        self._due = None
        if await self._get("card", f"{self.hall.home}players/{self.player}/now/"):
            self.has_round.setdefault(page.round, monotonic())
            if self._connection.pause != EVERY:  # the place was an earlier one
                self._due = monotonic() + random.random() * page.patience
        else:
            self._due = monotonic() + EVERY

    async def _get(self, kind: str, path: str) -> bytes:
        start, body = monotonic(), b""
        try:
            async with asyncio.timeout(PATIENCE):
                status, body = await self._connection.get(path)
            if status not in (200, 204):
                self.hall.failures.append(f"{kind}: {status}")
                body = b""
        except _BROKEN as error:
            self.hall.failures.append(f"{kind}: {type(error).__name__}")
            self._connection.close()
        self.hall.waits[kind].append((start, monotonic() - start))
        self.hall.sent += len(body)
        return body


async def stay_silent(hall: Hall, delay: float) -> None:
    """Connects and says nothing; when the server hangs up, connects again."""
    await asyncio.sleep(delay)
    while True:
        with suppress(*_BROKEN):
            reader, writer = await asyncio.open_connection("127.0.0.1", hall.port)
            try:
                await reader.read()
            finally:
                writer.close()
        await asyncio.sleep(1)


async def dawdle(hall: Hall, delay: float) -> None:
    """Takes seconds to send its request, and then reads a kilobyte a second."""
    await asyncio.sleep(delay)
    loop = asyncio.get_running_loop()
    request = request_for(hall.home).replace(b"keep-alive", b"close")
    while True:
        with suppress(*_BROKEN), socket.socket() as line:
            line.setblocking(False)
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            await loop.sock_connect(line, ("127.0.0.1", hall.port))
            for at in range(0, len(request), 40):
                await loop.sock_sendall(line, request[at : at + 40])
                await asyncio.sleep(1)
            while await loop.sock_recv(line, 1024):
                await asyncio.sleep(1)
        await asyncio.sleep(1)
