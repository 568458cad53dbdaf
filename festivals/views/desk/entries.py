"""An event's timetable and notes, its entries and fees, and its sign-up form."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import path
from django.utils.translation import gettext as _

from containers.editing import Edit
from festivals import hall
from festivals.access import Desk, organiser
from festivals.actions import entries as actions
from festivals.forms.entries import EventTimetableForm, FeesForm, HallCapForm, NotesForm
from festivals.overview import Overview, Part
from festivals.places import is_full
from tournaments.actions.write import RefusedError
from tournaments.display.fees import Totals, fee_totals
from tournaments.event.privacy import public_rows
from tournaments.forms.desk import ticked
from tournaments.forms.entries import SignUpSettingsForm
from tournaments.forms.merging import Value, values_of
from tournaments.forms.timetable import rows_asked
from tournaments.text.localised import name_order
from tournaments.web.access import action
from tournaments.web.languages import in_language_of


def _edit(desk: Desk, *stored: Callable[[Overview], forms.BaseForm]) -> Edit:
    def values(posted: QueryDict) -> list[Value]:
        overview = desk.overview
        return values_of(posted, *(form(overview) for form in stored))

    return Edit(desk, values)


@organiser
def timetable(request: HttpRequest, desk: Desk) -> HttpResponse:
    rows = rows_asked(request.POST)
    edit = _edit(desk, lambda overview: EventTimetableForm(None, overview, rows))
    form = EventTimetableForm(edit.data, desk.overview, rows)

    def save() -> None:
        if "more" not in request.POST:
            actions.save_timetable(desk.actor, form.starts, form.sections)

    if form.is_valid() and edit.saves(save) and "more" not in request.POST:
        return desk.go("timetable")
    return desk.page("events/entries/timetable.html", edit.status(form.errors), form=form)


@organiser
def notes(request: HttpRequest, desk: Desk) -> HttpResponse:
    edit = _edit(desk, lambda overview: NotesForm(None, overview.festival))
    form = NotesForm(edit.data, desk.container)

    def save() -> None:
        actions.save_notes(desk.actor, form.cleaned_data["notes"])

    if form.is_valid() and edit.saves(save):
        return desk.go("notes")
    return desk.page("events/entries/notes.html", edit.status(form.errors), form=form)


def _totals(parts: Sequence[Part]) -> Totals | None:
    return fee_totals(*(part.event for part in parts)) if parts else None


@organiser
def entries(request: HttpRequest, desk: Desk) -> HttpResponse:
    edit = _edit(desk, lambda overview: FeesForm(None, overview))
    overview = desk.overview
    form = FeesForm(edit.data, overview)

    def save() -> None:
        actions.save_fees(desk.actor, form.changed_fees(for_all="for_all" in request.POST))

    if form.is_valid() and edit.saves(save):
        return desk.go("entries")
    everyone = ((c, part) for part in overview.parts for c in part.entrants)
    return desk.page(
        "events/entries/entries.html",
        edit.status(form.errors),
        overview=overview,
        form=form,
        sections=list(zip(overview.parts, form, strict=True)),
        everyone=sorted(everyone, key=lambda each: name_order(each[0].name)),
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
@in_language_of("container")
def print_entries(request: HttpRequest, desk: Desk) -> HttpResponse:
    overview = desk.overview
    sections = [(part, part.without_moved(part.event.alphabetical)) for part in overview.parts]
    return desk.page(
        "events/print/entries.html",
        overview=overview,
        sections=sections,
        totals=_totals(overview.parts),
        with_notes="notes" in request.GET,
    )


@organiser
@in_language_of("container")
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


def _sign_up_settings(data: QueryDict | None, overview: Overview) -> SignUpSettingsForm:
    events = [part.event for part in overview.parts if not part.tournament.finished]
    if not events:
        raise RefusedError(_("No section can take sign-ups."))
    form = SignUpSettingsForm(data, events)
    form.fields["most_entries"].label = _("Most entries in each section")
    return form


@organiser
def sign_up_form(request: HttpRequest, desk: Desk) -> HttpResponse:
    edit = _edit(
        desk,
        lambda overview: _sign_up_settings(None, overview),
        lambda overview: HallCapForm(None, overview.festival),
    )
    overview = desk.overview
    form, cap = _sign_up_settings(edit.data, overview), HallCapForm(edit.data, overview.festival)

    def save() -> None:
        actions.save_sign_up_form(desk.actor, form.values() | form.questions(), cap.values())

    if form.is_valid() and cap.is_valid() and edit.saves(save):
        return desk.go("sign-up-form")
    tournaments = (part.tournament for part in overview.parts)
    return desk.page(
        "events/entries/sign_up.html",
        edit.status(form.errors or cap.errors),
        overview=overview,
        form=form,
        cap=cap,
        is_open=any(each.takes_sign_ups and not each.finished for each in tournaments),
        is_full=is_full(overview),
    )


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
