"""A game for someone who lost the round in play by forfeit, and has now turned up."""

from __future__ import annotations

from django.utils.translation import gettext as _

from pairing.scoring import Outcome
from tournaments.actions.checks import competitor_of
from tournaments.actions.rounds.reseating import Move, reseat
from tournaments.actions.rounds.seating import NewBye, seat
from tournaments.actions.write import Actor, RefusedError, writing
from tournaments.display import waiting
from tournaments.event import Side
from tournaments.text.phrases import Phrase
from tournaments.text.results import PENDING


def seat_no_show(
    actor: Actor, number: int, entrant_id: int, partner_id: int, *, confirmed: bool = False
) -> None:
    """Against their own opponent the forfeit is cleared. Against another, its winner keeps it."""
    with writing(actor, "seat") as write:
        event = write.event
        late, partner = competitor_of(event, entrant_id), competitor_of(event, partner_id)
        sheet = event.sheet(number)
        if sheet is None:
            raise RefusedError(_("That round has been taken back."))
        own = waiting.forfeited_by(sheet, late)
        if own is None:
            now = sheet.places.get(late.id)
            if isinstance(now, Side) and now.opponent.competitor is partner:
                return
            raise RefusedError(_("%(name)s is no longer free to play.") % {"name": late})
        title = sheet.title_phrase
        if partner not in waiting.free_to_play(sheet):
            raise RefusedError(_("%(name)s is no longer free to play.") % {"name": partner})
        if partner is own.opponent.competitor:
            for game in own.table.games:
                if game.entered:
                    write.update(game, result=PENDING)
            write.summary = Phrase("forfeit-cleared", round=title, first=late, second=partner)
            return
        other = sheet.places.get(partner.id)
        absent = [other.opponent.competitor] if isinstance(other, Side) else []
        won = own.opponent.outcome is Outcome.FORFEIT_WIN
        if not won:
            absent.append(own.opponent.competitor)
        move = Move([(late, partner)], no_shows=absent, due_colours=True)
        reseat(write, sheet, move, confirmed=confirmed)
        write.summary = Phrase("paired-by-hand", round=title, first=late, second=partner)
        if won:
            winner = own.opponent.competitor
            bye = sheet.phase.format.stranded_winner_gets
            seat(write, sheet.round, [], [NewBye(winner, bye, manual=True)])
            if bye is Outcome.FULL_BYE:
                write.summary += Phrase("forfeit-point-kept", name=winner)
            else:
                write.summary += Phrase("bye-given", round=title, name=winner)
