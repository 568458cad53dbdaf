"""Lists to look a name up in: a round from A to Z, the entries, and a whole schedule."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import groupby

from tournaments.display.card import CardRow, card_rows, friendly_rows
from tournaments.display.crosstable_data import share_of
from tournaments.display.friendlies import friendlies_of
from tournaments.event import Competitor, Event, Group, Phase, Sheet, Side, SittingOut, Table
from tournaments.models import Player
from tournaments.text.localised import name_order
from tournaments.text.names import fold

_MOST_ENTRIES = 50  # every phone fetches them again with each arrival


@dataclass(frozen=True)
class Person:
    player: Player
    competitor: Competitor
    search: str

    @property
    def team(self) -> str:
        return self.competitor.name if self.competitor.boards > 1 else ""

    @property
    def details(self) -> str:
        return " · ".join(filter(None, (self.team, details(self.player))))


def details(player: Player) -> str:
    """Such as "FM · 2310 · Leeds"."""
    return " · ".join(str(fact) for fact in (player.title, player.rating, player.club) if fact)


def people(event: Event, *, by_rating: bool = False) -> list[Person]:
    everyone = (
        Person(player, competitor, fold(player.name))
        for competitor in event.competitors.values()
        for player in competitor.players
    )
    by_name = sorted(everyone, key=lambda person: name_order(person.player.name, person.search))
    return sorted(by_name, key=lambda p: -(p.player.rating or 0)) if by_rating else by_name


@dataclass(frozen=True)
class Entries:
    count: int
    first: list[Competitor]  # all of them, unless the list is long


def entries(event: Event) -> Entries:
    """For the front page before round 1: the highest rated first, and then by name."""
    entered = [each for each in event.competitors.values() if not each.has_left]
    entered.sort(key=lambda each: (-(each.rating or 0), each.sort_name))
    return Entries(len(entered), entered[:_MOST_ENTRIES])


def from_a_to_z(sheet: Sheet) -> list[tuple[Person, CardRow]]:
    """Everyone once, byes too. In a match of several games, the next one, or the total."""
    listed = []
    in_friendlies = {p.pk for game in friendlies_of(sheet) for p in (game.white, game.black)}
    for person in people(sheet.event):
        if place := sheet.places.get(person.competitor.id):
            games = card_rows(place, person.player)
            if person.player.pk in in_friendlies:
                extra = [
                    CardRow(sheet, note=row.headline, is_open=row.is_open)
                    for row in friendly_rows(sheet, person.player)
                ]
                games = games + extra if games[0].table else extra
            shown = next((game for game in games if game.is_open), games[0])
            if shown.game and not shown.is_open and isinstance(place, Side) and not person.team:
                shown = replace(shown, score=share_of(place))
            listed.append((person, shown))
        elif sheet.phase.format.losers_play_on and not person.competitor.has_left:
            note = sheet.phase.flow.without_a_game(sheet.phase, person.competitor).note
            listed.append((person, CardRow(sheet, note=note)))
    return listed


@dataclass(frozen=True)
class Fixtures:
    """One group's share of a round, with the pairing numbers of each table."""

    sheet: Sheet
    tables: list[tuple[int, Table, int]]
    resting: list[tuple[int, SittingOut]]


@dataclass(frozen=True)
class Schedule:
    group: Group
    cycles: list[tuple[int, list[Fixtures]]]
    current_cycle: int


def scheduled_phase(event: Event) -> Phase | None:
    return next((phase for phase in event.phases if phase.format.has_schedule), None)


def schedules(phase: Phase) -> list[Schedule]:
    system = phase.format
    if not (system.has_schedule and phase.published):
        return []
    return [
        Schedule(
            group,
            [
                (cycle, [_fixtures(group, sheet) for sheet in sheets])
                for cycle, sheets in groupby(group.sheets, key=system.cycle_of)
            ],
            system.cycle_of(system.current(phase)),
        )
        for group in phase.groups
    ]


def _fixtures(group: Group, sheet: Sheet) -> Fixtures:
    numbers = group.numbers
    tables = [
        (numbers[table.white.competitor.id], table, numbers[table.black.competitor.id])
        for table in sheet.tables
        if table.white.competitor.id in numbers
    ]
    resting = [(numbers[b.competitor.id], b) for b in sheet.byes if b.competitor.id in numbers]
    return Fixtures(sheet, tables, resting)
