"""Abstract tables. An app subclasses all three, and gives the last two a key `container`."""

from __future__ import annotations

from typing import Any, ClassVar

from django.db import models
from django.urls import reverse
from django.utils import timezone

from tournaments.models import Tournament
from tournaments.models.tournament import BaseChange, BaseLink, Who, new_epoch, new_slug
from tournaments.text.languages import active_language


class Container(models.Model):
    NAMESPACE: ClassVar[str]  # of its routes, which include "home" and "manage"
    TOURNAMENTS: ClassVar[str]  # the lookup from here to its tournaments
    SHOWN_BELOW: ClassVar[tuple[str, ...]] = ("name",)  # columns that its tournaments' pages show

    slug = models.CharField(max_length=10, unique=True, default=new_slug)
    revision = models.PositiveIntegerField(default=0)
    epoch = models.CharField(max_length=8, default=new_epoch)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True)
    name = models.CharField(max_length=100)
    # Of the projector, paper and downloads.
    language = models.CharField(max_length=12, default=active_language)

    # The related names of its ContainerLink and its ContainerChange.
    links: Any
    changes: Any

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.url("home")

    def url(self, name: str = "manage", *args: object) -> str:
        return reverse(f"{self.NAMESPACE}:{name}", args=[self.slug, *args])

    def tournaments(self) -> models.QuerySet[Tournament]:
        """In order of id, deleted ones included."""
        own = type(self)._default_manager.filter(pk=self.pk).values(self.TOURNAMENTS)
        return Tournament.objects.filter(pk__in=own).order_by("pk")

    def own_tournaments(self) -> models.QuerySet[Tournament]:
        """Those that are deleted and erased with it."""
        return self.tournaments()

    def require_consistent(self) -> None:
        """Raises `RefusedError` if its rows break one of its rules. It is called after an undo."""


class ContainerLink(BaseLink):
    container: Any
    # The ids of the tournaments that a helper may open. None: all, and any that are added.
    only = models.JSONField(null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def who(self) -> str:
        is_organiser = self.role == self.Role.ORGANISER
        return Who.ORGANISER if is_organiser else f"helper:{self._meta.app_label}.{self.pk}"

    def opens(self, tournament: Tournament) -> bool:
        return self.only is None or tournament.pk in self.only


class ContainerChange(BaseChange):
    container: Any
    # The tournament's id and the revision of each Change that was made with it, in order.
    parts = models.JSONField(default=list)

    class Meta:
        abstract = True
