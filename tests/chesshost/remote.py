"""Someone at the desk of a real server, over HTTP."""

import time
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

_TOKEN = "a" * 32  # Django checks only that the form's token matches the cookie's.
_BOUNDARY = "next-part"


class Game(NamedTuple):
    id: int
    white: int
    black: int
    result: str


class Remote:
    """A browser that holds one tournament's link."""

    def __init__(self, server, link=None):
        self.server = server
        self.cookies = {"csrftoken": _TOKEN}
        self.desk = self.slug = None
        if link:
            self.arrive(self.send("GET", link))

    def create(self, players, **form):
        """Round 1 is drawn, unless `later` is given."""
        names = "\n".join(f"Player {_letters(n)} {2900 - n}" for n in range(players))
        fields = {"name": "Open", "system": "club-dutch", "players": names, **form}
        self.arrive(self.submit("/", fields)).wait_for_pairing()
        return self

    def wait_for_pairing(self):
        """Until the desk no longer shows a pairing's progress."""
        while "HX-Refresh" not in self.get("pairing/", HX_Request="true").headers:
            time.sleep(0.05)

    def upload(self, content):
        return self.arrive(self.send_file("/import/", "file", "open.json", content.encode()))

    def send_file(self, path, field, file_name, content, **fields):
        parts = [(f'name="{name}"', value.encode()) for name, value in fields.items()]
        parts.append((f'name="{field}"; filename="{file_name}"', content))
        body = b"".join(
            f"--{_BOUNDARY}\r\nContent-Disposition: form-data; {names}\r\n\r\n".encode()
            + value
            + b"\r\n"
            for names, value in parts
        )
        kind = f"multipart/form-data; boundary={_BOUNDARY}"
        return self.send("POST", path, body + f"--{_BOUNDARY}--\r\n".encode(), Content_Type=kind)

    def get(self, path="", **headers):
        return self.send("GET", self.desk + path, **headers)

    def post(self, path, **fields):
        return self.submit(self.desk + path, fields)

    def enter(self, game, result, shown=1, **more):
        """Taps a result on a page that showed `game` as given."""
        fields = {"game": game.id, "white": game.white, "black": game.black}
        fields |= {"expected": game.result, "result": result, "shown": shown} | more
        return self.submit(self.desk + "result/", fields, HX_Request="true")

    def submit(self, path, fields, **headers):
        kind = "application/x-www-form-urlencoded"
        return self.send("POST", path, urlencode(fields), Content_Type=kind, **headers)

    def send(self, method, path, body=None, **headers):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        response = self.server.request(
            method, path, body, Cookie=cookies, X_CSRFToken=_TOKEN, **headers
        )
        for line in response.headers.get_all("Set-Cookie", []):
            for name, cookie in SimpleCookie(line).items():
                if name not in ("messages", "tournaments"):
                    self.cookies[name] = cookie.value
        return response

    def arrive(self, response):
        assert response.status == 302, response.body[:2000]
        self.desk = response.headers["Location"]
        self.slug = self.desk.split("/")[2]
        return self


def games(site, slug, number):
    """A round's games as they are stored."""
    rows = site.query(f"""
        SELECT g.id, g.white_id, g.black_id, g.result FROM $game g
        JOIN $match m ON m.id = g.match_id JOIN $round r ON r.id = m.round_id
        JOIN $stage s ON s.id = r.stage_id JOIN $tournament t ON t.id = s.tournament_id
        WHERE t.slug = '{slug}' AND r.number = {number} ORDER BY g.id""")
    return [Game(*row) for row in rows]


def changes(site, slug, kind):
    return site.query(f"""
        SELECT count(*) FROM $change c JOIN $tournament t ON t.id = c.tournament_id
        WHERE t.slug = '{slug}' AND c.kind = '{kind}'""")[0][0]


def links(site, slug, role):
    rows = site.query(f"""
        SELECT l.secret FROM $link l JOIN $tournament t ON t.id = l.tournament_id
        WHERE t.slug = '{slug}' AND l.role = '{role}'""")
    return [f"/key/{secret}/" for (secret,) in rows]


def _letters(number):
    return "".join("ABCDEFGHIJ"[int(digit)] for digit in f"{number:04}").title()
