"""Results that players report. A helper accepts one by entering that result."""

from django.utils.translation import gettext as _

from pairing.scoring import Colour
from tournaments.actions.write import Actor, RefusedError, writing
from tournaments.display.reports import can_be_reported
from tournaments.models import Report, Tournament, Who
from tournaments.text.phrases import Phrase


def take_reports(actor: Actor, on: bool) -> None:
    with writing(actor, "settings", even_if_finished=True) as write:
        write.update(write.tournament, takes_reports=on)
        write.summary = Phrase("reports-allowed" if on else "reports-stopped")


def report(
    tournament: Tournament, game_id: int, player_id: int, colour: Colour, result: str
) -> None:
    """It replaces the same player's earlier report. A repeated one is ignored."""
    with writing(Actor(tournament, Who.PLAYER), "report") as write:
        if not write.tournament.takes_reports:
            raise RefusedError(_("Results are no longer taken here. Tell the organiser."))
        board = write.event.board(game_id)
        player = (board.white if colour is Colour.WHITE else board.black) if board else None
        if board is None or player is None or player.pk != player_id:
            raise RefusedError(_("Not sent: this board has been paired again."))
        if not can_be_reported(board):
            raise RefusedError(_("Not sent: the organiser has a result for this game already."))
        waiting = write.event.rows.of(Report).values()
        earlier = [r for r in waiting if (r.game_id, r.colour) == (game_id, colour.value)]
        if [r.result for r in earlier] == [result]:
            return
        write.delete(earlier)
        write.create(Report(game_id=game_id, colour=colour.value, result=result))
        write.undoable = False  # it is dismissed instead
        write.summary = Phrase(
            "result-reported",
            round=board.table.sheet.title_phrase,
            board=board.label,
            name=player,
            result=Phrase("result", code=result),
        )


def dismiss(actor: Actor, game_id: int) -> None:
    with writing(actor, "dismiss-reports") as write:
        if board := write.event.board(game_id):
            write.delete(r for r in write.event.rows.of(Report).values() if r.game_id == game_id)
            write.summary = Phrase(
                "reports-dismissed", round=board.table.sheet.title_phrase, board=board.label
            )
