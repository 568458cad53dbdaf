"""Phones that behave as static/live.js and static/follow.js do, and slow or silent clients."""

from __future__ import annotations

import asyncio
import gzip
import random
import re
import socket
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from time import monotonic

_SCRIPT = (Path(__file__).parents[1] / "static" / "live.js").read_text(encoding="utf-8")
POLL_SECONDS, TIMEOUT_SECONDS = (
    int(re.search(rf"const {name} = (\d+);", _SCRIPT)[1]) / 1000
    for name in ("POLL_MS", "TIMEOUT_MS")
)
_HEADERS = (
    "Host: 127.0.0.1\r\nConnection: keep-alive\r\nAccept: */*\r\nAccept-Encoding: gzip, deflate\r\n"
    "Referer: http://127.0.0.1/\r\n"
    "User-Agent: Mozilla/5.0 (Linux; Android 10) AppleWebKit/537.36 Mobile Safari/537.36\r\n"
)
_CONNECTION_ERRORS = (OSError, asyncio.IncompleteReadError)


def request_for(path: str, language: str = "en-GB") -> bytes:
    wish = f"Accept-Language: {language},en;q=0.9"
    return f"GET {path} HTTP/1.1\r\n{_HEADERS}{wish}\r\n\r\n".encode()


class Connection:
    """Kept alive. As in a browser, one that the server closed while idle is opened again."""

    def __init__(self, port: int) -> None:
        self._port = port
        self.language = "en-GB"
        self.pause = POLL_SECONDS  # before the next poll; Retry-After shortens it
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def get(self, path: str) -> tuple[int, bytes]:
        if self._streams and self._streams[0].at_eof():
            self.close()
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        writer.write(request_for(path, self.language))
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        length = re.search(rb"content-length: (\d+)", head)
        body = await reader.readexactly(int(length[1])) if length else b""
        retry_after = re.search(rb"retry-after: (\d+)", head)
        self.pause = int(retry_after[1]) if retry_after else POLL_SECONDS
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
    draw: str  # empty in a patch that holds only tables
    card_delay: float  # the longest that a phone waits before it asks for its card
    files: tuple[str, ...]
    has_tables: bool
    has_seats: bool  # follow.js can show a player's board from it
    since: int  # for a patch, the earliest revision that it applies to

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


@lru_cache(maxsize=512)  # Phones share one process, which must leave the cores to the server.
def read_page(body: bytes) -> Page:
    html = gzip.decompress(body).decode()
    mine = re.search(r'data-draw="([^"]+)" data-max-delay="(\d+)"', html)
    return Page(
        stamp=stamp_of(html),
        draw=mine[1] if mine else "",
        card_delay=int(mine[2]) / 1000 if mine else 0,
        has_seats='id="new-seat"' in html,
        files=tuple(dict.fromkeys(re.findall(r'"(/static/[^"]+)"', html))),
        has_tables="data-sheet=" in html,
        since=since_of(html),
    )


@dataclass
class Hall:
    """What the phones have in common, and what they measured."""

    port: int
    home: str
    result_revisions: dict[int, int] = field(
        default_factory=dict
    )  # by player, their result's revision
    waits: dict[str, list[tuple[float, float]]] = field(default_factory=lambda: defaultdict(list))
    seated: set[int] = field(default_factory=set)  # those with a game in the new round
    failures: list[str] = field(default_factory=list)
    sent: int = 0  # bytes
    entered_at: dict[int, float] = field(default_factory=dict)  # when each result was tapped
    delays: dict[str, float] = field(default_factory=lambda: defaultdict(float))

    def note_shown(self, page: str, before: int, now: int) -> None:
        """Keeps the longest that a result took to appear on each kind of page."""
        entered = (self.entered_at.get(revision) for revision in range(before + 1, now + 1))
        if before and (oldest := next(filter(None, entered), None)):
            self.delays[page] = max(self.delays[page], monotonic() - oldest)


class Phone:
    """Has a page open, and follows one player unless `player` is None."""

    def __init__(self, hall: Hall, page: str, player: int | None, first_row: int = 0) -> None:
        self._first_row = first_row  # in view, on the standings
        self.hall, self.address, self.player = hall, hall.home + page, player
        self.round_shown_at: dict[int, float] = {}  # by round number
        self._connection = Connection(hall.port)
        self._card_state: tuple[str, int] | None = None
        self._card_due_at: float | None = None
        self._shown = 0  # a revision

    async def run(self, delay: float, language: str = "en-GB") -> None:
        self._connection.language = language
        await asyncio.sleep(delay)
        page, poll_at = None, monotonic()
        try:
            while True:
                if page and self._card_due_at and self._card_due_at < poll_at:
                    await asyncio.sleep(self._card_due_at - monotonic())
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
        body = await self._get(
            "poll", f"{whole}&patch=" if page.has_tables else f"{whole}&rows={self._first_row}"
        )
        if body and read_page(body).since > page.revision:
            body = await self._get("poll", whole)
        if body and not read_page(body).draw:
            return replace(page, stamp=read_page(body).stamp)
        return read_page(body) if body else None

    async def _updated(self, page: Page) -> None:
        self.hall.note_shown(
            "pairings" if page.has_tables else "standings", self._shown, page.revision
        )
        self._shown = page.revision
        if self.player is None or (page.has_seats and self.player in self.hall.seated):
            self.round_shown_at.setdefault(page.round, monotonic())
        if self.player is None:
            return
        # The card is fetched again for a new draw, or for the followed player's own result.
        entered = self.hall.result_revisions.get(self.player, 0)
        now = (
            page.draw,
            entered if entered <= page.revision else self._card_state[1] if self._card_state else 0,
        )
        if self._card_state and self._card_state[0] != page.draw:
            self._card_due_at = monotonic() + random.random() * page.card_delay / 12
        elif now != self._card_state:
            await self._load_card(page)
        else:
            self._card_due_at = self._card_due_at or monotonic() + random.random() * page.card_delay
        self._card_state = now

    async def _load_card(self, page: Page) -> None:
        self._card_due_at = None
        if await self._get("card", f"{self.hall.home}players/{self.player}/now/"):
            self.round_shown_at.setdefault(page.round, monotonic())
            if self._connection.pause != POLL_SECONDS:  # the card showed an out-of-date place
                self._card_due_at = monotonic() + random.random() * page.card_delay
        else:
            self._card_due_at = monotonic() + POLL_SECONDS

    async def _get(self, kind: str, path: str) -> bytes:
        start, body = monotonic(), b""
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                status, body = await self._connection.get(path)
            if status not in (200, 204):
                self.hall.failures.append(f"{kind}: {status}")
                body = b""
        except _CONNECTION_ERRORS as error:
            self.hall.failures.append(f"{kind}: {type(error).__name__}")
            self._connection.close()
        self.hall.waits[kind].append((start, monotonic() - start))
        self.hall.sent += len(body)
        return body


async def silent_client(hall: Hall, delay: float) -> None:
    """Connects and sends nothing; reconnects when the server closes the connection."""
    await asyncio.sleep(delay)
    while True:
        with suppress(*_CONNECTION_ERRORS):
            reader, writer = await asyncio.open_connection("127.0.0.1", hall.port)
            try:
                await reader.read()
            finally:
                writer.close()
        await asyncio.sleep(1)


async def slow_client(hall: Hall, delay: float) -> None:
    """Takes seconds to send its request, and then reads a kilobyte a second."""
    await asyncio.sleep(delay)
    loop = asyncio.get_running_loop()
    request = request_for(hall.home).replace(b"keep-alive", b"close")
    while True:
        with suppress(*_CONNECTION_ERRORS), socket.socket() as client:
            client.setblocking(False)
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            await loop.sock_connect(client, ("127.0.0.1", hall.port))
            for at in range(0, len(request), 40):
                await loop.sock_sendall(client, request[at : at + 40])
                await asyncio.sleep(1)
            while await loop.sock_recv(client, 1024):
                await asyncio.sleep(1)
        await asyncio.sleep(1)
