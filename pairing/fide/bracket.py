"""A bracket (C.04.3 art. 1.3), and the pairs chosen in it."""

from dataclasses import dataclass

from pairing.fide.field import Field


@dataclass(frozen=True)
class Bracket:
    field: Field
    moved_down: int
    residents: int
    next_residents: int  # the next scoregroup; empty below the last bracket
    gets_bye: bool  # the bye must go to one of this bracket's players (C5)

    @property
    def players(self) -> int:
        return self.moved_down | self.residents

    @property
    def below(self) -> int:
        """Everything outside the bracket. Whoever is matched into it is a downfloater."""
        return ~self.players


@dataclass(frozen=True)
class Candidate:
    """A bracket's pairs, each with the higher-ranked player first (art. 3.3)."""

    moved_down_pairs: list[tuple[int, int]]
    remainder_pairs: list[tuple[int, int]]
    remainder: int  # the residents who meet no moved-down player
    downfloaters: int
