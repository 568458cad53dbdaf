"""What the organiser needs less often: standings at the desk, settings, the organiser's link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import path

from tournaments.actions.setup.links import replace_organiser_link
from tournaments.actions.setup.settings import change_settings
from tournaments.actions.write import RefusedError
from tournaments.forms import edited
from tournaments.forms.setup import SetupForms
from tournaments.views.desk.editing import edits
from tournaments.web.access import Desk, action, grant_access, helper, organiser


@helper
def standings(request: HttpRequest, desk: Desk) -> HttpResponse:
    return desk.page("manage/standings.html")


@organiser
def more(request: HttpRequest, desk: Desk) -> HttpResponse:
    return desk.page("manage/more.html", frame="manage/base.html")


@organiser
@edits(edited.settings)
def settings(request: HttpRequest, desk: Desk) -> HttpResponse:
    setup = SetupForms(request.POST or None, desk.event)
    if setup.is_valid():
        playoff = setup.stages[1] if len(setup.stages) > 1 else None
        try:
            change_settings(desk.actor, setup.details.values(), setup.rules.values(), playoff)
            return desk.go()
        except RefusedError as refusal:
            messages.error(request, str(refusal))
    status = 422 if request.method == "POST" else 200
    return desk.page("manage/settings.html", status=status, setup=setup)


@organiser
@action
def replace_link(request: HttpRequest, desk: Desk) -> HttpResponse:
    return grant_access(request, replace_organiser_link(desk.actor))


urlpatterns = [
    path("standings/", standings, name="manage-standings"),
    path("more/", more, name="more"),
    path("settings/", settings, name="settings"),
    path("replace-link/", replace_link, name="replace-link"),
]
