"""`results.json`. Other sites read it, so a key is never renamed, removed or given a new meaning.

Every key is written out here: a new column of the database does not reach the file by itself.
docs/results.md describes them all.
"""

import json
from datetime import date
from fractions import Fraction
from typing import Any

from pairing.scoring import Outcome
from tournaments.display.friendlies import friendlies_of
from tournaments.display.prize_giving import prizes_of
from tournaments.event import Board, Competitor, Event, Group, Phase, Sheet, SittingOut, Table
from tournaments.files.json.layout import KEYS
from tournaments.files.results.prizes import prizes_data
from tournaments.models import Game, Player, Seat
from tournaments.text.languages import active_language

FORMAT = "chesshost-results"
VERSION = 1

Json = dict[str, Any]

# The words of a saved copy, which never change either.
_result_word = KEYS[Game]["result"].kind.write
_bye_word = KEYS[Seat]["kind"].kind.write


def results_json(**contents: Json) -> str:
    """The whole file, round its one `tournament` or `event`."""
    file = {"format": FORMAT, "version": VERSION, "language": active_language(), **contents}
    return json.dumps(file, ensure_ascii=False, separators=(",", ":")) + "\n"


def tournament_data(event: Event) -> Json:
    tournament = event.tournament
    return {
        "name": tournament.name,
        "venue": tournament.venue or None,
        "first_day": day(tournament.starts_on),
        "last_day": day(tournament.ends_on),
        "minutes": tournament.minutes,
        "increment": tournament.increment,
        "variant": tournament.variant,
        "boards_in_a_match": tournament.boards,
        "finished": tournament.finished,
        "entrants": [_entrant(competitor) for competitor in event.competitors.values()],
        "places": _places(event),
        "stages": [_stage(phase) for phase in event.phases if phase.begun],
        "prizes": _prizes(event) if event.prizes else None,
    }


def day(value: date | None) -> str | None:
    return value.isoformat() if value else None


def number(value: Fraction | None) -> int | float | None:
    if value is None:
        return None
    return value.numerator if value.denominator == 1 else round(float(value), 4)


def entrant_id(competitor: Competitor) -> int:
    return competitor.entrant.entry


def _entrant(competitor: Competitor) -> Json:
    return {
        "id": entrant_id(competitor),
        "name": competitor.name,
        "rating": competitor.rating,
        "left": competitor.has_left,
        "players": [_player(player) for player in competitor.players],
    }


def _player(player: Player) -> Json:
    return {
        "id": player.pk,
        "name": player.label,
        "title": player.title or None,
        "rating": player.rating,
        "club": player.club or None,
        "fide_id": player.fide_id or None,
    }


def _places(event: Event) -> list[Json]:
    """Without a playoff, each group has its own."""
    lines = [line for group in event.phase.groups for line in group.lines]
    return [
        {"entrant": entrant_id(line.competitor), "place": line.place, "shared": line.shared}
        for line in (event.final_lines if event.phase.is_playoff else lines)
    ]


def _prizes(event: Event) -> Json:
    entrants = {pk: {"entrant": entrant_id(each)} for pk, each in event.competitors.items()}
    return prizes_data(prizes_of(event), entrants)


def _stage(phase: Phase) -> Json:
    return {
        "system": phase.stage.system,
        "system_name": str(phase.format.label),
        "playoff": phase.is_playoff,
        "tiebreaks": list(phase.columns),
        # Whom a playoff has seeded is public only with its first round.
        "groups": [
            _group(group) for group in phase.groups if phase.published or not phase.is_playoff
        ],
        "rounds": [_round(sheet) for sheet in phase.published],
    }


def _group(group: Group) -> Json:
    system = group.phase.format
    columns = system.columns(group, group.lines)
    return {
        "name": group.title or None,
        "columns": [{"heading": str(each.heading), "name": str(each.name)} for each in columns],
        "standings": [
            {
                "entrant": entrant_id(line.competitor),
                "place": line.place,
                "shared": line.shared,
                "points": number(line.points),
                "tiebreaks": [number(value) for value in line.standing.values],
                "cells": [column.cells[index] for column in columns],
            }
            for index, line in enumerate(group.lines)
        ],
    }


def _round(sheet: Sheet) -> Json:
    return {
        "number": sheet.number,
        "name": sheet.title,
        "date": day(sheet.date),
        "chess960_position": sheet.round.start_position,
        "matches": [_match(table) for table in sheet.tables],
        "byes": [_bye(bye) for bye in sheet.byes],
        "friendly_games": [
            {
                "white": game.white.pk,
                "black": game.black.pk,
                "result": _result_word(game.row.result),
            }
            for game in friendlies_of(sheet)
        ],
    }


def _match(table: Table) -> Json:
    winner = table.winner
    is_postponed = table.white.outcome is Outcome.POSTPONED
    return {
        "table": table.number,
        "entrants": [entrant_id(side.competitor) for side in table.sides],
        "finished": table.finished and not is_postponed,
        "score": None if is_postponed or not table.score else list(map(number, table.score)),
        "winner": entrant_id(winner.competitor) if winner else None,
        "games": [_game(board) for board in table.boards],
    }


def _game(board: Board) -> Json:
    game = board.game
    return {
        "game": game.leg,
        "board": game.board,
        "white": game.white_id,
        "black": game.black_id,
        "result": _result_word(game.result),
    }


def _bye(bye: SittingOut) -> Json:
    return {
        "entrant": entrant_id(bye.competitor),
        "kind": _bye_word(bye.seat.kind),
        "points": number(bye.points) if bye.score_text else None,
    }
