"""Changing a pairing by hand: in a draft, or on the boards of a published round without results."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.utils.translation import gettext as _

from pairing.scoring import Outcome
from tournaments.actions.checks import competitor_of, require_rounds
from tournaments.actions.rounds.reseating import Move, reseat
from tournaments.actions.rounds.seating import is_booked, tables_of
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.display import waiting
from tournaments.event import Competitor, Event, Sheet, Side
from tournaments.models import Seed
from tournaments.text.phrases import Phrase


@dataclass(frozen=True)
class Choice:
    """The entrants that the organiser picked. `seen` is the round's fingerprint on their page."""

    number: int
    entrants: Sequence[int]
    seen: str
    confirmed: bool = False


def fingerprint(sheet: Sheet) -> str:
    """Identifies the seating, so that a second click on “Swap” is refused, not swapped back."""
    if not sheet.is_draft:  # its version rises with each change, and is cheaper than a hash
        return f"{sheet.round.pk}.{sheet.round.version}"
    seats = sorted((seat.entrant_id, seat.kind, seat.match_id or 0) for seat in sheet.seats)
    return hashlib.sha256(repr(seats).encode()).hexdigest()[:12]


def opponents_can_change(sheet: Sheet) -> bool:
    """Not in a schedule, a bracket under way, or any round but the latest."""
    phase = sheet.event.phase
    is_latest = sheet.phase is phase and sheet is phase.sheets[-1]
    return is_latest and phase.format.opponents_can_change(sheet)


def movable(sheet: Sheet) -> list[Competitor]:
    """Those who may be given another opponent."""
    if not opponents_can_change(sheet):
        return []
    phase = sheet.phase
    drawn = [side.competitor for t in sheet.tables if not t.has_results for side in t.sides]
    drawn += [bye.competitor for bye in sheet.byes if not is_booked(bye)]
    bracket = phase.format.bracket(phase)
    if bracket is None:
        return drawn + waiting.without_a_place(sheet)
    still_in, numbers = bracket.still_in, phase.groups[0].numbers
    return [competitor for competitor in drawn if numbers.get(competitor.id) in still_in]


def flip_colours(actor: Actor, choice: Choice) -> None:
    with _editing(actor, choice) as (write, sheet):
        tables = tables_of(sheet, _picked(write.event, choice, 1))
        if not tables:
            raise RefusedError(_("That player has no board in this round."))
        table = tables[0]
        if table.has_results:
            raise RefusedError(
                _("Board %(board)d has a result. Clear it first.") % {"board": table.number}
            )
        white, black = table.black.competitor, table.white.competitor
        reseat(write, sheet, Move([(white, black)]), confirmed=choice.confirmed)
        write.summary = Phrase(
            "colours-flipped", round=sheet.title_phrase, white=white, black=black
        )


def swap(actor: Actor, choice: Choice) -> None:
    """Each takes the other's place: board and colour, or the bye."""
    with _editing(actor, choice) as (write, sheet):
        first, second = _picked_movable(sheet, choice, 2)
        _exchange(write, sheet, first, second, confirmed=choice.confirmed)
        write.summary = Phrase(
            "places-swapped", round=sheet.title_phrase, first=first, second=second
        )


def pair(actor: Actor, choice: Choice) -> None:
    """The two meet. Their opponents meet each other, or one is left with the bye."""
    with _editing(actor, choice) as (write, sheet):
        first, second = _picked_movable(sheet, choice, 2)
        if _opponent(sheet, first) is second:
            raise RefusedError(_("Those two already meet."))
        left = [o for o in (_opponent(sheet, first), _opponent(sheet, second)) if o]
        if sheet.phase.format.allows_free_pairing:
            had_bye = any(holder in (first, second) for holder in _bye_holders(sheet))
            pairs = [(first, second), *([(left[0], left[1])] if len(left) == 2 else [])]
            move = Move(pairs, left if had_bye else [], due_colours=True)
            reseat(write, sheet, move, confirmed=choice.confirmed)
        elif left:
            joining = second if _opponent(sheet, first) else first
            _exchange(write, sheet, joining, left[0], confirmed=choice.confirmed)
        else:
            raise RefusedError(_("Both have a bye. Swap one of them with someone at a board."))
        write.summary = _meeting(sheet, first, second)


def give_bye(actor: Actor, choice: Choice) -> None:
    """Whoever had the bye takes the place that comes free."""
    with _editing(actor, choice) as (write, sheet):
        (chosen,) = _picked_movable(sheet, choice, 1)
        holders = _bye_holders(sheet)
        if chosen in holders:
            raise RefusedError(_("%(name)s already has the bye.") % {"name": chosen})
        if len(holders) == 1 and _opponent(sheet, chosen) and holders[0] in movable(sheet):
            _exchange(write, sheet, chosen, holders[0], confirmed=choice.confirmed)
        elif not sheet.phase.format.allows_free_pairing:
            raise RefusedError(_("In a knockout, swap them with someone who has a bye."))
        else:
            reseat(write, sheet, Move(byes=[chosen]), confirmed=choice.confirmed)
        write.summary = Phrase("bye-given", round=sheet.title_phrase, name=chosen)


def seat_together(
    actor: Actor, number: int, entrants: Sequence[int], *, confirmed: bool = False
) -> None:
    """Pairs two who have no game: latecomers, the bye, or the opponents of no-shows."""
    with writing(actor, "seat") as write:
        sheet = _sheet(write.event, number)
        first, second = _picked(write.event, Choice(number, entrants, ""), 2)
        if _opponent(sheet, first) is second:
            return
        free = waiting.free_to_play(sheet)
        if busy := next((each for each in (first, second) if each not in free), None):
            raise RefusedError(_("%(name)s is no longer free to play.") % {"name": busy})
        absent = [o for o in (_opponent(sheet, first), _opponent(sheet, second)) if o]
        move = Move([(first, second)], no_shows=absent, due_colours=True)
        reseat(write, sheet, move, confirmed=confirmed)
        write.summary = _meeting(sheet, first, second)


@contextmanager
def _editing(actor: Actor, choice: Choice) -> Iterator[tuple[Write, Sheet]]:
    with writing(actor, "by-hand") as write:
        sheet = _sheet(write.event, choice.number)
        if sheet.phase is not write.event.phase:
            raise RefusedError(_("That stage is over: the playoff has begun."))
        if sheet.is_draft and sheet.phase.draft_is_stale:
            raise RefusedError(
                _("Players or results have changed since this draft was made. Pair it again.")
            )
        if choice.seen != fingerprint(sheet):
            raise RefusedError(_("The pairings have changed since that page was shown. Try again."))
        yield write, sheet


def _exchange(
    write: Write, sheet: Sheet, first: Competitor, second: Competitor, *, confirmed: bool
) -> None:
    instead = {first: second, second: first}
    pairs = [
        (instead.get(white, white), instead.get(black, black))
        for table in tables_of(sheet, (first, second))
        for white, black in [(table.white.competitor, table.black.competitor)]
    ]
    byes = [instead[holder] for holder in _bye_holders(sheet) if holder in instead]
    if not (pairs or byes):
        raise RefusedError(_("Neither has a place to swap. Choose “Pair” to seat them together."))
    reseat(write, sheet, Move(pairs, byes), confirmed=confirmed)
    bracket = sheet.phase.format.bracket(sheet.phase)
    if bracket and bracket.seeded:
        _exchange_seeds(write, sheet, first, second)


def _exchange_seeds(write: Write, sheet: Sheet, first: Competitor, second: Competitor) -> None:
    """A seeded bracket follows from the numbers, so each takes the other's line in it."""
    seeds = [s for s in sheet.phase.stored_seeds if s.entrant_id in (first.id, second.id)]
    write.delete(seeds)
    write.create_all(
        [
            Seed(stage_id=own.stage_id, entrant_id=own.entrant_id, number=other.number)
            for own, other in zip(seeds, reversed(seeds), strict=True)
        ]
    )
    if sheet.is_draft:
        write.update(sheet.round, basis=write.reread().phase.basis)


def _sheet(event: Event, number: int) -> Sheet:
    require_rounds(event)
    sheet = event.sheet(number)
    if sheet is None:
        raise RefusedError(_("That round has been taken back."))
    return sheet


def _picked(event: Event, choice: Choice, count: int) -> list[Competitor]:
    if len(set(choice.entrants)) != count or len(choice.entrants) != count:
        raise RefusedError(_("Tick two names first.") if count == 2 else _("Tick one name first."))
    return [competitor_of(event, entrant_id) for entrant_id in choice.entrants]


def _picked_movable(sheet: Sheet, choice: Choice, count: int) -> list[Competitor]:
    picked, allowed = _picked(sheet.event, choice, count), movable(sheet)
    if not allowed and not sheet.phase.format.allows_free_pairing:
        raise RefusedError(_("Who meets whom is fixed in this round. Only colours can change."))
    if fixed := next((competitor for competitor in picked if competitor not in allowed), None):
        raise RefusedError(
            _("%(name)s has a result, asked for a bye or is not in this draw, so cannot be moved.")
            % {"name": fixed}
        )
    return picked


def _opponent(sheet: Sheet, competitor: Competitor) -> Competitor | None:
    place = sheet.places.get(competitor.id)
    return place.opponent.competitor if isinstance(place, Side) else None


def _bye_holders(sheet: Sheet) -> list[Competitor]:
    return [bye.competitor for bye in sheet.byes if bye.outcome is Outcome.ALLOCATED_BYE]


def _meeting(sheet: Sheet, first: Competitor, second: Competitor) -> Phrase:
    return Phrase("paired-by-hand", round=sheet.title_phrase, first=first, second=second)
