"""An organiser for tests, who works through the same pages and forms as a real one."""

import time

from bs4 import BeautifulSoup
from django.contrib.messages import get_messages
from django.test import Client

from tournaments.actions.rounds import runs
from tournaments.event import load_event
from tournaments.models import Link, Tournament

NAMES = (
    "Ana Ruiz", "Ben Okafor", "Cleo Marsh", "Dev Patel", "Elif Kaya", "Finn Larsen",
    "Gita Rao", "Hugo Núñez", "Ines Costa", "Jon Weber", "Kira Novak", "Łukasz Bielak",
    "Mei Lin", "Noor Haddad", "Otto Berg", "Pia Moreau",
)  # fmt: skip


def name_of(seed):
    return NAMES[seed - 1] if seed <= len(NAMES) else f"Player {_letters(seed)}"


def player_list(count):
    """Rated best first, so that the nth name is the nth seed."""
    return "\n".join(f"{name_of(n)} {2400 - n}" for n in range(1, count + 1))


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def text(response):
    return " ".join(soup(response).get_text(" ").split())


def _letters(number):
    return "".join("ABCDEFGHIJ"[int(digit)] for digit in f"{number:04}").title()


class Night:
    def __init__(self, slug, client=None):
        self.slug = slug
        self.url = f"/t/{slug}/"
        self.client = client or Client()
        if client is None:
            self.client.get(self.link)

    @classmethod
    def create(cls, players=8, *, later=False, **form):
        """Round 1 is drawn, unless it is to be paired `later`."""
        client = Client()
        pasted = player_list(players) if isinstance(players, int) else players
        fields = {"name": "Tuesday Rapid", "system": "club-dutch", "players": pasted, **form}
        response = client.post("/", fields | ({"later": ""} if later else {}))
        assert response.status_code == 302, soup(response).select(".errorlist")
        return cls(response.url.split("/")[2], client)

    @property
    def tournament(self):
        return Tournament.objects.get(slug=self.slug)

    @property
    def event(self):
        return load_event(self.tournament)

    @property
    def link(self):
        links = Link.objects.filter(tournament__slug=self.slug, role="organiser")
        return links.get().get_absolute_url()

    def competitor(self, name):
        return next(c for c in self.event.competitors.values() if c.name == name)

    def get(self, path="", **query):
        return self.client.get(f"{self.url}manage/{path}", query)

    def public(self, path="", **query):
        return Client().get(self.url + path, query)

    def post(self, path, **fields):
        """The response has `.said`: the messages that the next page would show."""
        response = self.client.post(f"{self.url}manage/{path}", fields)
        response.said = " ".join(map(str, get_messages(response.wsgi_request)))
        self.client.cookies.pop("messages", None)
        return response

    def draw(self, **fields):
        return self.post(f"rounds/{self.event.phase.next_number}/draw/", **{"asked": ""} | fields)

    def publish(self):
        return self.post(f"rounds/{self.event.phase.next_number}/publish/")

    def start_round(self):
        """Pairs the next round, if it is not paired yet, and publishes it."""
        number = self.event.phase.next_number
        drawn = self.draw()
        while (run := runs.latest(self.slug)) and run.under_way:  # a large field, on a busy machine
            time.sleep(0.05)
        published = self.post(f"rounds/{number}/publish/")
        sheet = self.event.sheet(number)
        assert sheet and not sheet.is_draft, (drawn.said, drawn.url, published.said)
        return sheet

    def enter(self, board, result, **fields):
        """Taps a result on a page that showed `board` as given."""
        game = board.game
        fields = {
            "game": game.pk,
            "white": game.white_id,
            "black": game.black_id,
            "expected": game.result,
            "result": result,
            "shown": board.table.sheet.number,
        } | fields
        return self.client.post(f"{self.url}manage/result/", fields, headers={"HX-Request": "true"})

    def finish_round(self, result=None):
        """Every open game of the current round ends in `result`, or a win for the earlier entry."""
        for board in self.event.current.boards:
            if board.is_playing:
                sides = board.white_side.competitor, board.black_side.competitor
                favourite = "10" if sides[0].entrant.entry < sides[1].entrant.entry else "01"
                assert self.enter(board, result or favourite).status_code == 200

    def play(self, rounds=1, result=None):
        for _ in range(rounds):
            if not (self.event.current and self.event.current.unfinished):
                self.start_round()
            self.finish_round(result)
        return self

    def set_status(self, name, status):
        return self.post(f"entrants/{self.competitor(name).id}/status/", status=status)

    def pairs(self, number):
        """A round's tables, as the entry numbers of White and Black."""
        tables = self.event.sheet(number).tables
        return [tuple(side.competitor.entrant.entry for side in table.sides) for table in tables]

    def points(self):
        groups = self.event.phase.groups
        return {line.competitor.name: line.points for group in groups for line in group.lines}
