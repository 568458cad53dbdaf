"""What the club needs of one tournament at one revision: far quicker to read than an Event."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.utils import timezone

from pairing.places import shared_places
from pairing.ratings.club import ClubRound
from pairing.scoring import DRAWS, FORFEITS, WINS, Outcome
from tournaments.display.prize_giving.field import Contender, contenders
from tournaments.event import Board, Event
from tournaments.models import Player
from tournaments.text.results import PENDING, POSTPONED, outcomes

LAYOUT = 3  # raise it when `digest_of` changes, and stored digests are made again
_fraction = lru_cache(maxsize=1024)(Fraction)  # a few scores make up thousands of placings


class Placing(NamedTuple):
    """One person's tournament. In a team they have the team's place, and their own score."""

    place: int | None  # None for a house player, and before the first result
    sharing: int
    level_place: int | None  # as if there were no tie-breaks
    level_sharing: int
    score: Fraction
    games: int  # played over the board
    took_part: bool  # they played, or were there for a forfeit win or a bye

    @property
    def place_text(self) -> str:
        return f"{self.place}{'=' if self.sharing > 1 else ''}" if self.place else "–"


@dataclass(frozen=True, slots=True)
class Games:
    """One round's, in columns: an object for each of 50,000 games would be slow to make."""

    people: list[str]
    whites: list[int]  # indexes in `people`
    blacks: list[int]
    results: list[str]
    ids: list[int]

    def __iter__(self) -> Iterator[tuple[str, str, tuple[Outcome, Outcome], int]]:
        whites = map(self.people.__getitem__, self.whites)
        blacks = map(self.people.__getitem__, self.blacks)
        return zip(whites, blacks, map(outcomes, self.results), self.ids, strict=True)


class Digest:
    """People are known by their `member_key`, or without one by "#" and the Player's id."""

    def __init__(self, text: str) -> None:
        self.text = text
        head, self._placings_text = text.split("\n")  # a page needs few tournaments' placings
        data = json.loads(head)
        self.is_complete: bool = data["complete"]
        self.field: int = data["field"]
        self.winners: list[str] = data["winners"]
        self.people: list[str] = data["people"]
        self.player_ids: list[int] = data["players"]
        self.entry_ratings: list[int | None] = data["ratings"]
        self.rounds = [
            (number, date.fromisoformat(day), Games(self.people, *columns))
            for number, day, *columns in data["rounds"]
        ]
        self.club_rounds = [ClubRound(day, games) for _number, day, games in self.rounds]

    @cached_property
    def placings(self) -> Mapping[str, Placing]:
        return {key: _placing(row) for key, row in json.loads(self._placings_text).items()}


def _placing(row: list[Any]) -> Placing:
    return Placing(row[0], row[1], row[2], row[3], _fraction(row[4], row[5]), row[6], row[7])


def first_day(starts_on: date | None, created_at: datetime) -> date:
    return starts_on or timezone.localdate(created_at)


def score_of(outcome: Outcome) -> Fraction:
    if outcome in WINS or outcome is Outcome.FORFEIT_WIN:
        return Fraction(1)
    return Fraction(outcome in DRAWS, 2)


def digest_of(event: Event) -> Digest:
    tournament, players = event.tournament, [event.players[pk] for pk in sorted(event.players)]
    index = {player.pk: n for n, player in enumerate(players)}
    undated = first_day(tournament.starts_on, tournament.created_at)
    rounds = []
    for sheet in [] if tournament.is_bughouse else event.published:  # its results are of pairs
        games = [
            (index[white.pk], index[black.pk], board.game.result, board.game.pk)
            for board in sheet.boards
            if (white := board.white) and (black := board.black) and _is_decided(board)
            if _key(white) != _key(black)  # two entries may have met before they were merged
        ]
        if games:
            day = (sheet.date or undated).isoformat()
            rounds.append((sheet.number, day, *zip(*games, strict=True)))
    field = contenders(event)
    placings = _placings(event, field)
    data = {
        "complete": _is_complete(event),
        "field": len(field),
        "people": list(map(_key, players)),
        "players": list(index),
        "ratings": [player.rating for player in players],
        "rounds": rounds,
        "winners": [key for key, row in placings.items() if row[0] == 1],
    }
    return Digest(_text(data, placings))


def with_new_key(text: str, old: str, new: str) -> str | None:
    """A digest's text after a merge. None if either has another entry, which changes more."""
    data, placings = map(json.loads, text.split("\n"))
    if data["people"].count(old) != 1 or new in data["people"] or not new:
        return None
    for name in ("people", "winners"):
        data[name] = [new if key == old else key for key in data[name]]
    return _text(data, {new if key == old else key: row for key, row in placings.items()})


def _text(*lines: object) -> str:
    return "\n".join(json.dumps(each, separators=(",", ":")) for each in lines)


def _key(player: Player) -> str:
    return player.member_key or f"#{player.pk}"


def _is_decided(board: Board) -> bool:
    """A forfeit that is awarded ahead of its round does not count until that is played."""
    return board.game.result not in (PENDING, POSTPONED) and board.table.white.counts


def _is_complete(event: Event) -> bool:
    """Organisers often go home after the last result, without finishing the tournament."""
    if event.tournament.finished:
        return True
    phase = event.phase
    is_last_stage = phase is event.phases[-1] and bool(phase.published) and event.has_rounds
    has_results = not any(sheet.unfinished for sheet in event.published)
    return is_last_stage and has_results and not phase.has_more_rounds


def _results(event: Event) -> Iterator[tuple[int, Outcome]]:
    """Each player's id, with each of their outcomes."""
    for sheet in event.published:
        for board in sheet.boards:
            decisive = board.table.boards[0] if board.follows_partner else board
            if _is_decided(decisive):
                found = outcomes(decisive.game.result)
                found = found if decisive.white_side is board.white_side else found[::-1]
                sides = zip((board.white, board.black), found, strict=True)
                yield from ((player.pk, outcome) for player, outcome in sides if player)


def _placings(event: Event, field: list[Contender]) -> dict[str, list[Any]]:
    own: dict[int, list[Outcome]] = {pk: [] for pk in event.players}
    for pk, outcome in _results(event):
        own[pk].append(outcome)
    # Counted again, as the standings also place those who never came.
    places = shared_places([each.place for each in field])
    levels = shared_places([each.score for each in field])
    sharing, level = Counter(places), Counter(levels)
    ranks = {
        each.id: [place, sharing[place], level_place, level[level_place]]
        for each, place, level_place in zip(field, places, levels, strict=True)
    }
    points = {each.id: each.points for each in field} if _standings_show_own_score(event) else {}
    placings: dict[str, list[Any]] = {}
    for pk, player in sorted(event.players.items()):
        results, entrant = own[pk], player.entrant_id
        if results or (entrant in ranks and not event.tournament.for_teams):
            if (score := points.get(entrant)) is None:
                score = sum(map(score_of, results), Fraction(0))
            games = sum(outcome not in FORFEITS for outcome in results)
            took_part = set(results) != {Outcome.FORFEIT_LOSS}
            row = [*ranks.get(entrant, [None, 0, None, 0]), *score.as_integer_ratio()]
            earlier = placings.get(_key(player))
            if earlier is None or games > earlier[6]:
                placings[_key(player)] = [*row, games, took_part]
    return placings


def _standings_show_own_score(event: Event) -> bool:
    """Not a team's, nor one on another scale, such as a Keizer's."""
    group = event.phases[0].groups[0]
    if event.tournament.for_teams or not group.competitors or not group.phase.published:
        return False
    return group.phase.format.score_working(group, min(group.competitors)) is None
