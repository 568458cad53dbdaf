"""Where a section stands, and whether "pair all" or "publish all" may act on it."""

from __future__ import annotations

from dataclasses import dataclass

from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from festivals.overview import Part
from tournaments.actions.rounds.seating import has_manual_changes
from tournaments.display import waiting
from tournaments.display.desk import count_playing, is_waiting_for_results
from tournaments.display.steps import Step, next_step


@dataclass(frozen=True)
class Progress:
    part: Part

    @cached_property
    def step(self) -> Step | None:
        # Sections are paired together, so none is sent to its own roll call first.
        return next_step(self.part.event, called=True)

    @property
    def number(self) -> int:
        return self.part.event.phase.next_number

    @cached_property
    def playing(self) -> int:
        sheet = self.part.event.current
        return count_playing(sheet) if sheet and not self.part.tournament.finished else 0

    @property
    def is_waiting_for_results(self) -> bool:
        phase = self.part.event.phase
        return any(map(is_waiting_for_results, phase.flow.shown(phase.published)))

    @property
    def can_publish(self) -> bool:
        return self._leads_to("publish")

    @property
    def can_pair(self) -> bool:
        return self._leads_to("draw") and not self.hindrance

    @property
    def can_finish(self) -> bool:
        """With a postponed game, its own desk asks first."""
        is_next = self.step is not None and self.step.url == reverse(
            "finish", args=[self.part.slug]
        )
        return is_next and not (self.is_waiting_for_results or waiting.postponed(self.part.event))

    @cached_property
    def hindrance(self) -> str:
        """Why its next round cannot be paired with the others'. Empty if it can, or is."""
        phase = self.part.event.phase
        if self.part.tournament.finished or self.can_publish:
            return ""
        if self.is_waiting_for_results:
            return _("results are still to come")
        if sum(c.is_here for c in self.part.event.competitors.values()) < 2:
            return _("fewer than two are here")
        if not self._leads_to("draw"):
            return _("no round is left to pair")
        if phase.draft and has_manual_changes(phase.draft):
            return _("its draft was changed by hand")
        if not phase.draft and waiting.no_shows(phase):
            return _("say first whether those who did not come play on")
        return ""

    def _leads_to(self, route: str) -> bool:
        url = reverse(route, args=[self.part.slug, self.number])
        return self.step is not None and self.step.url == url
