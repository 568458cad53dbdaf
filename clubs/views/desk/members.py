"""Members and guests."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import path
from django.utils.translation import gettext as _

from clubs.access import Desk, organiser
from clubs.actions import erasing, members
from clubs.forms.members import MemberForm, MemberImportForm, MergeForm
from clubs.people import Directory, players_of
from clubs.records import load_records
from containers.editing import Edit
from tournaments.actions.write import RefusedError
from tournaments.forms.merging import Value, values_of
from tournaments.views.desk.deletion import backups_kept
from tournaments.web.access import action


@organiser
def everyone(request: HttpRequest, desk: Desk) -> HttpResponse:
    directory, records = Directory(desk.container), load_records(desk.container)
    rated = [(person, records.rating(person.key)) for person in directory.by_key.values()]
    return desk.page(
        "clubs/desk/members.html",
        members=[(p, rating) for p, rating in rated if not (p.is_guest or p.is_retired)],
        guests=[(p, rating) for p, rating in rated if p.is_guest],
        retired=[(p, rating) for p, rating in rated if p.is_retired],
        duplicates=directory.likely_duplicates(),
    )


@organiser
def from_list(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = MemberImportForm(request.POST or None, request.FILES or None, desk.container)
    if form.is_valid():
        try:
            members.import_list(
                desk.actor, form.entries, form.same_people, update_only=form.update_only
            )
            return desk.go("manage-members")
        except RefusedError as refusal:
            form.add_error("players", str(refusal))
    return desk.page("clubs/desk/member_list.html", 422 if form.errors else 200, form=form)


@organiser
@action
def preview(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = MemberImportForm(request.POST, request.FILES, desk.container)
    return desk.page("lists/live.html", form=form, updating=True)


@organiser
def one(request: HttpRequest, desk: Desk, key: str) -> HttpResponse:
    directory = Directory(desk.container)
    if key not in directory.by_key:
        return _gone(desk)
    person = directory.by_key[key]

    def stored(posted: QueryDict) -> list[Value]:
        return values_of(posted, MemberForm(None, desk.container.members.filter(key=key).first()))

    edit = Edit(desk, stored)
    form = MemberForm(edit.data, person.row)
    if form.is_valid() and edit.saves(lambda: members.edit(desk.actor, key, form.values())):
        return desk.go("manage-members")
    entries = players_of(desk.container).filter(member_key=key)
    return desk.page(
        "clubs/desk/member.html",
        edit.status(form.errors),
        person=person,
        form=form,
        merge=MergeForm(directory, person),
        tournaments=entries.filter(entrant__tournament__deleted_at=None).count(),
    )


def _gone(desk: Desk) -> HttpResponse:
    messages.error(desk.request, _("That person is no longer in the club’s list."))
    return desk.go("manage-members")


@organiser
@action
def set_status(request: HttpRequest, desk: Desk, key: str) -> HttpResponse:
    if "admit" in request.POST:
        members.admit_guest(desk.actor, key)
    else:
        members.set_retired(desk.actor, key, retired="retire" in request.POST)
    return desk.go("manage-members")


@organiser
@action
def merge(request: HttpRequest, desk: Desk, key: str) -> HttpResponse:
    members.merge(desk.actor, key, request.POST.get("into", ""))
    return desk.go("manage-members")


@organiser
def erase(request: HttpRequest, desk: Desk, key: str) -> HttpResponse:
    """After a confirmation, since nothing can undo it."""
    if (person := Directory(desk.container).by_key.get(key)) is None:
        return _gone(desk)
    if "confirmed" not in request.POST:
        return desk.page("clubs/desk/erase_member.html", person=person, **backups_kept())
    erasing.erase(desk.actor, key)
    return desk.go("manage-members")


urlpatterns = [
    path("members/", everyone, name="manage-members"),
    path("members/list/", from_list, name="import-members"),
    path("members/list/preview/", preview, name="preview-members"),
    path("people/<slug:key>/", one, name="person"),
    path("people/<slug:key>/status/", set_status, name="member-status"),
    path("people/<slug:key>/merge/", merge, name="merge-members"),
    path("people/<slug:key>/erase/", erase, name="erase-member"),
]
