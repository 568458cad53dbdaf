"""Entries: the fee, who has paid, and what the sign-up form asks."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import path

from tournaments.actions.checks import competitor_of
from tournaments.actions.entrants import fees, sign_ups
from tournaments.changes.log import own_last_change
from tournaments.event import Event
from tournaments.forms.desk import ticked
from tournaments.forms.entries import FeeForm, SignUpSettingsForm
from tournaments.forms.merging import Value, values_of
from tournaments.models import Change
from tournaments.views.desk.editing import edits
from tournaments.web.access import Desk, organiser
from tournaments.web.languages import in_language_of


def _edited_fee(event: Event, posted: QueryDict) -> list[Value]:
    return values_of(posted, FeeForm(None, event.tournament)) if "fee" in posted else []


@organiser
@edits(_edited_fee)
def entries(request: HttpRequest, desk: Desk) -> HttpResponse:
    if request.method == "POST" and "fee" not in request.POST:
        return _tick(request, desk)
    form = FeeForm(request.POST or None, desk.tournament)
    if form.is_valid():
        fees.save_fee(desk.actor, form.cleaned_data["fee"])
        return desk.go("entries")
    status = 422 if form.errors else 200
    return desk.page("manage/entries.html", status=status, form=form, last=_last(desk))


def _tick(request: HttpRequest, desk: Desk) -> HttpResponse:
    paid, response = "paid" in request.POST, desk.go("entries")
    for entrant_id in ticked(request.POST, "paid" if paid else "unpaid")[:1]:
        fees.mark_paid(desk.actor, entrant_id, paid=paid)
        if "HX-Request" in request.headers:
            competitor = competitor_of(desk.event, entrant_id)
            return desk.page("manage/entries/answer.html", competitor=competitor, last=_last(desk))
        response["Location"] += f"#entrant-{entrant_id}"
    return response


def _last(desk: Desk) -> Change | None:
    return own_last_change(desk.event.tournament, desk.actor.who, desk.actor.device, "paid")


@organiser
@in_language_of("tournament")
def print_entries(request: HttpRequest, desk: Desk) -> HttpResponse:
    return desk.page("print/entries.html", with_notes="notes" in request.GET)


def _edited_form(event: Event, posted: QueryDict) -> list[Value]:
    return values_of(posted, SignUpSettingsForm(None, [event]))


@organiser
@edits(_edited_form)
def sign_up_form(request: HttpRequest, desk: Desk) -> HttpResponse:
    event = desk.event
    form = SignUpSettingsForm(request.POST or None, [event])
    if form.is_valid():
        sign_ups.save_form(desk.actor, form.values())
        return desk.go("roll-call")
    return desk.page("manage/sign_up_form.html", status=422 if form.errors else 200, form=form)


urlpatterns = [
    path("entries/", entries, name="entries"),
    path("entries/print/", print_entries, name="print-entries"),
    path("sign-ups/form/", sign_up_form, name="sign-up-form"),
]
