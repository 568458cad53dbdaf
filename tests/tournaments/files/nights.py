"""Tournaments of every kind, part played, and the ways in which tests move and compare them."""

import random
import re
from io import BytesIO

from django.test import Client
from django.urls import URLResolver, get_resolver

from tests.night import Night, name_of, soup
from tournaments.actions.results.entering import SubmittedResult, enter_result
from tournaments.actions.rounds.playoff import start_playoff
from tournaments.actions.setup.imports import import_tournament
from tournaments.actions.write import Actor
from tournaments.display.steps import next_step
from tournaments.files import parts, read_file, write_json

_RESULTS = ["10", "10", "01", "01", "==", "+-"]


def teams(count, size):
    """The last team is a player short."""
    names = (f"{name_of(n)} {2400 - n}" for n in range(1, 1000))
    sizes = [size] * (count - 1) + [size - 2]
    rosters = ("\n".join(next(names) for _ in range(size)) for size in sizes)
    return "\n\n".join(f"Club {'ABCDEFGH'[n]}:\n{roster}" for n, roster in enumerate(rosters))


def actor(night):
    return Actor(night.tournament, "organiser")


def enter(night, board, result):
    game = board.game
    entry = SubmittedResult(game.pk, game.white_id, game.black_id, game.result, result)
    enter_result(actor(night), entry, confirmed=True)


def play(night, rounds=1, *, games=None):
    """Mixed results that are the same in a copy. The last round stops after so many `games`."""
    for left in reversed(range(rounds)):
        if not (night.event.current and night.event.current.unfinished):
            night.start_round()
        sheet = night.event.current
        lots = random.Random(sheet.number)
        for board in [b for b in sheet.boards if b.is_playing][: None if left else games]:
            favourite = "01" if board.game.swapped else "10"
            enter(
                night,
                board,
                favourite if sheet.phase.format.needs_winner else lots.choice(_RESULTS),
            )
    return night


def with_a_draft(night):
    night.draw()
    assert night.event.phase.draft
    return night


def with_a_playoff(night):
    for _ in range(night.event.phase.planned_rounds):
        night.play()
    start_playoff(actor(night))
    return play(night, 1, games=1)


KINDS = {
    "swiss in mid-round": lambda new: play(new(9, planned_rounds=5), 3, games=2),
    "monrad with a draft": lambda new: with_a_draft(play(new(7, system="monrad"), 2)),
    "accelerated dutch": lambda new: play(new(12, system="dutch", baku="on", planned_rounds=5), 2),
    "double-round swiss": lambda new: play(new(7, system="double-swiss"), 2, games=3),
    "double round robin": lambda new: play(new(5, system="round-robin", cycles=2), 3, games=1),
    "knockout of matches": lambda new: play(
        new(6, system="knockout", legs=2, third_place="on"), 2, games=3
    ),
    "random knockout": lambda new: play(new(7, system="random-knockout"), 1),
    "team round robin": lambda new: play(
        new(teams(5, 4), system="round-robin", boards=3), 3, games=4
    ),
    "team swiss": lambda new: play(new(teams(5, 3), boards=2, planned_rounds=3), 2),
    "team knockout": lambda new: play(new(teams(4, 4), system="knockout", boards=3), 2, games=1),
    "groups and a playoff": lambda new: with_a_playoff(
        new(7, system="round-robin", groups=2, qualifiers=2)
    ),
}


def upload(data, client=None, **fields):
    file = BytesIO(data.encode() if isinstance(data, str) else data)
    file.name = "tournament"
    return (client or Client()).post("/import/", {"file": file, **fields})


def imported(data):
    """The tournament that this file makes, with its `.warnings`."""
    read = read_file(data.encode() if isinstance(data, str) else data)
    night = Night(import_tournament(read.rows).tournament.slug)
    night.warnings = read.warnings
    return night


def as_json(night):
    return write_json(night.event)


def as_trf(night):
    return [part.text() for part in parts(night.event)]


def standings(night):
    return [
        (line.competitor.name, line.place, line.points, line.standing.values)
        for phase in night.event.phases
        if phase.begun
        for group in phase.groups
        for line in group.lines
    ]


def press_on(night):
    """Presses the one primary button, if there is one, and keeps any no-shows in."""
    step = next_step(night.event)
    if step and step.posts:
        assert night.client.post(step.url, {"asked": ""}).status_code < 500


def visit_every_page(night, extra=()):
    """Each route that takes no number, the `extra` ones, and all that those pages link to."""
    waiting = [night.url + route for route in (*_routes(), *extra) if "<" not in route]
    seen = {}
    while waiting:
        url = waiting.pop()
        kind = re.sub(r"(?<=/)[0-9]{2,}|(?<=/players/)[0-9]|\?.*", "", url.removeprefix(night.url))
        if kind not in seen:
            response = seen[kind] = night.client.get(url)
            assert response.status_code < 500, url
            if response.get("Content-Type", "").startswith("text/html"):
                links = re.findall(rf'href="({night.url}[^"#]*)', response.content.decode())
                waiting += links
    return seen


def errors(response):
    return " ".join(each.get_text() for each in soup(response).select(".errorlist"))


def _routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from _routes(pattern.url_patterns, route)
        elif route.startswith("t/<slug:slug>/"):
            yield route.removeprefix("t/<slug:slug>/")
