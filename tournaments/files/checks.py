"""Checks imported rows for the invariants that the actions maintain and the pages rely on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from copy import copy
from itertools import product

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from pairing.scoring import LEFT_OUT, Outcome
from pairing.tiebreaks import TiebreakError, parse_list
from pairing.trf.source import MAX_CELLS
from tournaments.event import Event, Phase, Sheet, Table
from tournaments.event.rows import Rows
from tournaments.files.assembly import BadFileError
from tournaments.models import Entrant, Player, Report, Round
from tournaments.models.stages import MAX_SWISS_ROUNDS
from tournaments.playerlist import MAX_PLAYERS
from tournaments.text.tiebreak_names import tiebreak_fault


def checked_event(rows: Rows) -> Event:
    """The order matters: each check relies on those before it."""
    event = Event(rows)
    _check_entrants(event)
    _check_stages(event)
    for phase in event.phases:
        _check_rules(phase)
        _check_seeds(phase)
    _check_order_of_rounds(event)
    for phase in event.phases:
        for row in phase.rounds.values():
            _check_seats(event, row)
        for sheet in phase.sheets:
            for table in sheet.tables:
                _check_table(table)
        if phase.field_is_locked:
            _check_field(phase)
        if fault := phase.format.find_fault(phase):
            faulty, cause = fault
            _require(False, _round(faulty.number) if faulty else _stage(phase), cause)
    reports = (
        (report.game_id, report.colour, report.result) for report in rows.of(Report).values()
    )
    _require(
        _distinct(reports),
        pgettext("results sent by players", "Reports"),
        _("a player has reported the same result twice."),
    )
    return event


def check_publishable(draft: Sheet) -> None:
    """An up-to-date draft can be published unchecked, so it must pass as a published round."""
    rows, public = draft.event.rows, copy(draft.round)
    public.state = Round.State.PUBLISHED
    checked_event(
        Rows(rows.tournament, {**rows.tables, Round: {**rows.of(Round), public.pk: public}})
    )


def check_size(players: int, rounds: int) -> None:
    if players > MAX_PLAYERS:
        sentence = _("The file has %(count)d players, and a tournament has at most %(most)d.")
        raise BadFileError(sentence % {"count": players, "most": MAX_PLAYERS})
    if players * rounds > MAX_CELLS:
        sentence = _("%(players)d players over %(rounds)d rounds are more than can be imported.")
        raise BadFileError(sentence % {"players": players, "rounds": rounds})


def _require(holds: object, place: str, cause: str) -> None:
    if not holds:
        # Translators: %(place)s is such as "Round 2". The messages of this file that start with a
        # small letter are the causes.
        sentence = _("The file does not hold together. %(place)s: %(cause)s")
        raise BadFileError(sentence % {"place": place, "cause": cause})


def _distinct(values: Iterable[Hashable]) -> bool:
    return all(count == 1 for count in Counter(values).values())


def _stage(phase: Phase) -> str:
    return _("Stage %(number)d") % {"number": phase.stage.number}


def _round(number: int) -> str:
    return _("Round %(number)d") % {"number": number}


def _check_entrants(event: Event) -> None:
    tournament = event.tournament
    drawn = sum(row.state != Round.State.PLANNED for row in event.rows.of(Round).values())
    check_size(len(event.players), drawn)
    sizes = Counter(player.entrant_id for player in event.rows.of(Player).values())
    for pk, entrant in event.rows.of(Entrant).items():
        place = _("Entrant %(id)d") % {"id": entrant.entry}
        if tournament.for_teams:
            _require(sizes[pk] and entrant.name, place, _("a team needs a name and a player."))
        else:
            alone = sizes[pk] == 1 and not entrant.name
            _require(alone, place, _("outside team events, an entrant is one player."))
    bughouse = tournament.is_bughouse
    _require(not bughouse or tournament.boards == 2, _("Bughouse"), _("a match has two boards."))


def _check_stages(event: Event) -> None:
    formats = [phase.format for phase in event.phases]
    has_playoff = len(formats) == 2 and "qualifiers" in formats[0].settings
    _require(
        len(formats) == 1 or (has_playoff and formats[1].has_bracket),
        _("Stages"),
        _("there is one, or else a Swiss or a round robin and then a knockout."),
    )
    for playoff in event.phases[1:]:
        _require(playoff.stage.qualifiers, _stage(playoff), _("a playoff needs qualifiers."))
        early = playoff.begun and (event.phases[0].draft or not event.phases[0].published)
        _require(not early, _stage(playoff), _("it has begun before the first stage was played."))


def _check_rules(phase: Phase) -> None:
    stage, settings, place = phase.stage, phase.format.settings, _stage(phase)
    _require(
        stage.win_points >= stage.draw_points >= stage.loss_points < stage.win_points,
        place,
        _("a win must be worth more than a loss, with a draw between them."),
    )
    _require(stage.legs == 1 or "legs" in settings, place, _("only a knockout has longer matches."))
    _require(stage.groups == 1 or "groups" in settings, place, _("only a round robin has groups."))
    try:
        codes = parse_list(stage.tiebreaks, teams=phase.event.tournament.for_teams)
    except TiebreakError as error:
        _require(False, place, f"{tiebreak_fault(error)[:200]}.")
    _require(_distinct(codes), place, _("a tie-break is listed twice."))
    _require(_distinct(stage.line_order), place, _("someone stands twice at the line."))


def _check_seeds(phase: Phase) -> None:
    seeds, place = phase.stored_seeds, _stage(phase)
    _require(_distinct(s.entrant_id for s in seeds), place, _("someone has two pairing numbers."))
    numbers = [(seed.group, seed.number) for seed in seeds]
    _require(_distinct(numbers), place, _("a pairing number is used twice."))


def _check_order_of_rounds(event: Event) -> None:
    rows = event.rows.of(Round).values()
    twice = not _distinct((row.stage_id, row.number) for row in rows)
    _require(not twice, _("Rounds"), _("a number is used twice."))
    for number, sheet in enumerate(event.sheets, 1):
        _require(sheet.number == number, _round(number), _("it is missing, or out of its order."))
        place, phase = _round(number), sheet.phase
        _require(phase.begun, place, _("the playoff has no seeds."))
        if sheet.is_draft:
            last = number == len(event.sheets) and not event.tournament.finished
            _require(last, place, _("only the next round can be a draft."))
            _require(phase.format.has_drafts, place, _("a round robin has no drafts."))
    for phase in event.phases:
        _require(
            "planned_rounds" not in phase.format.settings or len(phase.sheets) <= MAX_SWISS_ROUNDS,
            _stage(phase),
            _("a Swiss has at most %(most)d rounds.") % {"most": MAX_SWISS_ROUNDS},
        )
    unplayed = event.tournament.finished and not event.sheets
    _require(not unplayed, _("Rounds"), _("the tournament is finished, but has none."))


def _check_seats(event: Event, row: Round) -> None:
    seats, place = event.seats_by_round.get(row.pk, []), _round(row.number)
    for entrant_id, count in Counter(seat.entrant_id for seat in seats).items():
        if count > 1:
            name = event.competitors[entrant_id].name
            _require(False, place, _("%(name)s is seated twice.") % {"name": name})
    if row.state == Round.State.PLANNED:
        booked = all(not seat.match_id and Outcome(seat.kind) in LEFT_OUT for seat in seats)
        _require(booked, place, _("it is only planned, so it can hold nothing but booked byes."))
    for match in event.matches_by_round.get(row.pk, []):
        _require(match.pk in event.games_by_match, place, _("a table has no game."))


def _check_table(table: Table) -> None:
    if cause := _fault_of_match(table) or _fault_of_games(table):
        numbers = {"round": table.sheet.number, "table": table.number}
        _require(False, _("Round %(round)d, table %(table)d") % numbers, cause)


def _fault_of_match(table: Table) -> str:
    match, phase = table.match, table.sheet.phase
    needs_winner = phase.format.needs_winner  # then tie-break games may have been added
    legs = range(1, 1 + (table.games[-1].leg if needs_winner else phase.legs))
    boards = range(1, table.sheet.event.tournament.boards + 1)
    if [(game.leg, game.board) for game in table.games] != list(product(legs, boards)):
        return _("its games do not fill each board once.")
    if bool(match.decider) != bool(match.decider_winner) or (match.decider and not needs_winner):
        return _("a decider belongs to a knockout, and has a winner.")
    seated = ((b.game.leg, p.pk) for b in table.boards for p in (b.white, b.black) if p)
    return "" if _distinct(seated) else _("someone plays on two boards at once.")


def _fault_of_games(table: Table) -> str:
    for_teams = table.sheet.event.tournament.for_teams
    for board in table.boards:
        players, sides = (board.white, board.black), (board.white_side, board.black_side)
        for player, side in zip(players, sides, strict=True):
            if player and player.entrant_id != side.competitor.id:
                return _("%(name)s plays in the wrong seat.") % {"name": player.name}
            if not player and not for_teams:
                return _("a game lacks a player.")
    return ""


def _check_field(phase: Phase) -> None:
    """Where the field is fixed, the schedule or bracket rests on the numbers."""
    if not phase.stored_seeds and not phase.sheets:
        return
    groups, place = phase.groups, _stage(phase)
    _require(
        [group.number for group in groups] == list(range(1, len(groups) + 1))
        and len(groups) <= phase.stage.groups,
        place,
        _("the seeds’ groups are not those of the stage."),
    )
    for group in groups:
        numbers = [seed.number for seed in group.seeds]
        whole = len(numbers) > 1 and numbers[-1] == len(numbers)
        _require(whole, place, _("the pairing numbers must run from 1, for two entrants or more."))
    if phase.is_playoff:
        played = {seed.entrant_id for seed in phase.event.phases[0].seeds}
        qualified = played.issuperset(groups[0].numbers)
        _require(qualified, place, _("someone in the playoff was not in the first stage."))
    group_of = {seed.entrant_id: seed.group for seed in phase.stored_seeds}
    for sheet in phase.sheets:
        for table in sheet.tables:
            first, second = (group_of.get(side.competitor.id) for side in table.sides)
            together = first is not None and first == second
            _require(together, _round(sheet.number), _("two meet who are not seeded together."))
        for bye in sheet.byes if phase.format.has_bracket else ():
            seeded = bye.competitor.id in group_of or bye.outcome in LEFT_OUT
            _require(seeded, _round(sheet.number), _("its matches are not the bracket’s."))
