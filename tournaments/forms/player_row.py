"""One row of the table of players, edited in place."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from tournaments.actions.entrants import players, teams
from tournaments.actions.write import Actor
from tournaments.event import Event
from tournaments.forms.base import RowForm
from tournaments.forms.merging import Merge, Value, opened_with, values_of
from tournaments.forms.player import PlayerForm
from tournaments.forms.teams import TeamForm

_ALWAYS = {"name", "rating", "club"}


class RowEditor:
    """Of what was posted, it keeps what its user changed. A value that another desk has also
    changed is an error of its field, and replaces theirs only when it is sent again."""

    def __init__(
        self, event: Event, entrant_id: int, columns: Collection[str], posted: QueryDict | None
    ) -> None:
        self._entrant_id, self._is_team = entrant_id, event.tournament.for_teams
        self._player_id = event.competitors[entrant_id].player.pk
        self._posted = posted or QueryDict()
        shown = opened_with(self._posted)  # a column may have gone out of use since then
        self._fields = {"name"} if self._is_team else {*_ALWAYS, *columns, *shown}
        self.merged_with = self.values_in(event)
        merge = Merge(self._posted, self.merged_with)
        self.opened = merge.all_stored
        self.form = self._form(event, merge.data() if posted else None)
        for value in merge.clashes if posted else ():
            sentence = _("Changed meanwhile to “%(now)s”. Save again to replace it with yours.")
            self.form.add_error(value.name, sentence % {"now": value.stored_text})

    def values_in(self, event: Event) -> list[Value]:
        listed = self._entrant_id in event.competitors
        return values_of(self._posted, self._form(event, None)) if listed else []

    def save(self, actor: Actor) -> None:
        if self._is_team:
            teams.edit_team(actor, self._entrant_id, self.form.values())
        else:
            players.edit_player(actor, self._player_id, self.form.values(), {})

    def _form(self, event: Event, data: QueryDict | None) -> RowForm[Any]:
        competitor = event.competitors[self._entrant_id]
        form: RowForm[Any]
        if self._is_team:
            form = TeamForm(data, competitor.entrant, auto_id="row-%s")
        else:
            form = PlayerForm(data, competitor.player, auto_id="row-%s")
        form.fields = {name: field for name, field in form.fields.items() if name in self._fields}
        for field in form.fields.values():
            field.help_text = ""
            if isinstance(field.widget, forms.TextInput):
                field.widget.attrs["autocomplete"] = "off"
        return form
