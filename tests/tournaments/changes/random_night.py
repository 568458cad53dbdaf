"""An organiser who does anything at all, at random."""

from datetime import timedelta

from django.utils import timezone

from pairing.scoring import Colour, Outcome
from tournaments.actions.entrants import attendance, byes, players, several, teams
from tournaments.actions.results import advancing, reports
from tournaments.actions.results.entering import SubmittedResult, enter_result
from tournaments.actions.rounds import (
    apart,
    arena,
    by_hand,
    draws,
    ending,
    hand_drafts,
    no_shows,
    playoff,
)
from tournaments.actions.rounds.seating import has_manual_changes
from tournaments.actions.setup import settings
from tournaments.actions.write import RefusedError
from tournaments.display import waiting
from tournaments.models import Entrant, KeepApart, Match, Player

RESULTS = ("10", "10", "10", "01", "01", "==", "+-", "-+", "--", "PP", "??")
NEWCOMERS = ("Zoe Quinn", "Yara Diaz", "Xavi Soler", "Ana Ruiz", "Ben Okafor")


class RandomOrganiser:
    """Each `do_` method is one action, which may be refused."""

    def __init__(self, actor, event, random):
        self.actor, self.event, self.random = actor, event, random
        self.phase = event.phase
        self.did = self.entered = None  # the action's name, and the game if it was a result

    def act(self):
        """Leans towards getting on with the tournament, so that it reaches its later rounds."""
        names = sorted(name for name in dir(self) if name.startswith("do_"))
        if not self.event.has_rounds:
            names += ["cancel_game", "stop_or_extend", "pair_by_itself"] * 2
        name = "do_next_step" if self.random.random() < 0.5 else self.pick(names)
        self.did = name.removeprefix("do_")
        getattr(self, name)()

    def pick(self, choices):
        if not (choices := list(choices)):
            raise RefusedError("There is nothing to choose from.")
        return self.random.choice(choices)

    def entrant(self):
        return self.pick(self.event.competitors)

    def board(self):
        return self.pick(self.pick(self.event.published).boards)

    def enter(self, board, result):
        game = board.game
        self.entered = game.pk
        entry = SubmittedResult(game.pk, game.white_id, game.black_id, game.result, result)
        enter_result(self.actor, entry, confirmed=True)

    def is_unfinished(self, draft):
        return has_manual_changes(draft) if self.phase.draft_is_stale else waiting.unseated(draft)

    def do_next_step(self):
        phase, actor = self.phase, self.actor
        unfinished = [table for sheet in self.event.published for table in sheet.unfinished]
        if self.event.tournament.finished:
            ending.reopen(actor)
        elif not self.event.has_rounds and self.random.random() < 0.3:
            draws.draw(actor, phase.next_number)
        elif unfinished and unfinished[0].verdict.level:
            winner = self.pick(Colour)
            advancing.record_decider(actor, unfinished[0].match.pk, Match.Decider.LOTS, winner)
        elif unfinished:
            playing = (board for board in unfinished[0].boards if board.game.result in ("??", "PP"))
            self.enter(self.pick(playing), self.pick(RESULTS[:7]))
        elif phase.draft and phase.format.allows_free_pairing and self.is_unfinished(phase.draft):
            hand_drafts.pair_the_rest(actor, phase.next_number)
        elif phase.draft and not phase.draft_is_stale:
            draws.publish(actor, phase.next_number)
        elif phase.has_more_rounds:
            draws.draw(actor, phase.next_number)
        elif self.event.qualification and not phase.is_playoff:
            if tie := self.event.qualification.tie:
                playoff.rule_on_tie(actor, [c.id for c in tie.competitors[: tie.places]])
            else:
                playoff.start_playoff(actor)
        elif self.random.random() < 0.2:
            ending.finish(actor)

    def cancel_game(self):
        table = self.board().table
        arena.cancel_game(self.actor, table.match.pk, self.pick(table.sides).competitor.id)

    def stop_or_extend(self):
        later = (timezone.localtime() + timedelta(hours=1)).time()
        arena.set_end(self.actor, self.pick([None, later, later]))

    def pair_by_itself(self):
        arena.set_pairs_by_itself(self.actor, on=self.pick([True, False]))

    def do_any_result(self):
        self.enter(self.board(), self.pick(RESULTS))

    def do_correction(self):
        self.enter(self.pick(b for s in self.event.published for b in s.boards), self.pick(RESULTS))

    def do_report(self):
        game = self.board().game
        reports.report(self.event.tournament, game.pk, game.white_id, Colour.WHITE, "10")

    def do_take_back(self):
        draws.take_back(self.actor, self.pick(filter(None, [self.phase.first_to_take_back])).number)

    def do_pair_again(self):
        draws.pair_again(self.actor, self.pick(self.phase.sheets[-1:]).number)

    def do_late_entry(self):
        name, boards = self.pick(NEWCOMERS), self.event.tournament.boards
        people = [Player(name=name + "e" * n, rating=2398) for n in range(boards)]
        roster = players.Roster(Entrant(name=name if boards > 1 else ""), people)
        players.add_players(self.actor, [roster], half_points=self.pick([True, False]))

    def do_removal(self):
        players.remove(self.actor, self.entrant())

    def do_leave_or_return(self):
        players.set_status(self.actor, self.entrant(), self.pick(["left", "here", "here"]))

    def do_several(self):
        bye = several.BookBye(self.phase.next_number, Outcome.HALF_BYE)
        back = several.BringBack()
        what = self.pick([several.Withdraw(), back, back, several.Remove(), bye])
        several.apply(self.actor, what, {self.entrant(), self.entrant()})

    def do_roll_call(self):
        attendance.mark_attendance(self.actor, self.entrant(), here=self.pick([True, False]))

    def do_house_player(self):
        attendance.set_house_player(self.actor, self.entrant(), house=self.pick([True, False]))

    def do_edit(self):
        details = self.pick([{"name": self.pick(NEWCOMERS)}, {"rating": 1000}])
        players.edit_player(self.actor, self.pick(self.event.players), details, {})

    def do_booked_bye(self):
        number = self.pick(byes.bookable_rounds(self.phase))
        bye = self.pick([Outcome.HALF_BYE, Outcome.FULL_BYE, Outcome.ZERO_BYE, None])
        byes.book_bye(self.actor, self.entrant(), number, bye)

    def do_by_hand(self):
        sheet = self.pick(self.phase.sheets[-1:])
        edit, count = self.pick(
            [(by_hand.swap, 2), (by_hand.pair, 2), (by_hand.give_bye, 1), (by_hand.flip_colours, 1)]
        )
        picked = [self.entrant() for _ in range(count)]
        edit(self.actor, by_hand.Choice(sheet.number, picked, by_hand.fingerprint(sheet), True))

    def do_seat_together(self):
        sheet = self.pick(self.phase.published[-1:])
        free = [competitor.id for competitor in waiting.free_to_play(sheet)]
        two = [self.pick(free), self.pick(free)]
        by_hand.seat_together(self.actor, sheet.number, two, confirmed=True)

    def do_keep_apart(self):
        apart.keep_apart(self.actor, "Twins", {self.entrant(), self.entrant()}, None)

    def do_let_meet(self):
        apart.let_meet(self.actor, self.pick(self.event.rows.of(KeepApart)))

    def do_start_empty(self):
        hand_drafts.start_empty(self.actor, self.phase.next_number)

    def do_withdraw_to_draft(self):
        sheet = self.pick(s for s in self.phase.sheets[-1:] if has_manual_changes(s))
        if self.phase.format.allows_free_pairing:
            hand_drafts.withdraw_to_draft(self.actor, sheet.number)

    def do_turn_up(self):
        late = self.event.competitors[self.entrant()]
        roster = players.Roster(Entrant(name=late.entrant.name), [Player(name=late.player.name)])
        if self.phase.format.takes_late_entries:
            players.add_latecomer(self.actor, roster, half_points=self.pick([True, False]))

    def do_no_show(self):
        late, sheet = self.pick(waiting.no_shows_now(self.event)), self.event.current
        partner = self.pick(waiting.free_to_play(sheet))
        no_shows.seat_no_show(self.actor, sheet.number, late.id, partner.id, confirmed=True)

    def do_lengthen(self):
        if self.phase.format.has_schedule:
            ending.add_cycle(self.actor, 2)
        else:
            ending.add_round(self.actor, self.phase.planned_rounds + 1)

    def do_stop_early(self):
        if len(self.phase.published) > 1 and self.random.random() < 0.3:
            ending.finish(self.actor, early=True)

    def do_settings(self):
        rules = self.pick([{"bye_points": 0}, {"system": "monrad"}, {}])
        kept = self.event.phases[1].stage if self.event.qualification else None
        settings.change_settings(self.actor, {"venue": self.pick(NEWCOMERS)}, rules, kept)

    def do_tiebreak_game(self):
        table = self.pick(t for s in self.event.published for t in s.tables if t.verdict.level)
        advancing.add_tiebreak_games(self.actor, table.match.pk, table.games[-1].leg, 1)

    def do_roster(self):
        player = self.pick(self.event.players if self.event.tournament.for_teams else ())
        if self.pick([True, False]):
            teams.move_in_roster(self.actor, player, 1)
        else:
            teams.remove_from_roster(self.actor, player)
