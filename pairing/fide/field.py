"""The players to be paired, as the Dutch system sees them (C.04.3 art. 1).

A player is known here by rank: 0 for the highest score and lowest pairing number (art. 1.2).
A set of players is an integer with one bit for each rank.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from pairing.colours import Strength, preference_after
from pairing.history import History, Player, Record
from pairing.matching import bits
from pairing.scoring import PLAYED, Colour, Outcome


class Floats(NamedTuple):
    """Who floated in one past round (art. 1.4)."""

    down: int = 0
    up: int = 0


class Field:
    def __init__(self, history: History) -> None:
        self.history = history
        self.round = history.rounds + 1
        self._points = _points_by_round(history)
        score = self._scores_before(self.round)
        self.players = sorted(history.present, key=lambda player: -score[player.number])
        self.everyone = (1 << len(self.players)) - 1
        self.scores = [score[player.number] for player in self.players]
        self._bit = {player.number: 1 << rank for rank, player in enumerate(self.players)}
        self.scoregroups = self._scoregroups()
        self._read_records()
        self._group_by_colour()
        self.topscorers = self._topscorers()
        self.forbidden = self._forbidden()
        self.compatible = self._compatible()
        self.last_round = self._floats(self.round - 1)
        self.round_before = self._floats(self.round - 2)

    def _scores_before(self, round_number: int) -> dict[int, int]:
        """Pairing scores: points, and the virtual points of that round (C.04.7 art. 1.5)."""
        return {
            player.number: sum(points[: round_number - 1]) + virtual_points(player, round_number)
            for player, points in zip(self.history.players, self._points, strict=True)
        }

    def _scoregroups(self) -> dict[int, int]:
        """By score, highest first (art. 1.3.1)."""
        groups: dict[int, int] = defaultdict(int)
        for rank, score in enumerate(self.scores):
            groups[score] |= 1 << rank
        return dict(groups)

    def _read_records(self) -> None:
        scoring, bit = self.history.scoring, self._bit
        bars_bye = {o for o in Outcome if scoring.points(o) >= scoring.win}
        bars_bye.add(Outcome.ALLOCATED_BYE)
        self.met = []
        self.preferences = []
        self.unplayed_rounds = []
        self.may_have_bye = self.everyone  # C2
        for player in self.players:
            met = unplayed = 0
            colours = []
            for record in player.records:
                if record.outcome in PLAYED:
                    met |= bit.get(record.opponent or 0, 0)
                    if record.colour:
                        colours.append(record.colour)
                else:
                    unplayed += 1
                    if record.outcome in bars_bye:
                        self.may_have_bye &= ~bit[player.number]
            self.met.append(met)
            self.preferences.append(preference_after(tuple(colours)))
            self.unplayed_rounds.append(unplayed)

    def _group_by_colour(self) -> None:
        self.by_preference = {(colour, strength): 0 for colour in Colour for strength in Strength}
        for rank, pref in enumerate(self.preferences):
            if pref.colour:
                self.by_preference[pref.colour, pref.strength] |= 1 << rank

    def _topscorers(self) -> int:
        """Art. 1.8: in the final round, those with over half of the maximum score so far."""
        if self.round < self.history.total_rounds:
            return 0
        max_score = self.history.rounds * self.history.scoring.win
        return sum(group for score, group in self.scoregroups.items() if 2 * score > max_score)

    def _forbidden(self) -> list[int]:
        forbidden = [0] * len(self.players)
        for rule in self.history.forbidden:
            if rule.holds_in(self.round):
                group = self._set_of(rule.players)
                for rank in bits(group):
                    forbidden[rank] |= group
        return forbidden

    def _compatible(self) -> list[int]:
        """Whom each player may meet: C1, C3 and the event's forbidden pairs."""
        compatible = [
            self.everyone ^ (met | forbidden | 1 << rank)
            for rank, (met, forbidden) in enumerate(zip(self.met, self.forbidden, strict=True))
        ]
        for colour in Colour:
            clashing = self.by_preference[colour, Strength.ABSOLUTE] & ~self.topscorers
            for rank in bits(clashing):
                compatible[rank] &= ~clashing
        return compatible

    def _floats(self, round_number: int) -> Floats:
        if round_number < 1:
            return Floats()
        score = self._scores_before(round_number)
        down = up = 0
        for rank, player in enumerate(self.players):
            record = player.records[round_number - 1]
            if record.outcome in PLAYED:
                own = score[player.number]
                theirs = score.get(record.opponent or 0, own)
                if own > theirs:
                    down |= 1 << rank
                elif own < theirs:
                    up |= 1 << rank
            elif self._unplayed_downfloat(record):
                down |= 1 << rank
        return Floats(down, up)

    def _unplayed_downfloat(self, record: Record) -> bool:
        scoring, outcome = self.history.scoring, record.outcome
        return outcome is Outcome.ALLOCATED_BYE or scoring.points(outcome) > scoring.loss

    def _set_of(self, numbers: Iterable[int]) -> int:
        return sum(self._bit.get(number, 0) for number in numbers)


def virtual_points(player: Player, round_number: int) -> int:
    points = player.virtual_points
    return points[round_number - 1] if round_number <= len(points) else 0


def _points_by_round(history: History) -> list[list[int]]:
    if history.teams:
        return [[history.points(record) for record in p.records] for p in history.players]
    worth = {outcome: history.points(Record(outcome)) for outcome in Outcome}
    return [[worth[record.outcome] for record in p.records] for p in history.players]
