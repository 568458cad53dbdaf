"""Everyone in the event: the list, moving someone, and the roll call."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _

from festivals.access import Desk, organiser
from festivals.actions import everywhere, moving
from festivals.limits import outside, year_of
from festivals.overview import Overview, Part
from tournaments.actions.entrants import attendance, fees
from tournaments.actions.write import RefusedError
from tournaments.display.fees import fee_totals, takes_fees
from tournaments.event import Competitor
from tournaments.forms.desk import numbers


@dataclass(frozen=True)
class _Entry:
    part: Part
    competitor: Competitor

    @property
    def outside(self) -> str:
        part, competitor = self.part, self.competitor
        year = year_of(part.tournament)
        return outside(part.section, competitor.rating, competitor.players, year)


def _entries(overview: Overview) -> list[_Entry]:
    entries = [_Entry(part, c) for part in overview.parts for c in overview.entrants_of(part)]
    return sorted(entries, key=lambda entry: entry.competitor.sort_name)


def _entry(overview: Overview, entrant_id: int) -> _Entry:
    if (part := overview.part_with(entrant_id)) is None:
        raise RefusedError(_("That player is no longer in the list."))
    return _Entry(part, part.event.competitors[entrant_id])


@organiser
def players(request: HttpRequest, desk: Desk) -> HttpResponse:
    overview = desk.overview
    entries = _entries(overview)
    misfits = [entry for entry in entries if entry.outside]
    return desk.page(
        "events/desk/players.html", overview=overview, entries=entries, misfits=misfits
    )


@organiser
def move(request: HttpRequest, desk: Desk, entrant_id: int) -> HttpResponse:
    if request.method == "POST":
        half_points = request.POST.get("missed") == "half"
        moving.move(desk.actor, entrant_id, request.POST.get("to", ""), half_points=half_points)
        return desk.go("players")
    overview = desk.overview
    entry = _entry(overview, entrant_id)
    targets = [_Entry(part, entry.competitor) for part in overview.parts if part is not entry.part]
    credited = (t.part.event.phase for t in targets)
    return desk.page(
        "events/desk/move.html",
        overview=overview,
        entry=entry,
        targets=targets,
        other_fee={t.part.slug for t in targets if moving.fees_differ(entry.part, t.part)},
        has_played=entry.part.event.has_paired(entry.competitor),
        can_credit=any(phase.published and phase.format.takes_requested_byes for phase in credited),
    )


@organiser
def roll_call(request: HttpRequest, desk: Desk) -> HttpResponse:
    if request.method != "POST":
        return _roll(desk, "events/desk/roll_call.html")
    tick = next((name for name in ("here", "paid", "unpaid") if name in request.POST), "away")
    answer, is_fee = request.POST.get(tick, ""), tick in ("paid", "unpaid")
    if answer == "all" and not is_fee:
        everywhere.mark_everyone(desk.actor, here=tick == "here")
    for entrant_id in numbers([answer]):
        actor = desk.actor.within(_entry(desk.overview, entrant_id).part.tournament)
        if is_fee:
            fees.mark_paid(actor, entrant_id, paid=tick == "paid")
        else:
            attendance.mark_attendance(actor, entrant_id, here=tick == "here")
        if "HX-Request" in request.headers:
            entry = _entry(desk.overview, entrant_id)
            return _roll(desk, "events/desk/roll_answer.html", entry=entry)
    return desk.go("roll-call")


def _roll(desk: Desk, template: str, **context: object) -> HttpResponse:
    overview = desk.overview
    entries = [entry for entry in _entries(overview) if everywhere.is_called(entry.part)]
    events = [part.event for part in overview.parts]
    return desk.page(
        template,
        200,
        overview=overview,
        entries=entries,
        here=sum(entry.competitor.is_here for entry in entries),
        with_fees={part.slug for part in overview.parts if takes_fees(part.event)},
        totals=fee_totals(*events) if any(map(takes_fees, events)) else None,
        closed=[part.name for part in overview.parts if not everywhere.is_called(part)],
        **context,
    )


urlpatterns = [
    path("players/", players, name="players"),
    path("players/<int:entrant_id>/move/", move, name="move"),
    path("roll-call/", roll_call, name="roll-call"),
]
