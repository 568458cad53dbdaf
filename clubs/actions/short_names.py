"""A club's short names hold in every one of its tournaments."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from clubs.models import Club
from containers.write import ContainerWrite
from tournaments.actions.write import RefusedError, Write
from tournaments.models import Tournament
from tournaments.text.phrases import Phrase


def pass_on(write: ContainerWrite[Club], values: Mapping[str, Any]) -> None:
    """Gives every tournament what these new values of the club say about names."""
    if names := {name: values[name] for name in ("short_names", "surname_first") if name in values}:
        _change(write, write.container.tournaments(), names)


def shorten_names(write: ContainerWrite[Club], tournament: Tournament) -> None:
    """For one that joins the club. It never shows more of a name than it did."""
    if write.container.short_names and not tournament.short_names:
        order = tournament.surname_first or write.container.surname_first
        _change(
            write,
            Tournament.objects.filter(pk=tournament.pk),
            {"short_names": True, "surname_first": order},
        )


def keep_short_names(write: Write) -> None:
    """After every action of a tournament, whichever desk it comes from."""
    shows_more = write.event.tournament.short_names and not write.tournament.short_names
    if shows_more and Club.objects.filter(ties__tournament=write.tournament.pk, short_names=True):
        raise RefusedError(
            _("The club shows first name and initial only. Change that at the club’s desk.")
        )


def _change(
    write: ContainerWrite[Club], tournaments: QuerySet[Tournament], values: dict[str, bool]
) -> None:
    with write.in_each("public-names") as parts:
        for tournament in tournaments.only(*values):
            parts[tournament.pk].update(tournament, **values)
            parts[tournament.pk].summary = Phrase("public-names-changed")
