"""Random nights at two desks, with old pages and taps that arrive late.

After each request, whatever result or choice is gone must have been asked for or announced.
"""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from tests.tournaments.changes.random_night import RESULTS, RandomOrganiser
from tests.tournaments.changes.test_random_nights import SETUPS, Machine
from tests.tournaments.changes.true_reasons import (
    assert_arena_reasons_are_true,
    assert_reasons_are_true,
)
from tournaments import formats
from tournaments.actions.entrants import players
from tournaments.actions.results.entering import SubmittedResult, enter_result
from tournaments.actions.write import Actor, RefusedError
from tournaments.event.cache import forget_events
from tournaments.models import Game, Round, Seat, Stage

pytestmark = pytest.mark.slow

FORMATS = SETUPS | {
    "monrad": {"players": 9, "system": "monrad", "planned_rounds": 4},
    "double-monrad": {"players": 6, "system": "double-monrad", "planned_rounds": 3},
    "swiss-playoff": {"players": 6, "planned_rounds": 2, "qualifiers": 4},
    "league": SETUPS["teams"] | {"system": "round-robin"},
}
SEEDS = range(1, 1 + int(os.environ.get("CHESSHOST_TEST_SEEDS", "1")))
# What a request may remove without a word, because that is what it asks for.
DROPS_HAND_MADE_BOARDS = {"by_hand", "start_empty", "take_back", "stop_early", "settings"}
DROPS_BOOKED_BYES = {"booked_bye", "removal", "stop_early"}


def test_every_format_is_played():
    assert {each.get("system", "club-dutch") for each in FORMATS.values()} == set(formats.FORMATS)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", FORMATS)
def test_no_result_or_choice_is_lost_without_a_word(new_night, name, seed):
    night = new_night(**FORMATS[name], later=True)
    Stage.objects.filter(tournament=night.tournament).update(random_seed=seed, initial_colour="w")
    forget_events()
    desks = Desks(night, Random(f"{name} {seed}"))
    for _ in range(120):
        desks.step()
    assert desks.seen["changes"] > 10


class Desks:
    def __init__(self, night, random):
        self.night, self.random = night, random
        self.machine = Machine(night)
        self.old_page = night.event
        self.queue = []  # the helper's taps that have yet to arrive
        self.helpers_results = {}  # by game
        self.seen = Counter()

    def step(self):
        roll = self.random.random()
        if roll < 0.1:
            self.tap_offline()
        elif roll < 0.2:
            self.reconnect()
        elif roll < 0.25:
            self.leave_and_return()
        elif roll < 0.35:
            self.organise(self.old_page)
        else:
            self.organise(self.night.event)
        if self.random.random() < 0.15:
            self.old_page = self.night.event

    def tap_offline(self):
        """Each tap expects what the tap before it left on the phone."""
        if (sheet := self.night.event.current) and sheet.boards:
            game = self.random.choice(sheet.boards).game
            shown = game.result
            for result in self.random.sample(RESULTS, self.random.choice([1, 2])):
                self.queue.append(
                    SubmittedResult(game.pk, game.white_id, game.black_id, shown, result)
                )
                shown = result

    def reconnect(self):
        """Nobody answers a question, so a tap may only fill a board or mend the helper's own."""
        while self.queue:
            tap, before = self.queue.pop(0), self.night.event
            actor, refused = Actor(before.tournament, "helper:1", "Sam"), True
            with suppress(RefusedError):
                enter_result(actor, tap, by_helper=True)
                refused = False
            after = self.check(before, "tap")
            for game in lost_results(before, after):
                assert game.pk == tap.game
                assert game.result in ("PP", self.helpers_results.get(game.pk))
            if refused:
                assert not actor.changes
                continue
            now = after.rows.of(Game)[tap.game]
            assert now.result == tap.result or (tap.result == "??" and now.awarded)
            if actor.changes:
                self.helpers_results[tap.game] = tap.result

    def organise(self, page):
        before = self.night.event
        organiser = RandomOrganiser(Actor(before.tournament, "organiser"), page, self.random)
        with suppress(RefusedError):
            organiser.act()
        after = self.check(before, organiser.did)
        for game in lost_results(before, after):
            assert self.may_lose(game, before, after, organiser), (organiser.did, game.result)

    def may_lose(self, game, before, after, organiser):
        table = before.table(game.match_id)
        if entered := before.board(organiser.entered or 0):
            self.helpers_results.pop(entered.game.pk, None)
            follows = table.sheet.number > entered.table.sheet.number
            return game.pk == entered.game.pk or (follows and before.phase.format.needs_winner)
        if game.result == "PP":  # forfeited by a leaver
            return any(after.competitors[side.competitor.id].has_left for side in table.sides)
        return organiser.did in ("seat_together", "no_show") and game.result in ("+-", "-+", "--")

    def leave_and_return(self):
        """At once, so nothing may be different. A knockout's opponent may be through for good."""
        start = self.night.event
        here = [c for c in start.competitors.values() if c.is_here]
        if not here or start.tournament.finished:
            return
        leaver = self.random.choice(here)
        for status in ("left", "here"):
            before = self.night.event
            players.set_status(Actor(before.tournament, "organiser"), leaver.id, status)
            end = self.check(before, "leave_or_return")
        assert booked_byes(end) == booked_byes(start)
        if not start.phase.format.needs_winner:
            assert not lost_results(start, end)
            assert open_games(end) >= open_games(start)
        elif start.phase.is_playoff and not start.phase.published:
            seeded = [{c.id for c in event.qualification.seeded} for event in (start, end)]
            assert leaver.id in seeded[1] or leaver.id not in seeded[0]

    def check(self, before, did):
        change = self.machine.check(since=before.tournament.revision)
        after = self.night.event
        if change is None:
            return after
        self.seen["changes"] += 1
        said = str(change.summary)
        for entrant, number, _kind in booked_byes(before) - booked_byes(after):
            sheet = after.sheet(number)
            granted = sheet and entrant in sheet.places and not sheet.is_draft
            never_played = after.tournament.finished or change.kind == "playoff"
            assert granted or never_played or did in DROPS_BOOKED_BYES or "cancelled" in said, said
        draft = before.phase.draft
        for pair in hand_made(draft) - hand_made(draft and after.sheet(draft.number)):
            out = did in ("booked_bye", "removal")  # one of the two was taken out of the round
            told = "could not stay" in said or "made by hand" in said
            assert did in DROPS_HAND_MADE_BOARDS or out or told, (did, pair, said)
        if not after.has_rounds:
            self.seen.update(assert_arena_reasons_are_true(before, after))
        phase = after.phase
        if phase.draft and phase.format.explains_pairings and not phase.draft_is_stale:
            self.seen.update(assert_reasons_are_true(phase.draft))
        return after


def lost_results(before, after):
    now = after.rows.of(Game)
    entered = (game for game in before.rows.of(Game).values() if game.entered)
    return [game for game in entered if game.pk not in now or now[game.pk].result != game.result]


def open_games(event):
    return {pk for pk, game in event.rows.of(Game).items() if game.result == "??"}


def booked_byes(event):
    rounds = event.rows.of(Round)
    return {
        (seat.entrant_id, rounds[seat.round_id].number, seat.kind)
        for seat in event.rows.of(Seat).values()
        if seat.kind in "HFZ" and rounds[seat.round_id].state != "published"
    }


def hand_made(sheet):
    tables = [table for table in sheet.tables if table.match.manual] if sheet else []
    return {tuple(side.competitor.id for side in table.sides) for table in tables}
