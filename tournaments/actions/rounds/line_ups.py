"""Who plays on which board in one team match."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from tournaments.actions.results.forfeits import award_forfeits
from tournaments.actions.results.later_rounds import LaterRoundsAffectedError, update_later_rounds
from tournaments.actions.rounds.seating import new_game
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.event import Board, Side
from tournaments.models import Player, Report
from tournaments.text.phrases import Phrase

LineUps = Mapping[int, tuple[int | None, int | None]]
"""By game id: the players of the first-named team and of the second."""


def set_line_ups(actor: Actor, match_id: int, line_ups: LineUps) -> None:
    with writing(actor, "line-up") as write:
        table = write.event.table(match_id)
        if table is None or line_ups.keys() != {game.pk for game in table.games}:
            raise RefusedError(_("This match has changed since the page was opened. Try again."))
        for place, side in enumerate(table.sides):
            for leg in {game.leg for game in table.games}:
                games = [game for game in table.games if game.leg == leg]
                _check_line_up(side, [line_ups[game.pk][place] for game in games])
        players = write.event.players
        for board in table.boards:
            first, second = (players.get(pk or 0) for pk in line_ups[board.game.pk])
            seat_board(write, board, first, second)
        award_forfeits(write)
        try:
            update_later_rounds(write, table, confirmed=False)
        except LaterRoundsAffectedError:
            raise RefusedError(
                _("That would change who went on. Take back the later rounds first.")
            ) from None
        write.summary = Phrase(
            "line-ups-saved",
            round=table.sheet.title_phrase,
            first=table.white.competitor,
            second=table.black.competitor,
        )


def _check_line_up(side: Side, players: Sequence[int | None]) -> None:
    team = side.competitor
    named = [pk for pk in players if pk]
    if not set(named) <= {player.pk for player in team.players}:
        raise RefusedError(_("The roster of %(team)s has changed. Try again.") % {"team": team})
    if twice := next((player for player in team.players if named.count(player.pk) > 1), None):
        raise RefusedError(_("%(name)s is on two boards.") % {"name": twice})
    if list(players[: len(named)]) != named:
        raise RefusedError(
            _("%(team)s: a short team forfeits its bottom boards. Move the others up.")
            % {"team": team}
        )


def seat_board(write: Write, board: Board, first: Player | None, second: Player | None) -> None:
    """A result stays with its board, so a wrong name can be put right after the game."""
    game = board.game
    fresh = new_game(game.leg, game.board, first, second)
    if game.swapped != fresh.swapped:  # an imported match, with colours of its own
        fresh = new_game(game.leg + 1, game.board, first, second)
    if (fresh.white_id, fresh.black_id) == (game.white_id, game.black_id):
        return
    if game.entered and fresh.awarded:
        raise RefusedError(
            _("Board %(board)s has a result. Clear it before leaving the board empty.")
            % {"board": board.label}
        )
    write.delete(r for r in write.event.rows.of(Report).values() if r.game_id == game.pk)
    stays = game.entered or (board.white and board.black and not fresh.awarded)
    result = {} if stays else {"result": fresh.result, "awarded": fresh.awarded}
    write.update(game, white_id=fresh.white_id, black_id=fresh.black_id, **result)
