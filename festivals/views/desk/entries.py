"""An event's timetable and notes, its entries and fees, and its sign-up form."""

from collections.abc import Sequence
from dataclasses import replace

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import path
from django.utils.translation import gettext as _

from festivals import hall
from festivals.access import Desk, organiser
from festivals.actions import entries as actions
from festivals.forms.entries import EventTimetableForm, FeesForm, NotesForm
from festivals.overview import Overview, Part
from tournaments.actions.write import RefusedError
from tournaments.display.fees import Totals, fee_totals
from tournaments.event.privacy import public_rows
from tournaments.forms.desk import ticked
from tournaments.forms.entries import SignUpSettingsForm
from tournaments.forms.merging import OPENED, Merge, values_of
from tournaments.forms.timetable import rows_asked
from tournaments.web.access import action


def _merged(request: HttpRequest, stored: forms.BaseForm) -> tuple[QueryDict | None, bool]:
    """What was posted, merged with what was saved meanwhile; and whether it may be saved.

    A value that both changed is named, and the form comes back ready to replace it.
    """
    if request.method != "POST":
        return None, False
    if OPENED not in request.POST:
        return request.POST, True
    merge = Merge(request.POST, values_of(request.POST, stored))
    if not merge.clashes:
        return merge.data(), True
    sentence = _(
        "Not saved, because this changed while the page was open. %(what)s is now: %(now)s."
    )
    said = [sentence % {"what": each.label, "now": each.stored_text} for each in merge.clashes]
    messages.error(request, " ".join([*said, _("Save again to replace it.")]))
    again = request.POST.copy()
    again[OPENED] = merge.replacing_stored
    request.POST = again  # type: ignore[assignment]
    return again, False


def _status(form: forms.BaseForm, may_save: bool) -> int:
    if form.errors:
        return 422
    return 409 if form.is_bound and not may_save else 200


@organiser
def timetable(request: HttpRequest, desk: Desk) -> HttpResponse:
    overview, rows = desk.overview, rows_asked(request.POST)
    data, may_save = _merged(request, EventTimetableForm(None, overview, rows))
    form = EventTimetableForm(data, overview, rows)
    if form.is_valid() and may_save and "more" not in request.POST:
        actions.save_timetable(desk.actor, form.starts, form.sections)
        return desk.go("timetable")
    return desk.page("events/entries/timetable.html", _status(form, may_save), form=form)


@organiser
def notes(request: HttpRequest, desk: Desk) -> HttpResponse:
    data, may_save = _merged(request, NotesForm(None, desk.container))
    form = NotesForm(data, desk.container)
    if form.is_valid() and may_save:
        actions.save_notes(desk.actor, form.cleaned_data["notes"])
        return desk.go("notes")
    return desk.page("events/entries/notes.html", _status(form, may_save), form=form)


def _totals(parts: Sequence[Part]) -> Totals | None:
    return fee_totals(*(part.event for part in parts)) if parts else None


@organiser
def entries(request: HttpRequest, desk: Desk) -> HttpResponse:
    overview = desk.overview
    data, may_save = _merged(request, FeesForm(None, overview))
    form = FeesForm(data, overview)
    if form.is_valid() and may_save:
        actions.save_fees(desk.actor, form.changed_fees(for_all="for_all" in request.POST))
        return desk.go("entries")
    everyone = ((c, part) for part in overview.parts for c in overview.entrants_of(part))
    return desk.page(
        "events/entries/entries.html",
        _status(form, may_save),
        overview=overview,
        form=form,
        sections=list(zip(overview.parts, form, strict=True)),
        everyone=sorted(everyone, key=lambda each: each[0].sort_name),
        totals=_totals(overview.parts),
    )


@organiser
@action
def tick_paid(request: HttpRequest, desk: Desk) -> HttpResponse:
    paid, response = "paid" in request.POST, desk.go("entries")
    for entrant_id in ticked(request.POST, "paid" if paid else "unpaid")[:1]:
        actions.mark_paid(desk.actor, _part_of(desk.overview, entrant_id), entrant_id, paid=paid)
        if "HX-Request" in request.headers:
            overview = desk.overview
            part = _part_of(overview, entrant_id)
            return desk.page(
                "events/entries/answer.html",
                overview=overview,
                part=part,
                competitor=part.event.competitors[entrant_id],
                totals=_totals(overview.parts),
            )
        response["Location"] += f"#entrant-{entrant_id}"
    return response


def _part_of(overview: Overview, entrant_id: int) -> Part:
    part = next((each for each in overview.parts if entrant_id in each.event.competitors), None)
    if part is None:
        raise RefusedError(_("That player is no longer in the list."))
    return part


@organiser
def print_entries(request: HttpRequest, desk: Desk) -> HttpResponse:
    overview = desk.overview
    return desk.page(
        "events/print/entries.html",
        overview=overview,
        totals=_totals(overview.parts),
        with_notes="notes" in request.GET,
    )


@organiser
def print_full_names(request: HttpRequest, desk: Desk) -> HttpResponse:
    """The public A-Z sheet, with juniors' names in full."""
    overview = desk.overview
    public = overview.public
    parts = [
        replace(part, event=own.event.made_public(public_rows(own.event.rows, full=True)))
        for part, own in zip(public.parts, overview.parts, strict=True)
    ]
    context = hall.a_to_z_context(replace(public, parts=parts))
    return desk.page("events/print/a_to_z.html", 200, **context)


@organiser
def sign_up_form(request: HttpRequest, desk: Desk) -> HttpResponse:
    events = [part.event for part in desk.overview.parts if not part.tournament.finished]
    if not events:
        raise RefusedError(_("No section can take sign-ups."))
    data, may_save = _merged(request, SignUpSettingsForm(None, events))
    form = SignUpSettingsForm(data, events)
    form.fields["most_entries"].label = _("Most entries in each section")
    if form.is_valid() and may_save:
        actions.save_sign_up_form(desk.actor, form.values() | form.questions())
        return desk.go("sign-up-form")
    is_open = any(event.tournament.takes_sign_ups for event in events)
    status = _status(form, may_save)
    return desk.page("events/entries/sign_up.html", status, form=form, is_open=is_open)


@organiser
@action
def allow_sign_ups(request: HttpRequest, desk: Desk) -> HttpResponse:
    if "open" in request.POST or "close" in request.POST:
        actions.allow_sign_ups(desk.actor, allowed="open" in request.POST)
    return desk.go("sign-up-form")


urlpatterns = [
    path("timetable/", timetable, name="timetable"),
    path("notes/", notes, name="notes"),
    path("entries/", entries, name="entries"),
    path("entries/paid/", tick_paid, name="tick-paid"),
    path("entries/print/", print_entries, name="print-entries"),
    path("full-names/print/a-z/", print_full_names, name="print-a-z-in-full"),
    path("sign-ups/form/", sign_up_form, name="sign-up-form"),
    path("sign-ups/open/", allow_sign_ups, name="allow-sign-ups"),
]
