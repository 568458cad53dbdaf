"""Players who played for a team although no roster names them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from pairing.trf.causes import Cause
from pairing.trf.players import TrfPlayer
from pairing.trf.report import Notice, Team
from pairing.trf.source import TrfSource, quoted


def with_guests(
    source: TrfSource, teams: Mapping[int, Team], entries: Mapping[int, TrfPlayer], *, old: bool
) -> dict[int, Team]:
    """Each guest joins the bottom of the roster of the team that they played for.

    An `old` file, in TRF-16, has no line-ups, so there the games alone must show the team.
    """
    teams = dict(teams)
    team_of = {player: team.number for team in teams.values() for player in team.roster}
    for player, number in _appearances(source, team_of, entries, old):
        if player not in team_of and number in teams:
            team_of[player] = number
            team = teams[number] = replace(teams[number], roster=(*teams[number].roster, player))
            cause = Cause(
                "player %(player)s is on no roster, and joins %(name)s as a reserve",
                player=player,
                name=quoted(team.name),
            )
            source.warn(Notice.GUEST_ADDED, entries[player].line, cause, player)
    return teams


def _appearances(
    source: TrfSource, team_of: Mapping[int, int], entries: Mapping[int, TrfPlayer], old: bool
) -> Iterator[tuple[int, int]]:
    """A player and their team: from a line-up, or else from whom their opponent's team met."""
    for line in source.peek("300"):
        team = line.integer_at(9, 11, Cause("the team"))
        yield from ((player, team) for player in line.numbers_from(17, entries) if player)
    guests = [entry for number, entry in entries.items() if old and number not in team_of]
    met = {
        (index, team_of[number]): team_of[record.opponent]
        for number, entry in (entries.items() if guests else ())
        for index, record in enumerate(entry.records)
        if number in team_of and record.opponent and record.opponent in team_of
    }
    for guest in guests:
        for index, record in enumerate(guest.records):
            if team := met.get((index, team_of.get(record.opponent or 0, 0)), 0):
                yield guest.number, team
