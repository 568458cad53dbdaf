"""Teams: drawing them, and their rosters."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from pairing.errors import TooFewPlayersError
from pairing.scoring import MATCH_POINTS
from pairing.teams import draw_teams, with_bye_values_of
from tournaments.actions.checks import competitor_of, require_new_players
from tournaments.actions.entrants.players import Roster, next_entry, require_new_names
from tournaments.actions.results.forfeits import award_forfeits
from tournaments.actions.rounds.line_ups import seat_board
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.event import Competitor, Side
from tournaments.formats import FORMATS, or_default
from tournaments.models import Entrant, Player, Stage
from tournaments.playerlist import MAX_PLAYERS
from tournaments.text.languages import active_language, speaking
from tournaments.text.names import fold, join_names
from tournaments.text.phrases import Phrase


class TeamDraw(models.TextChoices):
    BALANCED = "balanced", gettext_lazy("Draw teams balanced by rating")
    RANDOM = "random", gettext_lazy("Draw teams at random")


def drawn_teams(
    players: Sequence[Player], boards: int, method: str, stage: Stage, language: str = ""
) -> list[Roster]:
    ratings = [player.rating for player in players]
    lots = random.Random(stage.random_seed)
    try:
        teams = draw_teams(ratings, boards, lots, balanced=method == TeamDraw.BALANCED)
    except TooFewPlayersError:
        raise RefusedError(
            ngettext(
                "Two teams on %(boards)d boards need %(needed)d players, and there is %(count)d.",
                "Two teams on %(boards)d boards need %(needed)d players, and there are %(count)d.",
                len(players),
            )
            % {"boards": boards, "needed": 2 * boards, "count": len(players)}
        ) from None
    with speaking(language or active_language()):
        name = _("Team %(number)d")
    return [
        Roster(Entrant(name=name % {"number": number}), [players[i] for i in team])
        for number, team in enumerate(teams, 1)
    ]


def make_teams(actor: Actor, boards: int, method: str) -> None:
    """Turns an event of individuals into one of teams, before its start."""
    with writing(actor, "teams") as write:
        event = write.event
        if event.tournament.for_teams or event.published:
            raise RefusedError(_("Teams are drawn once, before play begins."))
        first = event.phases[0]
        if away := [c.name for c in event.competitors.values() if not c.is_here]:
            raise RefusedError(
                _("Not here: %(names)s. Remove them, or mark them as here, before the draw.")
                % {"names": join_names(away[:10])}
            )
        individuals = list(event.competitors.values())
        players = [competitor.player for competitor in individuals]
        rosters = drawn_teams(players, boards, method, first.stage, event.tournament.language)
        write.delete(first.rounds.values())  # a draft, and byes booked ahead
        for entry, roster in enumerate(rosters, next_entry(event)):
            roster.entrant.tournament_id, roster.entrant.entry = event.tournament.pk, entry
        write.create_all([roster.entrant for roster in rosters])
        for roster in rosters:
            for board, player in enumerate(roster.players, 1):
                write.update(player, entrant_id=roster.entrant.pk, board=board)
        write.delete(competitor.entrant for competitor in individuals)
        write.update(write.tournament, boards=boards)
        for phase in event.phases:
            _score_as_teams(write, phase.stage)
        write.summary = Phrase("teams-drawn", count=len(rosters))


def _score_as_teams(write: Write, stage: Stage) -> None:
    system = or_default(stage.system, teams=True)
    scoring = with_bye_values_of(stage.scoring, MATCH_POINTS)
    points = {f"{outcome}_points": value for outcome, value in vars(scoring).items()}
    tiebreaks = FORMATS[system].default_tiebreaks(write.tournament)
    write.update(stage, system=system, baku=False, tiebreaks=tiebreaks, **points)


def edit_team(actor: Actor, entrant_id: int, values: Mapping[str, Any]) -> None:
    with writing(actor, "edit-team", even_if_finished=True) as write:
        team = competitor_of(write.event, entrant_id)
        name = values.get("name", team.name)
        if fold(name) != fold(team.name):
            others = (c.name for c in write.event.competitors.values() if c is not team)
            require_new_names([name], others)
        write.update(team.entrant, **values)
        write.summary = Phrase("details-saved", name=name)


def add_to_roster(actor: Actor, entrant_id: int, players: Sequence[Player]) -> None:
    with writing(actor, "roster") as write:
        team, known = competitor_of(write.event, entrant_id), write.event.players.values()
        if len(known) + len(players) > MAX_PLAYERS:
            raise RefusedError(
                _("A tournament has at most %(most)d players.") % {"most": MAX_PLAYERS}
            )
        require_new_players(players, known)
        for board, player in enumerate(players, len(team.players) + 1):
            player.entrant_id, player.board = team.id, board
        write.create_all(players)
        set_roster(write, team, [*team.players, *players])


def move_in_roster(actor: Actor, player_id: int, board: int) -> None:
    """Takes the new board, not a step, so that a double click moves the player only once."""
    with writing(actor, "roster") as write:
        player, team = _member(write, player_id)
        roster = [other for other in team.players if other is not player]
        roster.insert(min(max(board, 1), len(team.players)) - 1, player)
        set_roster(write, team, roster)


def remove_from_roster(actor: Actor, player_id: int) -> None:
    with writing(actor, "roster") as write:
        player, team = _member(write, player_id)
        if len(team.players) == 1:
            raise RefusedError(_("A team needs at least one player. Remove the team instead."))
        set_roster(write, team, [other for other in team.players if other is not player])
        for sheet in write.reread().sheets:
            if any(player in (board.white, board.black) for board in sheet.boards):
                raise RefusedError(
                    _("%(name)s is in a line-up (%(round)s), and so stays in the team.")
                    % {"name": player, "round": sheet.title}
                )
        write.delete([player])


def set_roster(write: Write, team: Competitor, roster: Sequence[Player]) -> None:
    """Matches not yet begun follow the new order, unless their line-up was set by hand."""
    for board, player in enumerate(roster, 1):
        write.update(player, board=board)
    phase = write.event.phase
    for sheet in phase.format.still_to_come(phase):
        side = sheet.places.get(team.id)
        if not isinstance(side, Side) or side.table.has_results:
            continue
        boards = side.table.boards
        if all(side.player_on(b) == _nth(team.players, b.game.board) for b in boards):
            for each in boards:
                ours, theirs = _nth(roster, each.game.board), side.opponent.player_on(each)
                seat_board(write, each, *((ours, theirs) if side.is_first else (theirs, ours)))
    award_forfeits(write)
    write.summary = Phrase("roster-changed", team=team)


def _nth(roster: Sequence[Player], board: int) -> Player | None:
    return roster[board - 1] if board <= len(roster) else None


def _member(write: Write, player_id: int) -> tuple[Player, Competitor]:
    player = write.event.players.get(player_id)
    if player is None or not write.tournament.for_teams:
        raise RefusedError(_("That player is no longer in the list."))
    return player, write.event.competitors[player.entrant_id]
