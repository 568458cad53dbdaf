"""One player's or team's tournament: where to sit now, and every round so far."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from pairing.scoring import FORFEITS, Colour, Outcome, in_points
from tournaments.display.friendlies import friendlies_of
from tournaments.display.news import withdrawn_round
from tournaments.display.place_reasons import PlaceReasons
from tournaments.display.shared import (
    final_places,
    groups_of,
    line_indexes,
    line_of,
    page_of,
    ranked_count,
)
from tournaments.event import (
    Board,
    Competitor,
    Event,
    Group,
    Sheet,
    Side,
    SittingOut,
    StandingsLine,
)
from tournaments.models import Friendly, Player
from tournaments.text.figures import figure
from tournaments.text.results import PENDING, is_unrated, mark, outcomes


@dataclass(frozen=True)
class CardRow:
    """A game, a team's match, or a round without one, as one side sees it."""

    sheet: Sheet
    table: str = ""  # empty for a round without a game
    board: str = ""  # within a team match
    game: str = ""  # within a match of several games
    colour: str = ""  # "white" or "black"
    opponent: str = ""
    opponent_title: str = ""
    opponent_page: str = ""
    opponent_team: str = ""
    rating: int | None = None
    score: str = ""  # empty while it is being played
    note: str = ""
    headline: str = ""  # said to the player, for a round without a game
    is_open: bool = False
    played_on: Board | None = None

    @property
    def key(self) -> str:
        """Differs when the player must be told to sit elsewhere, or to face someone else."""
        seat = (self.table, self.board, self.colour, self.opponent_page, self.headline)
        return "|".join((f"{self.sheet.number}.{self.game}", *seat))


def card_rows(place: Side | SittingOut, player: Player | None) -> list[CardRow]:
    """A player's games in one round; without a player, the team's match."""
    if isinstance(place, SittingOut):
        return [_sitting_out(place)]
    if player is None:
        return [_match(place)]
    boards = [b for b in place.table.boards if player.pk in (b.game.white_id, b.game.black_id)]
    if not boards:
        headline = _("You are not in the line-up for this match")
        return [CardRow(place.table.sheet, note=_("Not in the line-up"), headline=headline)]
    return [_game(board, player, several=len(boards) > 1) for board in boards]


def friendly_rows(sheet: Sheet, player: Player) -> list[CardRow]:
    """A player's games that do not count. They have no board, and show no score."""
    rows = []
    for game in friendlies_of(sheet):
        if player.pk not in (game.white.pk, game.black.pk):
            continue
        is_white = game.white.pk == player.pk
        opponent = game.black if is_white else game.white
        headline = (
            _("White against %(name)s, does not count")
            if is_white
            else _("Black against %(name)s, does not count")
        )
        rows.append(
            CardRow(
                sheet,
                colour=(Colour.WHITE if is_white else Colour.BLACK).name.lower(),
                opponent=opponent.label,
                opponent_page=f"players/{opponent.pk}/",
                rating=opponent.rating,
                note=" · ".join(filter(None, (_("does not count"), game.result))),
                headline=" · ".join(
                    filter(None, (headline % {"name": opponent.label}, game.result))
                ),
                is_open=game.row.result == PENDING,
            )
        )
    return rows


def _sitting_out(bye: SittingOut) -> CardRow:
    system = bye.sheet.phase.format
    headlines = {
        Outcome.ALLOCATED_BYE: str(system.allocated_bye.headline),
        Outcome.REST: _("You rest this round"),
    }
    kind = system.absences.kinds.get(bye.seat.kind)
    headline = str(kind.headline) if kind else headlines[bye.outcome]
    return CardRow(bye.sheet, score=bye.score_text, note=bye.label, headline=headline)


def _match(side: Side) -> CardRow:
    table, opponent = side.table, side.opponent.competitor
    return CardRow(
        table.sheet,
        table=str(table.number),
        colour=side.colour.name.lower(),
        opponent=opponent.name,
        opponent_page=page_of(opponent),
        score=side.score_text,
        is_open=not table.finished,
    )


def _game(board: Board, player: Player, *, several: bool) -> CardRow:
    table, game = board.table, board.game
    is_white = game.white_id == player.pk
    opponent = board.black if is_white else board.white
    their_side = board.black_side if is_white else board.white_side
    outcome = outcomes(game.result)[not is_white]
    is_put_off = outcome is Outcome.POSTPONED and not table.sheet.phase.format.postponed_is_draw
    for_teams = their_side.competitor.boards > 1
    return CardRow(
        table.sheet,
        table=str(table.number),
        board=str(game.board) if for_teams else "",
        game=str(game.leg) if several else "",
        colour=(Colour.WHITE if is_white else Colour.BLACK).name.lower(),
        opponent=opponent.label if opponent else _("nobody"),
        opponent_title=opponent.title if opponent else "",
        opponent_page=f"players/{opponent.pk}/" if opponent else "",
        opponent_team=their_side.competitor.name if for_teams else "",
        rating=opponent.rating if opponent else None,
        score="" if outcome is Outcome.PENDING or is_put_off else mark(outcome),
        note=_note(outcome, board),
        is_open=board.is_playing,
        played_on=board,
    )


def _note(outcome: Outcome, board: Board) -> str:
    if outcome is Outcome.POSTPONED:
        return _("postponed")
    if outcome is Outcome.PENDING and not board.is_playing:
        return _("not needed")
    if is_unrated(board.game.result):
        return pgettext("game", "unrated")
    return _("forfeit") if outcome in FORFEITS else ""


class Card:
    """A player's or team's own page. Past the standings, its cost does not grow with the field."""

    def __init__(self, event: Event, competitor: Competitor, player: Player | None) -> None:
        self.event = event
        self.competitor = competitor
        self.player = player
        self.name = player.label if player else competitor.name
        self.team_page = page_of(competitor) if player and competitor.boards > 1 else ""
        self.page = f"players/{player.pk}/" if player else page_of(competitor)
        self.groups = groups_of(event, competitor)
        self.withdrawn = withdrawn_round(event)

    @cached_property
    def group(self) -> Group | None:
        """Their group in the first stage, which their score comes from."""
        return self.groups[0] if self.groups else None

    @cached_property
    def line(self) -> StandingsLine | None:
        return line_of(self.group, self.competitor) if self.group and self.event.current else None

    def use_previous_place(self) -> bool:
        """Avoids waiting while another thread ranks the group, if this score has not changed.

        True if `line` now holds the place from before the latest results.
        """
        group, own = self.group, self.competitor
        if not (group and group.is_being_ranked):
            return False
        line = next((line for line in group.previous_lines if line.competitor is own), None)
        records = (sheet.records[own.id] for sheet in group.sheets)
        if not line or line.points != in_points(sum(map(group.phase.rules.points, records))):
            return False
        self.line = line
        self.ranked_count = sum(each.place is not None for each in group.previous_lines)
        return True

    @cached_property
    def ranked_count(self) -> int:
        return ranked_count(self.group) if self.group else 0

    @property
    def reasons(self) -> list[str]:
        """What separates them from their neighbours in the standings."""
        if not (self.group and self.line):
            return []
        return PlaceReasons(self.group).of(line_indexes(self.group)[self.competitor.id])

    @property
    def team_points(self) -> tuple[str, str] | None:
        """Match points and game points."""
        if not (self.group and self.line and self.event.tournament.has_game_points):
            return None
        match_points, game_points = self.group.team_points[self.competitor.id]
        return figure(match_points), figure(game_points)

    @property
    def partner(self) -> Player | None:
        """In bughouse, who sits beside them now."""
        own = self.now.played_on if self.now else None
        if not (own and own.table.is_bughouse):
            return None
        side = own.white_side if own.white == self.player else own.black_side
        beside = (b for b in own.table.boards if b.game.leg == own.game.leg and b is not own)
        return next(map(side.player_on, beside), None)

    @cached_property
    def rows(self) -> list[CardRow]:
        return list(self._rows())

    @cached_property
    def friendlies(self) -> list[CardRow]:
        if not (self.player and self.event.rows.of(Friendly)):
            return []
        return [row for sheet in self.event.published for row in friendly_rows(sheet, self.player)]

    @property
    def friendlies_now(self) -> list[CardRow]:
        """Those of the round being played that `now` does not give."""
        sheets = (self.event.current, self.now.sheet) if self.now else ()
        return [row for row in self.friendlies if row.sheet in sheets and row is not self.now]

    @cached_property
    def games(self) -> list[CardRow]:
        """`rows`, with the games that do not count."""
        return sorted(self.rows + self.friendlies, key=lambda row: row.sheet.number)

    @cached_property
    def so_far(self) -> list[CardRow]:
        """The rows that are over, without a schedule's future rounds."""
        reached = self.event.current.number if self.event.current else 0
        return [
            row
            for row in self.games
            if not row.is_open and (row.sheet.number <= reached or self._is_played(row))
        ]

    def _is_played(self, row: CardRow) -> bool:
        """Not the forfeit of a leaver, which is known rounds ahead."""
        place = row.sheet.place_of(self.competitor.id)
        return isinstance(place, Side) and not row.is_open and place.table.has_results

    @property
    def final(self) -> StandingsLine | None:
        return final_places(self.event).get(self.competitor.id)

    @cached_property
    def now(self) -> CardRow | None:
        """The row to show first. In a schedule it is their next game, in whatever round."""
        current = self.event.current
        if current is None or self.withdrawn or self.event.tournament.finished:
            return None
        if not self.event.has_rounds:
            return next((row for row in self.rows if row.is_open), None) or self._left_out(current)
        ahead = [row for row in self.rows if row.sheet.number >= current.number]
        if not ahead:
            return self._left_out(current)
        is_playing = any(row.is_open for row in ahead if row.sheet is current)
        friendly = next((r for r in self.friendlies if r.is_open and r.sheet is current), None)
        if friendly and not is_playing:
            return friendly
        has_later_result = any(row.table and self._is_played(row) for row in ahead)
        if ahead[0].sheet is current and not ahead[0].table and not has_later_result:
            return ahead[0]
        played = [row for row in ahead if row.score and row.table] or ahead
        return next((row for row in ahead if row.is_open), played[-1])

    @property
    def key(self) -> str:
        if self.withdrawn:
            return f"{self.withdrawn}.|withdrawn"
        is_news = self.now and (self.now.table or self.event.has_rounds)  # waiting is none
        return self.now.key if self.now and is_news else ""

    def _rows(self) -> Iterator[CardRow]:
        for group in self.groups:
            for sheet in group.phase.flow.rounds_of(group, self.competitor).values():
                if place := sheet.place_of(self.competitor.id):
                    yield from card_rows(place, self.player)
                elif sheet.phase.format.losers_play_on:
                    yield self._left_out(sheet)

    def _left_out(self, sheet: Sheet) -> CardRow:
        note, headline = sheet.phase.flow.without_a_game(sheet.phase, self.competitor)
        return CardRow(sheet, note=note, headline=headline)
