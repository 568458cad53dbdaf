"""The list of entrants: adding, editing, removing, leaving early and coming back."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from tournaments.actions.checks import competitor_of, not_told_apart, require_new_players
from tournaments.actions.entrants.byes import (
    cancel_booked_byes,
    credit_missed_rounds,
    restore_booked_byes,
)
from tournaments.actions.results.forfeits import award_forfeits, reopen_games, resettle_games
from tournaments.actions.rounds import arena
from tournaments.actions.rounds.boards import renumber
from tournaments.actions.rounds.playoff import replace_withdrawn, restore_qualifiers
from tournaments.actions.rounds.seating import has_manual_changes, remove_from_draft, unseat
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.changes.leaving import last_withdrawals
from tournaments.changes.log import highest_entry_recorded
from tournaments.display import waiting
from tournaments.event import Competitor, Event, SittingOut
from tournaments.models import Entrant, Player, Seat
from tournaments.playerlist import MAX_PLAYERS
from tournaments.playerlist.name_index import NameIndex
from tournaments.text.identity import People
from tournaments.text.phrases import Phrase, sentences, some_of

_MOST_HINTS = 3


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
    """Returns their id. Someone listed as not here, or a no-show, is not entered twice."""
    with writing(actor, "add-players") as write:
        event = write.event
        away = [c for c in event.competitors.values() if not c.is_here]
        if expected := _meant(roster, [*away, *waiting.no_shows_now(event)]):
            said = arrive(write, expected, half_points=half_points)
            rating = roster.players[0].rating
            if rating and rating != expected.rating and not event.tournament.for_teams:
                write.update(expected.player, rating=rating)
                said.append(Phrase("details-saved", name=expected))
                said += seeds_after_corrections(write)
            write.summary = sentences(*said)
            return expected.id
        admit(write, [roster], half_points=half_points)
        return roster.entrant.pk


def _meant(roster: Roster, competitors: Sequence[Competitor]) -> Competitor | None:
    """The one of these who was typed again. None if it could be either of two namesakes."""
    if roster.entrant.name:
        return NameIndex((c.name, c) for c in competitors).get(roster.name)
    by_player = {c.player: c for c in competitors}
    people, typed = People(by_player), roster.players[0]
    player = people.with_id(typed) or people.only_twin(typed)
    return by_player[player] if player else None


def arrive(write: Write, competitor: Competitor, *, half_points: bool) -> list[Phrase]:
    """Someone who is in the list has come late. Returns what to say."""
    change_status(write, competitor, Entrant.Status.HERE)
    said, sheet = [write.summary], write.event.current
    place = sheet.place_of(competitor.id) if sheet and waiting.can_seat_more(sheet) else None
    if isinstance(place, SittingOut) and waiting.did_not_come(place):
        write.delete([place.seat])  # their opponent has another game, so they are just late
    return said + (credit_missed_rounds(write, [competitor.id]) if half_points else [])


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
    require_new_players(players, event.players.values())
    teams = [roster.entrant.name for roster in rosters if roster.entrant.name]
    require_new_names(teams, (c.entrant.name for c in event.competitors.values()))
    enter(write, rosters, first_entry=next_entry(event))
    write.summary = Phrase("players-added", name=rosters[0].name, count=len(rosters))
    known = People(event.players.values())
    for player, near in [(p, near) for p in players if (near := known.similar(p))][:_MOST_HINTS]:
        write.summary += Phrase("similar-name", name=player.name, other=near[0].label)
    if paired := arena.after_arrivals(write, [roster.entrant.pk for roster in rosters]):
        write.summary = sentences(write.summary, *paired)
    if half_points:
        credited = credit_missed_rounds(write, [roster.entrant.pk for roster in rosters])
        write.summary = sentences(write.summary, *credited)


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
        _require_still_distinct(player, details, players.values())
        entrant = write.event.competitors[player.entrant_id].entrant
        if "fixed_board" in entry:  # first, so that the other edits still make a draft out of date
            entrant = write.update(entrant, fixed_board=entry["fixed_board"])
            renumber(write)
        write.update(player, **details)
        write.update(entrant, **entry)
        seed = seeds_after_corrections(write)
        write.summary = sentences(Phrase("details-saved", name=name), *seed)


def seeds_after_corrections(write: Write) -> list[Phrase]:
    """Says whether the ratings changed after the first draw have moved their players."""
    before = write.event
    if not before.published:
        return []
    after = write.reread()
    old, new = (event.phases[0].numbers for event in (before, after))
    corrected = [
        competitor
        for pk, competitor in before.competitors.items()
        if pk in old and pk in new and after.competitors[pk].rating != competitor.rating
    ]
    moved = [c for c in corrected if old[c.id] != new[c.id]]
    if len(moved) > _MOST_HINTS:
        return [Phrase("seeds-moved", names=some_of(moved, _MOST_HINTS))]
    if moved:
        return [Phrase("seed-moved", name=c, old=old[c.id], new=new[c.id]) for c in moved]
    if len(corrected) > 1:
        return [Phrase("seeds-kept")]
    return [Phrase("seed-kept", name=c, number=new[c.id]) for c in corrected]


def remove(actor: Actor, entrant_id: int) -> None:
    with writing(actor, "remove-player") as write:
        competitor = competitor_of(write.event, entrant_id)
        if write.event.has_paired(competitor):
            raise RefusedError(
                _("%(name)s has been paired and cannot be removed. Choose “Withdraw” instead.")
                % {"name": competitor}
            )
        key = "player-removed-from-draft" if take_out(write, [competitor]) else "player-removed"
        write.summary = Phrase(key, name=competitor)


def take_out(write: Write, competitors: Sequence[Competitor]) -> bool:
    """Removes those who have never been paired. Returns whether a draft had any of them."""
    draft, ids = write.event.phase.draft, {competitor.id for competitor in competitors}
    drafted = [each for each in competitors if draft and each.id in draft.places]
    if draft and drafted:
        if has_manual_changes(draft):
            remove_from_draft(write, draft, drafted)
        else:
            unseat(write, draft)
    write.delete(s for s in write.reread().rows.of(Seat).values() if s.entrant_id in ids)
    write.delete(competitor.entrant for competitor in competitors)
    return bool(drafted)


def set_status(actor: Actor, entrant_id: int, status: Entrant.Status) -> None:
    """Never touches a Swiss round already paired; where the field is fixed, settles the games."""
    with writing(actor, "status") as write:
        change_status(write, competitor_of(write.event, entrant_id), status)


def change_status(write: Write, competitor: Competitor, status: Entrant.Status) -> None:
    if status == Entrant.Status.LEFT:
        said = [Phrase("left-early", name=competitor), *withdraw(write, [competitor])]
    elif competitor.has_left:
        said = [Phrase("back-again", name=competitor), *bring_back(write, [competitor], status)]
    elif status == Entrant.Status.HERE:
        said = [Phrase("here", name=competitor), *bring_back(write, [competitor], status)]
    else:
        write.update(competitor.entrant, status=status)
        said = [write.event.phase.flow.marked_away(competitor)]
    write.summary = sentences(*said)


def withdraw(write: Write, competitors: Sequence[Competitor]) -> list[Phrase]:
    """All go at the same moment, so none wins by forfeit against another, or takes their place."""
    for competitor in competitors:
        write.update(competitor.entrant, status=Entrant.Status.LEFT)
    said = cancel_booked_byes(write, competitors) + replace_withdrawn(write)
    award_forfeits(write)
    resettle_games(write, competitors, back=False)
    return said


def bring_back(
    write: Write, competitors: Sequence[Competitor], status: Entrant.Status = Entrant.Status.HERE
) -> list[Phrase]:
    """Those who had left get back what leaving took away."""
    for competitor in competitors:
        write.update(competitor.entrant, status=status)
    said: list[Phrase] = []
    if leavers := [competitor for competitor in competitors if competitor.has_left]:
        withdrawals = last_withdrawals(write.event, [leaver.id for leaver in leavers])
        said += restore_booked_byes(write, withdrawals)
        said += restore_qualifiers(write, {pk: w.substitute for pk, w in withdrawals.items()})
        said += reopen_games(write, leavers)
    if status == Entrant.Status.HERE:
        said += arena.after_arrivals(write, [c.id for c in competitors if not c.is_here])
    return said


def _require_still_distinct(
    player: Player, details: Mapping[str, Any], everyone: Iterable[Player]
) -> None:
    """A file may have brought namesakes whom nothing tells apart. They can still be edited."""
    edited, others = copy(player), People(p for p in everyone if p is not player)
    vars(edited).update(details)
    if (twin := others.twin(edited)) and not others.twin(player):
        raise RefusedError(not_told_apart(twin))


def require_new_names(names: Iterable[str], taken: Iterable[str]) -> None:
    known = NameIndex((name, name) for name in taken)
    if twin := next((name for name in names if name in known), None):
        raise RefusedError(
            _("%(name)s is already in the list. If this is someone else, add an initial or a club.")
            % {"name": twin}
        )
