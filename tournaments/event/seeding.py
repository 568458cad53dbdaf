"""The pairing numbers of a first stage, from its field as it stands."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from pairing.fide import baku_group_size, baku_points, baku_suits, ranking_key
from pairing.qualification import snake
from pairing.round_robin import group_sizes
from pairing.seating import field_with_house_player, lot, slot_in
from tournaments.models import Seed, Stage

if TYPE_CHECKING:
    from tournaments.event.competitor import Competitor
    from tournaments.event.phase import Phase

_CORRECTED_UNTIL = 4  # no number changes for a corrected rating once round 4 is paired (C.04.2 2.3)


def starting_order(phase: Phase) -> str:
    if phase.stage.order:
        return phase.stage.order
    rated = any(competitor.rating for competitor in phase.event.competitors.values())
    return Stage.Order.RATING if rated or phase.format.fide_rules else Stage.Order.SHUFFLED


def current_seeds(phase: Phase) -> list[Seed]:
    """Unsaved rows. Once a round is out, those already numbered keep their order."""
    if phase.published:
        order = _with_late_entries(phase)
    else:
        order = sorted(_first_field(phase), key=_rank(phase))
    virtual = _virtual_points(phase, order)
    groups = snake(order, len(group_sizes(len(order), phase.stage.groups))) if order else ()
    return [
        Seed(entrant_id=c.id, group=group, number=number, virtual_points=virtual.get(c.id, []))
        for group, members in enumerate(groups, 1)
        for number, c in enumerate(members, 1)
    ]


def _first_field(phase: Phase) -> list[Competitor]:
    everyone = list(phase.event.competitors.values())
    if not phase.format.locks_field:
        return everyone  # whoever is away now has a number to come back to
    here = [competitor for competitor in everyone if competitor.is_here]
    regulars = [c for c in here if not c.entrant.house]
    if phase.format.eliminates:
        return regulars  # a house player must not knock anyone out
    return field_with_house_player(regulars, [c for c in here if c.entrant.house])


def _rank(phase: Phase) -> Callable[[Competitor], Any]:
    match starting_order(phase):
        case Stage.Order.RATING:
            return lambda c: ranking_key(c.rating, c.player.title, c.sort_name)
        case Stage.Order.LISTED:
            return lambda c: c.entrant.entry
        case _:
            return lambda c: lot(phase.stage.random_seed, c.entrant.entry)


def _with_late_entries(phase: Phase) -> list[Competitor]:
    waiting = dict(phase.event.competitors)
    order = [waiting.pop(seed.entrant_id) for seed in phase.stored_seeds]
    if starting_order(phase) != Stage.Order.RATING:
        return [*order, *waiting.values()]
    if phase.format.fide_rules and len(phase.published) < _CORRECTED_UNTIL:
        # Stable, so that a change of spelling moves nobody.
        order.sort(key=lambda c: ranking_key(c.rating, c.player.title, ""))
    return slot_in(order, waiting.values(), _rank(phase))


def _virtual_points(phase: Phase, order: Sequence[Competitor]) -> dict[int, list[int]]:
    stage = phase.stage
    stored = {seed.entrant_id: seed.virtual_points for seed in phase.stored_seeds}
    if not (stage.baku and baku_suits(stage.scoring)):
        return stored  # an imported file may bring an acceleration of its own
    if phase.published:
        # Group A ends with the same person; a late entry above them joins it (C.04.7 art. 1.3).
        last = max((place for place, c in enumerate(order) if stored.get(c.id)), default=0)
        return {c.id: stored[order[last].id] for c in order[:last]} | stored
    here = [number for number, competitor in enumerate(order, 1) if competitor.is_here]
    last = max(here[: baku_group_size(len(here))], default=0)
    rounds = phase.format.plan(stage, len(here)).rounds
    return {
        competitor.id: list(baku_points(number, last, rounds, stage.scoring))
        for number, competitor in enumerate(order, 1)
    }
