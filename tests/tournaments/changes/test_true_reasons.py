"""A reason is true or absent, however much of a round was made by hand."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from tests.tournaments.changes.random_night import RandomOrganiser
from tests.tournaments.changes.true_reasons import assert_reasons_are_true
from tournaments.actions.rounds import draws, hand_drafts
from tournaments.actions.write import Actor, RefusedError
from tournaments.event.cache import forget_events
from tournaments.models import Stage

STEPS = ("by_hand",) * 5 + ("keep_apart", "let_meet", "booked_bye", "correction", "start_empty")


@pytest.mark.parametrize("system", ["club-dutch", "monrad", "dutch"])
@pytest.mark.slow
def test_the_reasons_of_rounds_paired_partly_by_hand_are_true(new_night, system):
    night = new_night(9, system=system, planned_rounds=5, later=True)
    Stage.objects.filter(tournament=night.tournament).update(random_seed=1)
    forget_events()
    random, checked, actor = Random(system), Counter(), Actor(night.tournament, "organiser")
    for number in range(1, 6):
        hand_drafts.start_empty(actor, number)
        for step in [None, *random.choices(STEPS, k=8), None]:
            with suppress(RefusedError):
                if step:
                    getattr(RandomOrganiser(actor, night.event, random), f"do_{step}")()
                hand_drafts.pair_the_rest(actor, number)
                checked.update(assert_reasons_are_true(night.event.phase.draft))
            for board in (b for sheet in night.event.published for b in sheet.boards):
                if board.is_playing:  # cleared by a correction
                    night.enter(board, "==", confirmed="on")
        draws.publish(actor, number)
        for board in night.event.current.boards:
            night.enter(board, random.choice(["10", "01", "==", "+-"]))
    assert checked["among-the-rest"] and checked["bye-lowest"] and checked["float"]
