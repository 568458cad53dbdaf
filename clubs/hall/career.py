"""A member's tournaments, games and opponents."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from clubs.hall.chart import Chart, rating_chart
from clubs.hall.names import guest_names
from clubs.hall.people import Person
from clubs.models import Club
from clubs.records import Held, MemberGame, Placing, Records
from clubs.records.records import change_text, rounded
from tournaments.text.localised import name_order


@dataclass(frozen=True)
class Opponent:
    name: str
    person: Person | None  # a guest has no page


@dataclass(frozen=True)
class Row:
    """One game."""

    tournament: str
    slug: str
    round: int
    day: date
    colour: str
    opponent: Opponent
    score: Fraction
    is_played: bool  # not a forfeit
    change: float | None  # None if it is not rated
    rating: str  # after it, with "?" if provisional

    @property
    def change_text(self) -> str:
        return change_text(self.change)


@dataclass(frozen=True)
class Appearance:
    """One tournament."""

    name: str
    slug: str
    day: date
    field: int
    placing: Placing | None
    is_complete: bool
    games: list[Row]

    @property
    def change_text(self) -> str:
        changes = [row.change for row in self.games if row.change is not None]
        return change_text(sum(changes) if changes else None)


@dataclass(frozen=True)
class Tally:
    """Of games played over the board."""

    won: int
    drawn: int
    lost: int

    @classmethod
    def of(cls, games: Sequence[Row]) -> Tally:
        halves = Counter(int(2 * row.score) for row in games if row.is_played)
        return cls(halves[2], halves[1], halves[0])

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost


@dataclass(frozen=True)
class Career:
    games: list[Row]  # oldest first
    appearances: list[Appearance]  # latest first
    opponents: list[tuple[Opponent, Tally]]  # most games first
    chart: Chart | None

    @property
    def tally(self) -> Tally:
        return Tally.of(self.games)

    def against(self, person: Person) -> list[Row]:
        """Latest first."""
        return [row for row in reversed(self.games) if row.opponent.person == person]


def career_of(club: Club, records: Records, people: Mapping[str, Person], key: str) -> Career:
    games = records.games_of(key)
    guests = guest_names(club, {g.opponent_player for g in games if g.opponent not in people})
    by_tournament: dict[Held, list[Row]] = defaultdict(list)
    by_opponent: dict[str, list[Row]] = defaultdict(list)
    rows = []
    for game in games:
        person = people.get(game.opponent)
        name = person.name if person else guests.get(game.opponent_player, "")
        rows.append(row := _row(game, Opponent(name, person)))
        by_tournament[game.tournament].append(row)
        # A guest's name may be short in one tournament: it is not joined to their full one.
        by_opponent[game.opponent if person else f"{game.opponent}:{name}"].append(row)
    placings = dict(records.placings_of(key))
    attended = [h for h in records.tournaments if h in placings or h in by_tournament]
    attended.sort(key=lambda held: (held.last_day, held.day, held.id), reverse=True)
    appearances = [
        Appearance(h.name, h.slug, h.day, h.field, placings.get(h), h.is_complete, by_tournament[h])
        for h in attended
    ]
    tallies = [(met[-1].opponent, Tally.of(met)) for met in by_opponent.values()]
    tallies.sort(key=lambda each: (-each[1].games, name_order(each[0].name)))
    opponents = [each for each in tallies if each[1].games]
    return Career(rows, appearances, opponents, rating_chart(games))


def _row(game: MemberGame, opponent: Opponent) -> Row:
    after = game.rating_after
    return Row(
        game.tournament.name,
        game.tournament.slug,
        game.round,
        game.day,
        "white" if game.colour == "w" else "black",
        opponent,
        game.score,
        game.is_played,
        game.change,
        "" if after is None else f"{rounded(after)}{'?' if game.is_provisional else ''}",
    )
