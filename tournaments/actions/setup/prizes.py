"""The prize list, and the organiser's rulings on it. All of it stays open after the finish."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from tournaments.actions.write import Actor, RefusedError, values_of, writing
from tournaments.display.prize_giving import Contender, PrizeGiving, prizes_of
from tournaments.display.prize_giving.outcome import Category, Item
from tournaments.models import Prize, PrizeRuling
from tournaments.models.prize_terms import PrizeTerms, RulingTerms, fault_in_list
from tournaments.text.languages import speaking
from tournaments.text.phrases import Phrase
from tournaments.text.prizes import money

WITHHELD = "-"  # in place of a winner's key
_PODIUM = 3


@dataclass(frozen=True)
class OpenList:
    """A prize list under its owner's lock, with the way to make that owner's rows."""

    write: Any  # a tournament's, or that of something above it
    giving: PrizeGiving
    new_prize: Callable[..., PrizeTerms]
    new_ruling: Callable[[int, Contender | None], RulingTerms]  # by the prize's id


Opening = Callable[[], AbstractContextManager[OpenList]]


@contextmanager
def tournament_list(actor: Actor) -> Iterator[OpenList]:
    def new_ruling(prize_id: int, winner: Contender | None) -> PrizeRuling:
        entrant_id = winner.id if winner and not winner.is_club else None
        return PrizeRuling(prize_id=prize_id, entrant_id=entrant_id)

    with writing(actor, "prizes", even_if_finished=True) as write:
        yield OpenList(
            write,
            prizes_of(write.event),
            lambda **terms: Prize(tournament_id=write.tournament.pk, **terms),
            new_ruling,
        )


def add_prize(opening: Opening, terms: Mapping[str, Any], currency: str = "") -> None:
    """A repeated request does nothing. `currency` is one that was typed with the amounts."""
    with opening() as opened:
        listed = [category.prize for category in opened.giving.categories]
        last = max((each.position for each in listed), default=0)
        prize = opened.new_prize(position=last + 1, **terms)
        if any(_terms(each) == _terms(prize) for each in listed):
            return
        _refuse(fault_in_list([*listed, prize]))
        opened.write.create(prize)
        _adopt_currency(opened, currency)
        opened.write.summary = Phrase("prize-added", prize=_in_brief(opened, prize, currency))


def add_podium(opening: Opening, language: str) -> None:
    with speaking(language):  # of the certificates
        places = [[0, _("Trophy")] for _place in range(_PODIUM)]
    add_prize(opening, {"places": places})


def change_prize(opening: Opening, pk: int, terms: Mapping[str, Any], currency: str = "") -> None:
    with opening() as opened:
        category = _category(opened, pk)
        prize = opened.write.update(category.prize, **terms)
        others = [each.prize for each in opened.giving.categories if each is not category]
        _refuse(fault_in_list([*others, prize]))
        same_kind = bool(prize.counted) == bool(category.prize.counted)
        lapsed = [
            ruling.row
            for ruling in category.listed.rulings
            if not (same_kind and _has_item(prize, ruling.place, ruling.part))
        ]
        opened.write.delete(lapsed)
        _adopt_currency(opened, currency)
        opened.write.summary = Phrase("prize-changed", prize=_in_brief(opened, prize, currency))
        if lapsed:
            opened.write.summary += Phrase("prize-rulings-lapsed")


def remove_prize(opening: Opening, pk: int) -> None:
    with opening() as opened:
        if category := opened.giving.category(pk):
            opened.write.delete([*(each.row for each in category.listed.rulings), category.prize])
            opened.write.summary = Phrase("prize-removed", prize=_in_brief(opened, category.prize))


def move_prize_above(opening: Opening, pk: int, other: int) -> None:
    with opening() as opened:
        prize, above = _category(opened, pk).prize, _category(opened, other).prize
        order = [category.prize for category in opened.giving.categories]
        if order.index(prize) > order.index(above):
            order.remove(prize)
            order.insert(order.index(above), prize)
            for position, each in enumerate(order, 1):
                opened.write.update(each, position=position)
            opened.write.summary = Phrase("prizes-reordered")


def set_prize_rules(opening: Opening, rules: Mapping[str, Any]) -> None:
    with opening() as opened:
        opened.write.update(opened.giving.rules, **rules)
        opened.write.summary = Phrase("prize-rules-saved")


def overrule(opening: Opening, pk: int, item_key: str, winner_key: str, seen: str) -> None:
    """An empty `winner_key` takes the ruling back. `seen` is the page's `rulings_seen`."""
    with opening() as opened:
        category = _category(opened, pk)
        item = next((item for item in category.items if item.key == item_key), None)
        if item is None:
            raise RefusedError(_("That prize is no longer on the list."))
        if winner_key == ((item.ruling.winner or WITHHELD) if item.ruling else ""):
            return
        if seen != category.rulings_seen:
            raise RefusedError(_("Not saved: another desk has just overruled a prize here."))
        winner = next((each for each in category.contenders if each.key == winner_key), None)
        if winner and winner.takes_no_prize:
            sentence = _("You have said that %(name)s takes no prize. Take that back first.")
            raise RefusedError(sentence % {"name": winner.name})
        if winner:
            _require_no_other_cash(opened.giving, category, item, winner)
        elif winner_key not in ("", WITHHELD):
            raise RefusedError(_("That winner is no longer in the standings."))
        opened.write.delete([item.ruling.row] if item.ruling else [])
        opened.write.summary = Phrase("prize-ruling-removed")
        if winner_key:
            ruling = opened.new_ruling(pk, winner)
            ruling.place, ruling.part = item.place, item.part
            ruling.club = winner.name if winner and winner.is_club else ""
            opened.write.create(ruling)
            given = Phrase("prize-overruled", name=winner) if winner else Phrase("prize-withheld")
            opened.write.summary = given


def set_takes_no_prize(actor: Actor, entrant_id: int, *, passed_over: bool) -> None:
    with writing(actor, "prizes", even_if_finished=True) as write:
        competitor = write.event.competitors.get(entrant_id)
        if competitor is None:
            raise RefusedError(_("That player is no longer in the list."))
        rulings = write.event.rows.of(PrizeRuling).values()
        if passed_over and any(ruling.entrant_id == entrant_id for ruling in rulings):
            sentence = _("You have given %(name)s a prize by overruling. Take that back first.")
            raise RefusedError(sentence % {"name": competitor.name})
        write.update(competitor.entrant, takes_no_prize=passed_over)
        key = "prizes-passed-over" if passed_over else "prizes-allowed"
        write.summary = Phrase(key, name=competitor)


def _category(opened: OpenList, pk: int) -> Category:
    if category := opened.giving.category(pk):
        return category
    raise RefusedError(_("That prize is no longer on the list."))


def _terms(prize: PrizeTerms) -> dict[str, Any]:
    return values_of(prize) | {"position": None}


def _in_brief(opened: OpenList, prize: PrizeTerms, typed_currency: str = "") -> str:
    """For the history, which stores no translated text: its name, or else what it is worth."""
    currency = opened.giving.rules.prize_currency or typed_currency
    places = ((money(cents, currency) if cents else "", trophy) for cents, trophy in prize.places)
    alike = groupby(" + ".join(filter(None, place)) for place in places)
    counted = ((len(list(run)), worth) for worth, run in alike)
    return prize.name or ", ".join(f"{n} × {worth}" if n > 1 else worth for n, worth in counted)


def _has_item(prize: PrizeTerms, place: int, part: str) -> bool:
    cents, trophy = prize.places[place - 1] if place <= len(prize.places) else (0, "")
    return bool(cents if part == RulingTerms.Part.CASH else trophy)


def _adopt_currency(opened: OpenList, currency: str) -> None:
    if currency and not opened.giving.rules.prize_currency:
        opened.write.update(opened.giving.rules, prize_currency=currency)


def _require_no_other_cash(
    giving: PrizeGiving, category: Category, item: Item, winner: Contender
) -> None:
    if item.cents and not winner.is_club and winner.id in giving.paid_elsewhere:
        sentence = _("Nobody takes two cash prizes, and %(name)s has one from their section.")
        raise RefusedError(sentence % {"name": winner.name})
    rivals = [category] if winner.is_club else [c for c in giving.categories if not c.prize.counted]
    for other in (each for rival in rivals for each in rival.items if each is not item):
        if item.cents and other.cents and other.ruling and other.ruling.winner == winner.key:
            sentence = _(
                "Nobody takes two cash prizes, and you have given %(name)s %(amount)s already. "
                "Take that back first."
            )
            raise RefusedError(sentence % {"name": winner.name, "amount": other.what})


def _refuse(fault: str) -> None:
    if fault:
        raise RefusedError(fault)
