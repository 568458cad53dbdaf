"""A club's organiser for tests, as `tests.night.Night` is a tournament's."""

from django.contrib.messages import get_messages
from django.test import Client

from clubs.actions import nights
from clubs.actions.create import create
from clubs.models import Club, Member
from containers.write import ContainerActor
from tests.night import Night, name_of
from tournaments.actions.entrants.players import Roster
from tournaments.models import Entrant, Player, Stage, Tournament


class Secretary:
    def __init__(self, slug, client=None):
        self.slug, self.url, self.client = slug, f"/c/{slug}/", client or Client()
        if client is None:
            self.client.get(self.link)

    @classmethod
    def create(cls, members=8, **club):
        """`members` is how many, rated best first, or a list of unsaved Members."""
        if isinstance(members, int):
            players = [Player(name=name_of(n), rating=2000 - 10 * n) for n in range(1, members + 1)]
            members = list(map(Member.like, players))
        return cls(create(Club(**{"name": "Riverside"} | club), members).container.slug)

    @property
    def club(self):
        return Club.objects.get(slug=self.slug)

    @property
    def link(self):
        return self.club.links.get(role="organiser").get_absolute_url()

    @property
    def actor(self):
        return ContainerActor.of(self.club.links.get(role="organiser"))

    def member(self, name):
        return self.club.members.get(name=name)

    def night(self, names=None, *, guests=(), rated=True, stage=None, **tournament):
        """A tournament of these members, or of all, with nothing paired. Returns its `Night`."""
        members = self.club.members.filter(status="active").order_by("pk")
        players = [m.as_player() for m in members if names is None or m.name in names]
        players += [Member.like(Player(name=name)).as_player() for name in guests]
        made = nights.start(
            self.actor,
            Tournament(**{"name": "Club night"} | tournament),
            [Stage(**{"system": "club-dutch"} | (stage or {}))],
            [Roster(Entrant(), [player]) for player in players],
            rated=rated,
        )
        return Night(made.slug, self.client)

    def teams(self, rosters, stage=None, **tournament):
        """As `night`, for teams. Each roster is a list of members' names."""
        teams = [
            Roster(Entrant(name=f"Team {n}"), [self.member(name).as_player() for name in names])
            for n, names in enumerate(rosters, 1)
        ]
        stages = [Stage(**{"system": "club-dutch"} | (stage or {}))]
        made = nights.start(self.actor, Tournament(name="Match", **tournament), stages, teams)
        return Night(made.slug, self.client)

    def play(self, names=None, *, rounds=2, result=None, **options):
        """A whole night, finished. Without a `result`, the earlier member wins."""
        stage = {"planned_rounds": rounds} | options.pop("stage", {})
        night = self.night(names, stage=stage, **options).play(rounds, result)
        night.post("finish/")
        assert night.tournament.finished
        return night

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

    def undo(self, revision=None):
        return self.post("undo/", revisions=revision or self.club.revision).said
