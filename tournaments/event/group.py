"""Those who play one another in a stage. It turns their rows into a `pairing` history."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from string import ascii_uppercase
from threading import Lock
from typing import TYPE_CHECKING

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from pairing.history import Forbidden, History, Player, Record
from pairing.places import Standing
from pairing.qualification import Finisher, finishers
from pairing.scoring import LEFT_OUT, Outcome
from pairing.seating import field_with_house_player
from pairing.teams import team_points
from tournaments.models import KeepApart, KeptApart, Seed
from tournaments.text.clubs import club_key

if TYPE_CHECKING:
    from tournaments.event.competitor import Competitor
    from tournaments.event.phase import Phase
    from tournaments.event.sheet import Sheet


@dataclass(frozen=True)
class StandingsLine:
    """One line of the standings."""

    competitor: Competitor
    standing: Standing
    shared: bool
    qualifies: bool = False
    is_last_qualifier: bool = False  # the qualification line is drawn under it

    @property
    def place(self) -> int | None:
        return self.standing.place

    @property
    def place_text(self) -> str:
        return f"{self.place}{'=' if self.shared else ''}" if self.place else "–"

    @property
    def points(self) -> Fraction:
        return self.standing.points


def lines_of(ranked: Iterable[tuple[Competitor, Standing]]) -> list[StandingsLine]:
    pairs = list(ranked)
    sharing = Counter(standing.place for _competitor, standing in pairs if standing.place)
    return [StandingsLine(c, standing, sharing[standing.place or 0] > 1) for c, standing in pairs]


def _pending(player: Player, rounds: Iterable[int]) -> Player:
    records = list(player.records)
    for index in rounds:
        record = records[index]
        boards = (Outcome.PENDING,) * len(record.boards)
        records[index] = Record(Outcome.PENDING, record.opponent, record.colour, boards)
    return replace(player, records=tuple(records))


def _qualifiers_first(lines: Sequence[StandingsLine], through: set[int]) -> list[StandingsLine]:
    """Among those who share a place. What separates two rows stays between those rows."""
    ordered = sorted(
        lines, key=lambda line: (line.place or len(lines) + 1, line.competitor.id not in through)
    )
    return [
        replace(line, standing=replace(line.standing, decided_by=row.standing.decided_by))
        for line, row in zip(ordered, lines, strict=True)
    ]


class Group:
    def __init__(self, phase: Phase, number: int, seeds: Sequence[Seed]) -> None:
        self.phase = phase
        self.event = phase.event
        self.number = number
        self.seeds = seeds
        self.numbers = {seed.entrant_id: seed.number for seed in seeds}
        self.competitors = {seed.number: self.event.competitors[seed.entrant_id] for seed in seeds}
        self.previous_lines: list[StandingsLine] = []  # from before the latest results, if known
        self._ranking = Lock()

    @property
    def title(self) -> str:
        """Empty when the stage has one group."""
        if len(self.phase.groups) == 1:
            return ""
        return _("Group %(letter)s") % {"letter": ascii_uppercase[self.number - 1]}

    @cached_property
    def sheets(self) -> list[Sheet]:
        """Its published rounds: a smaller group has fewer than its neighbours."""
        if len(self.phase.groups) == 1:
            return self.phase.published
        return [s for s in self.phase.published if not s.places.keys().isdisjoint(self.numbers)]

    @cached_property
    def history(self) -> History:
        by_round = [sheet.records for sheet in self.sheets]
        players = (
            Player(
                number=seed.number,
                name=self.competitors[seed.number].name,
                rating=self.competitors[seed.number].rating,
                records=tuple([records[seed.entrant_id] for records in by_round]),
                virtual_points=tuple(seed.virtual_points),
            )
            for seed in self.seeds
        )
        return replace(
            self.phase.rules,
            players=tuple(players),
            total_rounds=max(self.phase.format.group_rounds(self), len(self.sheets)),
            absent=self._absent(),
            forbidden=tuple(self._forbidden()),
        )

    @cached_property
    def played_history(self) -> History:
        """The history without the byes and forfeits of rounds and matches that have not begun."""
        history = self.history
        if not self.phase.format.shows_points:
            return history
        ahead: dict[int, set[int]] = defaultdict(set)  # indexes of rounds, by pairing number
        for index, sheet in enumerate(self.sheets):
            if not sheet.has_begun or (history.teams and sheet.unfinished):
                for entrant_id, number in self.numbers.items():
                    place = sheet.places.get(entrant_id)
                    if not (place.counts if place else sheet.has_begun):
                        ahead[number].add(index)
        if not ahead:
            return history
        return replace(
            history, players=tuple(_pending(p, ahead[p.number]) for p in history.players)
        )

    @cached_property
    def lines(self) -> list[StandingsLine]:
        with self._ranking:  # so that only one thread computes them
            if "lines" not in vars(self):
                self.lines = self.lines_after(self.history.rounds)
            return self.lines

    @property
    def is_being_ranked(self) -> bool:
        return self._ranking.locked()

    @property
    def podium(self) -> list[StandingsLine]:
        return [line for line in self.lines if line.place and line.place <= 3]

    def lines_after(self, rounds: int) -> list[StandingsLine]:
        ranked = self.phase.format.standings(self, self.played_history.after(rounds))
        lines = lines_of((self.competitors[standing.player], standing) for standing in ranked)
        qualification = self.event.qualification
        if qualification is None or self.phase.is_playoff:
            return lines
        through = qualification.qualifying_ids(self, lines)
        lines = _qualifiers_first(lines, through)
        last = [line for line in lines if line.competitor.id in through][-1:]
        return [
            replace(line, qualifies=line.competitor.id in through, is_last_qualifier=line in last)
            for line in lines
        ]

    @property
    def unranked(self) -> frozenset[int]:
        """House players, who get no place."""
        return frozenset(n for n, c in self.competitors.items() if c.entrant.house)

    @property
    def counted_history(self) -> History:
        """The history that the standings are made from: it may leave out early leavers."""
        return self.phase.format.counted(self, self.played_history)

    @cached_property
    def team_points(self) -> dict[int, tuple[Fraction, Fraction]]:
        """Match points and game points, by entrant id."""
        history = self.counted_history
        return {self.competitors[t.number].id: team_points(history, t) for t in history.players}

    @cached_property
    def finishers(self) -> tuple[Finisher, ...]:
        return finishers(self.counted_history, self.number, unranked=self.unranked)

    def _absent(self) -> frozenset[int]:
        phase = self.phase
        if phase.field_is_locked:
            return frozenset(n for n, competitor in self.competitors.items() if competitor.has_left)
        if not phase.format.takes_late_entries:
            return frozenset()  # only those who are here have been seeded
        coming = phase.rounds.get(phase.next_number)
        seats = self.event.seats_by_round.get(coming.pk, []) if coming else []
        booked = {s.entrant_id for s in seats if not s.match_id and Outcome(s.kind) in LEFT_OUT}
        here = [c for c in self.competitors.values() if c.is_here and c.id not in booked]
        playing = field_with_house_player(
            [c for c in here if not c.entrant.house], [c for c in here if c.entrant.house]
        )
        return frozenset(self.competitors.keys() - {self.numbers[c.id] for c in playing})

    def _forbidden(self) -> Iterator[Forbidden]:
        members = defaultdict(set)
        for member in self.event.rows.of(KeptApart).values():
            if member.entrant_id in self.numbers:
                members[member.group_id].add(self.numbers[member.entrant_id])
        for pk, apart in sorted(self.event.rows.of(KeepApart).items()):
            if len(members[pk]) > 1:
                yield Forbidden(frozenset(members[pk]), apart.first_round, apart.last_round)
        if last_round := self.phase.stage.clubs_apart_rounds:
            clubs = defaultdict(set)
            for number, competitor in self.competitors.items():
                clubs[club_key(competitor.player.club)].add(number)
            for club, numbers in clubs.items():
                if club and len(numbers) > 1:
                    yield Forbidden(frozenset(numbers), last_round=last_round)
