"""A club's organiser for tests, as `tests.night.Night` is a tournament's."""

from django.contrib.messages import get_messages
from django.test import Client

from clubs.actions import nights
from clubs.actions.create import create
from clubs.models import Club, Member
from clubs.people import Directory
from containers.write import ContainerActor
from tests.night import Night, name_of, soup
from tests.tournaments.everywhere.pages import Page
from tournaments.actions.entrants.players import Roster
from tournaments.models import Entrant, Player, Stage, Tournament


def _proofs(preview):
    """What a list's live preview puts in its form."""
    return {box["name"]: box["value"] for box in soup(preview).select("input[type=hidden]")}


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

    @classmethod
    def from_list(cls, players, **form):
        """Through the form."""
        client, fields = Client(), {"name": "Riverside", "players": players, **form}
        response = client.post("/c/new/", _proofs(client.post("/c/new/preview/", fields)) | fields)
        assert response.status_code == 302, soup(response).select(".errorlist")
        return cls(response.url.split("/")[2], client)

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

    def key(self, name):
        """A member's or a guest's."""
        return next(p.key for p in Directory(self.club).by_key.values() if p.name == name)

    def shown(self, path):
        """The fields of the page's form that posts to itself, as it opens."""
        address = f"{self.url}manage/{path}"
        forms = Page(address, self.get(path).text).submissions()
        return dict(next(each for each in forms if each.path == address).fields)

    def person(self, name, path="", /, **fields):
        """Posts their page's form with these changes, or does what `path` names."""
        page = f"people/{self.key(name)}/"
        return self.post(page + path, **({} if path else self.shown(page)) | fields)

    def list(self, players, **fields):
        fields["players"] = players
        return self.post(
            "members/list/", **_proofs(self.post("members/list/preview/", **fields)) | fields
        )

    def form(self, names, **fields):
        """The night's form, with these names ticked."""
        page = soup(self.get())
        boxes = {box.parent.bdi.text: box["value"] for box in page.select("[name=here]")}
        shown = page.select("[name=after], [name=what]:is([checked], [type=hidden])")
        return (
            {each["name"]: each["value"] for each in shown}
            | fields
            | {"here": [boxes[name] for name in names]}
        )

    def send(self, names, **fields):
        return self.post("", **self.form(names, **fields))

    def tick(self, names, **fields):
        """Ticks them and pairs. The `Night` has `.said`."""
        return self.arrive(self.send(names, **fields))

    def arrive(self, response):
        assert response.status_code == 302, soup(response).select(".errorlist, .notice")
        night = Night(response.url.split("/")[2], self.client)
        night.said = response.said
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
