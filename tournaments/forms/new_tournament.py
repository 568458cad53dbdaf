"""The first page: several small forms that are filled in, and checked, as one."""

from __future__ import annotations

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pairing.planning import Plan
from pairing.round_robin import group_sizes
from tournaments.actions.entrants.players import Roster
from tournaments.actions.entrants.teams import drawn_teams
from tournaments.actions.write import RefusedError
from tournaments.event.size import scheduled_games, too_many_games
from tournaments.formats import FORMATS
from tournaments.forms.occasions import OCCASIONS, USUAL_BOARDS, boards_for
from tournaments.forms.passcode import PasscodeForm
from tournaments.forms.player_list import PlayerListForm
from tournaments.forms.suggested_setup import SuggestedSetup
from tournaments.forms.teams import TeamDrawForm
from tournaments.models import Tournament
from tournaments.text.time_controls import category_name, duration

# What a link from the rounds calculator may fill in.
FROM_LINKS = ("system", "planned_rounds", "cycles", "minutes", "increment")


_Clock = tuple[int | None, int | None]  # minutes and increment


@dataclass(frozen=True)
class Advice:
    """What the form says while it is being filled in."""

    rounds: int | None
    facts: list[str]
    warnings: list[str]


class NewTournament:
    def __init__(
        self, request: HttpRequest, *, every_block: bool = False, short_names: bool = True
    ) -> None:
        """Without `short_names`, the occasion does not suggest them."""
        data = request.POST if request.method == "POST" else None
        given = {name: request.GET[name] for name in FROM_LINKS if name in request.GET}
        self.team_draw = TeamDrawForm(data)
        boards = self._suggested_boards(request)
        self.setup = SuggestedSetup(data, given, boards=boards, short_names=short_names)
        teams = self.setup.tournament.for_teams and not self.team_draw.method
        self.players = PlayerListForm(
            data,
            request.FILES or None,
            teams=teams,
            every_block=every_block,
            into=self.setup.tournament,
        )
        self.players.fields["players"].widget.attrs["rows"] = 5
        self.setup.suggest_rules(self.players.entries)
        self.passcode = PasscodeForm(request)

    def _suggested_boards(self, request: HttpRequest) -> int:
        """Teams, if the occasion has them and neither the list nor a choice says otherwise."""
        data = request.POST
        occasion, system = OCCASIONS.get(data.get("running", "")), data.get("system", "")
        if not (occasion and occasion.has_teams) or data.get("boards"):
            return 1
        if system in FORMATS and not FORMATS[system].allows_teams:
            return 1
        if data.get("variant") == Tournament.Variant.BUGHOUSE:
            return 2
        if self.team_draw.method:
            return USUAL_BOARDS
        as_teams = PlayerListForm(data, request.FILES or None, teams=True)
        return boards_for(as_teams.entries) if as_teams.sources else USUAL_BOARDS

    def is_valid(self) -> bool:
        forms = (self.setup, self.team_draw, self.players, self.passcode)
        if not all([form.is_valid() for form in forms]):  # noqa: C419  # each shows its errors
            return False
        try:
            entrants = len(self.rosters())
        except RefusedError as refusal:
            self.players.add_error("players", str(refusal))
            return False
        if too_many := self._too_many_games(entrants):
            self.setup.rules.add_error("system", too_many)
        return not too_many

    def _too_many_games(self, entrants: int) -> str:
        stage, boards = self.setup.rules.instance, self.setup.tournament.boards
        return too_many_games(scheduled_games(stage, entrants, boards))

    def rosters(self) -> list[Roster]:
        rosters, tournament = self.players.rosters(), self.setup.tournament
        if not (tournament.for_teams and self.team_draw.method):
            return rosters
        players = [roster.players[0] for roster in rosters]
        return drawn_teams(
            players, tournament.boards, self.team_draw.method, self.setup.rules.instance
        )

    def advice(self) -> Advice:
        """From as much of the form as can be read so far."""
        self.setup.is_valid()
        tournament, stage = self.setup.tournament, self.setup.rules.instance
        entrants = len(self.players.rosters())
        if self.team_draw.method:
            entrants //= tournament.boards
        clock = (tournament.minutes, tournament.increment)
        if self.setup.details.errors.keys() & {"minutes", "increment"}:
            clock = (None, None)
        category = [name] if (name := category_name(*clock, tournament.category)) else []
        if entrants < 2 or self.setup.rules.errors or self.setup.misfits:
            return Advice(None, category, self.setup.misfit_warnings)
        system = FORMATS[stage.system]
        plan = system.plan(stage, entrants)
        field = ngettext("%(count)d player", "%(count)d players", entrants)
        if tournament.for_teams:
            field = ngettext("%(count)d team", "%(count)d teams", entrants)
        if not plan.rounds:  # the clock decides
            facts = [field % {"count": entrants}, *category]
            return Advice(None, facts, system.warnings(stage, entrants))
        timed = [(plan, clock), *self._playoff(entrants, clock)]
        games = sum(each.games for each, _clock in timed) * tournament.boards
        total = sum(each.rounds for each, _clock in timed)
        length = ngettext("%(count)d round", "%(count)d rounds", total)
        if len(timed) > 1:
            length = ngettext(
                "%(count)d round with the playoff", "%(count)d rounds with the playoff", total
            )
        if system.starts_with_roll_call:
            length = _("any number of rounds")
            return Advice(None, [field % {"count": entrants}, length, *category], [])
        facts = [
            field % {"count": entrants},
            length % {"count": total},
            ngettext("%(count)d game", "%(count)d games", games) % {"count": games},
            *category,
        ]
        if clock[0]:
            length = duration(sum(each.minutes(m or 0, i or 0) for each, (m, i) in timed))
            facts.append(_("up to about %(length)s") % {"length": length})
        rounds = plan.rounds if "planned_rounds" in system.settings else None
        too_many = self._too_many_games(entrants)
        return Advice(rounds, facts, [too_many] if too_many else system.warnings(stage, entrants))

    def _playoff(self, entrants: int, clock: _Clock) -> list[tuple[Plan, _Clock]]:
        """Its plan and its clock, if there is one."""
        first, *playoffs = self.setup.stages
        if not playoffs or self.setup.playoff.errors:
            return []
        stage = playoffs[0]
        field = sum(min(size, stage.qualifiers) for size in group_sizes(entrants, first.groups))
        plan = FORMATS[stage.system].plan(stage, max(field, 2))
        return [(plan, (stage.minutes, stage.increment) if stage.minutes else clock)]
