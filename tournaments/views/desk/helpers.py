"""Helpers' links, and the organiser's side of players' reports."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from tournaments.actions.results import reports
from tournaments.actions.setup import links
from tournaments.actions.write import RefusedError
from tournaments.forms.helpers import HelperForm
from tournaments.models import Link
from tournaments.web.access import Desk, action, organiser


@organiser
def helpers(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = HelperForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            link = links.add_helper(desk.actor, form.cleaned_data["name"])
        except RefusedError as refusal:
            form.add_error("name", str(refusal))
        else:
            response = desk.go("helpers")
            response["Location"] += f"?show={link.pk}"
            return response
    return desk.page(
        "manage/helpers.html",
        status=422 if form.errors else 200,
        form=form,
        links=list(desk.tournament.links.filter(role=Link.Role.HELPER).order_by("-pk")),
    )


@organiser
@action
def revoke(request: HttpRequest, desk: Desk, link_id: int) -> HttpResponse:
    links.revoke_helper(desk.actor, link_id)
    return desk.go("helpers")


@organiser
@action
def take_reports(request: HttpRequest, desk: Desk) -> HttpResponse:
    reports.take_reports(desk.actor, "on" in request.POST)
    return desk.back()


@organiser
@action
def dismiss_reports(request: HttpRequest, desk: Desk, game: int) -> HttpResponse:
    reports.dismiss(desk.actor, game)
    return desk.back()


urlpatterns = [
    path("helpers/", helpers, name="helpers"),
    path("helpers/<int:link_id>/revoke/", revoke, name="revoke-helper"),
    path("reports/", take_reports, name="take-reports"),
    path("reports/<int:game>/dismiss/", dismiss_reports, name="dismiss-reports"),
]
