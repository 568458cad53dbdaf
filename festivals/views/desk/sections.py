"""Adding, ordering, editing, merging and removing sections."""

from collections.abc import Callable

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.urls import path

from festivals.access import Desk, organiser
from festivals.actions import everywhere, moving, sections
from festivals.actions.finding import part_of
from festivals.forms.desk import AddSectionForm, JoinForm, SectionForm
from tournaments.actions.write import RefusedError
from tournaments.web.access import action, grant_access


def succeeds(form: BaseForm, act: Callable[[], object], field: str | None = None) -> bool:
    """A refusal goes on the form, so that nothing typed is lost."""
    if form.is_valid():
        try:
            act()
        except RefusedError as refusal:
            form.add_error(field, str(refusal))
    return form.is_valid()


@organiser
def arrange(request: HttpRequest, desk: Desk) -> HttpResponse:
    posted, actor = request.POST, desk.actor
    add = AddSectionForm(posted if "name" in posted else None)
    join = JoinForm(posted if "link" in posted else None)
    if succeeds(add, lambda: sections.add(actor, add.cleaned_data["name"]), "name") or succeeds(
        join,
        lambda: sections.join(actor, join.cleaned_data["link"], join.cleaned_data["title"]),
        "link",
    ):
        return desk.go("sections")
    overview = desk.overview
    return desk.page(
        "events/desk/sections.html",
        status=422 if request.method == "POST" else 200,
        overview=overview,
        with_previous=list(zip(overview.parts, [None, *overview.parts], strict=False)),
        add=add,
        join=join,
    )


@organiser
def edit(request: HttpRequest, desk: Desk, section: str) -> HttpResponse:
    overview = desk.overview
    part = part_of(overview, section)
    form = SectionForm(request.POST if request.method == "POST" else None, part.section)
    if succeeds(form, lambda: sections.edit(desk.actor, section, form.values()), "name"):
        return desk.go("sections")
    return desk.page(
        "events/desk/section.html",
        status=422 if form.is_bound else 200,
        overview=overview,
        part=part,
        form=form,
        unstarted=[p for p in overview.parts if p is not part and not p.event.published],
        other_fee={p.slug for p in overview.parts if moving.fees_differ(part, p)},
    )


@organiser
@action
def place(request: HttpRequest, desk: Desk, section: str) -> HttpResponse:
    sections.place_before(desk.actor, section, request.POST.get("before", ""))
    return desk.go("sections")


@organiser
@action
def merge(request: HttpRequest, desk: Desk, section: str) -> HttpResponse:
    moving.merge(desk.actor, section, request.POST.get("into", ""))
    return desk.go("sections")


@organiser
@action
def remove(request: HttpRequest, desk: Desk, section: str) -> HttpResponse:
    sections.remove(desk.actor, section)
    return desk.go("sections")


@organiser
@action
def release(request: HttpRequest, desk: Desk, section: str) -> HttpResponse:
    """The event's link opens it no more, so this browser is given its own."""
    link = sections.release(desk.actor, section)
    return grant_access(request, link, desk.container.url("sections"))


@organiser
@action
def copy_settings(request: HttpRequest, desk: Desk, section: str) -> HttpResponse:
    everywhere.copy_settings(desk.actor, section)
    return desk.go("sections")


urlpatterns = [
    path("sections/", arrange, name="sections"),
    path("sections/<slug:section>/", edit, name="section"),
    path("sections/<slug:section>/place/", place, name="place-section"),
    path("sections/<slug:section>/merge/", merge, name="merge-section"),
    path("sections/<slug:section>/remove/", remove, name="remove-section"),
    path("sections/<slug:section>/release/", release, name="release-section"),
    path("sections/<slug:section>/copy-settings/", copy_settings, name="copy-settings"),
]
