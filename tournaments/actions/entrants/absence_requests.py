"""Players send "not coming" from their phones, and the organiser accepts or declines it."""

from __future__ import annotations

from collections.abc import Collection

from django.utils.translation import gettext as _

from pairing.scoring import Outcome
from tournaments.actions.checks import competitor_of
from tournaments.actions.entrants.byes import set_booking
from tournaments.actions.write import Actor, RefusedError, writing
from tournaments.display.absences import WaitingAbsence, rounds_to_miss, waiting_absences
from tournaments.event import Event
from tournaments.models import AbsenceRequest, Tournament, Who
from tournaments.text.phrases import Phrase, sentences, some_of

_MOST_SPELT_OUT = 3
MAX_ANSWERED_AT_ONCE = 200


def send(tournament: Tournament, entrant_id: int, numbers: Collection[int], kind: Outcome) -> None:
    """It replaces what the same player sent for those rounds. A repeated one is ignored."""
    with writing(Actor(tournament, Who.PLAYER), "not-coming") as write:
        competitor = competitor_of(write.event, entrant_id)
        if not set(numbers) <= set(rounds_to_miss(write.event, competitor)):
            raise RefusedError(
                _("Not sent: a round that you ticked is no longer open. Tell the organiser.")
            )
        earlier = [
            row
            for row in write.event.rows.of(AbsenceRequest).values()
            if row.entrant_id == entrant_id and row.round_number in numbers
        ]
        new = set(numbers) - {row.round_number for row in earlier if row.kind == kind.value}
        if not new:
            return
        write.delete(row for row in earlier if row.round_number in new)
        write.create_all(
            [
                AbsenceRequest(entrant_id=entrant_id, round_number=number, kind=kind.value)
                for number in sorted(new)
            ]
        )
        write.undoable = False  # the organiser declines it instead
        write.summary = Phrase("not-coming", name=competitor, rounds=sorted(new), count=len(new))


def accept(actor: Actor, ids: Collection[int]) -> None:
    """Books each absence. In a published round it gives its value to someone who was not paired."""
    with writing(actor, "accept-absence") as write:
        asked, said = _answered(write.event, ids), []
        for each in asked:
            row = each.row
            said.append(set_booking(write, row.entrant_id, row.round_number, Outcome(row.kind)))
        write.delete(each.row for each in asked)
        if len(said) > _MOST_SPELT_OUT:
            said = [Phrase("absences-accepted", names=_names(asked))]
        write.summary = sentences(*said)


def decline(actor: Actor, ids: Collection[int]) -> None:
    with writing(actor, "decline-absence") as write:
        asked = _answered(write.event, ids)
        write.delete(each.row for each in asked)
        write.summary = Phrase("absences-declined", names=_names(asked))


def _answered(event: Event, ids: Collection[int]) -> list[WaitingAbsence]:
    asked = [each for each in waiting_absences(event) if each.row.pk in ids]
    if len(asked) > MAX_ANSWERED_AT_ONCE:
        raise RefusedError(_("Answer at most %(most)d at a time.") % {"most": MAX_ANSWERED_AT_ONCE})
    return asked


def _names(asked: Collection[WaitingAbsence]) -> Phrase:
    return some_of(list(dict.fromkeys(each.competitor for each in asked)))
