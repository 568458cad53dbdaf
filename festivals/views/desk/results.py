"""One page for the results of every board. Each is entered by its section's own view."""

from dataclasses import dataclass
from inspect import unwrap
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _

from festivals.access import Desk, helper
from festivals.overview import Overview, Part
from tournaments.changes.log import own_last_result
from tournaments.display.desk import count_playing
from tournaments.event import Sheet
from tournaments.forms.desk import numbers
from tournaments.models import Change, Game
from tournaments.views.desk import history, results
from tournaments.web import above, access


@dataclass(frozen=True)
class _SectionDesk(access.Desk):
    """A section's desk, whose answers to a tap fit the event's page."""

    event_desk: Desk
    on_page: str  # the round of the round robins

    def page(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        if template == "manage/parts/result_answer.html":
            template = "events/desk/result_answer.html"
            shown = _shown(self.event_desk.overview, self.on_page)
            on_page = {table.match.pk for _part, sheet in shown for table in sheet.on_boards}
            tables = [table for table in context["tables"] if table.match.pk in on_page]
            context |= {"tables": tables, **_bar(self.event_desk, shown)}
        return super().page(template, status, **context)


@helper
def all_results(request: HttpRequest, desk: Desk) -> HttpResponse:
    overview = desk.overview
    shown = _shown(overview, request.GET.get("round", ""))
    scheduled = [sheet for _part, sheet in shown if sheet.phase.format.has_schedule]
    return desk.page(
        "events/desk/results.html",
        overview=overview,
        shown=shown,
        number=max((sheet.number for sheet in scheduled), default=None),
        rounds=sorted({each.number for sheet in scheduled for each in sheet.phase.published}),
        link_id=-desk.link.pk,
        **_bar(desk, shown),
    )


def _shown(overview: Overview, asked: str) -> list[tuple[Part, Sheet]]:
    """Each section's current round. Those that follow a schedule all show the same one.

    A schedule moves on with its last result. If the page followed, a tap could hit another game.
    """
    current = (sheet for part in overview.parts if (sheet := part.event.current))
    waiting = (s.number for s in current if s.phase.format.has_schedule and s.unfinished)
    number = next(iter(numbers([asked])), None) or min(waiting, default=None)
    return [(part, sheet) for part in overview.parts if (sheet := _sheet_shown(part, number))]


def _sheet_shown(part: Part, number: int | None) -> Sheet | None:
    current = part.event.current
    if current and current.phase.format.has_schedule:
        return next((sheet for sheet in current.phase.published if sheet.number == number), current)
    return current


def _bar(desk: Desk, shown: list[tuple[Part, Sheet]]) -> dict[str, Any]:
    sheets = {part.tournament.pk: sheet for part, sheet in shown}
    who, device = desk.actor.who, desk.actor.device
    own = Change.objects.filter(tournament__in=sheets, who=who, device=device, kind="result")
    latest = own.order_by("-pk").values_list("tournament", flat=True).first()
    sheet = sheets.get(latest or 0)
    open_ = [each for each in sheets.values() if not each.event.tournament.finished]
    return {
        "playing": sum(map(count_playing, open_)),
        "last": own_last_result(sheet, who, device),
        "last_in": sheet.event.slug if sheet else "",
        "event_slug": desk.slug,
    }


@helper
@access.action
def result(request: HttpRequest, desk: Desk) -> HttpResponse:
    game = next(iter(numbers([request.POST.get("game", "")])), 0)
    parts = desk.overview.parts
    part = next((part for part in parts if game in part.event.rows.of(Game)), None)
    if part is None:
        return _refused(desk, _("Not saved: that game is no longer in your sections’ pairings."))
    return _by_section(results.result, request, desk, part)


@helper
@access.action
def undo_result(request: HttpRequest, desk: Desk, section: str) -> HttpResponse:
    part = desk.overview.part(section)
    if part is None:
        return _refused(desk, _("That section is no longer in the event."))
    response = _by_section(history.undo_changes, request, desk, part)
    return desk.go("results") if response.status_code == 302 else response


def _by_section(view: access.View, request: HttpRequest, desk: Desk, part: Part) -> HttpResponse:
    posted, on_page = request.POST.copy(), request.POST.get("shown", "")
    sheet = _sheet_shown(part, next(iter(numbers([on_page])), None))
    posted["shown"] = str(sheet.number) if sheet else ""
    request.POST = posted  # type: ignore[assignment]
    link, actor = above.as_own(desk.link, part.tournament), desk.actor.within(part.tournament)
    response: HttpResponse = unwrap(view)(
        request, _SectionDesk(request, link, actor, desk, on_page)
    )
    return response


def _refused(desk: Desk, refusal: str) -> HttpResponse:
    return desk.page("events/desk/result_gone.html", status=422, refusal=refusal)


urlpatterns = [
    path("results/", all_results, name="results"),
    path("result/", result, name="result"),
    path("results/<slug:section>/undo/", undo_result, name="undo-result"),
]
