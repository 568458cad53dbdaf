"""The list of entrants: adding, editing, removing, leaving early and coming back."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from pairing.scoring import LEFT_OUT, Outcome
from tournaments.actions.checks import competitor_of
from tournaments.actions.entrants.byes import credit_missed_rounds
from tournaments.actions.results.forfeits import award_forfeits, resettle_games
from tournaments.actions.rounds.boards import renumber
from tournaments.actions.rounds.playoff import replace_withdrawn
from tournaments.actions.rounds.seating import has_manual_changes, remove_from_draft, unseat
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.changes.log import highest_entry_recorded
from tournaments.event import Competitor, Event
from tournaments.models import Entrant, Player, Round, Seat
from tournaments.playerlist import MAX_PLAYERS
from tournaments.playerlist.name_index import NameIndex
from tournaments.text.names import fold
from tournaments.text.phrases import Phrase, sentences


@dataclass(frozen=True)
class Roster:
    """An entrant and its players, not yet saved."""

    entrant: Entrant
    players: Sequence[Player]

    @property
    def name(self) -> str:
        return self.entrant.name or self.players[0].name


def add_players(actor: Actor, rosters: Sequence[Roster], *, half_points: bool = False) -> None:
    with writing(actor, "add-players") as write:
        admit(write, rosters, half_points=half_points)


def add_latecomer(actor: Actor, roster: Roster, *, half_points: bool = False) -> int:
    """Returns their id. Someone listed as not here has arrived, and is not entered twice."""
    with writing(actor, "add-players") as write:
        everyone = write.event.competitors.values()
        away = NameIndex((c.name, c) for c in everyone if not c.is_here)
        if expected := away.get(roster.name):
            change_status(write, expected, Entrant.Status.HERE)
            return expected.id
        admit(write, [roster], half_points=half_points)
        return roster.entrant.pk


def admit(write: Write, rosters: Sequence[Roster], *, half_points: bool = False) -> None:
    """Checks that there is room for the newcomers, and enters them.

    The rounds that they have missed are worth nothing, or with `half_points` a draw each.
    """
    event = write.event
    if not rosters:
        raise RefusedError(_("Type a name first, one a line."))
    if event.phase.field_is_locked:
        raise RefusedError(
            _("The field closed with the draw. While no result is in, you can take the draw back.")
        )
    players = [player for roster in rosters for player in roster.players]
    if len(event.players) + len(players) > MAX_PLAYERS:
        raise RefusedError(_("A tournament has at most %(most)d players.") % {"most": MAX_PLAYERS})
    require_new_names((p.name for p in players), (p.name for p in event.players.values()))
    teams = [roster.entrant.name for roster in rosters if roster.entrant.name]
    require_new_names(teams, (c.entrant.name for c in event.competitors.values()))
    enter(write, rosters, first_entry=next_entry(event))
    write.summary = Phrase("players-added", name=rosters[0].name, count=len(rosters))
    if half_points and event.published:
        credit_missed_rounds(write, [roster.entrant.pk for roster in rosters])
        write.summary += Phrase("missed-rounds-credited")


def next_entry(event: Event) -> int:
    """Entry numbers are never reused, as an undo may restore a removed entrant."""
    listed = (competitor.entrant.entry for competitor in event.competitors.values())
    return max([highest_entry_recorded(event.tournament), *listed]) + 1


def enter(write: Write, rosters: Sequence[Roster], first_entry: int = 1) -> None:
    for entry, roster in enumerate(rosters, first_entry):
        roster.entrant.tournament_id, roster.entrant.entry = write.tournament.pk, entry
    write.create_all([roster.entrant for roster in rosters])
    for roster in rosters:
        for board, player in enumerate(roster.players, 1):
            player.entrant_id, player.board = roster.entrant.pk, board
    write.create_all([player for roster in rosters for player in roster.players])


def edit_player(
    actor: Actor, player_id: int, details: Mapping[str, Any], entry: Mapping[str, Any]
) -> None:
    """Changes a player's `details`, and those of their `entry`, such as a fixed board."""
    with writing(actor, "edit-player", even_if_finished=True) as write:
        players = write.event.players
        if player_id not in players:
            raise RefusedError(_("That player is no longer in the list."))
        player = players[player_id]
        name = details.get("name", player.name)
        if fold(name) != fold(player.name):
            require_new_names([name], (p.name for p in players.values() if p is not player))
        entrant = write.event.competitors[player.entrant_id].entrant
        if "fixed_board" in entry:  # first, so that the other edits still make a draft out of date
            entrant = write.update(entrant, fixed_board=entry["fixed_board"])
            renumber(write)
        write.update(player, **details)
        write.update(entrant, **entry)
        write.summary = Phrase("details-saved", name=name)


def remove(actor: Actor, entrant_id: int) -> None:
    with writing(actor, "remove-player") as write:
        event = write.event
        competitor = competitor_of(event, entrant_id)
        if event.has_paired(competitor):
            raise RefusedError(
                _("%(name)s has been paired and cannot be removed. Choose “Left early” instead.")
                % {"name": competitor}
            )
        write.summary = Phrase("player-removed", name=competitor)
        draft = event.phase.draft
        if draft and entrant_id in draft.places:
            if has_manual_changes(draft):
                remove_from_draft(write, draft, competitor)
            else:
                unseat(write, draft)
            write.summary = Phrase("player-removed-from-draft", name=competitor)
        write.delete(s for s in write.reread().rows.of(Seat).values() if s.entrant_id == entrant_id)
        write.delete([competitor.entrant])


def set_status(actor: Actor, entrant_id: int, status: Entrant.Status) -> None:
    """Never touches a Swiss round already paired; where the field is fixed, settles the games."""
    with writing(actor, "status") as write:
        change_status(write, competitor_of(write.event, entrant_id), status)


def change_status(write: Write, competitor: Competitor, status: Entrant.Status) -> None:
    write.update(competitor.entrant, status=status)
    replaced = []
    if status == Entrant.Status.LEFT:
        write.delete(_booked_byes(write.event, competitor))
        replaced = replace_withdrawn(write)
        award_forfeits(write)
        resettle_games(write, competitor)
        key = "left-early"
    elif competitor.has_left:
        resettle_games(write, competitor)
        key = "back-again"
    elif status == Entrant.Status.HERE:
        key = "here"
    else:
        key = "not-here"
    write.summary = sentences(Phrase(key, name=competitor), *replaced)


def require_new_names(names: Iterable[str], taken: Iterable[str]) -> None:
    known = NameIndex((name, name) for name in taken)
    if twin := next((name for name in names if name in known), None):
        raise RefusedError(
            _("%(name)s is already in the list. If this is someone else, add an initial or a club.")
            % {"name": twin}
        )


def _booked_byes(event: Event, competitor: Competitor) -> list[Seat]:
    """Byes booked for future rounds. Someone who has left must not get their points."""
    rounds = event.rows.of(Round)
    return [
        seat
        for seat in event.rows.of(Seat).values()
        if seat.entrant_id == competitor.id
        and rounds[seat.round_id].state != Round.State.PUBLISHED
        and not seat.match_id
        and Outcome(seat.kind) in LEFT_OUT
    ]
