"""An event's organiser for tests, as `tests.night.Night` is a tournament's."""

import time
from itertools import count

from django.contrib.messages import get_messages
from django.test import Client

from festivals.actions.create import NewSection, create
from festivals.models import Festival, Section
from festivals.overview import load_overview
from tests.night import NAMES, Night, name_of, soup
from tournaments.actions.entrants.players import Roster
from tournaments.actions.rounds import runs
from tournaments.models import Entrant, Player, Stage, Tournament

_SECTIONS = ["U8"] * 4 + ["U10"] * 5 + ["U12"] * 4
SCHOOL = "\n".join(["Name,Section", *map(",".join, zip(NAMES, _SECTIONS, strict=False))])


def new_event(client, players, *, preview=False, **form):
    """Sends the form as a browser does: with the proofs that its live preview has put in it."""
    fields = {"name": "Schools", "system": "club-dutch", "players": players, **form}
    shown = client.post("/e/new/preview/", fields)
    proofs = {box["name"]: box["value"] for box in soup(shown).select("input[type=hidden]")}
    return shown if preview else client.post("/e/new/", proofs | fields)


class Day:
    def __init__(self, slug, client=None):
        self.slug, self.url, self.client = slug, f"/e/{slug}/", client or Client()
        if client is None:
            self.client.get(self.link)

    @classmethod
    def create(cls, sections=None, system="club-dutch", **tournament):
        """`sections` gives each one's size, by its name. Nothing is paired yet."""
        seeds, new = count(1), []
        for name, size in (sections or {"Open": 4, "Juniors": 4}).items():
            players = [Player(name=name_of(n), rating=2400 - n) for _, n in zip(range(size), seeds)]  # noqa: B905
            rosters = [Roster(Entrant(), [player]) for player in players]
            stages = [Stage(system=system)]
            new.append(NewSection(Section(name=name), Tournament(**tournament), stages, rosters))
        return cls(create(Festival(name="Spring Open"), new).container.slug)

    @classmethod
    def from_list(cls, players, **form):
        """Through the form. Round 1 is paired, unless it is to be `later`."""
        client = Client()
        response = new_event(client, players, **form)
        assert response.status_code == 302, soup(response).select(".errorlist, .notice")
        return cls(response.url.split("/")[2], client)

    @property
    def festival(self):
        return Festival.objects.get(slug=self.slug)

    @property
    def overview(self):
        return load_overview(self.festival)

    @property
    def link(self):
        return self.festival.links.get(role="organiser").get_absolute_url()

    def part(self, name):
        return next(part for part in self.overview.parts if part.name == name)

    def section(self, name):
        """Its own desk, opened by the event's link."""
        return Night(self.part(name).slug, self.client)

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

    def due(self):
        return soup(self.get()).select_one("[name=due]")["value"]

    def all(self, verb):
        """Presses "pair all" or "publish all", and returns what it said."""
        said = self.post(f"{verb}/", due=self.due()).said
        while (run := runs.latest(self.slug)) and run.under_way:  # a large event, on a busy machine
            time.sleep(0.05)
        return said

    def start(self):
        self.all("pair")
        self.all("publish")

    def play(self):
        self.start()
        for part in self.overview.parts:
            self.section(part.name).finish_round()

    def boards(self):
        """Of each section's latest round."""
        return {p.name: [t.number for t in p.event.sheets[-1].tables] for p in self.overview.parts}

    def undo(self, revision=None):
        return self.post("undo/", revisions=revision or self.festival.revision).said
