"""An entrant together with its people."""

from __future__ import annotations

from dataclasses import dataclass

from django.utils.functional import cached_property

from pairing.teams import team_rating
from tournaments.models import Entrant, Player
from tournaments.text.names import fold


@dataclass(frozen=True, eq=False)
class Competitor:
    entrant: Entrant
    players: tuple[Player, ...]  # in roster order
    boards: int = 1

    def __str__(self) -> str:
        return self.name

    @property
    def id(self) -> int:
        return self.entrant.pk

    @property
    def player(self) -> Player:
        """The individual, or the team's first board."""
        return self.players[0]

    @property
    def name(self) -> str:
        return self.entrant.name or self.player.label

    @cached_property
    def sort_name(self) -> str:
        return fold(self.name)

    @property
    def rating(self) -> int | None:
        return team_rating([player.rating for player in self.players], self.boards)

    @property
    def is_here(self) -> bool:
        return self.entrant.status == Entrant.Status.HERE

    @property
    def has_left(self) -> bool:
        return self.entrant.status == Entrant.Status.LEFT
