"""The allocated bye of a team, in a file that has no record for it."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from pairing.history import Record
from pairing.scoring import Outcome
from pairing.trf.players import ABSENT
from pairing.trf.report import Notice, Team
from pairing.trf.source import TrfLine, TrfSource, quoted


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
                fate = "is the only team without a match, and is given the bye"
            else:
                fate = "has no match and no bye, and scores nothing"
            source.warn(Notice.BYE_GUESSED, line, f"round {index + 1}: {quoted(team.name)} {fate}")
