"""The roll call, and the house player."""

from __future__ import annotations

from collections.abc import Collection

from django.utils.translation import gettext as _

from tournaments.actions.checks import competitor_of
from tournaments.actions.entrants.players import change_status
from tournaments.actions.rounds import arena
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.models import Entrant
from tournaments.text.phrases import Phrase, some_of


def mark_attendance(actor: Actor, entrant_id: int, *, here: bool) -> None:
    with writing(actor, "status") as write:
        _require_open_field(write)
        competitor = competitor_of(write.event, entrant_id)
        if here != competitor.is_here:
            change_status(write, competitor, Entrant.Status.HERE if here else Entrant.Status.AWAY)


def mark_everyone(actor: Actor, *, here: bool) -> None:
    """Ticks or clears the whole list. Those who have left are not changed."""
    with writing(actor, "roll-call") as write:
        _require_open_field(write)
        status = Entrant.Status.HERE if here else Entrant.Status.AWAY
        for competitor in write.event.competitors.values():
            if not competitor.has_left:
                write.update(competitor.entrant, status=status)
        write.summary = Phrase("everyone-here" if here else "nobody-here")
        away = [c.id for c in write.event.competitors.values() if not (c.is_here or c.has_left)]
        for said in arena.after_arrivals(write, away if here else []):
            write.summary += said


def leave_out(actor: Actor, entrant_ids: Collection[int]) -> None:
    """Marks no-shows as not here, until they are ticked again."""
    with writing(actor, "status") as write:
        _require_open_field(write)
        absent = [c for c in write.event.competitors.values() if c.id in entrant_ids and c.is_here]
        for competitor in absent:
            write.update(competitor.entrant, status=Entrant.Status.AWAY)
        write.summary = Phrase("left-out", names=some_of(absent), count=len(absent))


def set_house_player(actor: Actor, entrant_id: int, *, house: bool) -> None:
    with writing(actor, "house-player") as write:
        competitor = competitor_of(write.event, entrant_id)
        write.update(competitor.entrant, house=house)
        write.summary = Phrase(
            "house-player-set" if house else "house-player-cleared", name=competitor
        )


def _require_open_field(write: Write) -> None:
    if write.event.phase.field_is_locked:
        raise RefusedError(
            _("The field closed with the draw. If someone has gone, choose “Withdraw”.")
        )
