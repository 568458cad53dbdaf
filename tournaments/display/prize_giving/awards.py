"""From a prize list and the standings to the winners. A ruling comes first, then the rules."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from pairing.prizes import CashPrize, Payout, Sharing, give_trophies, share_cash
from tournaments.display.prize_giving.field import Contender, clubs, score_groups
from tournaments.display.prize_giving.outcome import (
    Award,
    Category,
    Item,
    Listed,
    Payment,
    PrizeGiving,
)
from tournaments.display.prize_giving.words import working
from tournaments.models.prize_terms import PrizeRules, RulingTerms
from tournaments.text.prizes import money

_CASH, _TROPHY = RulingTerms.Part.CASH.value, RulingTerms.Part.TROPHY.value


def prize_giving(
    rules: PrizeRules,
    prizes: Sequence[Listed],
    field: Sequence[Contender],
    *,
    is_final: bool,
    have_cash: Collection[int] = (),
    have_trophies: Collection[int] = (),
) -> PrizeGiving:
    """`have_cash` and `have_trophies` are the entrants who have won those from another list."""
    categories = []
    for listed in prizes:
        category = Category(listed, _items(listed, rules.prize_currency), field)
        categories.append(category)
        if counted := listed.prize.counted:  # each has a table of its own, and stands by itself
            category.contenders = clubs([c for c in field if c.id in listed.eligible], counted)
            _Awarding(rules, [category], category.contenders).run()
    for_entrants = [category for category in categories if not category.prize.counted]
    _Awarding(rules, for_entrants, field, have_cash, have_trophies).run()
    return PrizeGiving(rules, categories, field, is_final, paid_elsewhere=have_cash)


def _items(listed: Listed, currency: str) -> list[Item]:
    items = []
    for place, (cents, trophy) in enumerate(listed.prize.places, 1):
        items += [Item(place, _CASH, money(cents, currency), cents)] if cents else []
        items += [Item(place, _TROPHY, trophy)] if trophy else []
    rulings = {(ruling.place, ruling.part): ruling for ruling in listed.rulings}
    for item in items:
        item.ruling = rulings.get((item.place, item.part))
    return items


class _Awarding:
    """Fills in the awards of categories that one field competes for."""

    def __init__(
        self,
        rules: PrizeRules,
        categories: Sequence[Category],
        field: Sequence[Contender],
        have_cash: Collection[int] = (),
        have_trophies: Collection[int] = (),
    ) -> None:
        self._rules, self._categories = rules, categories
        self._field = {each.id: each for each in field}
        self._groups = score_groups([each for each in field if not each.takes_no_prize])
        self._have_cash = set(have_cash)
        self._have_trophies = set() if rules.several_trophies else set(have_trophies)

    def run(self) -> None:
        for category in self._categories:
            self._apply_rulings(category)
        self._give_trophies()
        self._share_cash()
        rank = {pk: index for index, pk in enumerate(self._field)}
        for category in self._categories:
            ruled = sorted((a for a in category.awards if a.overruled), key=lambda a: a.place)
            awards = [award for award in category.awards if not award.overruled]
            awards.sort(key=lambda award: rank[award.winner.id])
            for award in ruled:
                above = [n for n, other in enumerate(awards, 1) if other.place <= award.place]
                awards.insert(max(above, default=0), award)
            category.awards = awards

    def _apply_rulings(self, category: Category) -> None:
        """A ruling for someone who can take no prize leaves its prize not awarded."""
        by_key = {each.key: each for each in self._field.values() if not each.takes_no_prize}
        for item in sorted(category.items, key=lambda item: item.part != _TROPHY):
            winner = by_key.get(item.ruling.winner) if item.ruling else None
            if winner is None or (item.cents and winner.id in self._have_cash):
                continue
            award = self._award(category, winner.id, item.place)
            item.awarded = award.overruled = True
            if item.cents:
                reason = _("The whole of %(prize)s, by the organiser’s decision.")
                reason %= {"prize": _label(category, item)}
                award.payment = Payment(winner, item.cents, item.what, reason)
                self._have_cash.add(winner.id)
            else:
                award.trophy = " + ".join(filter(None, (award.trophy, item.what)))
                if not self._rules.several_trophies:
                    self._have_trophies.add(winner.id)

    def _give_trophies(self) -> None:
        open_items = [_open_items(category, _TROPHY) for category in self._categories]
        wanted = [
            (
                self._eligible(category)
                - self._have_trophies
                - {award.winner.id for award in category.awards if award.trophy},
                len(items),
            )
            for category, items in zip(self._categories, open_items, strict=True)
        ]
        levels = [level for group in self._groups for level in group]
        found = give_trophies(wanted, levels, several=self._rules.several_trophies)
        for category, items, winners in zip(self._categories, open_items, found, strict=True):
            for item, winner in zip(items, winners, strict=False):
                item.awarded = True
                award = self._award(category, winner.player, item.place)
                award.trophy, award.joint = item.what, bool(winner.rivals)
                award.level_with = [self._field[pk] for pk in winner.rivals]
                # Until the organiser decides, those who are level share the best place at stake.
                for rival in winner.rivals:
                    other = self._award(category, rival, award.place)
                    other.joint = True
                    other.level_with = other.level_with or [award.winner]

    def _share_cash(self) -> None:
        sources: dict[CashPrize, tuple[Category, Item]] = {}
        for category in self._categories:
            eligible = frozenset(self._eligible(category) - self._have_cash)
            for item in _open_items(category, _CASH):
                sources[CashPrize(item.cents, eligible)] = category, item
        labels = {prize: _label(*source) for prize, source in sources.items()}
        currency = self._rules.prize_currency
        for payout in share_cash(list(sources), self._groups, Sharing(self._rules.prize_sharing)):
            share = payout.pooled or payout.share
            for prize in share.pool:
                sources[prize][1].awarded = True
            home = sources[_main_prize(payout)][0]
            payment = Payment(
                self._field[payout.player],
                payout.cents,
                money(payout.cents, currency),
                working(payout, labels, currency),
            )
            for prize in (prize for prize in share.pool if payout.player in prize.eligible):
                category, item = sources[prize]
                sharing = len(prize.eligible.intersection(share.level)) > 1
                award = self._award(category, payout.player, item.place, joint=sharing)
                has_trophies = any(each.part == _TROPHY for each in category.items)
                award.on_points = (
                    award.joint and has_trophies and not (award.trophy or award.level_with)
                )
                if category is home:
                    award.payment = payment
                else:
                    award.paid_under = home.title

    def _eligible(self, category: Category) -> set[int]:
        return set(self._field if category.prize.counted else category.listed.eligible)

    def _award(self, category: Category, pk: int, place: int, *, joint: bool = False) -> Award:
        """The one that they have in this category already, or else a new one."""
        for award in category.awards:
            if award.winner.id == pk:
                return award
        category.awards.append(Award(self._field[pk], place, joint))
        return category.awards[-1]


def _open_items(category: Category, part: str) -> list[Item]:
    return [item for item in category.items if item.part == part and item.ruling is None]


def _main_prize(payout: Payout) -> CashPrize:
    """The largest that the player may win, of those that their money comes from."""
    pooled = (*payout.pooled.prizes, *payout.pooled.pool) if payout.pooled else ()
    prizes = (*payout.share.prizes, *(pooled or payout.share.pool))
    return next(prize for prize in prizes if payout.player in prize.eligible)


def _label(category: Category, item: Item) -> str:
    names = {"category": category.title, "place": item.ordinal, "amount": item.what}
    # Translators: such as "Overall 1st (€100)".
    return _("%(category)s %(place)s (%(amount)s)") % names
