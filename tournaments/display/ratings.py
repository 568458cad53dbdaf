"""Performance and the estimated FIDE change: on a player's page, and in the standings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _

from pairing.ratings.fide import FIRST_RATING_GAMES, Estimate
from tournaments.event import Event, Group, StandingsLine
from tournaments.event.ratings import rating_estimate
from tournaments.formats.columns import Column
from tournaments.models import Player
from tournaments.text.figures import figure
from tournaments.text.localised import decimal

RATING_PAGE = "#rating"  # the part of a player's page


@dataclass(frozen=True)
class RatedRow:
    round: int
    opponent: str
    rating: int
    score: str
    expected: str
    change: str


@dataclass(frozen=True)
class RatingSheet:
    performance: int | None
    rows: list[RatedRow]
    score: str
    expected: str  # empty, as is the change, for a player without a rating
    change: str
    note: str


def rating_sheet(event: Event, player: Player) -> RatingSheet | None:
    """None unless the organiser shows it, and the player has had a game that is rated."""
    if not event.phases[0].stage.shows_rating_changes:
        return None
    found = rating_estimate(event, player)
    total = found.estimate
    if not total.games:
        return None
    rows = [
        RatedRow(
            number,
            opponent.label,
            game.opponent_rating,
            figure(game.score),
            _hundredths(game.expected),
            _signed(game.change),
        )
        for (number, opponent), game in zip(found.opponents, total.games, strict=True)
    ]
    sums = figure(total.score), _hundredths(total.expected), _signed(total.change)
    return RatingSheet(total.performance, rows, *sums, _note(total, player))


def rating_columns(group: Group, lines: Sequence[StandingsLine]) -> list[Column]:
    """A team has no rating to change: its players' pages have theirs."""
    if not group.phase.stage.shows_rating_changes or group.event.tournament.for_teams:
        return []
    found = [rating_estimate(group.event, line.competitor.player).estimate for line in lines]
    performances = [each.performance for each in found]
    changes = [each.change if each.games else None for each in found]
    note = _("Perf: performance. +/−: the estimated change in FIDE rating, if the games are rated.")
    return [
        Column(
            _("Perf"),
            _("Performance"),
            list(map(figure, performances)),
            figures=performances,
            page=RATING_PAGE,
        ),
        Column(
            "+/−",
            _("Estimated rating change"),
            list(map(_signed, changes)),
            figures=changes,
            page=RATING_PAGE,
            note=note,
        ),
    ]


def _note(total: Estimate, player: Player) -> str:
    if total.k and total.k == player.k_factor:
        return _(
            "Each change is K × (score − expected), and this player’s K is %(k)d. This is an "
            "estimate, for the case that these games are rated: FIDE adds up a whole month."
        ) % {"k": total.k}
    if total.k:
        return _(
            "Each change is K × (score − expected), with K taken as %(k)d. This is an estimate, "
            "for the case that these games are rated: FIDE adds up a whole month, and its list "
            "may give another K."
        ) % {"k": total.k}
    if total.first_rating:
        sentence = _("If FIDE rates these games, they would give a first rating of %(rating)d.")
        return sentence % {"rating": total.first_rating}
    if len(total.games) < FIRST_RATING_GAMES:
        return _("A first FIDE rating takes five games against rated opponents.")
    return _("These games alone would give no first FIDE rating.")


def _hundredths(value: Fraction | None) -> str:
    return "" if value is None else decimal(f"{float(value):.2f}")


def _signed(change: Fraction | None) -> str:
    """Exact, so that a column adds up: the usual values of K need only one decimal."""
    if change is None:
        return ""
    text = f"{float(change):+.2f}".removesuffix("0").replace("-", "−")
    return decimal(text if change else "0.0")
