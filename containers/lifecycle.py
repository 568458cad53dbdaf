"""Deleting a container with its tournaments, restoring or erasing them; and its secret links."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from containers.models import Container, ContainerLink
from containers.write import ContainerActor, ContainerWrite, writing
from tournaments.actions import upkeep
from tournaments.actions.setup import links
from tournaments.models import Change, Link, Tournament
from tournaments.text.phrases import Phrase


def delete(actor: ContainerActor[Any]) -> None:
    with writing(actor, "delete", even_if_deleted=True) as write:
        if not write.container.deleted_at:
            # A clock that has fallen behind must not shorten the 30 days.
            own = write.container.own_tournaments().filter(deleted_at=None)
            theirs = Change.objects.filter(tournament__in=own).aggregate(at=Max("at"))["at"]
            last = write.container.changes.latest("revision").at
            at = max(timezone.now(), last, theirs or last)
            write.update(write.container, deleted_at=at)
            _set_deleted(write, own, at)
            write.undoable = False  # it is restored instead
            write.summary = Phrase("container-deleted", name=write.container)


def restore(actor: ContainerActor[Any]) -> None:
    """With the tournaments that went with it, and not those deleted before."""
    with writing(actor, "restore", even_if_deleted=True) as write:
        if write.container.deleted_at:
            parts = write.container.changes.filter(kind="delete").latest("revision").parts
            write.update(write.container, deleted_at=None)
            gone = write.container.tournaments().filter(pk__in=dict(parts)).exclude(deleted_at=None)
            _set_deleted(write, gone, None)
            write.container.require_consistent()
            write.undoable = False
            write.summary = Phrase("container-restored", name=write.container)


def _set_deleted(
    write: ContainerWrite[Any], tournaments: QuerySet[Tournament], at: datetime | None
) -> None:
    with write.in_each("delete" if at else "restore") as parts:
        for tournament in tournaments:
            part = parts[tournament.pk]
            part.update(tournament, deleted_at=at)
            part.undoable, part.summary = False, Phrase("deleted") if at else Phrase("restored")


def erase(containers: QuerySet[Any]) -> bool:
    """Those that are deleted go for good. A tournament that was restored on its own stays."""
    with transaction.atomic():
        doomed: list[Container] = list(containers.exclude(deleted_at=None).select_for_update())
        ids = [each.pk for c in doomed for each in c.own_tournaments().exclude(deleted_at=None)]
        for container in doomed:
            container.delete()
    upkeep.erase(Tournament.objects.filter(pk__in=ids))
    return bool(doomed)


def erase_expired(model: type[Container], before: datetime, **_signal: object) -> None:
    expired = model._default_manager.filter(deleted_at__lt=before)
    if expired.exists():
        erase(expired)


def replace_organiser_link(actor: ContainerActor[Any]) -> ContainerLink:
    """Its tournaments' own go too: whoever had the old link may have replaced and kept those."""
    with writing(actor, "link") as write:
        write.container.links.filter(role=Link.Role.ORGANISER).delete()
        write.undoable = False
        write.summary = Phrase("organiser-link-replaced")
        ids = [*write.container.tournaments().filter(deleted_at=None).values_list("pk", flat=True)]
        Link.objects.filter(tournament__in=ids, role=Link.Role.ORGANISER).delete()
        Link.objects.bulk_create(Link(tournament_id=pk, role=Link.Role.ORGANISER) for pk in ids)
        with write.in_each("link") as parts:
            for pk in ids:
                parts[pk].undoable, parts[pk].summary = False, write.summary
        link: ContainerLink = write.container.links.create(role=Link.Role.ORGANISER)
        return link


def add_helper(
    actor: ContainerActor[Any], name: str, only: Collection[int] | None = None
) -> ContainerLink:
    """`only` holds the ids of the tournaments that the link opens, unless it opens all."""
    with writing(actor, "link") as write:
        links.require_room_for_helper(name, write.container.links.all())
        write.undoable = False
        write.summary = Phrase("helper-added", name=name)
        link: ContainerLink = write.container.links.create(
            role=Link.Role.HELPER, name=name, only=None if only is None else sorted(only)
        )
        return link


def revoke_helper(actor: ContainerActor[Any], link_id: int) -> None:
    with writing(actor, "link") as write:
        helpers = write.container.links.filter(role=Link.Role.HELPER)
        if link := next((link for link in helpers if link.pk == link_id), None):
            link.delete()
            write.undoable = False
            write.summary = Phrase("helper-revoked", name=link.name)
