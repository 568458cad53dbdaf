"""The organiser's corrections to juniors' public names."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.event import Event
from tournaments.event.privacy import short_names_of
from tournaments.text.localised import name_order
from tournaments.text.names import tidy


class PublicNamesForm(forms.Form):
    surname_first = forms.BooleanField(
        label=_("Names are written surname first"),
        help_text=_("As in “Kovács Anna”. A comma or a surname in capitals is understood anyway."),
        required=False,
    )

    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data, initial={"surname_first": event.tournament.surname_first})
        self.players = sorted(event.players.values(), key=lambda player: name_order(player.name))
        shown = short_names_of(event.rows)
        for player in self.players:
            self.fields[f"name-{player.pk}"] = forms.CharField(
                label=player.name,
                initial=shown[player.pk],
                max_length=100,
                required=False,
            )

    @property
    def rows(self) -> list[tuple[forms.BoundField, bool]]:
        """Each player's field, and whether their name has been corrected."""
        return [(self[f"name-{player.pk}"], bool(player.public_name)) for player in self.players]

    @property
    def corrections(self) -> dict[int, str]:
        changed = set(self.changed_data) & self.data.keys()
        return {
            player.pk: tidy(self.cleaned_data[name])
            for player in self.players
            if (name := f"name-{player.pk}") in changed
        }

    @property
    def new_order(self) -> bool | None:
        return self.cleaned_data["surname_first"] if "surname_first" in self.changed_data else None
