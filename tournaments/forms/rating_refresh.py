"""Bringing the players' ratings up to date from a rating list."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.event import Event
from tournaments.forms.list_source import digest
from tournaments.forms.rating_matches import ListChoice, Offer, chosen_twice
from tournaments.models import Player
from tournaments.ratinglists.matching import details_of, match
from tournaments.ratinglists.players import Kind, RatedPlayer
from tournaments.text.localised import colon

_REPLACED = ("rating", "k_factor", "title")
_FILLED_IF_EMPTY = ("fide_id", "national_id", "federation", "sex", "birth_date")


class Refresh:
    """What would change. Nothing is ever erased: a player whom the list lacks keeps their own."""

    def __init__(self, data: Mapping[str, str], event: Event) -> None:
        self._players = [p for competitor in event.alphabetical for p in competitor.players]
        self.choice = ListChoice(data, event.tournament, self._players)
        self.changes: list[tuple[Offer, list[str]]] = []
        self.doubts: list[Offer] = []
        self.unchanged: list[Player] = []
        self.not_found: list[Player] = []
        self.updates: dict[int, dict[str, Any]] = {}  # by player id
        self._offers: list[Offer] = []
        ratings, kind = self.choice.ratings, self.choice.kind
        for player in self._players if ratings else ():
            assert ratings
            name = f"rated-{player.pk}"
            offer = Offer(player, name, match(player, ratings), kind, data.get(name, ""))
            self._offers.append(offer)
            if offer.chosen and (values := _new_values(player, offer.chosen, kind)):
                self.updates[player.pk] = values
            if not offer.match.candidates:
                self.not_found.append(player)
            elif not offer.match.is_sure:
                self.doubts.append(offer)
            elif values := _new_values(player, offer.match.candidates[0], kind):
                self.changes.append((offer, _described(player, values)))
            else:
                self.unchanged.append(player)

    @property
    def basis(self) -> str:
        """A fingerprint of all that the page shows, whatever is ticked on it."""
        columns = ("pk", "name", *_REPLACED, *_FILLED_IF_EMPTY)
        stored = [[getattr(player, column) for column in columns] for player in self._players]
        return digest(stored, self.choice.kind, [offer.match for offer in self._offers])

    @property
    def problems(self) -> list[str]:
        after = list(map(copy, self._players))
        for player in after:
            vars(player).update(self.updates.get(player.pk, {}))
        return chosen_twice([offer for offer in self._offers if offer.chosen], after)


def _new_values(player: Player, listed: RatedPlayer, kind: Kind) -> dict[str, Any]:
    values = {
        column: value
        for column, value in details_of(listed, kind).items()
        if (column in _REPLACED and value != getattr(player, column))
        or (column in _FILLED_IF_EMPTY and not getattr(player, column))
    }
    if "rating" in values and player.k_factor and not listed.k_factor(kind):
        values["k_factor"] = None  # it belonged to the rating that is replaced
    return values


def _described(player: Player, values: Mapping[str, Any]) -> list[str]:
    """Such as "1650 → 1702 (+52)" and "FIDE ID: 2200001"."""
    said = []
    if rating := values.get("rating"):
        difference = f" ({rating - player.rating:+})".replace("-", "−") if player.rating else ""
        before = player.rating or pgettext("player", "unrated")
        said.append(f"{before} → {rating}{difference}")
    for column, value in values.items():
        if column != "rating":
            shown = Player.Sex(value).label if column == "sex" else value or _("not set")
            said.append(f"{Player._meta.get_field(column).verbose_name}{colon()} {shown}")  # type: ignore[union-attr]
    return said
