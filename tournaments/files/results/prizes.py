"""The prizes in `results.json`. As in `data.py`, no key ever changes."""

from collections.abc import Mapping
from typing import Any

from tournaments.display.prize_giving import PrizeGiving
from tournaments.display.prize_giving.outcome import Award

Json = dict[str, Any]


def prizes_data(giving: PrizeGiving, entrants: Mapping[int, Json]) -> Json:
    """`entrants` has the keys by which the file refers to each entrant, by the id of its row."""
    return {
        "currency": giving.rules.prize_currency or None,
        "sharing": giving.rules.prize_sharing,
        "provisional": not giving.is_final,
        "categories": [
            {
                "name": category.title,
                "conditions": category.conditions or None,
                "places": [
                    {"cents": cents, "trophy": trophy or None}
                    for cents, trophy in category.prize.places
                ],
                "winners": [_winner(award, entrants) for award in category.awards],
            }
            for category in giving.categories
        ],
    }


def _winner(award: Award, entrants: Mapping[int, Json]) -> Json:
    payment = award.payment
    return {
        **({"entrant": None} if award.winner.is_club else entrants[award.winner.id]),
        "name": award.winner.name,
        "place": award.place,
        "shared": award.joint,
        "cents": payment.cents if payment else 0,
        "working": payment.working if payment else None,
        "trophy": None if award.level_with else award.trophy or None,
        "trophy_undecided": bool(award.level_with),
        "overruled": award.overruled,
    }
