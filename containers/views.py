"""The desk's routes that every container has: history, undo, language, links and deletion."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from containers import lifecycle
from containers.access import Access, ContainerDesk, grant_access
from containers.editing import Edit
from containers.history import history_page
from containers.language import choose_language
from containers.undo import undo
from tournaments.actions import undo as in_tournament
from tournaments.actions.upkeep import KEPT_AFTER_DELETION
from tournaments.actions.write import RefusedError
from tournaments.forms.edited import language_instead_of
from tournaments.forms.language import LanguageForm
from tournaments.forms.merging import Value
from tournaments.forms.result import UndoForm
from tournaments.views.desk.deletion import backups_kept
from tournaments.web.access import action

Desk = ContainerDesk[Any]


def history(request: HttpRequest, desk: Desk, frame: str) -> HttpResponse:
    page, items = history_page(desk.container, request.GET.get("page"))
    return desk.page("containers/history.html", frame=frame, page=page, items=items)


@action
def undo_changes(request: HttpRequest, desk: Desk) -> HttpResponse:
    """The container's own, or those `within` one of its tournaments."""
    form, within = UndoForm(request.POST), request.POST.get("within")
    tournament = next((each for each in desk.container.tournaments() if each.slug == within), None)
    if not form.is_valid() or (within and not tournament):
        raise RefusedError(_("There is no such change in the history."))
    for revision in form.cleaned_data["revisions"]:
        if tournament:
            actor = desk.actor.within(tournament)
            in_tournament.undo(actor, revision)
            for change in actor.changes:
                messages.success(request, str(change.summary))
        else:
            undo(desk.actor, revision)
    return desk.back()


def language(request: HttpRequest, desk: Desk, frame: str) -> HttpResponse:
    def values(posted: QueryDict) -> list[Value]:
        stored = type(desk.container)._default_manager.get(pk=desk.container.pk)
        return language_instead_of(stored.language, posted)

    edit = Edit(desk, values)
    form = LanguageForm(edit.data, initial={"language": desk.container.language})
    if form.is_valid() and edit.saves(
        lambda: choose_language(desk.actor, form.cleaned_data["language"])
    ):
        return desk.go("more")
    status = edit.status(form.errors)
    return desk.page("manage/language.html", status, form=form, frame=frame, holds_tournaments=True)


@action
def replace_link(request: HttpRequest, desk: Desk) -> HttpResponse:
    return grant_access(request, lifecycle.replace_organiser_link(desk.actor))


@action
def revoke_helper(request: HttpRequest, desk: Desk, link_id: int) -> HttpResponse:
    lifecycle.revoke_helper(desk.actor, link_id)
    return desk.back()


@action
def delete(request: HttpRequest, desk: Desk) -> HttpResponse:
    lifecycle.delete(desk.actor)
    return desk.go("deleted")


def deleted(request: HttpRequest, desk: Desk) -> HttpResponse:
    return desk.page(
        "manage/deleted.html",
        tournament=desk.container,
        until=desk.container.deleted_at + KEPT_AFTER_DELETION,
        restore_url=desk.container.url("restore"),
        erase_url=desk.container.url("erase"),
        **backups_kept(),
    )


@action
def restore(request: HttpRequest, desk: Desk) -> HttpResponse:
    lifecycle.restore(desk.actor)
    return desk.go()


@action
def erase(request: HttpRequest, desk: Desk) -> HttpResponse:
    if not lifecycle.erase(type(desk.container)._default_manager.filter(pk=desk.container.pk)):
        return desk.go()
    return render(request, "manage/erased.html", {"name": desk.container.name} | backups_kept())


def desk_routes(access: Access[Any], frame: str) -> list[URLPattern]:
    """`frame` is the template that the desk's pages extend."""
    organiser, of_deleted = access.organiser, access.organiser_of_deleted
    return [
        path("history/", organiser(history), {"frame": frame}, name="history"),
        path("language/", organiser(language), {"frame": frame}, name="language"),
        path("undo/", organiser(undo_changes), name="undo"),
        path("link/", organiser(replace_link), name="replace-link"),
        path("helpers/<int:link_id>/revoke/", organiser(revoke_helper), name="revoke-helper"),
        path("delete/", organiser(delete), name="delete"),
        path("deleted/", of_deleted(deleted), name="deleted"),
        path("restore/", of_deleted(restore), name="restore"),
        path("erase/", of_deleted(erase), name="erase"),
    ]
