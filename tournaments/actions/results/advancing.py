"""Who goes through in a knockout: settling a level match, and correcting a winner."""

from __future__ import annotations

from django.utils.translation import gettext as _

from pairing.scoring import Colour
from tournaments.actions.results.forfeits import award_forfeits
from tournaments.actions.results.later_rounds import update_later_rounds
from tournaments.actions.rounds.seating import add_legs
from tournaments.actions.write import Actor, RefusedError, writing
from tournaments.event import Event, Table
from tournaments.models import Match
from tournaments.text.phrases import Phrase

_MOST_LEGS = 30
_DECIDERS = {Match.Decider.ARMAGEDDON: Phrase("armageddon"), Match.Decider.LOTS: Phrase("lots")}


def add_tiebreak_games(actor: Actor, match_id: int, legs: int, count: int) -> None:
    """Adds `count` games to a level match of `legs`. A repeated request does nothing."""
    with writing(actor, "tiebreak-games") as write:
        table = _table(write.event, match_id)
        if table.games[-1].leg != legs:
            return
        _require_level(table)
        if legs + count > _MOST_LEGS:
            raise RefusedError(_("That is enough games: settle it by Armageddon or by lots."))
        add_legs(write, table, count)
        award_forfeits(write)
        write.summary = Phrase("tiebreak-games-added", board=table.number)


def remove_tiebreak_games(actor: Actor, match_id: int) -> None:
    """Removes the tie-break games that were added and never begun."""
    with writing(actor, "tiebreak-games") as write:
        table = _table(write.event, match_id)
        if table.finished:  # by forfeits in those games
            return
        write.delete(table.unplayed_tiebreak_games)
        write.summary = Phrase("tiebreak-games-removed", board=table.number)


def record_decider(
    actor: Actor, match_id: int, decider: Match.Decider, winner: Colour, *, confirmed: bool = False
) -> None:
    with writing(actor, "decider") as write:
        table = _table(write.event, match_id)
        if (table.match.decider, table.match.decider_winner) == (decider, winner.value):
            return
        _require_level(table)
        write.update(table.match, decider=decider, decider_winner=winner.value)
        write.summary = Phrase(
            "decider-recorded",
            name=(table.white if winner is Colour.WHITE else table.black).competitor,
            board=table.number,
            decider=_DECIDERS[decider],
        )
        update_later_rounds(write, table, confirmed=confirmed)


def correct_decider(actor: Actor, match_id: int, winner: Colour | None, *, confirmed: bool) -> None:
    """Gives a recorded decider to the other side, or clears it."""
    with writing(actor, "decider") as write:
        table = _table(write.event, match_id)
        if not table.match.decider:
            return
        if winner:
            write.update(table.match, decider_winner=winner.value)
        else:
            write.update(table.match, decider="", decider_winner="")
        write.summary = Phrase("decider-corrected", board=table.number)
        update_later_rounds(write, table, confirmed=confirmed)


def _table(event: Event, match_id: int) -> Table:
    table = event.table(match_id)
    if table is None:
        raise RefusedError(_("That match is no longer there: its round was drawn again."))
    return table


def _require_level(table: Table) -> None:
    if not table.verdict.level:
        raise RefusedError(
            _("The match on board %(board)d is not level.") % {"board": table.number}
        )
