"""The prize lists that share one ceremony."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.display.prize_giving.outcome import PrizeGiving
from tournaments.text.prizes import money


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
    def paid(self) -> str:
        """Currencies are kept apart. A list that names none counts in the first that is named."""
        named = [g.rules.prize_currency for g in self.with_payments if g.rules.prize_currency]
        spellings = {currency.casefold(): currency for currency in reversed(named)}
        totals: Counter[str] = Counter()
        for giving in self.with_payments:
            currency = giving.rules.prize_currency or next(iter(named), "")
            totals[spellings.get(currency.casefold(), "")] += sum(p.cents for p in giving.payments)
        return " + ".join(money(cents, currency) for currency, cents in totals.items())

    @property
    def is_final(self) -> bool:
        return all(giving.is_final for giving in self.with_prizes)
