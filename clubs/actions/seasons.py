"""Seasons: their rules, and the tournaments that count for them."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from clubs.belonging import day_of, ties_of
from clubs.models import Club, Season, SeasonEntry
from containers.write import ContainerActor, ContainerWrite, writing
from tournaments.actions.write import RefusedError
from tournaments.text.phrases import Phrase


def add(actor: ContainerActor[Club], season: Season) -> Season:
    with writing(actor, "season") as write:
        season.club_id = write.container.pk
        write.create(season)
        write.container.require_consistent()
        write.summary = Phrase("season-added", name=season.name)
    return season


def edit(actor: ContainerActor[Club], seen: Season, values: Mapping[str, Any]) -> None:
    """`seen` is the row that the values were checked with, before the lock was taken."""
    with writing(actor, "season") as write:
        season = _season(write, seen.pk)
        if any(getattr(season, name) not in (getattr(seen, name), values[name]) for name in values):
            raise RefusedError(
                _("Not saved: another desk changed this at the same moment. Try again.")
            )
        season = write.update(season, **values)
        write.container.require_consistent()
        write.summary = Phrase("season-edited", name=season.name)


def choose(actor: ContainerActor[Club], season_id: int, counts: Mapping[int, bool]) -> None:
    """By tournament id. Only a choice that differs from what its date gives is stored."""
    with writing(actor, "season") as write:
        season = _season(write, season_id)
        own = {tie.tournament_id: tie.tournament for tie in ties_of(write.container)}
        require_own(counts, own)
        entries = {entry.tournament_id: entry for entry in season.entries.all()}
        for pk, choice in counts.items():
            if choice == season.takes(day_of(own[pk])):
                write.delete([entries[pk]] if pk in entries else [])
            elif pk in entries:
                write.update(entries[pk], counts=choice)
            else:
                write.create(SeasonEntry(season_id=season.pk, tournament_id=pk, counts=choice))
        write.summary = Phrase("season-tournaments", name=season.name)


def remove(actor: ContainerActor[Club], season_id: int) -> None:
    with writing(actor, "season") as write:
        if season := write.container.seasons.filter(pk=season_id).first():
            write.delete([*season.entries.all(), season])
            write.summary = Phrase("season-removed", name=season.name)


def require_own(chosen: Mapping[int, bool], own: Mapping[int, object]) -> None:
    if chosen.keys() - own.keys():
        raise RefusedError(_("Not saved: one of these tournaments is no longer the club’s."))


def _season(write: ContainerWrite[Club], season_id: int) -> Season:
    season = write.container.seasons.filter(pk=season_id).first()
    if season is None:
        raise RefusedError(_("This season has been removed."))
    return season
