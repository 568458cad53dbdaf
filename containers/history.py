"""One history of a container and its tournaments, latest first."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator

from containers.models import Container
from tournaments.changes.log import Reversals
from tournaments.models import Change, Tournament
from tournaments.models.tournament import BaseChange

_PAGE_SIZE = 40


@dataclass(frozen=True)
class Item:
    change: BaseChange
    within: Tournament | None
    undone: bool
    takes_back: bool
    differences: Sequence[object] = ()  # a tournament's own history spells them out


def history_page(container: Container, number: str | None) -> tuple[Page[Any], list[Item]]:
    """A tournament's change that is part of one of the container's is not listed again."""
    tournaments = {each.pk: each for each in container.tournaments()}
    own, theirs = container.changes.all(), Change.objects.filter(tournament__in=tournaments)
    parts = {tuple(part) for parts in own.values_list("parts", flat=True) for part in parts}
    listed = [(at, True, pk) for at, pk in own.values_list("at", "pk")]
    since = theirs.filter(revision__gt=1).values_list("at", "pk", "tournament", "revision")
    listed += [(at, False, pk) for at, pk, *part in since if tuple(part) not in parts]
    page = Paginator(sorted(listed, reverse=True), _PAGE_SIZE).get_page(number)
    rows = {
        is_own: changes.defer("edits").in_bulk([pk for _, each, pk in page if each == is_own])
        for is_own, changes in ((True, own), (False, theirs))
    }
    reversals: dict[Tournament | None, Reversals] = {None: Reversals(own)}
    items = []
    for _at, is_own, pk in page:
        change = rows[is_own][pk]
        within = None if is_own else tournaments[change.tournament_id]
        if within and within not in reversals:
            reversals[within] = Reversals(within)
        known, revision = reversals[within], change.revision
        items.append(Item(change, within, known.is_undone(revision), known.takes_back(revision)))
    return page, items
