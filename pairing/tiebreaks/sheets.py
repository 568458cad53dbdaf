"""Everyone's score sheet, prepared once for all the tie-breaks that read it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar, cast

from pairing.history import History, Record
from pairing.scoring import FORFEITS, PLAYED, Outcome
from pairing.tiebreaks.codes import Basis

_T = TypeVar("_T")
_REQUESTED_BYES = (Outcome.HALF_BYE, Outcome.ZERO_BYE)
VOLUNTARY = (*_REQUESTED_BYES, Outcome.FORFEIT_LOSS)  # art. 16.1.2


@dataclass(slots=True)
class RoundEntry:
    """A round that counts in one player's tie-breaks."""

    round: int
    record: Record
    points: int
    played: bool  # over the board
    met: int  # the opponent, or 0 if the round counts as unplayed
    voluntary: bool  # unplayed by choice


class Sheets:
    """Every player's rounds, on one basis (match or game points), with forfeits as games or not."""

    def __init__(self, history: History, basis: Basis | None = None, forfeits: bool = False):
        teams = history.teams
        game_points_first = history.legs > 1 or (teams is not None and teams.game_points_first)
        self.history = history
        self.primary = Basis.GAME_POINTS if game_points_first else Basis.MATCH_POINTS
        self.secondary = Basis.MATCH_POINTS if game_points_first else Basis.GAME_POINTS
        self.basis = basis or self.primary
        self.forfeits = forfeits or history.fixed_schedule  # art. 15.2
        self.scoring, games = history.scoring, history.legs
        if teams and self.basis is Basis.GAME_POINTS:
            self.scoring, games = teams.game_scoring, teams.boards
        self.win, self.draw = self.scoring.win * games, self.scoring.draw * games  # in one round
        self.scores: dict[int, int] = {}
        self.entries: dict[int, list[RoundEntry]] = {}
        self.rests: dict[int, list[RoundEntry]] = {}
        self._by_basis: dict[tuple[Basis, bool], Sheets] = {}
        self._memo: dict[tuple[object, int], object] = {}
        self._fill()

    def _fill(self) -> None:
        history = self.history
        waiting = _rounds_without_results(history)
        self.rounds = history.rounds - len(waiting)
        by_boards = self.basis is Basis.GAME_POINTS
        # Keyed by identity: hashing an Enum for every record would take a third of the time.
        traits = {id(outcome): self._traits(outcome) for outcome in Outcome}
        for player in history.players:
            score = 0
            entries = self.entries[player.number] = []
            rests = self.rests[player.number] = []
            for round_number, record in enumerate(player.records, 1):
                points, pending, rest, played, meets, voluntary = traits[id(record.outcome)]
                if by_boards:
                    points = history.game_points(record)
                score += points
                if not pending and round_number not in waiting:
                    met = (record.opponent or 0) if meets else 0
                    entry = RoundEntry(round_number, record, points, played, met, voluntary)
                    (rests if rest else entries).append(entry)
            self.scores[player.number] = score

    def _traits(self, outcome: Outcome) -> tuple[int, bool, bool, bool, bool, bool]:
        # A rating report writes a round robin's rest as a bye.
        rests = outcome is Outcome.REST or (
            outcome in (Outcome.ZERO_BYE, Outcome.ALLOCATED_BYE) and self.history.fixed_schedule
        )
        meets = outcome in PLAYED or (self.forfeits and outcome in FORFEITS)
        return (
            self.history.scoring.points(outcome),
            outcome is Outcome.PENDING,
            rests,
            outcome in PLAYED,
            meets,
            not meets and outcome in VOLUNTARY,
        )

    def with_basis(self, basis: Basis | None = None, forfeits: bool = False) -> Sheets:
        """The same history on another score, or with forfeits as games."""
        key = (basis or self.basis, forfeits or self.forfeits)
        if key == (self.basis, self.forfeits):
            return self
        if key not in self._by_basis:
            self._by_basis[key] = Sheets(self.history, *key)
        return self._by_basis[key]

    def memoised(self, compute: Callable[[Sheets, int], _T], number: int) -> _T:
        """`compute(self, number)`, cached: many opponents and tie-breaks need the same value."""
        key = (compute, number)
        if key not in self._memo:
            self._memo[key] = compute(self, number)
        return cast(_T, self._memo[key])

    def points(self, record: Record) -> int:
        if self.basis is Basis.GAME_POINTS:
            return self.history.game_points(record)
        return self.history.scoring.points(record.outcome)

    def games(self, number: int) -> list[RoundEntry]:
        """The rounds played over the board."""
        return [entry for entry in self.entries[number] if entry.played and entry.met]

    def single_games(self, number: int) -> list[RoundEntry]:
        """As `games`, but a double round gives an entry for each game that was played."""
        if self.history.legs == 1:
            return self.games(number)
        return [
            replace(entry, record=game, points=self.scoring.points(game.outcome))
            for entry in self.games(number)
            for game in entry.record.games
            if game.played
        ]

    @cached_property
    def adjusted(self) -> Mapping[int, int]:
        """Scores for opponents' tie-breaks: trailing requested byes count as draws (art. 16.3)."""
        adjusted = dict(self.scores)
        if self.history.fixed_schedule:
            return adjusted
        for number, entries in self.entries.items():
            for entry in reversed(entries):
                if entry.record.outcome not in VOLUNTARY:  # even where forfeits count as games
                    break
                if entry.record.outcome in _REQUESTED_BYES:
                    adjusted[number] += self.draw - entry.points
        return adjusted

    @cached_property
    def fore(self) -> Sheets:
        """The sheets as if every game paired in the final round were drawn (art. 8.3)."""
        history = self.history
        if not history.rounds or history.rounds < history.total_rounds:
            return self
        players = tuple(
            replace(player, records=(*player.records[:-1], _drawn(history, player.records[-1])))
            for player in history.players
        )
        return Sheets(replace(history, players=players), self.basis, self.forfeits)


def _drawn(history: History, record: Record) -> Record:
    if record.opponent is None:
        return record
    return replace(record, outcome=Outcome.DRAW, boards=(Outcome.DRAW,) * history.boards)


def _rounds_without_results(history: History) -> set[int]:
    """Rounds that are paired but have no result yet.

    Their byes score points but do not count in tie-breaks yet. Otherwise publishing a round would
    give dummy opponents and adjusted scores to the players with a bye, before anyone else has a
    result in it.
    """
    waiting = set()
    for index in range(history.rounds):
        records = (player.records[index] for player in history.players)
        outcomes = (record.outcome for record in records if record.opponent)
        if next(outcomes, None) is Outcome.PENDING and all(o is Outcome.PENDING for o in outcomes):
            waiting.add(index + 1)
    return waiting
