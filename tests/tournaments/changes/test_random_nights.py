"""Random actions and undos, from a seed. The checks read the stored rows for themselves."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from pairing import keizer
from tests.mistakes import facts, state, team_list, undoable
from tests.tournaments.changes.random_night import RandomOrganiser
from tournaments.actions.results import reports
from tournaments.actions.undo import DependedOnError, undo
from tournaments.actions.write import Actor, RefusedError
from tournaments.changes.wording import differences
from tournaments.display.news import pairings_version
from tournaments.event import Event
from tournaments.event.cache import forget_events
from tournaments.models import Match, Stage
from tournaments.text.names import fold

pytestmark = pytest.mark.slow

SETUPS = {
    "club": {"players": 7, "planned_rounds": 3},
    "fide": {"players": 8, "system": "dutch", "planned_rounds": 3},
    "double-swiss": {"players": 7, "system": "double-swiss", "planned_rounds": 3},
    "keizer": {"players": 7, "system": "keizer"},
    "round-robin": {"players": 4, "system": "round-robin"},
    "knockout": {"players": 6, "system": "knockout", "third_place": "on"},
    "random-knockout": {"players": 5, "system": "random-knockout", "legs": 2},
    "arena": {"players": 7, "system": "arena"},
    "arena-by-itself": {"players": 6, "system": "arena", "pairs_by_itself": "on"},
    "teams": {"players": team_list(5, 3), "boards": 2, "planned_rounds": 2},
    "fide-teams": {"players": team_list(5, 3), "boards": 2, "system": "team-swiss"},
    "playoff": {"players": 6, "system": "round-robin", "groups": 2, "qualifiers": 2},
}
GAME_POINTS = {"1": 2, "+": 2, "=": 1, "P": 1, "0": 0, "-": 0, "?": 0}  # in halves


@pytest.mark.parametrize("name", SETUPS)
def test_random_actions_and_undos_keep_the_tournament_whole(new_night, name):
    seen = play(new_night(**SETUPS[name], later=True), seed=5, steps=150)
    assert seen["undone at once"] and seen["undone out of turn"] and seen["refused"]


@pytest.mark.parametrize("name", ["knockout", "random-knockout"])
def test_random_results_in_earlier_rounds_move_nobody_while_a_match_is_open(new_night, name):
    night, random = new_night(**SETUPS[name]).play(2), Random(name)
    night.start_round()
    machine = Machine(night)
    for _ in range(25):
        event = night.event
        with suppress(RefusedError):
            RandomOrganiser(Actor(event.tournament, "organiser"), event, random).do_correction()
        machine.check(since=event.tournament.revision)
    assert machine.seen["reopened"]


def play(night, seed, steps):
    random = Random(seed)
    Stage.objects.filter(tournament=night.tournament).update(random_seed=seed, initial_colour="w")
    forget_events()
    reports.take_reports(Actor(night.tournament, "organiser"), True)
    machine = Machine(night)
    for _ in range(steps):
        if machine.effects and random.random() < 0.3:
            recent = list(machine.effects)[-random.choice([1, 4, 20]) :]
            machine.undo(random.choice(recent))
        else:
            machine.act(random)
    machine.unwind()
    return machine.seen


class Machine:
    def __init__(self, night):
        self.night = night
        self.start = self.now = state(night)
        self.effects = {}  # by revision, for what can be undone: the facts before and after
        self.standing = []  # the revisions that make the difference from the start
        self.seen = Counter()
        self.shown = {}  # by round: its version and pairings when it was last public
        self.event = night.event  # at the last check
        self.reopened = set()  # each state in which an action has left an earlier knockout match

    def act(self, random):
        before, event = self.now, self.night.event
        with suppress(RefusedError):
            RandomOrganiser(Actor(event.tournament, "organiser"), event, random).act()
        change = self.check(since=event.tournament.revision)
        if change and change.undoable:
            self.effects[change.revision] = before, self.now
            self.standing.append(change.revision)

    def undo(self, revision):
        before, tournament = self.now, self.night.tournament
        try:
            undo(Actor(tournament, "organiser"), revision)
        except DependedOnError as refusal:
            assert refusal.later.revision > revision and self.check(tournament.revision) is None
            self.seen["refused"] += 1
            return
        change = self.check(tournament.revision)
        earlier, later = self.effects.pop(revision)
        if undoable(before) == undoable(later):
            assert undoable(self.now) == undoable(earlier)
            self.seen["undone at once"] += 1
        else:
            # What it changed is as it was, and everything else is as it is.
            was, became = cells(earlier), cells(later)
            its = {key for key in was.keys() | became.keys() if was.get(key) != became.get(key)}
            expected = {key: value for key, value in cells(before).items() if key not in its}
            assert cells(self.now) == expected | {key: was[key] for key in its & was.keys()}
            self.seen["undone out of turn"] += 1
        if change:
            self.effects[change.revision] = before, self.now
            if self.standing[-1:] == [revision]:
                self.standing.pop()
            else:
                self.standing.append(change.revision)

    def unwind(self):
        """Latest first, nothing may be refused, and the start comes back."""
        for revision in reversed(self.standing):
            undo(Actor(self.night.tournament, "organiser"), revision)
        assert cells(state(self.night)) == cells(self.start)

    def check(self, since):
        """Returns the change made since that revision, if any."""
        night, before = self.night, self.now
        change = night.tournament.changes.filter(revision__gt=since).first()
        self.now, event = state(night), night.event
        if change is None:
            assert self.now == before
            return None
        assert facts(event.rows) == self.now
        carried, fresh = (
            [(sheet.scores_before, sheet.records) for sheet in each.sheets]
            for each in (event, Event(event.rows))
        )
        assert carried == fresh
        differences(change.edits, event)
        assert_nobody_is_seated_twice(self.now)
        assert_points_equal_the_record(self.now, event)
        assert_it_makes_sense(event)
        self.check_that_phones_are_told(event)
        self.check_reopened_matches(event, by_undo=change.reverses is not None)
        self.event = event
        return change

    def check_reopened_matches(self, event, by_undo):
        """Only a correction opens an earlier match, and whoever had gone on from it stays there."""
        for table in (table for table in earlier_matches(event) if not table.finished):
            assert not event.tournament.finished
            seated, went_on = who_went_on(table)
            state = table.match.pk, frozenset(seated), went_on
            if by_undo:
                assert state in self.reopened
                continue
            now = players_at(table)
            same_round = [
                t for t in earlier_matches(self.event) if t.sheet.number == table.sheet.number
            ]
            assert same_round, "a round was published while the one before was open"
            was = max(same_round, key=lambda old: len(players_at(old) & now))
            # A correction a round earlier puts the true winner in the false one's seats.
            instead = dict(zip(players_at(was) - now, now - players_at(was), strict=True))
            seated_before, went_on_before = who_went_on(was)
            assert seated == {instead.get(each, each) for each in seated_before}
            assert went_on == instead.get(went_on_before, went_on_before)
            self.reopened.add(state)
            self.seen["reopened"] += 1

    def check_that_phones_are_told(self, event):
        if not event.has_rounds:
            was, now = (e.rows.of(Match).keys() for e in (self.event, event))
            assert was == now or pairings_version(event) != pairings_version(self.event)
            return
        for sheet in event.published:
            tables = {
                (t.number, t.white.competitor.id, t.black.competitor.id) for t in sheet.tables
            }
            version, last = self.shown.get(sheet.round.pk, (0, None))
            assert sheet.round.version >= version + (tables != last)
            self.shown[sheet.round.pk] = sheet.round.version, tables


def cells(facts):
    """Without reports, which go with their games, planned rounds, and what players have seen."""
    return {
        (table, pk, column): [value]
        for table, rows in (facts | {"Tournament": {0: facts["Tournament"]}}).items()
        for pk, row in rows.items()
        for column, value in row.items()
        if table != "Report" and row.get("state") != "planned" and column != "version"
    }


def assert_nobody_is_seated_twice(facts):
    seats, matches = facts["Seat"].values(), facts["Match"]
    assert len({(seat["round_id"], seat["entrant_id"]) for seat in seats}) == len(seats)
    assert len({(match["round_id"], match["table"]) for match in matches.values()}) == len(matches)
    sides = {(seat["match_id"], seat["kind"]): seat["entrant_id"] for seat in seats}
    playing = Counter()
    for game in facts["Game"].values():
        kinds = "bw" if game["swapped"] else "wb"
        for player, kind in zip((game["white_id"], game["black_id"]), kinds, strict=True):
            if player:
                assert facts["Player"][player]["entrant_id"] == sides[game["match_id"], kind]
                playing[matches[game["match_id"]]["round_id"], game["leg"], player] += 1
    assert set(playing.values()) <= {1}


def assert_points_equal_the_record(facts, event):
    """A knockout ranks by rounds survived, and is checked by who goes on."""
    for phase in (phase for phase in event.phases if phase.format.shows_points):
        stage, tenths = facts["Stage"][phase.stage.pk], Counter()
        if stage["system"] == "keizer":
            assert_keizer_scores_add_up(phase.groups[0])
            continue
        # Byes and automatic forfeits count only once their round has begun.
        to_come = {sheet.round.pk for sheet in phase.published if not sheet.has_begun}
        games = facts["Game"].values()
        entered = {g["match_id"] for g in games if g["result"] != "??" and not g["awarded"]}
        for seat in facts["Seat"].values():
            if seat["round_id"] in to_come and seat["match_id"] not in entered:
                continue
            played = facts["Round"][seat["round_id"]]
            if played["state"] == "published" and played["stage_id"] == phase.stage.pk:
                for each in outcomes(seat, facts, double=stage["system"].startswith("double-")):
                    tenths[seat["entrant_id"]] += stage.get(f"{each}_points", 0)
        for line in (line for group in phase.groups for line in group.lines):
            assert line.points == Fraction(tenths.pop(line.competitor.id, 0), 10), line.competitor
        assert not any(tenths.values())


def assert_keizer_scores_add_up(group):
    history = group.played_history
    ladder = keizer.ladders(history)[-1]
    for line in group.lines:
        number = line.standing.player
        earned = sum(term.amount for term in keizer.working(history, ladder, number))
        assert line.points == ladder.values[number] + earned, line.competitor


def outcomes(seat, facts, *, double):
    """In a double round each game scores by itself, and a bye twice."""
    if not (double and seat["match_id"]):
        return [outcome(seat, facts)] * (1 + double)
    games = [game for game in facts["Game"].values() if game["match_id"] == seat["match_id"]]
    marks = [game["result"][game["swapped"] != (seat["kind"] == "b")] for game in games]
    return [("loss", "draw", "win")[GAME_POINTS[mark]] for mark in marks]


def outcome(seat, facts):
    if not seat["match_id"]:
        return {"U": "bye", "F": "win", "H": "draw", "Z": "absence", "R": "rest"}[seat["kind"]]
    games = [game for game in facts["Game"].values() if game["match_id"] == seat["match_id"]]
    codes = [g["result"][:: 1 if g["swapped"] == (seat["kind"] == "b") else -1] for g in games]
    if "??" in codes or all(code == "--" for code in codes):
        return None
    own, other = (sum(GAME_POINTS[code[side]] for code in codes) for side in (0, 1))
    return "win" if own > other else "draw" if own == other else "loss"


def assert_it_makes_sense(event):
    """What an undo that ignored a dependence would break."""
    assert [sheet.number for sheet in event.sheets] == list(range(1, len(event.sheets) + 1))
    assert not any(sheet.is_draft for sheet in event.sheets[:-1])
    assert not any(sheet.has_results for sheet in event.sheets if sheet.is_draft)
    assert len({fold(player.name) for player in event.players.values()}) == len(event.players)
    if event.tournament.finished:
        assert not any(sheet.is_draft or sheet.unfinished for sheet in event.phase.sheets)
    if not event.has_rounds:
        assert_one_game_at_a_time(event)
    phase = event.phase
    for sheet in phase.published if phase.format.forfeits_leavers else ():
        open_games = (board for board in sheet.boards if board.is_playing)
        assert not any(side.competitor.has_left for b in open_games for side in b.table.sides)
    for table in (table for table in earlier_matches(event) if table.finished):
        seated, winner = who_went_on(table)[0], table.winner and table.winner.competitor
        assert not winner or winner.id in seated or not phase.format.has_fixed_bracket
        assert phase.stage.third_place or seated <= {winner and winner.id}


def assert_one_game_at_a_time(event):
    """In an arena, only the last game of a player or of a board can be open."""
    is_busy = {}
    for table in (table for sheet in event.published for table in sheet.tables):
        for each in (table.number, table.white.competitor, table.black.competitor):
            assert not is_busy.get(each)
            is_busy[each] = not table.finished


def earlier_matches(event):
    """Those of a knockout whose next round is published."""
    sheets = event.phase.published[:-1] if event.phase.format.needs_winner else []
    return [table for sheet in sheets for table in sheet.tables]


def players_at(table):
    return {side.competitor.id for side in table.sides}


def who_went_on(table):
    """The ids of those with a seat in the next round, and of the one in the winner's seat."""
    following = table.sheet.phase.published[table.sheet.index]
    seated = players_at(table) & following.places.keys()
    return seated, table.went_on and table.went_on.competitor.id
