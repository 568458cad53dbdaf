"""A tournament's details, format and playoff: on the first page, and under Settings."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.actions.setup.settings import fixed_details, fixed_settings, possible_systems
from tournaments.event import Event
from tournaments.formats import FORMATS
from tournaments.forms.details import DetailsForm, boards_choices
from tournaments.forms.playoff import PlayoffForm
from tournaments.forms.rules import RulesForm
from tournaments.models import Stage, Tournament


class SetupForms:
    names_in_preview = False  # if so, the page shows the tick for short names by itself
    asks_occasion = False  # if so, the page shows the formats by itself
    misfits: Sequence[str] = ()  # settings that were refused, as the format does not have them

    def __init__(
        self, data: Any, event: Event | None = None, given: Mapping[str, Any] | None = None
    ) -> None:
        """With an `event`, the forms change it. Otherwise they start from the values `given`."""
        phases = event.phases if event else []
        stages = [*(phase.stage for phase in phases), None, None]
        given = dict(given or {})
        self.is_new = event is None
        if event:
            self.details = DetailsForm(data, event.tournament)
            self.details.disable(fixed_details(event))
            if event.tournament.for_teams:
                self.details.choices("boards").choices = boards_choices()
        else:
            self.details = DetailsForm(
                data, Tournament(starts_on=timezone.localdate()), initial=given
            )
        self.prepare_details()
        self.details.is_valid()  # how points are counted depends on whether teams play
        self.rules = RulesForm(
            data, stages[0], teams=self.tournament.has_game_points, initial=given
        )
        self.playoff = PlayoffForm(data, stages[1])
        for form, phase in zip((self.rules, self.playoff), phases, strict=False):
            form.disable(fixed_settings(phase))
        if event:
            self.rules.offer(possible_systems(phases[0]))

    def prepare_details(self) -> None:
        """For a subclass: it is called before they are checked."""

    def is_valid(self) -> bool:
        forms = (self.details, self.rules, self.playoff)
        if all([form.is_valid() for form in forms]):  # noqa: C419  # each shows its errors
            self._check_across_forms()
        return all(form.is_valid() for form in forms)

    @property
    def tournament(self) -> Tournament:
        return self.details.instance

    @property
    def stages(self) -> list[Stage]:
        first, playoff = self.rules.instance, self.playoff.stage
        allowed = "qualifiers" in FORMATS[first.system].settings
        return [first, playoff] if playoff and allowed else [first]

    def _check_across_forms(self) -> None:
        first, *playoff = self.stages
        system = FORMATS[first.system]
        if self.tournament.for_teams and not system.allows_teams:
            sentence = _(
                "%(format)s pairs individuals. For teams, choose Swiss or FIDE team Swiss."
            )
            self.rules.add_error("system", sentence % {"format": system.label})
        if not (self.tournament.for_teams or system.allows_individuals):
            sentence = _("%(format)s pairs teams. Set up teams, or choose another format.")
            self.rules.add_error("system", sentence % {"format": system.label})
        if playoff and first.percentage == Stage.Percentage.RANKS:
            sentence = _("A playoff is seeded by points, so places cannot go by percentage.")
            self.rules.add_error("percentage", sentence)
        if first.shows_rating_changes and self.tournament.variant != Tournament.Variant.STANDARD:
            self.rules.add_error("shows_rating_changes", _("FIDE rates only standard chess."))
        if playoff and first.groups * playoff[0].qualifiers < 2:
            self.playoff.add_error("qualifiers", _("A playoff needs at least two."))
