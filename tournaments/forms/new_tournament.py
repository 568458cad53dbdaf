"""The first page: several small forms that are filled in, and checked, as one."""

from __future__ import annotations

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.formats import FORMATS
from tournaments.forms.details import DetailsForm
from tournaments.forms.passcode import PasscodeForm
from tournaments.forms.player_list import PlayerListForm
from tournaments.forms.rules import RulesForm
from tournaments.time_controls import category_name, duration

# What a link from the rounds calculator may fill in.
_FROM_LINKS = ("system", "planned_rounds", "cycles", "minutes", "increment")


@dataclass(frozen=True)
class Advice:
    """What the form says while it is being filled in."""

    rounds: int | None
    facts: list[str]
    warnings: list[str]


class NewTournament:
    def __init__(self, request: HttpRequest) -> None:
        data = request.POST if request.method == "POST" else None
        given = {name: request.GET[name] for name in _FROM_LINKS if name in request.GET}
        self.details = DetailsForm(data, initial={"starts_on": timezone.localdate(), **given})
        self.details.fields["name"].widget.attrs["autofocus"] = data is None
        self.rules = RulesForm(data, initial=None if data else given)
        self.players = PlayerListForm(data, request.FILES or None)
        self.passcode = PasscodeForm(request)

    def is_valid(self) -> bool:
        forms = (self.details, self.rules, self.players, self.passcode)
        return all([form.is_valid() for form in forms])  # noqa: C419  # each shows its errors

    def advice(self) -> Advice:
        """From as much of the form as can be read so far."""
        for form in (self.details, self.rules, self.players):
            form.is_valid()
        tournament, stage = self.details.instance, self.rules.instance
        entrants = len(self.players.rosters())
        clock = (tournament.minutes, tournament.increment)
        if "minutes" in self.details.errors or "increment" in self.details.errors:
            clock = (None, None)
        category = [name] if (name := category_name(*clock, tournament.category)) else []
        if entrants < 2 or self.rules.errors:
            return Advice(None, category, [])
        system = FORMATS[stage.system]
        plan = system.plan(stage, entrants)
        facts = [
            ngettext("%(count)d player", "%(count)d players", entrants) % {"count": entrants},
            ngettext("%(count)d round", "%(count)d rounds", plan.rounds) % {"count": plan.rounds},
            ngettext("%(count)d game", "%(count)d games", plan.games) % {"count": plan.games},
            *category,
        ]
        if clock[0]:
            length = duration(plan.minutes(clock[0], clock[1] or 0))
            facts.append(_("up to about %(length)s") % {"length": length})
        rounds = None if system.locks_field else plan.rounds
        return Advice(rounds, facts, system.warnings(stage, entrants))
