"""Keeping players apart: named groups, and club-mates in the first rounds."""

from __future__ import annotations

from collections.abc import Collection

from django.utils.translation import gettext as _

from tournaments.actions.checks import competitor_of
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.models import KeepApart, KeptApart
from tournaments.text.phrases import Phrase, some_of


def keep_apart(
    actor: Actor, name: str, entrant_ids: Collection[int], last_round: int | None
) -> None:
    with writing(actor, "keep-apart") as write:
        _require_supported(write)
        members = [competitor_of(write.event, pk) for pk in dict.fromkeys(entrant_ids)]
        if len(members) < 2:
            raise RefusedError(_("Tick at least two names."))
        group = write.create(
            KeepApart(tournament_id=write.tournament.pk, name=name, last_round=last_round)
        )
        write.create_all([KeptApart(group_id=group.pk, entrant_id=c.id) for c in members])
        write.summary = Phrase("kept-apart", names=some_of(members))


def let_meet(actor: Actor, group_id: int) -> None:
    with writing(actor, "keep-apart") as write:
        event = write.event
        if group := event.rows.of(KeepApart).get(group_id):
            rows = event.rows.of(KeptApart).values()
            members = [event.competitors[r.entrant_id] for r in rows if r.group_id == group_id]
            write.delete([group])
            write.summary = Phrase("no-longer-kept-apart", names=some_of(members))


def keep_clubs_apart(actor: Actor, rounds: int) -> None:
    with writing(actor, "keep-apart") as write:
        _require_supported(write)
        write.update(write.event.phase.stage, clubs_apart_rounds=rounds)
        write.summary = Phrase("clubs-kept-apart" if rounds else "clubs-may-meet", count=rounds)


def _require_supported(write: Write) -> None:
    if not write.event.phase.format.keeps_players_apart:
        raise RefusedError(_("Only a Swiss can keep players apart."))
