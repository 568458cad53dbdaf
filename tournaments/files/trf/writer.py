"""From an event to rating reports: one for each group of each stage, as FIDE rates them apart."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from math import ceil

from anyascii import anyascii
from django.utils import translation
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from pairing import trf
from pairing.double_round import game_by_game
from pairing.history import History, Player, Record
from pairing.matches import judge_match
from pairing.scoring import LEFT_OUT, WINS, Colour, Outcome
from pairing.trf.fields import to_ascii
from pairing.trf.source import check_size
from tournaments import models
from tournaments.event import Board, Event, Group, Sheet, Side, Table
from tournaments.files.assembly import BadFileError
from tournaments.files.trf.causes import error_text
from tournaments.files.trf.comments import comment_lines
from tournaments.files.trf.details import clock_in_words
from tournaments.files.trf.rounds import reported_rounds
from tournaments.files.trf.systems import PROGRAM, in_code, in_words
from tournaments.text.results import PENDING, outcomes

_NO_GAME = Record(Outcome.ZERO_BYE)


@dataclass(frozen=True)
class _Leg:
    """A round of the report. Each game of a knockout match or a double round takes one."""

    sheet: Sheet
    number: int

    def boards(self, table: Table) -> list[Board]:
        """Empty if the match was won before this game began."""
        boards = [board for board in table.boards if board.game.leg == self.number]
        needless = table.finished and all(board.game.result == PENDING for board in boards)
        return [] if needless else boards


def parts(event: Event) -> list[Part]:
    groups = [group for phase in event.phases if phase.begun for group in phase.groups]
    return [Part(group, number) for number, group in enumerate(groups, 1) if group.seeds]


class Part:
    """The published rounds of one group."""

    def __init__(self, group: Group, number: int) -> None:
        self.group = group
        self.number = number
        self._phase = group.phase
        self._tournament = group.event.tournament

    @property
    def title(self) -> str:
        """Empty when the tournament has no other part."""
        if self._phase.is_playoff:
            return _("Playoff")
        return self.group.title or (_("First stage") if self.group.event.phase.is_playoff else "")

    @cached_property
    def people(self) -> Mapping[int, models.Player]:
        """By starting rank. Teams' players are numbered down the rosters."""
        everyone = (p for competitor in self.group.competitors.values() for p in competitor.players)
        return dict(enumerate(everyone, 1))

    def gaps(self) -> Sequence[trf.Gap]:
        return trf.rating_gaps(self._report)

    def text(self) -> str:
        report = self._report
        players = tuple(replace(p, name=spelling(p.name)) for p in report.history.players)
        try:
            check_size(len(players), report.entrants.total_rounds)  # what we write, we read
            text = trf.write_trf(replace(report, history=replace(report.history, players=players)))
        except trf.TrfError as error:
            sentence = _("This tournament cannot be written as TRF: %(cause)s.")
            raise BadFileError(sentence % {"cause": error_text(error)}) from None
        comments = comment_lines(self.group, dict(self._boards()))
        return text + "".join(f"{line}\r\n" for line in comments)

    def _boards(self) -> Iterator[tuple[int, dict[int, int]]]:
        """The rounds whose boards a reader would number differently, with each White's board."""
        ids = {number: competitor.id for number, competitor in self.group.competitors.items()}
        for reported in reported_rounds(self._report, self._phase.format):
            places = self._legs[reported.index].sheet.places
            boards = {
                match.white: side.table.number
                for match in reported.matches
                if isinstance(side := places[ids[match.white]], Side)
            }
            if any(boards[match.white] != match.table for match in reported.matches):
                yield reported.index + 1, boards

    @cached_property
    def _ranks(self) -> Mapping[int, int]:
        return {player.pk: number for number, player in self.people.items()}

    @cached_property
    def _legs(self) -> list[_Leg]:
        legs, least = [], self._phase.format.games_per_opponent
        for sheet in self.group.sheets:
            most = max((table.games[-1].leg for table in sheet.tables), default=least)
            for leg in (_Leg(sheet, number) for number in range(1, most + 1)):
                if leg.number <= least or any(map(leg.boards, sheet.tables)):
                    legs.append(leg)
        return legs

    @cached_property
    def _report(self) -> trf.Report:
        entrants, places = self._entrants(), self._places()
        byes = tuple(self._requested_byes(entrants))
        if not entrants.teams:
            details = {n: _details(player, places[n]) for n, player in self.people.items()}
            return trf.Report(entrants, self._event(), details, byes)
        details = {n: _details(player, None) for n, player in self.people.items()}
        teams = tuple(self._team(number, places[number]) for number in self.group.competitors)
        return trf.Report(self._games(), self._event(), details, byes, teams, entrants)

    def _places(self) -> dict[int, int | None]:
        if not self._phase.format.shows_points:
            return {line.standing.player: line.place for line in self.group.lines}
        return {line.player: line.place for line in self._phase.format.trf_standings(self.group)}

    def _entrants(self) -> History:
        history, system = game_by_game(self.group.history), self._phase.format
        over = self._tournament.finished or self._phase is not self.group.event.phase
        more = not over and self._phase.has_more_rounds
        to_come = system.trf_rounds_to_come(self.group) * system.games_per_opponent if more else 0
        if history.teams:  # a report has no bughouse: every board counts for game points
            history = replace(history, teams=replace(history.teams, boards=self._tournament.boards))
        if "legs" in system.settings or self._tournament.is_bughouse:
            players = tuple(
                replace(p, records=self._by_leg(p.number, history)) for p in history.players
            )
            history = replace(history, players=players)
        return replace(history, total_rounds=len(self._legs) + to_come)

    def _by_leg(self, number: int, rules: History) -> tuple[Record, ...]:
        records = []
        for leg in self._legs:
            place = leg.sheet.places.get(self.group.competitors[number].id)
            if isinstance(place, Side) and leg.boards(place.table):
                records.append(self._leg_record(leg, place))
            elif place and not isinstance(place, Side) and leg.number == 1:
                records.append(rules.unpaired(place.outcome))
            else:
                records.append(rules.unpaired(Outcome.ZERO_BYE))
        return tuple(records)

    def _leg_record(self, leg: _Leg, side: Side) -> Record:
        games = [game for game in side.table.match_games if game.leg == leg.number]
        verdict = judge_match(games)
        boards = tuple(game.first if side.is_first else game.second for game in games)
        return Record(
            verdict.first if side.is_first else verdict.second,
            self.group.numbers[side.opponent.competitor.id],
            Colour.WHITE if leg.boards(side.table)[0].white_side is side else Colour.BLACK,
            boards if self._tournament.for_teams else (),
        )

    def _requested_byes(self, history: History) -> Iterator[trf.RequestedBye]:
        coming = range(history.rounds + 1, history.total_rounds + 1)
        legs = self._phase.format.games_per_opponent
        for number, competitor in self.group.competitors.items():
            if competitor.has_left:
                yield from (trf.RequestedBye(number, each) for each in coming)
            elif not competitor.is_here and self._phase.format.takes_requested_byes:
                yield from (trf.RequestedBye(number, each) for each in coming[:legs])
        for row in self._phase.rounds.values() if self._phase.format.takes_requested_byes else ():
            rounds = [each for each in coming if ceil(each / legs) == row.number]
            for seat in self.group.event.seats_by_round.get(row.pk, []) if rounds else ():
                if not seat.match_id and Outcome(seat.kind) in LEFT_OUT:
                    number = self.group.numbers[seat.entrant_id]
                    yield from (trf.RequestedBye(number, n, Outcome(seat.kind)) for n in rounds)

    def _games(self) -> History:
        """In a team event, each person's own games."""
        records = {number: [_NO_GAME] * len(self._legs) for number in self.people}
        for index, leg in enumerate(self._legs):
            for board in (board for table in leg.sheet.tables for board in leg.boards(table)):
                for number, record in self._sides_of(board):
                    records[number][index] = record
        players = (Player(n, p.name, p.rating, tuple(records[n])) for n, p in self.people.items())
        return History(tuple(players), len(self._legs))

    def _sides_of(self, board: Board) -> Iterator[tuple[int, Record]]:
        white, black = (
            self._ranks.get(pk or 0) for pk in (board.game.white_id, board.game.black_id)
        )
        sides = (white, black), (black, white)
        for (one, other), colour, outcome in zip(
            sides, Colour, outcomes(board.game.result), strict=True
        ):
            if one and other:
                yield one, Record(outcome, other, colour)
            elif one and outcome in (*WINS, Outcome.FORFEIT_WIN):
                yield one, Record(Outcome.FORFEIT_WIN)

    def _team(self, number: int, place: int | None) -> trf.Team:
        competitor = self.group.competitors[number]
        roster = tuple(self._ranks[player.pk] for player in competitor.players)
        lineups = []
        for leg in self._legs:
            side = leg.sheet.places.get(competitor.id)
            boards = leg.boards(side.table) if isinstance(side, Side) else []
            seated = ((n for n, _game in self._sides_of(b) if n in roster) for b in boards)
            lineups.append(tuple(next(ours, None) for ours in seated))
        return trf.Team(number, spelling(competitor.name), roster, tuple(lineups), rank=place)

    def _event(self) -> trf.Event:
        tournament, stage = self._tournament, self._phase.stage
        clock = stage if stage.minutes else tournament
        with translation.override(None):  # the file is the same in every language
            title = f" - {_in_ascii(self.title, 30)}" if self.title else ""
        deputies = (_in_ascii(line, 100) for line in tournament.deputies.splitlines())
        rate = "" if stage.minutes else _in_ascii(tournament.rate_of_play, 200)
        return trf.Event(
            name=_in_ascii(tournament.name, 100 - len(title)) + title,
            city=_in_ascii(tournament.venue, 100),
            federation=_in_ascii(tournament.federation, 3).upper(),
            start=tournament.starts_on or "",
            end=tournament.ends_on or "",
            round_dates=tuple(day_of(leg.sheet) or "" for leg in self._legs),
            chief_arbiter=_in_ascii(tournament.arbiter, 100),
            deputies=tuple(filter(None, deputies)),
            time_control=rate or clock_in_words(clock.minutes, clock.increment),
            time_control_code=_clock_code(clock.minutes, clock.increment),
            kind=in_words(self._phase),
            system=in_code(self._phase),
            program=PROGRAM,
        )


def spelling(name: str) -> str:
    """A name as the report has it: in ASCII, within its 33 columns."""
    return _in_ascii(name, 33) or "?"


def day_of(sheet: Sheet) -> date | None:
    """A round without a date takes the tournament's, if that lasts one day."""
    tournament = sheet.event.tournament
    return sheet.date if tournament.ends_on in (None, tournament.starts_on) else sheet.round.date


def _in_ascii(text: str, width: int) -> str:
    return to_ascii(anyascii(text), width)


def _clock_code(minutes: int | None, increment: int | None) -> str:
    if not minutes:
        return ""
    return f"{minutes * 60}+{increment}" if increment else str(minutes * 60)


def _details(player: models.Player, place: int | None) -> trf.Details:
    return trf.Details(
        sex=player.sex,
        title=player.title,
        federation=_in_ascii(player.federation, 3),
        fide_id=int(player.fide_id or 0) or None,
        birth=player.birth_date,
        rank=place,
    )
