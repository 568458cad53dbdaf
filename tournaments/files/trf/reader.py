"""From a TRF file to the rows of a tournament that carries it on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from datetime import date
from math import ceil

from django.utils.translation import gettext as _

from pairing import trf
from pairing.scoring import Colour, Outcome
from tournaments import models
from tournaments.event import Event, Phase
from tournaments.files.assembly import Assembly, BadFileError, Imported
from tournaments.files.checks import check_size, checked_event
from tournaments.files.trf.causes import error_text, translated
from tournaments.files.trf.comments import apply_boards, apply_comments
from tournaments.files.trf.comparison import require_same_games, score_differences
from tournaments.files.trf.details import player_of, tournament_of
from tournaments.files.trf.rounds import ReportedGame, ReportedRound, reported_rounds
from tournaments.files.trf.stage import infer_matches, stage_of, system_of
from tournaments.files.trf.systems import named_departures
from tournaments.formats import FORMATS
from tournaments.models.stages import MAX_SWISS_ROUNDS
from tournaments.models.tournament import MAX_BOARDS
from tournaments.text.names import tidy
from tournaments.text.results import CODES


def read_report(text: str) -> Imported:
    try:
        report = trf.read_trf(text)
    except trf.TrfError as error:
        sentence = _("This file cannot be read as TRF: %(cause)s.")
        raise BadFileError(sentence % {"cause": error_text(error)}) from None
    check_size(len(report.history.players), report.history.rounds)
    warnings = [_in_words(warning, report) for warning in report.warnings]
    reader = _Reader(report, text, warnings)
    rows = reader.assembly.rows
    event = checked_event(rows)
    require_same_games(report, event, reader.player_ids)
    event.tournament.finished = _stopped_early(report, event.phase)
    # Points come first, as a page shows only so many warnings.
    points = {_in_words(w, report) for w in report.warnings if w.notice is trf.Notice.POINTS_DIFFER}
    warnings.sort(key=lambda warning: warning not in points)
    warnings = [*score_differences(report, event), *warnings, *_differences(report, event)]
    return Imported(rows, [tidy(warning) for warning in warnings])


def _in_words(warning: trf.TrfWarning, report: trf.Report) -> str:
    """The file's numbers mean little to an organiser, so the players are named."""
    # Translators: the causes are the messages from pairing/trf, which have no full stop.
    text = _("Line %(line)d: %(cause)s.") % {
        "line": warning.line,
        "cause": translated(warning.cause),
    }
    people = report.history.by_number
    # In a team event a skipped record gives the number of a team.
    named = () if report.teams and warning.notice is trf.Notice.SKIPPED else warning.players
    names = "; ".join(people[number].name for number in named if number in people)
    return f"{text} ({names})" if names else text


class _Reader:
    def __init__(self, report: trf.Report, text: str, warnings: list[str]) -> None:
        self._report, self._warnings = report, warnings
        self._history = history = report.entrants
        tournament = tournament_of(report.event, warnings)
        tournament.boards = _boards(report)
        self.assembly = Assembly(tournament)
        self._add = self.assembly.add
        self._stage = self._add(stage_of(report, system_of(report, warnings), tournament))
        self._format = FORMATS[self._stage.system]
        # From the file's numbers to the rows.
        self._entrants: dict[int, models.Entrant] = {}
        self.player_ids: dict[int | None, int] = {}
        self._enter()
        apply_comments(text, tournament, self._entrants)
        rounds = reported_rounds(report, self._format)
        apply_boards(text, rounds)
        departures = named_departures(report.event) if self._format.records_departures else {}
        for number, reported in enumerate(rounds, 1):
            self._seat(number, reported, departures.get(number, ""))
        self._book_byes()
        for group in history.forbidden:
            last = None if group.last_round == history.total_rounds else group.last_round
            first, last = self._round(group.first_round), last and self._round(last)
            apart = self._add(models.KeepApart(first_round=first, last_round=last))
            for entrant in (self._entrants[number] for number in sorted(group.players)):
                self._add(models.KeptApart(group_id=apart.pk, entrant_id=entrant.pk))
        if self._format.needs_winner:
            if not self._format.trf_settings(report):
                infer_matches(self._stage, rounds)
            self._settle_level_matches(rounds)

    def _round(self, reported: int) -> int:
        """Ours, for a round of the report, which has one for each game of a double round."""
        return ceil(reported / self._format.games_per_opponent)

    def _enter(self) -> None:
        report = self._report
        teams = {team.number: team for team in report.teams}
        for entry, each in enumerate(self._history.players, 1):
            entrant = self._entrants[each.number] = self._add(models.Entrant(entry=entry))
            if teams:
                entrant.name = tidy(each.name) or _("Team %(number)d") % {"number": each.number}
            for board, number in enumerate(
                teams[each.number].roster if teams else [each.number], 1
            ):
                person, details = report.history.by_number[number], report.details[number]
                player = self._add(player_of(person, details, self._warnings))
                player.entrant_id, player.board = entrant.pk, board
                self.player_ids[number] = player.pk
            virtual = list(each.virtual_points[:MAX_SWISS_ROUNDS])
            seed = models.Seed(entrant_id=entrant.pk, number=entry, virtual_points=virtual)
            self._add(seed).stage_id = self._stage.pk
        for person in report.history.players:
            if person.number not in self.player_ids:
                sentence = _("%(name)s is in no team, and is left out.")
                self._warnings.append(sentence % {"name": person.name})

    def _seat(self, number: int, reported: ReportedRound, departure: str) -> None:
        dates = self._report.event.round_dates[reported.index :]
        row = self._add(models.Round(stage_id=self._stage.pk, number=number, version=1))
        row.state, row.departure = models.Round.State.PUBLISHED, departure
        row.date = dates[0] if dates and isinstance(dates[0], date) else None
        for each in reported.matches:
            match = self._add(models.Match(round_id=row.pk, table=each.table))
            self._place(row, each.white, Colour.WHITE.value).match_id = match.pk
            self._place(row, each.black, Colour.BLACK.value).match_id = match.pk
            for game in each.games:
                self._add(self._game(game, number)).match_id = match.pk
        for entrant, outcome in reported.byes.items():
            self._place(row, entrant, outcome.value)

    def _place(self, row: models.Round, number: int, kind: str) -> models.Seat:
        entrant = self._entrants[number]
        return self._add(models.Seat(round_id=row.pk, entrant_id=entrant.pk, kind=kind))

    def _game(self, game: ReportedGame, number: int) -> models.Game:
        (white, ours), (black, theirs) = game.white, game.black
        result = ours.value + theirs.value
        if result not in CODES:
            raise BadFileError(
                _("Round %(round)d: the results of %(one)s and %(other)s do not make a game.")
                % {"round": number, "one": white or "–", "other": black or "–"}
            )
        return models.Game(
            leg=game.leg,
            board=game.board,
            swapped=game.swapped,
            white_id=self.player_ids.get(white),
            black_id=self.player_ids.get(black),
            result=result,
            awarded=not (white and black),
        )

    def _book_byes(self) -> None:
        """Whoever will miss every round has left. Other byes are booked, if the format allows."""
        history, byes = self._history, self._report.requested_byes
        to_come = history.total_rounds - history.rounds
        missed = Counter(bye.player for bye in byes if bye.outcome is Outcome.ZERO_BYE)
        planned: dict[int, models.Round] = {}
        booked: set[tuple[int, int]] = set()
        for bye in byes:
            number = self._round(bye.round_number)
            if (bye.player, number) in booked:  # the second game of a double round
                continue
            booked.add((bye.player, number))
            away = self._entrants[bye.player].status == models.Entrant.Status.AWAY
            if away and bye == trf.RequestedBye(bye.player, history.rounds + 1):
                continue  # that is how the file tells other programs that they are not here
            records = history.by_number[bye.player].records
            gone = self._round(to_come) > 1 or (records and records[-1].outcome is Outcome.ZERO_BYE)
            left = missed[bye.player] == to_come and not away
            if left and (gone or not self._format.takes_requested_byes):
                self._entrants[bye.player].status = models.Entrant.Status.LEFT
            elif not self._format.takes_requested_byes:
                self._warnings.append(
                    _("Round %(round)d: enter the absence of %(name)s as a forfeit.")
                    % {"name": history.by_number[bye.player].name, "round": bye.round_number}
                )
            else:
                if number not in planned:
                    row = models.Round(stage_id=self._stage.pk, number=number)
                    planned[number] = self._add(row)
                self._place(planned[number], bye.player, self._booked(bye).value)

    def _booked(self, bye: trf.RequestedBye) -> Outcome:
        """The allocated bye cannot be booked, so the requested bye nearest in value stands in."""
        if bye.outcome is not Outcome.ALLOCATED_BYE:
            return bye.outcome
        scoring = self._history.scoring
        kinds = (Outcome.FULL_BYE, Outcome.HALF_BYE, Outcome.ZERO_BYE)
        return min(kinds, key=lambda kind: abs(scoring.points(kind) - scoring.bye))

    def _settle_level_matches(self, rounds: Sequence[ReportedRound]) -> None:
        """A report holds games alone. Who went through shows in later rounds, or in the ranks."""
        report = self._report
        ranks = {team.number: team.rank for team in report.teams} or {
            number: details.rank for number, details in report.details.items()
        }
        lasted = Counter(n for each in rounds for n in each.byes)
        lasted.update(n for each in rounds for m in each.matches for n in (m.white, m.black))
        for sheet, reported in zip(Event(self.assembly.rows).sheets, rounds, strict=True):
            for table, match in zip(sheet.tables, reported.matches, strict=True):
                white, black = ((lasted[n], -(ranks[n] or 0)) for n in (match.white, match.black))
                if table.verdict.level and white != black:
                    table.match.decider = models.Match.Decider.LOTS
                    winner = Colour.WHITE if white > black else Colour.BLACK
                    table.match.decider_winner = winner.value
                    self._warnings.append(
                        _(
                            "Round %(round)d, table %(table)d: the file does not say what settled "
                            "this level match. It is recorded as a drawing of lots."
                        )
                        % {"round": sheet.number, "table": table.number}
                    )


def _stopped_early(report: trf.Report, phase: Phase) -> bool:
    """It has all the rounds that its file announces, though its schedule or bracket has more."""
    history = report.entrants
    complete = report.rounds_announced and history.rounds == history.total_rounds
    return complete and phase.has_more_rounds and not any(s.unfinished for s in phase.sheets)


def _boards(report: trf.Report) -> int:
    rules = report.entrants.teams
    if rules and not 2 <= rules.boards <= MAX_BOARDS:
        sentence = _("A team match has 2 to %(most)d boards, and this file’s have %(boards)d.")
        raise BadFileError(sentence % {"most": MAX_BOARDS, "boards": rules.boards})
    for team in report.teams:
        if not team.roster:
            raise BadFileError(_("Team %(number)d has no players.") % {"number": team.number})
    return rules.boards if rules else 1


def _differences(report: trf.Report, event: Event) -> list[str]:
    """Where the tournament is not quite what the file says."""
    history, phase, found = report.entrants, event.phase, []
    if history.players[-1].number != len(history.players):
        found.append(_("The starting ranks have gaps. They are closed up, in the same order."))
    needs_length = "planned_rounds" in phase.format.settings
    if needs_length and history.total_rounds and not report.rounds_announced:
        found.append(
            _("The file does not give the number of rounds. It is set to %(total)d: see Settings.")
            % {"total": phase.planned_rounds}
        )
    return found
