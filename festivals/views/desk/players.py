"""Everyone in the event: the table, moves between sections, and the roll call."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _

from festivals.access import Desk, organiser
from festivals.actions import everywhere, moving
from festivals.actions import players as in_sections
from festivals.actions.finding import by_section
from festivals.limits import outside, year_of
from festivals.overview import Overview, Part
from tournaments.actions.entrants import attendance, fees
from tournaments.actions.entrants.several import Operation
from tournaments.actions.write import Actor, RefusedError
from tournaments.display.fees import fee_totals, takes_fees
from tournaments.display.player_table import Listing, entries_of
from tournaments.event import Competitor
from tournaments.forms.desk import numbers, ticked
from tournaments.text.localised import name_order
from tournaments.text.phrases import some_of
from tournaments.views.desk.player_table import TablePages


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
    entries = [_Entry(part, c) for part in overview.parts for c in part.entrants]
    return sorted(entries, key=lambda entry: name_order(entry.competitor.name))


def _entry(overview: Overview, entrant_id: int) -> _Entry:
    if (part := overview.part_with(entrant_id)) is None:
        raise RefusedError(_("That player is no longer in the list."))
    return _Entry(part, part.event.competitors[entrant_id])


class _Pages(TablePages):
    frame = "events/desk/base.html"

    def __init__(self, desk: Desk) -> None:
        self.desk, self.overview = desk, desk.overview
        entries = [
            replace(entry, warning=_Entry(part, entry.competitor).outside)
            for part in self.overview.parts
            for entry in entries_of(part.event, part.entrants, part.name)
        ]
        super().__init__(desk.request, desk.container.url("players"), entries)

    def render(self, template: str, status: int, **context: Any) -> HttpResponse:
        return self.desk.page(template, status, overview=self.overview, **context)

    def render_list(self, status: int, **context: Any) -> HttpResponse:
        misfits = sum(bool(entry.warning) for entry in self.entries)
        return self.render("events/desk/players.html", status, misfits=misfits, **context)

    def apply(self, operation: Operation, entrant_ids: Collection[int]) -> bool:
        in_sections.apply(self.desk.actor, operation, entrant_ids)
        return bool(self.desk.actor.changes)

    def at_desk_of(self, entrant_id: int, save: Callable[[Actor], None]) -> None:
        in_sections.edit(self.desk.actor, entrant_id, save)


@organiser
def players(request: HttpRequest, desk: Desk) -> HttpResponse:
    return _Pages(desk).show()


@organiser
def edit_row(request: HttpRequest, desk: Desk, entrant_id: int) -> HttpResponse:
    return _Pages(desk).edit(entrant_id)


@organiser
def act_on_several(request: HttpRequest, desk: Desk) -> HttpResponse:
    return _Pages(desk).act()


@organiser
def move(request: HttpRequest, desk: Desk, entrant_id: int) -> HttpResponse:
    return _move(desk, {entrant_id}, is_chosen=request.method == "POST")


@organiser
def move_several(request: HttpRequest, desk: Desk) -> HttpResponse:
    if ids := set(ticked(request.POST, "who")):
        return _move(desk, ids, is_chosen="to" in request.POST)
    if request.method == "POST":
        raise RefusedError(_("Tick at least one name first."))
    return redirect(_list_url(desk))


def _list_url(desk: Desk) -> str:
    return f"{desk.container.url('players')}{Listing.read(desk.request.GET)}"


def _move(desk: Desk, entrant_ids: Collection[int], *, is_chosen: bool) -> HttpResponse:
    if is_chosen:
        posted = desk.request.POST
        half_points = posted.get("missed") == "half"
        moving.move(desk.actor, entrant_ids, posted.get("to", ""), half_points=half_points)
        return redirect(_list_url(desk))
    overview = desk.overview
    groups = by_section(overview, entrant_ids)
    entries = [_Entry(part, each) for part, chosen in groups for each in chosen]
    others = [part for part in overview.parts if any(e.part is not part for e in entries)]
    credited = (part.event.phase for part in others)
    return desk.page(
        "events/desk/move.html",
        overview=overview,
        entries=entries,
        targets=[(part, _misfits(part, entries)) for part in others],
        other_fee={t.slug for t in others if any(moving.fees_differ(s, t) for s, _own in groups)},
        has_played=any(entry.part.event.has_paired(entry.competitor) for entry in entries),
        can_credit=any(phase.published and phase.format.takes_requested_byes for phase in credited),
        back=_list_url(desk),
    )


def _misfits(target: Part, entries: Sequence[_Entry]) -> str:
    there = [_Entry(target, entry.competitor) for entry in entries if entry.part is not target]
    if len(entries) == 1:
        return there[0].outside
    names = [entry.competitor for entry in there if entry.outside]
    return _("Outside its limits: %(names)s") % {"names": some_of(names)} if names else ""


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
    path("players/rows/<int:entrant_id>/", edit_row),
    path("players/several/", act_on_several),
    path("players/move/", move_several, name="move-several"),
    path("players/<int:entrant_id>/move/", move, name="move"),
    path("roll-call/", roll_call, name="roll-call"),
]
