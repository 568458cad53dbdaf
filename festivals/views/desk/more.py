"""What an event's organiser needs less often: settings, helpers, a copy, and next time."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from containers import lifecycle
from containers.access import grant_access
from festivals.access import Desk, organiser
from festivals.actions import everywhere
from festivals.actions.create import create_next
from festivals.files import write_event
from festivals.forms.desk import EventHelperForm, NextTimeForm, SettingsForm
from festivals.views.desk.sections import succeeds
from tournaments.forms.passcode import PasscodeForm
from tournaments.models import Link
from tournaments.views.desk.files import download
from tournaments.web.rate_limits import Limit, limited


@organiser
def more(request: HttpRequest, desk: Desk) -> HttpResponse:
    return desk.page("events/desk/more.html", frame="events/desk/base.html")


@organiser
def settings(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = SettingsForm(request.POST if request.method == "POST" else None, desk.container)

    def save() -> None:
        rounds = form.cleaned_data["rounds"]
        everywhere.change_event(desk.actor, form.values(), form.details(), rounds)

    if succeeds(form, save):
        return desk.go()
    return desk.page("events/desk/settings.html", status=422 if form.is_bound else 200, form=form)


@organiser
def helpers(request: HttpRequest, desk: Desk) -> HttpResponse:
    overview = desk.overview
    form = EventHelperForm(request.POST if request.method == "POST" else None, overview)

    def add() -> None:
        typed = form.cleaned_data
        lifecycle.add_helper(desk.actor, typed["name"], typed["only"] or None)

    if succeeds(form, add, "name"):
        response = desk.go("helpers")
        response["Location"] += "?new"
        return response
    links = desk.container.links.filter(role=Link.Role.HELPER).order_by("-pk")
    return desk.page(
        "events/desk/helpers.html",
        status=422 if form.is_bound else 200,
        overview=overview,
        form=form,
        links=[(k, [p.name for p in overview.parts if k.opens(p.tournament)]) for k in links],
    )


@organiser
def copy(request: HttpRequest, desk: Desk) -> HttpResponse:
    return download(write_event(desk.overview), "application/json", desk.container.name, "json")


@organiser
@limited(Limit.CREATE, methods=["POST"])
def next_time(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = NextTimeForm(request.POST if request.method == "POST" else None, desk.container)
    passcode = PasscodeForm(request)
    if form.is_valid() and passcode.is_valid():
        typed = form.cleaned_data
        link = create_next(
            desk.overview, typed["name"], typed["starts_on"], with_players=typed["with_players"]
        )
        return grant_access(request, link)
    status = 422 if form.is_bound else 200
    return desk.page("events/desk/next_time.html", status=status, form=form, passcode=passcode)


urlpatterns = [
    path("more/", more, name="more"),
    path("settings/", settings, name="settings"),
    path("helpers/", helpers, name="helpers"),
    path("event.json", copy, name="json"),
    path("next-time/", next_time, name="next-time"),
]
