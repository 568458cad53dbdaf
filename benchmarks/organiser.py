"""The desk in the hall benchmark: it enters results, pairs a round and publishes it."""

from __future__ import annotations

import asyncio
import gzip
import random
import time
from collections.abc import Callable, Sequence
from http.client import HTTPResponse

from benchmarks.phones import POLL_SECONDS, Hall, Phone, since_of, stamp_of
from tests.chesshost.processes import Site
from tests.chesshost.remote import Game, Remote, games

ARRIVAL_SECONDS = 30


class Organiser:
    def __init__(self, site: Site, remote: Remote, hall: Hall, number: int) -> None:
        self.site, self.remote, self.hall, self.number = site, remote, hall, number
        self.result_waits: list[float] = []
        self.pairing_wait = self.published_at = 0.0
        self._revision = self._stored_revision()

    @property
    def sent(self) -> int:
        return self.hall.sent

    @property
    def round_page(self) -> str:
        return f"{self.hall.home}rounds/{self.number}/"

    def follower(self, player: int) -> Phone:
        """A phone on the page that the QR code leads to."""
        return Phone(self.hall, "", player)

    def spectator(self, page: str, player: int | None, first_row: int) -> Phone:
        return Phone(self.hall, page, player, first_row)

    def work(self) -> None:
        playing = [game for game in self._games() if game.result == "??"]
        self._enter(playing)
        self.number += 1
        start = time.monotonic()
        self._pair()
        assert self.remote.get().status == 200  # the draft
        self.hall.seated = {player for game in self._games() for player in (game.white, game.black)}
        self.published_at = time.monotonic()
        self.pairing_wait = self.published_at - start
        self._publish()
        assert self.remote.get().status == 200
        self._enter(random.Random(0).sample(self._games(), len(playing)))

    async def keep_open(self, page: str, fetch: Callable[[str], HTTPResponse]) -> None:
        """A page of the organiser's own, which polls as a phone does."""
        await asyncio.sleep(ARRIVAL_SECONDS)
        stamp, revision, patch = "", 0, ""
        while True:
            answer = await asyncio.to_thread(fetch, f"?have={stamp}{patch}")
            if answer.status == 200:
                html = gzip.decompress(answer.body).decode()
                if since_of(html) > revision:
                    patch = ""
                    continue
                stamp, patch = stamp_of(html), "&patch=" if "data-sheet=" in html else ""
                before, revision = revision, int(stamp.rpartition(".")[2])
                self.hall.note_shown(page, before, revision)
            elif answer.status != 204:
                self.hall.failures.append(f"{page}: {answer.status}")
            await asyncio.sleep(float(answer.headers.get("Retry-After", POLL_SECONDS)))

    def _stored_revision(self) -> int:
        return self.site.query("SELECT revision FROM $tournament")[0][0]

    def _pair(self) -> None:
        self.remote.post(f"rounds/{self.number}/draw/", asked="")
        self.remote.wait_for_pairing()

    def _publish(self) -> None:
        self.remote.post(f"rounds/{self.number}/publish/")
        self._revision += 2

    def _send(self, game: Game) -> int:
        return self.remote.enter(game, "10", shown=self.number).status

    def _games(self) -> list[Game]:
        return games(self.site, self.remote.slug, self.number)

    def _enter(self, playing: Sequence[Game]) -> None:
        for game in playing:
            self._revision += 1
            self.hall.result_revisions |= {game.white: self._revision, game.black: self._revision}
            start = self.hall.entered_at[self._revision] = time.monotonic()
            status = self._send(game)
            self.result_waits.append(time.monotonic() - start)
            if status != 200:
                self.hall.failures.append(f"result: {status}")
            time.sleep(max(0, 1 - self.result_waits[-1]))
