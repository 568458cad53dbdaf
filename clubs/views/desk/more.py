"""What a club's organiser needs less often."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import path

from clubs.access import Desk, organiser
from clubs.actions.settings import change
from clubs.forms.members import SettingsForm
from clubs.models import Club
from containers import lifecycle
from containers.editing import Edit
from festivals.views.desk.sections import succeeds
from tournaments.forms.helpers import HelperForm
from tournaments.forms.merging import Value, values_of
from tournaments.models import Link


@organiser
def more(request: HttpRequest, desk: Desk) -> HttpResponse:
    return desk.page("clubs/desk/more.html", frame="clubs/desk/base.html")


@organiser
def settings(request: HttpRequest, desk: Desk) -> HttpResponse:
    def stored(posted: QueryDict) -> list[Value]:
        return values_of(posted, SettingsForm(None, Club.objects.get(pk=desk.container.pk)))

    edit = Edit(desk, stored)
    form = SettingsForm(edit.data, desk.container)
    if form.is_valid() and edit.saves(lambda: change(desk.actor, form.values())):
        return desk.go("more")
    return desk.page("clubs/desk/settings.html", edit.status(form.errors), form=form)


@organiser
def helpers(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = HelperForm(request.POST if request.method == "POST" else None)
    if succeeds(form, lambda: lifecycle.add_helper(desk.actor, form.cleaned_data["name"]), "name"):
        response = desk.go("helpers")
        response["Location"] += "?new"
        return response
    links = desk.container.links.filter(role=Link.Role.HELPER).order_by("-pk")
    status = 422 if form.is_bound else 200
    return desk.page("clubs/desk/helpers.html", status, form=form, links=list(links))


urlpatterns = [
    path("more/", more, name="more"),
    path("settings/", settings, name="settings"),
    path("helpers/", helpers, name="helpers"),
]
