"""Killing a server in the middle of results, pairings and imports, and auditing what is left."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from threading import Event

from tests.chesshost.remote import Remote, changes, games

_CUT_OFF = (ConnectionError, HTTPException)
_MOST_WRITES_A_LIFE = 150  # within the rate limit on imports
# Each finds rows that only half a write could leave.
_UNSOUND = {
    "a revision without its change": """SELECT slug FROM $tournament t WHERE revision = 0
        OR revision <> (SELECT count(*) FROM $change WHERE tournament_id = t.id)""",
    "a tournament without a link": """SELECT slug FROM $tournament t
        WHERE NOT EXISTS (SELECT 1 FROM $link WHERE tournament_id = t.id)""",
    "half a table": """SELECT id FROM $match m
        WHERE (SELECT count(*) FROM $seat WHERE match_id = m.id) <> 2
        OR (SELECT count(*) FROM $game WHERE match_id = m.id) <> 1""",
    "half a round": """SELECT r.id FROM $round r JOIN $stage s ON s.id = r.stage_id
        WHERE (SELECT count(*) FROM $seat WHERE round_id = r.id) <> CASE r.state WHEN 'planned'
        THEN 0 ELSE (SELECT count(*) FROM $entrant WHERE tournament_id = s.tournament_id) END""",
}


class _Results:
    """Goes round the boards, giving each another result."""

    kind = "result"

    def __init__(self, site, server, lots):
        self.site, self.lots = site, random.Random(lots.random())
        self.remote = Remote(server).create(40)
        self.remote.post("rounds/1/publish/")
        self.games = games(site, self.remote.slug, 1)
        self.count, self.hoped = 0, self.games

    def write(self):
        game = self.lots.choice(self.games)
        result = self.lots.choice(sorted({"10", "01", "=="} - {game.result}))
        self.hoped = [g._replace(result=result) if g == game else g for g in self.games]
        assert self.remote.enter(game, result).status == 200
        self.games, self.count = self.hoped, self.count + 1

    def audit(self):
        slug = self.remote.slug
        found = games(self.site, slug, 1), changes(self.site, slug, "result")
        assert found in [(self.games, self.count), (self.hoped, self.count + 1)], "a lost result"
        self.games, self.count = found


class _Pairings:
    """Draws and takes back, again and again: a Swiss round, or a round robin's whole cycle."""

    kind = "pairing"

    def __init__(self, site, server, players, system, steps):
        self.site, self.steps, self.count = site, steps, 0
        self.remote = Remote(server).create(players, system=system, later="")

    def write(self):
        step, _ = self.steps[self.count % len(self.steps)]
        response = self.remote.post(f"rounds/1/{step}/", asked="")
        assert response.status == 302
        # The progress page acknowledges nothing until it leads on.
        if response.headers["Location"].endswith("/pairing/"):
            while (status := self.remote.get("pairing/").status) == 200:
                time.sleep(0.05)
            assert status == 302
        self.count += 1

    def audit(self):
        slug = self.remote.slug
        count = sum(changes(self.site, slug, step) for step, _ in self.steps)
        assert count in (self.count, self.count + 1), "a lost pairing"
        self.count = count
        states = self.site.query(f"""
            SELECT r.state FROM $round r JOIN $stage s ON s.id = r.stage_id
            JOIN $tournament t ON t.id = s.tournament_id
            WHERE t.slug = '{slug}' AND r.state <> 'planned'""")
        _, expected = self.steps[(count - 1) % len(self.steps)]
        assert [state for (state,) in states] == expected, "half a draw"


class _Imports:
    kind = "import"

    def __init__(self, site, server):
        self.site = site
        self.remote = Remote(server).create(16, name="Copied", system="round-robin")
        self.file = self.remote.get("tournament.json").body.decode()
        self.slugs = {self.remote.slug}

    def write(self):
        self.slugs.add(self.remote.upload(self.file).slug)

    def audit(self):
        rows = self.site.query("""
            SELECT slug, (SELECT count(*) FROM $game g JOIN $match m ON m.id = g.match_id
                JOIN $round r ON r.id = m.round_id JOIN $stage s ON s.id = r.stage_id
                WHERE s.tournament_id = t.id) FROM $tournament t WHERE name = 'Copied'""")
        found = dict(rows)
        assert self.slugs <= found.keys(), "a lost import"
        assert set(found.values()) == {120}, "half an import"


def kill_repeatedly(site, kills, *, seed=0, longest_life=1.0):
    """Counts the writes acknowledged and cut off, by kind. Both servers take their turn."""
    lots, tally = random.Random(seed), Counter()
    with site.serving() as server:
        writers = _writers(site, server, lots)
    for life in range(kills + 1):
        with site.serving(*(("--workers", "2") if life % 2 else ())) as server:
            for writer in writers:
                writer.remote.server = server
            _audit(site, server, writers)
            if life < kills:
                tally += _write_until_killed(server, writers, lots.uniform(0, longest_life))
    return tally


def _writers(site, server, lots):
    swiss = [("draw", ["draft"]), ("publish", ["published"]), ("take-back", [])]
    all_play_all = [("draw", ["published"] * 11), ("take-back", [])]
    return [
        _Results(site, server, lots),
        _Results(site, server, lots),
        _Pairings(site, server, 101, "club-dutch", swiss),
        _Pairings(site, server, 12, "round-robin", all_play_all),
        _Imports(site, server),
    ]


def _write_until_killed(server, writers, delay):
    killed = Event()

    def keep_writing(writer, begun):
        tally = Counter()
        try:
            for _ in range(_MOST_WRITES_A_LIFE):
                writer.write()
                tally[writer.kind, "acknowledged"] += 1
                begun.set()
        except _CUT_OFF as error:
            assert killed.is_set(), error
            tally[writer.kind, "cut off"] += not isinstance(error, ConnectionRefusedError)
        finally:
            begun.set()
        return tally

    begun = [Event() for _ in writers]
    with ThreadPoolExecutor(len(writers)) as pool:
        tallies = pool.map(keep_writing, writers, begun)
        for each in begun:
            each.wait()
        time.sleep(delay)
        killed.set()
        server.kill()
        return sum(tallies, Counter())


def _audit(site, server, writers):
    for writer in writers:
        writer.audit()
        assert writer.remote.get().status == server.get(f"/t/{writer.remote.slug}/").status == 200
    for fault, sql in _UNSOUND.items():
        assert site.query(sql) == [], fault
    if "DATABASE_URL" not in site.env:
        assert site.query("PRAGMA integrity_check") == [("ok",)]
        assert site.query("PRAGMA foreign_key_check") == []
    assert server.log.read_text() == ""
