"""Choosing a category, from those that the field has."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from pairing.categories import ADULTS, AGE_GROUPS
from tournaments.event import Event
from tournaments.models import Player
from tournaments.text.localised import colon
from tournaments.text.names import fold

_RATING_STEP = 100
_SCORERS_PER_CLUB = 4


class CategoryForm(forms.Form):
    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data)
        self._event = event
        self._labels: dict[tuple[str, str], str] = {}
        players = event.players.values()
        ages = {group for groups in event.age_groups.values() for group in groups}
        sexes = {player.sex for player in players}
        tags = {fold(tag): tag for player in players for tag in _tags(player)}
        ratings = [player.rating for player in players if player.rating] or [0]
        bands = range(
            min(ratings) // _RATING_STEP * _RATING_STEP + _RATING_STEP,
            max(ratings) + _RATING_STEP + 1,
            _RATING_STEP,
        )
        limits = [(str(limit), str(limit)) for limit in bands if any(ratings)]
        groups = [(age, _("Adults") if age == ADULTS else age) for age in AGE_GROUPS if age in ages]
        self._add_filter("age", _("Age group"), groups)
        self._add_filter(
            "sex", _("Sex"), [choice for choice in Player.Sex.choices if choice[0] in sexes]
        )
        self._add_filter("tag", _("Tag"), sorted(tags.items()))
        self._add_filter("under", _("Rated under"), limits)
        self._add_filter("from", _("Rated from"), limits[:-1])
        self.filters = [self[name] for name in self.fields]
        self.fields["best"] = forms.ChoiceField(
            label=_("Best of each club"),
            choices=[
                ("", _SCORERS_PER_CLUB),
                *((n, n) for n in range(1, 11) if n != _SCORERS_PER_CLUB),
            ],
            required=False,
        )
        self.is_valid()

    @property
    def counted(self) -> int:
        return int(self.cleaned_data.get("best") or _SCORERS_PER_CLUB)

    @property
    def title(self) -> str:
        """The choices made, in words."""
        return ", ".join(filter(None, map(self._labels.get, self.cleaned_data.items())))

    def includes(self, player: Player) -> bool:
        """An unrated player counts as below every rating limit."""
        chosen, rating = self.cleaned_data, player.rating or 0
        has = {
            "age": self._event.age_groups.get(player.pk, ()),
            "sex": [player.sex],
            "tag": map(fold, _tags(player)),
        }
        return (
            all(chosen[name] in values for name, values in has.items() if chosen.get(name))
            and rating >= int(chosen.get("from") or 0)
            and rating < int(chosen.get("under") or rating + 1)
        )

    def _add_filter(self, name: str, label: str, choices: Iterable[tuple[str, Any]]) -> None:
        if offered := list(choices):
            self._labels |= {(name, value): f"{label}{colon()} {text}" for value, text in offered}
            self.fields[name] = forms.ChoiceField(
                label=label, choices=[("", pgettext("no filter", "Any")), *offered], required=False
            )


def _tags(player: Player) -> list[str]:
    return [tag.strip() for tag in player.tag.split(",") if tag.strip()]
