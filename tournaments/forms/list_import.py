"""A list that adds to a tournament's players, and updates those who are in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from django.utils.functional import cached_property

from tournaments.actions.entrants.list_plan import Plan, plan_import
from tournaments.event import Event
from tournaments.forms.list_source import digest
from tournaments.forms.player_list import PlayerListForm
from tournaments.playerlist import ListedPlayer


class ListImportForm(PlayerListForm):
    def __init__(self, data: Any, files: Any, event: Event) -> None:
        self.without_teams = "without_teams" in (data or ())
        teams = event.tournament.for_teams and not self.without_teams
        super().__init__(data, files, teams=teams, into=event)
        self._event = event
        self.update_only = "update_only" in self.data
        self.same_people = {key: self.data[key] for key in self.data if key.startswith("same-")}

    @cached_property
    def plan(self) -> Plan | None:
        """None while the list itself has a problem."""
        if not self.entries or any(source.problems for source in self.sources):
            return None
        return plan_import(
            self._event,
            self.entries,
            teams=self.teams,
            answers=self.same_people,
            update_only=self.update_only,
        )

    @property
    def newcomers(self) -> Sequence[ListedPlayer]:
        return self.plan.newcomers if self.plan else ()

    def find_problems(self) -> list[str]:
        return super().find_problems() or (self.plan.conflicts if self.plan else [])

    def preview_tokens(self) -> set[str]:
        """The preview must also have shown every update, move and refused entry."""
        tokens = super().preview_tokens()
        if self.plan:
            tokens |= {digest(update.player.pk, update.values) for update in self.plan.updates}
            tokens |= {digest(move.player.pk, move.new.id) for move in self.plan.moves}
            tokens |= {digest(entry.name) for entry in self.plan.turned_away}
        return tokens
