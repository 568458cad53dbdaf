"""Keeping players apart: named groups, and club-mates in the first rounds."""

from __future__ import annotations

from collections.abc import Collection

from django.utils.translation import gettext as _

from pairing.pairs import Why
from tournaments.actions.checks import competitor_of
from tournaments.actions.rounds.breaches import rules_broken
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.models import KeepApart, KeptApart
from tournaments.text.phrases import Phrase, sentences, some_of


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
        said = _already_paired(write, last_round)
        write.summary = sentences(Phrase("kept-apart", names=some_of(members)), *said)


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
        if rounds:
            write.summary = sentences(write.summary, *_already_paired(write, rounds))


def _already_paired(write: Write, last_round: int | None) -> list[Phrase]:
    """Names the boards, not yet played, that were paired before their players were kept apart."""
    phase = write.reread().phase
    said = []
    if phase.sheets:
        sheet = phase.sheets[-1]
        broken = rules_broken(sheet, [t for t in sheet.tables if not t.has_results])
        boards = [
            Phrase(
                "two-at-board", first=t.white.competitor, second=t.black.competitor, board=t.number
            )
            for t, reasons in broken.items()
            if [Why.NOT_KEPT_APART.value] in reasons
        ]
        if boards:
            key = "already-drafted" if sheet.is_draft else "already-paired"
            said.append(Phrase(key, round=sheet.title_phrase, boards=some_of(boards)))
    if not said and last_round and last_round < phase.next_number:
        said.append(Phrase("apart-too-late"))
    return said


def _require_supported(write: Write) -> None:
    if not write.event.phase.format.keeps_players_apart:
        raise RefusedError(_("Only a Swiss can keep players apart."))
