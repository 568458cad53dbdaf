"""The teams to be paired.

A team is known here by its index in pairing-number order. A set of teams is an integer with one
bit for each index.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable

from pairing.history import History
from pairing.matching import bits
from pairing.team_swiss.teams import Team, teams_of


class Field:
    def __init__(self, history: History) -> None:
        self.round = history.rounds + 1
        self.teams = [team for n, team in teams_of(history).items() if n not in history.absent]
        self.everyone = (1 << len(self.teams)) - 1
        self._bit = {team.number: 1 << index for index, team in enumerate(self.teams)}
        self.scoregroups = self._scoregroups()
        self.met = [self._set_of(team.opponents) for team in self.teams]
        self.forbidden = self._forbidden(history)
        self.compatible = [  # C1
            self.everyone & ~(met | forbidden | 1 << index)
            for index, (met, forbidden) in enumerate(zip(self.met, self.forbidden, strict=True))
        ]
        # C7 and C10, which are all that look at floats, are off in the last two rounds.
        floats_count = self.round < history.total_rounds - 1
        self.floaters = self.those(lambda team: team.floated) if floats_count else 0

    def those(self, test: Callable[[Team], object]) -> int:
        return self._set_of(team.number for team in self.teams if test(team))

    def _scoregroups(self) -> list[int]:
        """Highest score first."""
        groups: dict[int, int] = defaultdict(int)
        for index, team in enumerate(self.teams):
            groups[team.score] |= 1 << index
        return [groups[score] for score in sorted(groups, reverse=True)]

    def _forbidden(self, history: History) -> list[int]:
        forbidden = [0] * len(self.teams)
        for rule in history.forbidden:
            if rule.holds_in(self.round):
                group = self._set_of(rule.players)
                for index in bits(group):
                    forbidden[index] |= group
        return forbidden

    def _set_of(self, numbers: Iterable[int]) -> int:
        return sum(self._bit.get(number, 0) for number in set(numbers))
