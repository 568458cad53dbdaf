"""The round robin generator."""

from random import SystemRandom

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from pairing.planning import plan_round_robin
from tournaments.tools.draws import Draw
from tournaments.tools.forms import RoundRobinForm
from tournaments.tools.links import link_to
from tournaments.tools.pages import generator, render_draw

_MAX_GRID_PLAYERS = 20  # with more players, a cell on paper is too small to write in
_LINK_RESERVE = 100  # the same names, shuffled, may compress a little worse


def _first_link(draw: Draw) -> str:
    return link_to(draw, reserve=_LINK_RESERVE)


def _show(request: HttpRequest, draw: Draw) -> HttpResponse:
    if "shuffle" in request.POST:
        return redirect(link_to(draw.shuffled(SystemRandom())))
    names = draw.names
    # As text, since a template is slow to write thousands of numbers.
    seats = {number: (str(number), name) for number, name in names.items()}
    rounds = [
        {
            "number": number,
            "games": [seats[game.white] + seats[game.black] for game in each.games],
            "rests": [seats[player] for player in each.byes],
        }
        for number, each in enumerate(draw.rounds, 1)
    ]
    size = len(rounds) // draw.length
    return render_draw(
        request,
        draw,
        "tools/round_robin.html",
        plan=plan_round_robin(len(names), draw.length),
        cycles=[rounds[start : start + size] for start in range(0, len(rounds), size)],
        has_grid=len(names) <= _MAX_GRID_PLAYERS,
    )


page = generator(RoundRobinForm, _show, _first_link)
