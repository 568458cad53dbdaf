"""The whole tournament."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from django.conf import settings
from django.utils.functional import cached_property

from pairing.categories import age_groups
from pairing.scoring import LEFT_OUT
from tournaments.event.competitor import Competitor
from tournaments.event.group import Line
from tournaments.event.phase import Phase
from tournaments.event.privacy import public_rows
from tournaments.event.qualification import Qualification, merged_lines
from tournaments.event.rows import Rows
from tournaments.event.sheet import Sheet
from tournaments.event.table import Board, Table
from tournaments.models import Entrant, Game, Match, Player, Seat, Stage, Tournament
from tournaments.text.time_controls import time_control

T = TypeVar("T")


def stamp_of(tournament: Tournament) -> str:
    """Differs whenever a page of this tournament may: after a write, a restore or an upgrade."""
    return stamp_at(tournament.epoch, tournament.revision)


def stamp_at(epoch: str, revision: int) -> str:
    return f"{settings.BUILD}.{epoch}.{revision}"


def _by_parent(rows: Iterable[T], parent: Callable[[T], int]) -> Mapping[int, list[T]]:
    children = defaultdict(list)
    for row in rows:
        children[parent(row)].append(row)
    return dict(children)


class Event:
    def __init__(self, rows: Rows, whole: Event | None = None) -> None:
        self.rows = rows
        self.whole = whole  # for the public event, the one that it is a part of
        self.tournament = rows.tournament
        self.slug = rows.tournament.slug
        self.players = rows.of(Player)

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
        """The event as anyone may see it. Whatever is public is made from this alone."""
        return Event(public_rows(self.rows), whole=self)

    @cached_property
    def age_groups(self) -> Mapping[int, tuple[str, ...]]:
        """By player id. It is all that the public learns of a date of birth."""
        if self.whole:
            return self.whole.age_groups
        year = (self.tournament.starts_on or self.tournament.created_at).year
        born = {pk: player.birth_date[:4] for pk, player in self.players.items()}
        return {pk: age_groups(int(text), year) for pk, text in born.items() if text.isdecimal()}

    @cached_property
    def competitors(self) -> Mapping[int, Competitor]:
        """By entrant id, in the order entered."""
        in_order = sorted(self.players.values(), key=lambda player: (player.board, player.pk))
        rosters = _by_parent(in_order, lambda player: player.entrant_id)
        return {
            entrant.pk: Competitor(entrant, tuple(rosters[entrant.pk]), self.tournament.boards)
            for entrant in sorted(self.rows.of(Entrant).values(), key=lambda row: row.entry)
        }

    @cached_property
    def alphabetical(self) -> list[Competitor]:
        return sorted(self.competitors.values(), key=lambda competitor: competitor.sort_name)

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
    def final_lines(self) -> list[Line]:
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
        """The round that the hall is playing, or played last."""
        phase = next((phase for phase in reversed(self.phases) if phase.published), None)
        return phase.format.current(phase) if phase else None

    def sheet(self, number: int) -> Sheet | None:
        return next((sheet for sheet in self.sheets if sheet.number == number), None)

    def has_paired(self, competitor: Competitor) -> bool:
        """Whether a published round has them at a table, or with a bye that it drew."""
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
        return next(board for board in table.boards if board.game is game) if table else None

    @cached_property
    def matches_by_round(self) -> Mapping[int, list[Match]]:
        return _by_parent(self.rows.of(Match).values(), lambda match: match.round_id)

    @cached_property
    def seats_by_round(self) -> Mapping[int, list[Seat]]:
        return _by_parent(self.rows.of(Seat).values(), lambda seat: seat.round_id)

    @cached_property
    def games_by_match(self) -> Mapping[int, list[Game]]:
        return _by_parent(self.rows.of(Game).values(), lambda game: game.match_id)
