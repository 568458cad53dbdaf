"""A tournament at one revision: its entrants, stages and rounds."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from typing import TypeVar

from django.conf import settings
from django.utils import timezone
from django.utils.functional import cached_property

from pairing.categories import ADULTS, age_groups
from pairing.prizes import AgeLimits
from pairing.scoring import LEFT_OUT
from pairing.seeding import shuffled
from tournaments.event.competitor import Competitor
from tournaments.event.group import StandingsLine
from tournaments.event.namesakes import labelled_players
from tournaments.event.phase import Phase
from tournaments.event.privacy import public_rows
from tournaments.event.prize_ages import age_limits, players_aged
from tournaments.event.qualification import Qualification, merged_lines
from tournaments.event.rows import Rows
from tournaments.event.seeding import starting_order
from tournaments.event.sheet import Sheet
from tournaments.event.table import Board, Table
from tournaments.formats.words import RoundWords
from tournaments.models import Entrant, Game, Match, Player, Prize, Seat, Stage, Tournament
from tournaments.text.localised import name_order
from tournaments.text.time_controls import time_control

T = TypeVar("T")


def stamp_of(tournament: Tournament) -> str:
    """Differs whenever a page of this tournament may: after a write, a restore or an upgrade,
    and once its timer has run out, which ends an arena."""
    return stamp_at(tournament.epoch, tournament.revision, tournament.timer_ends_at)


def stamp_at(epoch: str, revision: int, timer_ends_at: datetime | None = None) -> str:
    return f"{settings.BUILD}.{epoch}{'-up' * has_run_out(timer_ends_at)}.{revision}"


def has_run_out(timer_ends_at: datetime | None) -> bool:
    """In raw SQL, SQLite gives the time without its zone. Every stored time is in UTC."""
    if timer_ends_at is None:
        return False
    return timer_ends_at.replace(tzinfo=timer_ends_at.tzinfo or UTC) <= timezone.now()


def _by_parent(rows: Iterable[T], parent: Callable[[T], int]) -> Mapping[int, list[T]]:
    children = defaultdict(list)
    for row in rows:
        children[parent(row)].append(row)
    return dict(children)


def copy_cached(source: object, target: object, *properties: str) -> None:
    """Copies those of these cached properties that have been computed."""
    vars(target).update({name: vars(source)[name] for name in properties if name in vars(source)})


class Event:
    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.tournament = rows.tournament
        self.slug = rows.tournament.slug

    @cached_property
    def players(self) -> Mapping[int, Player]:
        return labelled_players(self.rows)

    @property
    def stamp(self) -> str:
        return stamp_of(self.tournament)

    @property
    def time_control(self) -> str:
        """Such as "Blitz 5+3". A playoff may have its own."""
        stage, tournament = self.phase.stage, self.tournament
        if stage.minutes:
            return time_control(stage.minutes, stage.increment)
        return time_control(tournament.minutes, tournament.increment, tournament.category)

    @cached_property
    def public(self) -> Event:
        """The event as anyone may see it. Nothing in it leads back to this one."""
        public = self.made_public(public_rows(self.rows))
        # Scores are slow to derive. Records hold pairing numbers, which short names can reorder.
        same = ["scores_before"] if self.tournament.short_names else ["scores_before", "records"]
        for own, theirs in zip(self.published, public.published, strict=True):
            copy_cached(own, theirs, *same)
        return public

    def made_public(self, rows: Rows) -> Event:
        public = Event(rows)
        public.public = public
        # These need private columns, so the public event is given the answers.
        public.age_groups, public.shuffled_places = self.age_groups, self.shuffled_places
        public.prize_ages = self.prize_ages
        return public

    @cached_property
    def shuffled_places(self) -> Mapping[int, int]:
        """By entry number. Empty unless the starting order is shuffled and not yet published."""
        first = self.phases[0]
        if first.published or starting_order(first) != Stage.Order.SHUFFLED:
            return {}
        entries = (entrant.entry for entrant in self.rows.of(Entrant).values())
        return {e: place for place, e in enumerate(shuffled(entries, first.stage.random_seed))}

    @cached_property
    def age_groups(self) -> Mapping[int, tuple[str, ...]]:
        """By player id. It is all that the public learns of a date of birth or an age."""
        year = (self.tournament.starts_on or self.tournament.created_at).year
        groups = {}
        for pk, player in self.players.items():
            if player.birth_date[:4].isdecimal():
                groups[pk] = age_groups(int(player.birth_date[:4]), year)
            elif player.age.isdecimal():
                groups[pk] = age_groups(year - int(player.age), year)
            elif player.age == Player.ADULT:
                groups[pk] = (ADULTS,)
        return groups

    @cached_property
    def prizes(self) -> list[Prize]:
        return sorted(self.rows.of(Prize).values(), key=lambda prize: (prize.position, prize.pk))

    @cached_property
    def prize_ages(self) -> Mapping[AgeLimits, frozenset[int]]:
        """The ids of the players who are within each prize's age limits."""
        limits = set(filter(None, map(age_limits, self.prizes)))
        return {each: players_aged(self, each) for each in limits}

    @cached_property
    def competitors(self) -> Mapping[int, Competitor]:
        """By entrant id, in the order entered."""
        in_order = sorted(self.players.values(), key=lambda player: (player.board, player.pk))
        rosters = _by_parent(in_order, lambda player: player.entrant_id)
        return {
            entrant.pk: Competitor(entrant, tuple(rosters[entrant.pk]), self.tournament.boards)
            for entrant in sorted(self.rows.of(Entrant).values(), key=lambda row: row.entry)
        }

    @property
    def alphabetical(self) -> list[Competitor]:
        return sorted(
            self.competitors.values(), key=lambda each: name_order(each.name, each.sort_name)
        )

    @cached_property
    def phases(self) -> list[Phase]:
        stages = sorted(self.rows.of(Stage).values(), key=lambda stage: stage.number)
        return [Phase(self, stage) for stage in stages]

    @property
    def phase(self) -> Phase:
        """The stage under way."""
        return next((phase for phase in reversed(self.phases) if phase.begun), self.phases[0])

    @cached_property
    def qualification(self) -> Qualification | None:
        return Qualification(*self.phases) if len(self.phases) > 1 else None

    @cached_property
    def final_lines(self) -> list[StandingsLine]:
        """Everyone's place in the whole tournament, as it stands."""
        return merged_lines(self)

    @cached_property
    def sheets(self) -> list[Sheet]:
        """Every round drawn, a draft included."""
        return [sheet for phase in self.phases for sheet in phase.sheets]

    @cached_property
    def published(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets if not sheet.is_draft]

    @cached_property
    def current(self) -> Sheet | None:
        """The round being played, or else the last one played."""
        phase = next((phase for phase in reversed(self.phases) if phase.published), None)
        return phase.format.current(phase) if phase else None

    def sheet(self, number: int) -> Sheet | None:
        return next((sheet for sheet in self.sheets if sheet.number == number), None)

    @property
    def has_rounds(self) -> bool:
        return self.phase.format.has_rounds

    @property
    def words(self) -> RoundWords:
        return self.phase.flow.words

    @property
    def shown_sheets(self) -> list[Sheet]:
        """The rounds that have pages. An arena has the one page, of its floor."""
        return self.phase.flow.shown(self.sheets)

    @property
    def listed_sheets(self) -> list[Sheet]:
        """Every published game, round by round. An arena's are in one list."""
        return self.phase.flow.listed(self.published)

    def shown_sheet(self, number: int) -> Sheet | None:
        """What the page of that round shows."""
        sheet = self.sheet(number)
        return sheet.shown if sheet else None

    def has_paired(self, competitor: Competitor) -> bool:
        """Whether a published round gave them a game, or a bye that they did not request."""
        places = (sheet.places.get(competitor.id) for sheet in self.published)
        return any(place and place.outcome not in LEFT_OUT for place in places)

    def table(self, match_id: int) -> Table | None:
        match = self.rows.of(Match).get(match_id)
        if match is None:
            return None
        sheet = next(sheet for sheet in self.sheets if sheet.round.pk == match.round_id)
        return sheet.table(match)

    def board(self, game_id: int) -> Board | None:
        game = self.rows.of(Game).get(game_id)
        table = self.table(game.match_id) if game else None
        return next(b for b in table.boards if b.game.pk == game_id) if table else None

    @cached_property
    def matches_by_round(self) -> Mapping[int, list[Match]]:
        return _by_parent(self.rows.of(Match).values(), lambda match: match.round_id)

    @cached_property
    def seats_by_round(self) -> Mapping[int, list[Seat]]:
        return _by_parent(self.rows.of(Seat).values(), lambda seat: seat.round_id)

    @cached_property
    def games_by_match(self) -> Mapping[int, list[Game]]:
        return _by_parent(self.rows.of(Game).values(), lambda game: game.match_id)
