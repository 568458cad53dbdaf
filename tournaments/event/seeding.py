"""Hands a first stage's field to `pairing.seeding`, and returns its pairing numbers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from pairing.fide import ranking_key, supports_baku
from pairing.seating import field_with_house_player
from pairing.seeding import (
    RankingKey,
    baku_at_start,
    baku_with_late_entries,
    numbered_in_groups,
    renumbered,
)
from tournaments.event.public_columns import public_row
from tournaments.models import Seed, Stage

if TYPE_CHECKING:
    from tournaments.event.competitor import Competitor
    from tournaments.event.phase import Phase


def starting_order(phase: Phase) -> str:
    if phase.stage.order:
        return phase.stage.order
    rated = any(competitor.rating for competitor in phase.event.competitors.values())
    return Stage.Order.RATING if rated else phase.format.unrated_order


def current_seeds(phase: Phase) -> list[Seed]:
    """Plain values, not rows to save. Once a round is published, the stored order is kept."""
    order = _with_late_entries(phase) if phase.published else _first_order(phase)
    virtual = _virtual_points(phase, order)
    return [
        public_row(
            Seed(entrant_id=c.id, group=group, number=number),
            virtual_points=list(virtual.get(c, ())),
        )
        for c, group, number in numbered_in_groups(order, phase.stage.groups)
    ]


def _first_field(phase: Phase) -> list[Competitor]:
    everyone = list(phase.event.competitors.values())
    if phase.format.takes_late_entries:
        return everyone  # those who are away keep a number, in case they arrive
    here = [competitor for competitor in everyone if competitor.is_here]
    regulars = [c for c in here if not c.entrant.house]
    if not phase.format.allows_house_player:
        return regulars  # a house player must not knock anyone out
    return field_with_house_player(regulars, [c for c in here if c.entrant.house])


def _first_order(phase: Phase) -> list[Competitor]:
    field = _first_field(phase)  # in the order entered
    if starting_order(phase) == Stage.Order.RATING:
        field.sort(key=_rank)
    elif places := phase.event.shuffled_places:
        field.sort(key=lambda competitor: places[competitor.entrant.entry])
    return field


def _rank(competitor: Competitor) -> RankingKey:
    return ranking_key(competitor.rating, competitor.player.title, competitor.sort_name)


def _with_late_entries(phase: Phase) -> list[Competitor]:
    late = dict(phase.event.competitors)
    numbered = [late.pop(seed.entrant_id) for seed in phase.stored_seeds]
    if starting_order(phase) != Stage.Order.RATING:
        return [*numbered, *late.values()]
    return renumbered(
        numbered,
        late.values(),
        _rank,
        rounds_paired=len(phase.published),
        follow_corrections=phase.format.follows_rating_corrections,
    )


def _virtual_points(phase: Phase, order: list[Competitor]) -> Mapping[Competitor, Sequence[int]]:
    stage, competitors = phase.stage, phase.event.competitors
    stored = {competitors[seed.entrant_id]: seed.virtual_points for seed in phase.stored_seeds}
    if not (stage.baku and supports_baku(stage.scoring)):
        return stored  # an imported file may bring an acceleration of its own
    if phase.published:
        return baku_with_late_entries(order, stored)
    here = [competitor for competitor in order if competitor.is_here]
    return baku_at_start(order, here, phase.format.plan(stage, len(here)).rounds, stage.scoring)
