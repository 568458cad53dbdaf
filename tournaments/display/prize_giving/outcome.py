"""Who has won what, as pages and sheets show it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournaments.display.prize_giving.field import Contender
from tournaments.display.prize_giving.words import conditions_of, title_of
from tournaments.models.prize_terms import PrizeRules, PrizeTerms, RulingTerms
from tournaments.text.localised import name_order
from tournaments.text.names import join_names
from tournaments.text.phrases import some_of
from tournaments.text.prizes import money, ordinal, place_title


@dataclass(frozen=True)
class Ruling:
    place: int
    part: str
    winner: str  # a contender's key; empty if the prize is withheld
    row: RulingTerms


@dataclass(frozen=True)
class Listed:
    """A category of the list, with what its owner knows of it."""

    prize: PrizeTerms
    rulings: Sequence[Ruling]
    eligible: Collection[int]  # the ids of the entrants who meet its conditions


@dataclass
class Item:
    """The cash or the trophy of one place."""

    place: int
    part: str
    what: str
    cents: int = 0
    ruling: Ruling | None = None
    awarded: bool = False

    @property
    def ordinal(self) -> str:
        return ordinal(self.place)

    @property
    def key(self) -> str:
        """What a form calls it."""
        return f"{self.place}-{self.part}"


@dataclass(frozen=True)
class Payment:
    winner: Contender
    cents: int
    amount: str
    working: str


@dataclass
class Award:
    """What one winner has in one category."""

    winner: Contender
    place: int
    joint: bool = False
    on_points: bool = False  # others with this place have trophies, by tie-break
    trophy: str = ""
    level_with: Sequence[Contender] = ()  # nothing decides the trophy between them
    payment: Payment | None = None
    paid_under: str = ""  # the category that has the payment, if another does
    overruled: bool = False

    @property
    def ordinal(self) -> str:
        return f"{ordinal(self.place)}{'=' if self.joint else ''}"

    @property
    def won(self) -> str:
        trophy = _("trophy undecided") if self.level_with else self.trophy
        return " + ".join(filter(None, (self.payment.amount if self.payment else "", trophy)))

    @property
    def level_names(self) -> str:
        return str(some_of(self.level_with))

    @property
    def title(self) -> str:
        return place_title(self.place, joint=self.joint, on_points=self.on_points)


@dataclass
class Category:
    listed: Listed
    items: list[Item]
    contenders: Sequence[Contender]  # all to whom a ruling could give it
    awards: list[Award] = field(default_factory=list)

    @property
    def prize(self) -> PrizeTerms:
        return self.listed.prize

    @property
    def title(self) -> str:
        return title_of(self.prize)

    @property
    def conditions(self) -> str:
        return conditions_of(self.prize)

    @property
    def places(self) -> list[tuple[str, str]]:
        """Such as ("1st", "€100 + Trophy")."""
        return [
            (ordinal(place), " + ".join(item.what for item in self.items if item.place == place))
            for place in range(1, len(self.prize.places) + 1)
        ]

    @property
    def rulings_seen(self) -> str:
        """For a form to send back, which shows whether another desk has ruled meanwhile."""
        return ",".join(f"{item.key}:{item.ruling.winner}" for item in self.items if item.ruling)

    @property
    def candidates(self) -> list[tuple[str, list[Contender]]]:
        eligible = [c for c in self.contenders if c.is_club or c.id in self.listed.eligible]
        others = [c for c in self.contenders if not (c.is_club or c.id in self.listed.eligible)]
        groups = ((_("Eligible"), eligible), (_("Not eligible"), others))
        return [(label, members) for label, members in groups if members]

    @property
    def not_awarded(self) -> list[Item]:
        return [item for item in self.items if not item.awarded]

    @property
    def to_hand_over(self) -> list[Award]:
        """From the lowest place up."""
        return [a for a in reversed(self.awards) if a.trophy or a.payment or a.level_with]


@dataclass(frozen=True)
class PrizeGiving:
    rules: PrizeRules
    categories: Sequence[Category]
    field: Sequence[Contender]
    is_final: bool
    notes: Sequence[str] = ()  # rules that its owner adds
    heading: str = ""  # tells it from other lists on the same sheet
    paid_elsewhere: Collection[int] = ()  # entrants who have cash from another list

    def category(self, pk: int) -> Category | None:
        return next((each for each in self.categories if each.prize.pk == pk), None)

    @property
    def payments(self) -> list[Payment]:
        """By name, as a list to sign."""
        found = (a.payment for category in self.categories for a in category.awards if a.payment)
        return sorted(found, key=lambda payment: name_order(payment.winner.name))

    @property
    def has_cash(self) -> bool:
        return any(item.cents for category in self.categories for item in category.items)

    @property
    def has_trophies(self) -> bool:
        return any(not item.cents for category in self.categories for item in category.items)

    @property
    def undecided(self) -> list[Category]:
        """Those with a trophy that no tie-break decides."""
        return [c for c in self.categories if any(award.level_with for award in c.awards)]

    @property
    def has_ages(self) -> bool:
        return any(each.prize.age_from or each.prize.age_to for each in self.categories)

    @property
    def fund(self) -> str:
        cents = sum(item.cents for category in self.categories for item in category.items)
        return money(cents, self.rules.prize_currency)

    @property
    def paid(self) -> str:
        return money(sum(payment.cents for payment in self.payments), self.rules.prize_currency)

    @property
    def passed_over(self) -> str:
        return join_names(each.name for each in self.field if each.takes_no_prize)

    @property
    def with_those_above(self) -> list[tuple[Category, Category | None]]:
        return list(zip(self.categories, [None, *self.categories], strict=False))

    @property
    def reading_order(self) -> list[Category]:
        """The list from its end, but with the prizes that are open to all last of all."""
        backwards = reversed(self.categories)
        return sorted(backwards, key=lambda each: _is_open(each.prize))


def _is_open(prize: PrizeTerms) -> bool:
    limits = (prize.rating_from, prize.rating_under, prize.age_from, prize.age_to)
    others = (prize.counted, prize.sex, prize.tag, prize.club)
    return not any((*limits, *others)) and prize.unrated == prize.Unrated.BELOW
