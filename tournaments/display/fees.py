"""Who has paid, and the totals. Only for the organiser: the public event has no such column."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tournaments.event import Competitor, Event
from tournaments.models import Player
from tournaments.text.fees import Money, read_fee


@dataclass(frozen=True)
class Totals:
    """The amounts are empty where no fee is set."""

    entries: int
    paid: int
    owing: int
    owing_but_away: int  # of those owing
    received: str
    owed: str


def takes_fees(event: Event) -> bool:
    """A list with a Paid column brings the ticks, even before a fee is set."""
    ticks = (Player.Paid.YES, Player.Paid.NO)
    return bool(event.tournament.fee) or any(p.paid in ticks for p in event.players.values())


def has_paid(competitor: Competitor) -> bool:
    """A team pays once, through any of its players."""
    return any(player.paid == Player.Paid.YES for player in competitor.players)


def owes(competitor: Competitor) -> bool:
    waived = all(player.paid == Player.Paid.WAIVED for player in competitor.players)
    return not (has_paid(competitor) or waived or competitor.entrant.house)


def notes_of(competitor: Competitor) -> list[str]:
    return [player.note for player in competitor.players if player.note]


def fee_totals(event: Event, *others: Event) -> Totals:
    events = [event, *others]
    fees = [read_fee(event.tournament.fee) for event in events]
    entries = [
        (competitor, fee)
        for event, fee in zip(events, fees, strict=True)
        for competitor in event.competitors.values()
    ]
    # Beside sections that have a fee, one without is free.
    owing = [(c, fee) for c, fee in entries if owes(c) and (fee or not any(fees))]
    paid = [fee for competitor, fee in entries if has_paid(competitor)]
    return Totals(
        entries=len(entries),
        paid=len(paid),
        owing=len(owing),
        owing_but_away=sum(not (c.is_here or c.has_left) for c, _fee in owing),
        received=_sum(paid, fees),
        owed=_sum((fee for _competitor, fee in owing), fees),
    )


def _sum(amounts: Iterable[Money], fees: Sequence[Money]) -> str:
    """Different currencies are kept apart. A bare number counts in the first that is named."""
    totals = {fee.currency: fee * 0 for fee in fees if fee}
    if len(totals) > 1:
        totals.pop("", None)
    for amount in filter(None, amounts):
        totals[amount.currency or next(iter(totals))] += amount
    return " + ".join(map(str, totals.values()))
