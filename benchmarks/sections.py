"""The hall benchmark's desk and phones, for an event in several sections."""

from __future__ import annotations

import gzip
import random
import re
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import cycle
from time import monotonic

from benchmarks.organiser import Organiser
from benchmarks.phones import Hall, Page, Phone, read_page, stamp_of
from tests.chesshost.processes import Site
from tests.chesshost.remote import Game, Remote, games

_SECTION = re.compile(
    r'data-section="(?P<home>[^"]+)"[^>]*data-draw="(?P<draw>[^"]+)"\s+'
    r'data-max-delay="(?P<delay>\d+)" data-playing="(?P<playing>[^"]*)"'
)


class EventOrganiser(Organiser):
    """Its `hall` is the event's. Each section has one too, which adds to the same figures."""

    def __init__(self, site: Site, remote: Remote, hall: Hall, number: int) -> None:
        super().__init__(site, remote, hall, number)
        self._slug_of = dict(
            site.query("""
                SELECT p.id, t.slug FROM $player p JOIN $entrant e ON e.id = p.entrant_id
                JOIN $tournament t ON t.id = e.tournament_id""")
        )
        self._halls = {
            slug: replace(hall, home=f"/t/{slug}/", result_revisions={}, entered_at={})
            for slug in sorted(set(self._slug_of.values()))
        }
        self._in_turn = cycle(self._halls)
        self._revisions = self._section_revisions()

    @property
    def sent(self) -> int:
        return self.hall.sent + sum(hall.sent for hall in self._halls.values())

    @property
    def round_page(self) -> str:
        return f"{next(iter(self._halls.values())).home}rounds/{self.number}/"

    def follower(self, player: int) -> Phone:
        return EventPhone(self._halls[self._slug_of[player]], self.hall.home, player)

    def spectator(self, page: str, player: int | None, first_row: int) -> Phone:
        """On a section's own page."""
        slug = self._slug_of[player] if player else next(self._in_turn)
        return Phone(self._halls[slug], page, player, first_row)

    def _stored_revision(self) -> int:
        """As in the event's stamp."""
        [(own,)] = self.site.query("SELECT revision FROM festivals_festival")
        return own + sum(self._section_revisions().values())

    def _section_revisions(self) -> dict[str, int]:
        return dict(self.site.query("SELECT slug, revision FROM $tournament"))

    def _pair(self) -> None:
        if self.remote.post("pair/", due=self._due()).headers["Location"].endswith("/pairing/"):
            self.remote.wait_for_pairing()

    def _publish(self) -> None:
        for hall in self._halls.values():
            hall.seated = self.hall.seated
        self.remote.post("publish/", due=self._due())
        self._revision, self._revisions = self._stored_revision(), self._section_revisions()

    def _due(self) -> str:
        return " ".join(f"{slug}:{self.number}" for slug in self._halls)

    def _games(self) -> list[Game]:
        return [game for slug in self._halls for game in games(self.site, slug, self.number)]

    def _send(self, game: Game) -> int:
        slug = self._slug_of[game.white]
        hall, desk = self._halls[slug], copy(self.remote)
        revision = self._revisions[slug] = self._revisions[slug] + 1
        hall.result_revisions |= {game.white: revision, game.black: revision}
        hall.entered_at[revision] = monotonic()
        desk.desk = f"{hall.home}manage/"
        return desk.enter(game, "10", shown=self.number).status


@lru_cache(maxsize=512)
def _sections(body: bytes) -> tuple[str, int, dict[str, re.Match[str]]]:
    """An event page's stamp, its longest delay, and what it says of each section."""
    html = gzip.decompress(body).decode()
    delay = int(re.search(r'id="mine"[^>]*data-max-delay="(\d+)"', html)[1])
    return stamp_of(html), delay, {found["home"]: found for found in _SECTION.finditer(html)}


class EventPhone(Phone):
    """Follows one player on the event's first page. Its `hall` is that player's section."""

    def __init__(self, hall: Hall, address: str, player: int) -> None:
        super().__init__(hall, "", player)
        self.address = address
        self._section: re.Match[str] | None = None
        self._draw = ""
        self._table = ""  # where the card says that the player is still playing
        self._ended = False

    async def _arrive(self) -> Page | None:
        body = await self._get("arrival", self.address)
        for file in read_page(body).files if body else ():
            await self._get("arrival", file)
        return self._read(body) if body else None

    async def _poll(self, page: Page) -> Page | None:
        body = await self._get("poll", f"{self.address}?have={page.stamp}")
        return self._read(body) if body else None

    def _read(self, body: bytes) -> Page:
        stamp, delay, sections = _sections(body)
        self._section = sections[self.hall.home]
        return Page(stamp, self._section["draw"], delay / 1000, (), False, False, 0)

    async def _updated(self, page: Page) -> None:
        ended = bool(self._table) and self._table not in self._section["playing"].split()
        if self._draw and self._draw != page.draw:
            self._card_due_at = monotonic() + random.random() * int(self._section["delay"]) / 12_000
        elif not self._draw or ended != self._ended:
            await self._load_card(page)
        else:
            self._card_due_at = self._card_due_at or monotonic() + random.random() * page.card_delay
        self._draw, self._ended = page.draw, ended

    async def _get(self, kind: str, path: str) -> bytes:
        body = await super()._get(kind, path)
        if kind == "card" and body:
            found = re.search(rb'data-playing="(\d+)"', gzip.decompress(body))
            table = found[1].decode() if found else ""
            revision = self.hall.result_revisions.get(self.player)
            if revision and self._table and not table:
                self.hall.note_shown("own card", revision - 1, revision)
            self._table = table
        return body
