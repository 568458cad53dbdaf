"""What a tournament is part of, such as an event. The apps above this one add to `KINDS`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare

from tournaments.display.shared import per_revision
from tournaments.event import Event
from tournaments.models import Link, Tournament
from tournaments.models.tournament import BaseLink
from tournaments.web import browsers

L = TypeVar("L", bound=BaseLink)

# One cookie holds the latest links, however many tournaments they open. For an older link, the
# browser goes through /key/again/.
_COOKIE = "keys"
_MOST_SECRETS = 12


@dataclass(frozen=True)
class Tab:
    name: str
    url: str
    is_current: bool


@dataclass(frozen=True)
class Host:
    """A club, whose one address stands for all its tournaments. All of this is public."""

    name: str
    url: str
    roster: str  # where static/members.js learns which players are which members
    logo: str = ""  # its address
    text: str = ""
    is_shared: bool = True  # QR codes lead to `url`, which a section's do not


@dataclass(frozen=True)
class Place:
    """Public pages are cached by stamp: renew the tournament's epoch when this changes."""

    name: str
    url: str
    tabs: Sequence[Tab] = ()
    host: Host | None = None
    move_url: str = ""  # takes entrants' ids as `who`, and asks where to move them
    heading: str = ""  # the tournament's name, without the part that repeats `name`


class Kind(Protocol):
    def links_to(self, tournament: Tournament) -> Sequence[BaseLink]:
        """Those that open the tournament, each in its own role."""

    def place_of(self, tournament: Tournament, held: Sequence[BaseLink]) -> Place | None:
        """As shown to someone who holds these of `links_to`. The public holds none."""


KINDS: list[Kind] = []


def links_to(tournament: Tournament) -> list[BaseLink]:
    return [link for kind in KINDS for link in kind.links_to(tournament)]


def locate(request: HttpRequest, tournament: Tournament, links: Sequence[BaseLink] = ()) -> None:
    """Finds the `above` of this request's templates."""
    held = links_held(request, links) or browsers.claimed_above(request, links)
    vars(request)["above"] = _place(tournament, held)


def locate_publicly(request: HttpRequest, event: Event) -> None:
    """As `locate`, once a revision: its queries would cost more than a player's card does."""
    vars(request)["above"] = _public_place(event)


@per_revision
def _public_place(event: Event) -> Place | None:
    return _place(event.tournament, ())


def _place(tournament: Tournament, held: Sequence[BaseLink]) -> Place | None:
    return next(filter(None, (kind.place_of(tournament, held) for kind in KINDS)), None)


def context(request: HttpRequest) -> dict[str, Place | None]:
    return {"above": vars(request).get("above")}


def strongest(links: Iterable[L | None]) -> L | None:
    """The first organiser's link, or else the first."""
    found = [link for link in links if link]
    return min(found, key=lambda link: link.role != Link.Role.ORGANISER, default=None)


def links_held(request: HttpRequest, links: Sequence[L]) -> list[L]:
    """Latest opened first."""
    secrets = _secrets(request)
    return [link for each in secrets for link in links if constant_time_compare(link.secret, each)]


def stand_in(
    request: HttpRequest, tournament: Tournament, links: Sequence[BaseLink]
) -> Link | None:
    held = strongest(links_held(request, links))
    return as_own(held, tournament) if held else None


def as_own(held: BaseLink, tournament: Tournament) -> Link:
    """A link from above, as one of the tournament's own. It is never saved."""
    link = Link(tournament=tournament, role=held.role, name=held.name, secret=held.secret)
    link.pk, link.above = -held.pk, held
    return link


def keep_link(request: HttpRequest, response: HttpResponse, link: BaseLink) -> None:
    secrets = [link.secret, *(other for other in _secrets(request) if other != link.secret)]
    browsers.set_cookie(response, _COOKIE, ".".join(secrets[:_MOST_SECRETS]), "/")
    browsers.remember_above(request, response, link.secret)


def _secrets(request: HttpRequest) -> list[str]:
    secrets = request.COOKIES.get(_COOKIE, "").split(".")[:_MOST_SECRETS]
    return [secret for secret in secrets if secret.isascii() and secret.isalnum()]
