"""Every route of the site, and addresses that lead to it."""

import itertools
from dataclasses import dataclass

from django.urls import URLResolver, get_resolver, resolve
from django.utils.regex_helper import normalize

from tournaments.models import KeepApart, Link

DESK = "/t/{slug}/manage/"


@dataclass(frozen=True)
class Route:
    template: str  # such as "/t/{slug}/rounds/{number}/"
    parameters: tuple[str, ...]
    view: object

    def addresses(self, values):
        choices = itertools.product(*(values[name] for name in self.parameters))
        named = (dict(zip(self.parameters, choice, strict=True)) for choice in choices)
        return [self.template.format_map(arguments) for arguments in named]


def _routes(resolver, prefix=""):
    for entry in resolver.url_patterns:
        pattern = prefix + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from _routes(entry, pattern)
        else:
            [(form, parameters)] = normalize(pattern)
            template = form % {name: f"{{{name}}}" for name in parameters}
            yield Route(f"/{template}", tuple(parameters), entry.callback)


ALL_ROUTES = list(_routes(get_resolver()))
# Those of events and clubs are crawled in tests/festivals and tests/clubs.
ROUTES = [route for route in ALL_ROUTES if not route.template.startswith(("/e/", "/c/"))]


def route_of(address):
    path = address.partition("#")[0].partition("?")[0]
    match = resolve(path)
    return next(
        route
        for route in ALL_ROUTES
        if route.view is match.func
        and set(route.parameters) <= match.kwargs.keys()
        and route.template.format_map(match.kwargs) == path
    )


def values_in(night):
    """What each parameter of a route may be in this tournament. A new parameter goes here."""
    event = night.event
    sheet = event.sheets[-1] if event.sheets else None
    table = sheet.tables[0] if sheet and sheet.tables else None
    helpers = Link.objects.filter(tournament=event.tournament, role=Link.Role.HELPER)
    entrants, players = [min(event.competitors)], [min(event.players)]
    games = [table.games[0].pk] if table else []
    return {
        "slug": [night.slug],
        "secret": ["0" * 32],
        "number": sorted({1, sheet.number if sheet else 1, event.phase.next_number}),
        "total": [event.phase.planned_rounds + 1],
        "board": [2],
        "topic": ["quick-start"],
        "picture": ["desk"],
        "revision": [event.tournament.revision],
        "entrant_id": entrants,
        "team": entrants,
        "player": players,
        "player_id": players,
        "match": [table.match.pk] if table else [],
        "game": games,
        "game_id": games,
        "group_id": list(event.rows.of(KeepApart)),
        "prize_id": [prize.pk for prize in event.prizes],
        "link_id": [helpers[0].pk],
    }


def addresses_in(night, routes=ROUTES):
    values = values_in(night)
    return [(route, address) for route in routes for address in route.addresses(values)]
