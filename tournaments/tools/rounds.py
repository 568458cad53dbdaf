"""The rounds calculator: what each format would take, for a field and a time control."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from pairing.planning import (
    Plan,
    SwissWarning,
    plan_knockout,
    plan_round_robin,
    plan_swiss,
    suggested_rounds,
    swiss_warnings,
)
from tournaments.text.time_controls import category_name, duration
from tournaments.tools.forms import RoundsForm
from tournaments.tools.pages import tool_page

_EXAMPLE = {"players": "12", "minutes": "10", "increment": "5"}


@dataclass(frozen=True)
class Option:
    name: str
    note: str
    plan: Plan
    settings: dict[str, object]  # for the first page's form


def _options(players: int, rounds: int) -> list[Option]:
    rematches = SwissWarning.MORE_ROUNDS_THAN_OPPONENTS in swiss_warnings(players, rounds)
    return [
        Option(
            _("Swiss"),
            _("More rounds than opponents: some would meet twice.")
            if rematches
            else _("Everyone plays on, against others on the same score."),
            plan_swiss(players, rounds),
            {"system": "club-dutch", "planned_rounds": rounds},
        ),
        Option(
            _("Round robin"),
            _("Everyone plays everyone."),
            plan_round_robin(players, 1),
            {"system": "round-robin", "cycles": 1},
        ),
        Option(
            _("Double round robin"),
            _("Everyone plays everyone, once with each colour."),
            plan_round_robin(players, 2),
            {"system": "round-robin", "cycles": 2},
        ),
        Option(
            _("Seeded knockout"),
            _("Lose and you are out. Top seeds get the byes."),
            plan_knockout(players, seeded=True),
            {"system": "knockout"},
        ),
        Option(
            _("Random knockout"),
            _("Lose and you are out. A fresh draw every round."),
            plan_knockout(players, seeded=False),
            {"system": "random-knockout"},
        ),
    ]


@tool_page
def page(request: HttpRequest) -> HttpResponse:
    form = RoundsForm(_EXAMPLE | request.GET.dict())
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        players, minutes = form.cleaned_data["players"], form.cleaned_data["minutes"]
        increment = form.cleaned_data["increment"] or 0
        clock = {"minutes": minutes, "increment": increment}
        options = _options(players, form.cleaned_data["rounds"] or suggested_rounds(players))
        context |= clock | {
            "players": players,
            "category": category_name(minutes, increment),
            "options": [
                (o, duration(o.plan.minutes(minutes, increment)), urlencode(o.settings | clock))
                for o in options
            ],
        }
    return render(request, "tools/rounds.html", context)
