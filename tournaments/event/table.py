"""A match and its games."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from pairing.history import History, Record
from pairing.knockout.ties import LOST
from pairing.matches import MatchGame, Verdict, match_score
from pairing.pairs import Why
from pairing.scoring import LEFT_OUT, Colour, Outcome
from tournaments.models import Game, Match, Player, Seat
from tournaments.text.figures import figure
from tournaments.text.names import fold
from tournaments.text.results import BLACK_WINS, DRAWN, PENDING, WHITE_WINS, outcomes, result_text
from tournaments.text.tiebreak_names import tiebreak_name

if TYPE_CHECKING:
    from tournaments.event.competitor import Competitor
    from tournaments.event.sheet import Sheet, SittingOut

_BENT_RULES = {
    Why.REMATCH: _("Rematch"),
    Why.EARLY_REMATCH: _("Early rematch"),
    Why.NOT_KEPT_APART: _("Could not be kept apart"),
    Why.COLOUR_BREACH: _("Colour rule bent"),
}


@dataclass(frozen=True, eq=False)
class Side:
    """One of a table's two seats."""

    table: Table
    seat: Seat
    competitor: Competitor

    @property
    def colour(self) -> Colour:
        return Colour(self.seat.kind)

    @property
    def is_first(self) -> bool:
        return self is self.table.white

    @property
    def opponent(self) -> Side:
        return self.table.black if self.is_first else self.table.white

    @property
    def outcome(self) -> Outcome:
        verdict = self.table.verdict
        return verdict.first if self.is_first else verdict.second

    @property
    def recorded_outcome(self) -> Outcome:
        """As the history has it. A reopened match stands as it was until it has a winner again."""
        if not self.table.is_reopened:
            return self.outcome
        if self.table.went_on is None:
            return Outcome.FORFEIT_LOSS
        return Outcome.WIN if self.table.went_on is self else Outcome.LOSS

    @property
    def counts(self) -> bool:
        """Whether the standings count it yet. Forfeits are awarded ahead of the match."""
        table = self.table
        return table.has_results or (table.sheet.has_begun and table.finished)

    @property
    def score(self) -> tuple[Fraction, Fraction] | None:
        """The table's score, with this side's points first."""
        score = self.table.score
        return score[::-1] if score and not self.is_first else score

    @property
    def score_text(self) -> str:
        return "–".join(map(figure, self.score or ()))

    @property
    def score_before(self) -> Fraction:
        return self.table.sheet.scores_before[self.competitor.id]

    def player_on(self, board: Board) -> Player | None:
        return board.white if board.white_side is self else board.black

    def record(self, opponent: int, rules: History) -> Record:
        games = self.table.match_games if rules.boards else ()
        boards = tuple(g.first if self.is_first else g.second for g in games if g.leg <= rules.legs)
        counted = boards[:1] if self.table.is_bughouse else boards
        return Record(self.recorded_outcome, opponent, self.colour, counted)


@dataclass(frozen=True, eq=False)
class Board:
    """One game."""

    table: Table
    game: Game

    @property
    def white(self) -> Player | None:
        return self.table.sheet.event.players.get(self.game.white_id or 0)

    @property
    def black(self) -> Player | None:
        return self.table.sheet.event.players.get(self.game.black_id or 0)

    @property
    def white_side(self) -> Side:
        return self.table.black if self.game.swapped else self.table.white

    @property
    def black_side(self) -> Side:
        return self.white_side.opponent

    @property
    def label(self) -> str:
        """The board's number; 3.2 for the second board, or game, at table 3."""
        if self.table.is_one_game:
            return str(self.table.number)
        return f"{self.table.number}.{self.table.games.index(self.game) + 1}"

    @property
    def is_playing(self) -> bool:
        """Pending, unless the match is already won without it."""
        return self.game.result == PENDING and not self.table.finished

    @property
    def follows_partner(self) -> bool:
        """In bughouse the match has one result, which is entered on its first board."""
        return self.game.board > 1 and self.table.is_bughouse

    @property
    def is_unusual(self) -> bool:
        """A result other than 1–0, ½–½ or 0–1."""
        return self.game.result not in (PENDING, WHITE_WINS, DRAWN, BLACK_WINS)

    @property
    def result(self) -> str:
        return result_text(self.game.result)


class Table:
    """`white` is the first-named side, which has White on board 1 of the first game."""

    def __init__(self, sheet: Sheet, match: Match, white: Seat, black: Seat) -> None:
        competitors = sheet.event.competitors
        self.sheet = sheet
        self.match = match
        self.number = match.table
        self.white = Side(self, white, competitors[white.entrant_id])
        self.black = Side(self, black, competitors[black.entrant_id])
        self.games = sorted(sheet.event.games_by_match[match.pk], key=lambda g: (g.leg, g.board))
        self.is_one_game = len(self.games) == 1

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.white, self.black

    @cached_property
    def boards(self) -> list[Board]:
        return [Board(self, game) for game in self.games]

    @property
    def match_games(self) -> list[MatchGame]:
        return [
            MatchGame(g.leg, g.board, *outcomes(g.result[::-1] if g.swapped else g.result))
            for g in self.games
        ]

    @cached_property
    def verdict(self) -> Verdict:
        return self.sheet.phase.format.judge(self)

    @property
    def finished(self) -> bool:
        return self.verdict.first is not Outcome.PENDING

    @property
    def has_results(self) -> bool:
        return any(game.entered for game in self.games)

    @property
    def unplayed_tiebreak_games(self) -> list[Game]:
        """Tie-break games that were added and not begun."""
        begun = [game.leg for game in self.games if game.entered]
        last = max([self.sheet.phase.legs, *begun])
        return [game for game in self.games if game.leg > last]

    @property
    def winner(self) -> Side | None:
        won = (Outcome.WIN, Outcome.UNRATED_WIN, Outcome.FORFEIT_WIN)
        return next((side for side in self.sides if side.outcome in won), None)

    @property
    def is_reopened(self) -> bool:
        """A knockout match that a correction left without a winner, after the next round began."""
        phase = self.sheet.phase
        followed = phase.format.needs_winner and self.sheet.index < len(phase.published)
        return followed and not self.finished

    @cached_property
    def went_on(self) -> Side | None:
        """In a knockout, the side that has the winner's seat in the next published round."""
        following = self.sheet.phase.published[self.sheet.index : self.sheet.index + 1]
        places = following[0].places if following else {}
        seated = [
            (side, place)
            for side in self.sides
            if (place := places.get(side.competitor.id)) and place.outcome not in LEFT_OUT
        ]
        if self.finished:
            return next((side for side, _place in seated if side is self.winner), None)
        seated.sort(key=lambda pair: self._third_place_last(pair[1]))
        return seated[0][0] if seated else None

    def _third_place_last(self, place: Side | SittingOut) -> tuple[bool, int]:
        """Both semi-finalists play on: the finalist's opponent won, or else has the top board."""
        if not isinstance(place, Side):
            return False, 0
        before = self.sheet.places.get(place.opponent.competitor.id)
        return before is not None and before.outcome in LOST, place.table.number

    @property
    def score(self) -> tuple[Fraction, Fraction] | None:
        """The game points of `white` and of `black` so far. None before the first result."""
        if all(game.result == PENDING for game in self.games):
            return None
        counted = self.sheet.phase.format.counted_games(self)
        return match_score([game for game in counted if game.board == 1 or not self.is_bughouse])

    @property
    def result(self) -> str:
        """A game's result, or the score of a match so far."""
        return self.boards[0].result if self.is_one_game else self.white.score_text

    @property
    def is_bughouse(self) -> bool:
        return self.sheet.event.tournament.is_bughouse

    @property
    def settled_by(self) -> str:
        """What gave a level knockout match its winner."""
        first, second = match_score(self.sheet.phase.format.counted_games(self))
        if first != second or not self.winner:
            return ""
        code = self.verdict.tiebreak
        return tiebreak_name(code) if code else self.match.get_decider_display()

    @property
    def shows_scores(self) -> bool:
        """Whether the scores before the round explain the pairing."""
        sheet = self.sheet.shown
        is_explained = sheet.phase.format.explains_pairings and not sheet.event.tournament.for_teams
        return is_explained and sheet.index > 1

    @property
    def labels(self) -> list[str]:
        """Notes on this pairing, such as a rule that it breaks."""
        grounds = {reason[0] for reason in self.match.reasons}
        labels = [str(label) for why, label in _BENT_RULES.items() if why.value in grounds]
        if self.match.manual:
            labels.insert(0, str(_("By hand")))
        return [*labels, *self.sheet.phase.format.table_labels(self)]

    @property
    def search_text(self) -> str:
        names = [side.competitor.name for side in self.sides]
        if self.sheet.event.tournament.for_teams:
            names += [p.name for board in self.boards for p in (board.white, board.black) if p]
        return " ".join(map(fold, names))
