"""Deleting a tournament, restoring it, and erasing it for good."""

from typing import Any

from django.db import connection
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse

from tournaments.actions.clock import BACKUPS_KEPT
from tournaments.actions.setup import deletion
from tournaments.actions.upkeep import KEPT_AFTER_DELETION, caches_cleared
from tournaments.web.access import Desk, action, forget_tournament, organiser, organiser_of_deleted
from tournaments.web.page_cache import forget_pages


@organiser
@action
def delete(request: HttpRequest, desk: Desk) -> HttpResponse:
    deletion.delete(desk.actor)
    return desk.go("deleted")


@organiser_of_deleted
def deleted(request: HttpRequest, desk: Desk) -> HttpResponse:
    since = desk.tournament.deleted_at
    context = {"tournament": desk.tournament, "until": since and since + KEPT_AFTER_DELETION}
    urls = {f"{name}_url": reverse(name, args=[desk.slug]) for name in ("restore", "erase")}
    return render(request, "manage/deleted.html", context | urls | backups_kept())


@organiser_of_deleted
@action
def restore(request: HttpRequest, desk: Desk) -> HttpResponse:
    deletion.restore(desk.actor)
    return desk.go()


@organiser_of_deleted
@action
def erase(request: HttpRequest, desk: Desk) -> HttpResponse:
    if not deletion.erase(desk.actor):  # someone has just restored it
        return desk.go()
    response = render(request, "manage/erased.html", backups_kept())
    forget_tournament(request, response, desk.tournament.slug)
    return response


def backups_kept() -> dict[str, Any]:
    return {"backup_days": BACKUPS_KEPT.days if connection.vendor == "sqlite" else None}


@receiver(caches_cleared)
def _forget_pages(**_details: object) -> None:
    forget_pages()


urlpatterns = [
    path("delete/", delete, name="delete"),
    path("deleted/", deleted, name="deleted"),
    path("restore/", restore, name="restore"),
    path("erase/", erase, name="erase"),
]
