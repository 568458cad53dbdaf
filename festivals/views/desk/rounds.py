"""The event's desk: where each section stands, and pairing, publishing and printing them all."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import path

from containers.editing import Edit
from festivals.access import Desk, helper, organiser
from festivals.actions import everywhere, rounds
from festivals.forms.desk import rounds_due
from festivals.progress import Progress
from festivals.views.pairing import about_left_out, start_pairing
from tournaments.display.desk import has_any_result
from tournaments.forms.announce import AnnouncementForm, TimerForm, suggested_minutes
from tournaments.forms.edited import announcement_instead_of
from tournaments.views.desk import pairing_progress
from tournaments.web import one_pairing
from tournaments.web.access import action
from tournaments.web.languages import in_language_of


@helper
def manage(request: HttpRequest, desk: Desk) -> HttpResponse:
    if desk.is_organiser and "have" not in request.GET and one_pairing.is_under_way(desk):
        return desk.go("pairing")
    return _desk_page(desk)


def _desk_page(desk: Desk, status: int = 200, **forms: object) -> HttpResponse:
    overview = desk.overview
    sections = list(map(Progress, overview.parts))
    return desk.page(
        "events/desk/manage.html",
        status,
        overview=overview,
        sections=sections,
        due=" ".join(f"{each.part.slug}:{each.number}" for each in sections),
        to_pair=sum(each.can_pair for each in sections),
        to_publish=sum(each.can_publish for each in sections),
        to_finish=sum(each.can_finish for each in sections),
        playing=sum(each.playing for each in sections),
        can_print=any(part.event.published for part in overview.parts),
        has_results=any(has_any_result(part.event) for part in overview.parts),
        is_over=bool(sections) and all(part.tournament.finished for part in overview.parts),
        minutes=max((suggested_minutes(part.event) for part in overview.parts), default=""),
        **forms,
    )


@organiser
@action
def pair_all(request: HttpRequest, desk: Desk) -> HttpResponse:
    return start_pairing(desk, rounds_due(request.POST))


@organiser
def pairing(request: HttpRequest, desk: Desk) -> HttpResponse:
    return pairing_progress.follow(desk, "events/desk/pairing.html")


def _done(desk: Desk, left: rounds.LeftOut) -> HttpResponse:
    for warning in about_left_out(left):
        messages.warning(desk.request, warning)
    return desk.go()


@organiser
@action
def publish_all(request: HttpRequest, desk: Desk) -> HttpResponse:
    return _done(desk, rounds.publish_all(desk.actor, rounds_due(request.POST)))


@organiser
@action
def finish_all(request: HttpRequest, desk: Desk) -> HttpResponse:
    return _done(desk, rounds.finish_all(desk.actor, rounds_due(request.POST)))


@organiser
@in_language_of("container")
def print_all(request: HttpRequest, desk: Desk, kind: str) -> HttpResponse:
    """Each section's own public sheet, on a page of its own."""
    overview = desk.overview.public
    ready = [part for part in overview.parts if part.event.current]
    return desk.page(
        "events/desk/print.html",
        overview=overview,
        kind=kind,
        sheet_template=f"print/{kind}.html",
        ready=ready,
        not_ready=[part.name for part in overview.parts if not part.event.current],
    )


@organiser
@action
def announce(request: HttpRequest, desk: Desk) -> HttpResponse:
    edit = Edit(
        desk, lambda posted: announcement_instead_of(desk.overview.festival.announcement, posted)
    )
    form = AnnouncementForm({} if "clear" in request.POST else request.POST)

    def save() -> None:
        everywhere.announce(desk.actor, form.cleaned_data["text"])

    if form.is_valid() and edit.saves(save):
        return desk.go()
    return _desk_page(desk, edit.status(form.errors), announcement=form)


@organiser
@action
def timer(request: HttpRequest, desk: Desk) -> HttpResponse:
    form, stop = TimerForm(request.POST), "stop" in request.POST
    if not (stop or form.is_valid()):
        return _desk_page(desk, 422, timer=form)
    everywhere.set_timer(desk.actor, None if stop else form.cleaned_data["minutes"])
    return desk.go()


urlpatterns = [
    path("", manage, name="manage"),
    path("pair/", pair_all, name="pair-all"),
    path("pairing/", pairing, name="pairing"),
    path("publish/", publish_all, name="publish-all"),
    path("finish/", finish_all, name="finish-all"),
    path("print/", print_all, {"kind": "round"}, name="print-all"),
    path("print/slips/", print_all, {"kind": "slips"}, name="print-all-slips"),
    path("print/standings/", print_all, {"kind": "standings"}, name="print-all-standings"),
    path("announce/", announce, name="announce"),
    path("timer/", timer, name="timer"),
]
