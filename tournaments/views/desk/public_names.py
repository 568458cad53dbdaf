"""Every junior's public name, for the organiser to check and correct."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from tournaments.actions.entrants.public_names import set_public_names
from tournaments.forms import edited
from tournaments.forms.public_names import PublicNamesForm
from tournaments.views.desk.editing import edits
from tournaments.web.access import Desk, organiser


@organiser
@edits(edited.public_names)
def public_names(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = PublicNamesForm(request.POST if request.method == "POST" else None, desk.event)
    if form.is_valid():
        set_public_names(desk.actor, form.corrections, surname_first=form.new_order)
        return desk.go("public-names")
    return desk.page("manage/public_names.html", 422 if form.errors else 200, form=form)


urlpatterns = [path("public-names/", public_names, name="public-names")]
