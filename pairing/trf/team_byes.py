"""The allocated bye of a team, in a file that has no record for it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping

from pairing.history import Record
from pairing.scoring import Outcome
from pairing.trf.causes import Cause
from pairing.trf.matches import Matches
from pairing.trf.players import ABSENT
from pairing.trf.report import Notice, Team
from pairing.trf.source import TrfLine, TrfSource, quoted


def _given_the_bye(number: int, team: Team) -> Cause:
    return Cause(
        "round %(round)s: %(name)s is the only team without a match, and is given the bye",
        round=number,
        name=quoted(team.name),
    )


def walkover_byes(source: TrfSource, matches: Matches, rounds: int) -> Iterator[tuple[int, int]]:
    """As pairs of a round and a team: its only idle team, whose players have `0000 - +`."""
    for number in range(1, rounds + 1):
        idle = [team for n, team in matches.teams.items() if (number, n) not in matches.sides]
        members = (matches.entries[player] for player in idle[0].roster) if len(idle) == 1 else ()
        won = (each for each in members if each.record(number - 1).outcome is Outcome.FORFEIT_WIN)
        if winner := next(won, None):
            source.warn(Notice.BYE_GUESSED, winner.line, _given_the_bye(number, idle[0]))
            yield number, idle[0].number


def infer_byes(
    source: TrfSource,
    records: Mapping[int, list[Record]],
    teams: Mapping[int, tuple[Team, TrfLine]],
    settled: Collection[int],
) -> None:
    """TRF-16 writes a team's bye as its players' absence. A round's only idle team is given the
    bye, unless it had one or stays away. The `settled` teams' stated points need no bye."""
    for index in range(max(map(len, records.values()))):
        idle = [team for team, own in records.items() if own[index] is ABSENT]
        taken = any(own[index].outcome is Outcome.ALLOCATED_BYE for own in records.values())
        for number in idle if not taken else ():
            own, (team, line) = records[number], teams[number]
            if number in settled or (index and own[index - 1] is ABSENT):
                continue
            had_one = any(record.outcome is Outcome.ALLOCATED_BYE for record in own)
            stays_away = any(record is ABSENT for record in own[index + 1 : index + 2])
            if len(idle) == 1 and not (had_one or stays_away):
                own[index] = Record(Outcome.ALLOCATED_BYE)
                cause = _given_the_bye(index + 1, team)
            else:
                cause = Cause(
                    "round %(round)s: %(name)s has no match and no bye, and scores nothing",
                    round=index + 1,
                    name=quoted(team.name),
                )
            source.warn(Notice.BYE_GUESSED, line, cause)
