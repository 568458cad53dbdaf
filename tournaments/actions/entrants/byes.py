"""Byes that are asked for, and the points for rounds that were missed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from pairing.scoring import LEFT_OUT, Outcome
from tournaments.actions.checks import competitor_of
from tournaments.actions.rounds.seating import remove_from_draft, round_row, store_seeds
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.changes.leaving import Withdrawal
from tournaments.display.waiting import did_not_come
from tournaments.event import Competitor, Phase
from tournaments.models import Round, Seat
from tournaments.text.phrases import Phrase, about_rounds

MAX_CREDITED_ROUNDS = 10_000  # latecomers times rounds, in one write


def bookable_rounds(phase: Phase) -> range:
    if not phase.format.takes_requested_byes:
        return range(0)
    first = phase.next_number - len(phase.published)
    return range(first, first + phase.format.bookable_rounds(phase))


def rounds_to_come(phase: Phase) -> list[int]:
    """The bookable rounds that are not published."""
    return [number for number in bookable_rounds(phase) if number >= phase.next_number]


def book_wanted_byes(write: Write, wanted: Mapping[int, Sequence[int]]) -> list[Phrase]:
    """Half-point byes that players asked for, as rounds by entrant id. Says which were too late."""
    said = []
    for entrant_id, numbers in wanted.items():
        if not numbers:
            continue
        event = write.reread()
        phase, competitor = event.phase, event.competitors[entrant_id]
        booked = sorted(set(numbers).intersection(rounds_to_come(phase)))
        for number in booked:
            _set_bye(write, phase, round_row(write, phase, number), competitor, Outcome.HALF_BYE)
        if booked:
            said.append(phase.format.absences.booked_at_sign_up(competitor.name, booked))
        if late := sorted(set(numbers).difference(booked)):
            said.append(
                Phrase("sign-up-byes-not-booked", name=competitor, rounds=late, count=len(late))
            )
    return said


def book_bye(actor: Actor, entrant_id: int, number: int, bye: Outcome | None) -> None:
    """Books a half-point, zero-point or full-point bye, or with None cancels it.

    In a published round it sets the points of someone who was not paired.
    """
    with writing(actor, "book-bye") as write:
        write.summary = set_booking(write, entrant_id, number, bye)


def set_booking(write: Write, entrant_id: int, number: int, bye: Outcome | None) -> Phrase:
    """As `book_bye`, after whatever this write has done already."""
    event = write.reread() if write.edits else write.event
    phase, competitor = event.phase, competitor_of(event, entrant_id)
    if number not in bookable_rounds(phase):
        if phase.format.is_open_ended and phase.format.takes_requested_byes:
            raise RefusedError(_("Round %(number)d is too far ahead to book.") % {"number": number})
        raise RefusedError(_("Byes can be booked only for the planned rounds of a Swiss."))
    if bye and competitor.has_left:
        raise RefusedError(
            _("%(name)s has left. Choose “Bring back” first.") % {"name": competitor}
        )
    if row := round_row(write, phase, number) if bye else phase.rounds.get(number):
        _set_bye(write, phase, row, competitor, bye)
    words = phase.format.absences
    if bye is None:
        return words.cancelled(competitor.name, number)
    return Phrase("bye-booked", name=competitor, number=number, bye=words.kinds[bye.value].name)


def book_for_all(
    write: Write, competitors: Sequence[Competitor], number: int, bye: Outcome
) -> None:
    """In one of the `rounds_to_come`."""
    phase = write.event.phase
    if (draft := phase.draft) and draft.number == number:
        places = ((each, draft.places.get(each.id)) for each in competitors)
        if paired := [each for each, place in places if place and place.outcome not in LEFT_OUT]:
            remove_from_draft(write, draft, paired)
            phase = write.reread().phase
    row = round_row(write, phase, number)
    for competitor in competitors:
        _set_bye(write, phase, row, competitor, bye)


def credit_missed_rounds(write: Write, entrant_ids: Sequence[int]) -> list[Phrase]:
    """Gives latecomers a half-point bye for each published round without a seat of theirs."""
    phase = write.reread().phase
    if not (phase.published and phase.format.takes_requested_byes):
        return []
    if len(entrant_ids) * len(phase.published) > MAX_CREDITED_ROUNDS:
        sentence = _("Missed rounds can be credited to at most %(most)d latecomers at a time.")
        raise RefusedError(sentence % {"most": MAX_CREDITED_ROUNDS // len(phase.published)})
    places = [(sheet, pk, sheet.place_of(pk)) for sheet in phase.published for pk in entrant_ids]
    missed = [
        Seat(round_id=sheet.round.pk, entrant_id=pk, kind=Outcome.HALF_BYE.value, manual=True)
        for sheet, pk, place in places
        if place is None
    ]
    said = []
    if missed:
        store_seeds(write, phase)
        write.create_all(missed)
        said.append(phase.format.absences.credited)
    if any(place and did_not_come(place) for _sheet, _pk, place in places):
        said.append(Phrase("forfeit-not-credited"))
    return said


def cancel_booked_byes(write: Write, competitors: Sequence[Competitor]) -> list[Phrase]:
    """Those of rounds to come: someone who has left must not get their points."""
    rounds, ids = write.event.rows.of(Round), {competitor.id for competitor in competitors}
    booked = [
        seat
        for seat in write.event.rows.of(Seat).values()
        if seat.entrant_id in ids
        and rounds[seat.round_id].state != Round.State.PUBLISHED
        and not seat.match_id
        and Outcome(seat.kind) in LEFT_OUT
    ]
    write.delete(booked)
    return about_rounds("booked-byes-cancelled", (rounds[s.round_id].number for s in booked))


def restore_booked_byes(write: Write, withdrawals: Mapping[int, Withdrawal]) -> list[Phrase]:
    """Books again what these withdrawals, by entrant id, cancelled in rounds still to come."""
    phase = write.event.phase
    rows = [phase.rounds.get(number) for number in bookable_rounds(phase)]
    restored, lapsed = [], []
    for entrant_id, withdrawal in withdrawals.items():
        competitor = write.event.competitors[entrant_id]
        for row in (row for row in rows if row and row.pk in withdrawal.byes):
            if row.state == Round.State.PUBLISHED:
                lapsed.append(row.number)
            else:
                _set_bye(write, phase, row, competitor, withdrawal.byes[row.pk])
                restored.append(row.number)
    return about_rounds("booked-byes-restored", restored) + about_rounds(
        "booked-byes-lapsed", lapsed
    )


def _set_bye(
    write: Write, phase: Phase, row: Round, competitor: Competitor, bye: Outcome | None
) -> None:
    seats = phase.event.seats_by_round.get(row.pk, [])
    old = next((seat for seat in seats if seat.entrant_id == competitor.id), None)
    published = row.state == Round.State.PUBLISHED
    if old and (old.match_id or Outcome(old.kind) not in LEFT_OUT):
        if published:
            raise RefusedError(
                _("%(name)s is already paired in round %(number)d, which is published.")
                % {"name": competitor, "number": row.number}
            )
        if bye and phase.draft:
            remove_from_draft(write, phase.draft, [competitor])
        old = None
    if published and bye is Outcome.ZERO_BYE:
        bye = None  # having no seat already counts as a zero-point bye
    if old and bye:
        write.update(old, kind=bye.value)
    elif old:
        write.delete([old])
    elif bye:
        if published:
            store_seeds(write, phase)
        write.create(
            Seat(round_id=row.pk, entrant_id=competitor.id, kind=bye.value, manual=published)
        )
