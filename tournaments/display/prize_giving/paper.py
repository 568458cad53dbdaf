"""The prize lists that share one ceremony."""

from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.display.prize_giving.outcome import PrizeGiving


@dataclass(frozen=True)
class Paper:
    givings: Sequence[PrizeGiving]  # in the order of reading out

    @property
    def has_players(self) -> bool:
        return any(giving.field for giving in self.givings)

    @property
    def with_prizes(self) -> list[PrizeGiving]:
        return [giving for giving in self.givings if giving.categories]

    @property
    def with_payments(self) -> list[PrizeGiving]:
        return [giving for giving in self.givings if giving.payments]

    @property
    def is_final(self) -> bool:
        return all(giving.is_final for giving in self.with_prizes)
