"""Drawing a round, publishing it, and taking it back."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from itertools import zip_longest
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from pairing.errors import NoLegalPairingError, TooFewPlayersError
from pairing.pairs import Concession, Pairing
from pairing.scoring import LEFT_OUT, Outcome
from pairing.variants import chess960_position
from tournaments.actions.checks import require_results, require_rounds
from tournaments.actions.results.forfeits import award_forfeits
from tournaments.actions.rounds import arena
from tournaments.actions.rounds.by_hand import fingerprint
from tournaments.actions.rounds.seating import (
    Seating,
    has_manual_changes,
    is_booked,
    round_row,
    seating_of,
    store_seeds,
    unseat,
    unseed,
)
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.display.waiting import unseated
from tournaments.display.why import listed
from tournaments.event import Event, Phase, Sheet, load_event
from tournaments.event.rows import Rows
from tournaments.event.seeding import starting_order
from tournaments.event.size import games_to_draw, too_many_games
from tournaments.formats import Leeway
from tournaments.models import Round, Seat, Tournament
from tournaments.text.phrases import Phrase
from tournaments.text.timetables import day_of_round

_ATTEMPTS = 5
_NO_LEEWAY = Leeway()


class UnpairableRoundError(RefusedError):
    """The rules allow no pairing. `way_out` is the least that the organiser must allow."""

    def __init__(self, number: int, way_out: Leeway) -> None:
        super().__init__(_("Round %(number)d cannot be paired by the rules.") % {"number": number})
        self.way_out = way_out


class ManualChangesError(RefusedError):
    """Pairing again would undo what the organiser arranged, so it has to be asked for."""

    def __init__(self) -> None:
        super().__init__(_("This draft has changes made by hand, which pairing again would undo."))


class Prepared(NamedTuple):
    """A pairing that is not yet stored. It holds for as long as its basis does."""

    basis: str
    drawn: list[Sequence[Pairing]]


def prepare(phase: Phase) -> Prepared:
    return Prepared(phase.basis, _pair(phase, _NO_LEEWAY))


def store_prepared(actor: Actor, number: int, prepared: Prepared) -> None:
    """As `draw`, for a caller that holds a lock and so must not wait for a pairing."""
    with writing(actor, "draw") as write:
        phase = write.event.phase
        if not phase.format.has_rounds:
            arena.pair_waiting(write)
            return
        if _is_drawn(phase, number, again=False):
            return
        if phase.basis != prepared.basis:
            raise RefusedError(_("Something changed during the pairing. Please try again."))
        _store(write, phase, _seatings(phase, prepared.drawn), _NO_LEEWAY, prepared.basis)


def draw(actor: Actor, number: int, leeway: Leeway = _NO_LEEWAY, *, again: bool = False) -> None:
    """Draws round `number`; in a round robin, the cycle that it begins.

    The request names the round, so a double click does not draw a second one. A draft is
    replaced only when it is out of date, or when asked for `again`.
    """
    if not load_event(Tournament.objects.get(pk=actor.tournament.pk)).has_rounds:
        with writing(actor, "draw") as write:
            arena.pair_waiting(write)
        return
    for _attempt in range(_ATTEMPTS):
        phase = load_event(Tournament.objects.get(pk=actor.tournament.pk)).phase
        if _is_drawn(phase, number, again=again):
            return
        # These are slow for a big field, so nothing is locked yet.
        drawn, basis = _pair(phase, leeway), phase.basis
        rounds = _seatings(phase, drawn)
        with writing(actor, "draw") as write:
            locked = write.event.phase
            if _is_drawn(locked, number, again=again):
                return
            if locked.basis == basis:
                if write.event.stamp != phase.event.stamp:  # a team's line-up is not in the basis
                    rounds = _seatings(locked, drawn)
                _store(write, locked, rounds, leeway, basis)
                return
    raise RefusedError(_("Results or players kept changing during the pairing. Please try again."))


def pair_again(actor: Actor, number: int) -> None:
    """Withdraws the latest round, which has no results, and pairs it afresh as a draft."""
    event = load_event(Tournament.objects.get(pk=actor.tournament.pk))
    sheet = _latest_without_results(event.phase, number)
    if sheet.is_draft:
        return
    phase = _as_if_withdrawn(sheet).phase
    drawn, basis = _pair(phase, _NO_LEEWAY), phase.basis
    rounds = _seatings(phase, drawn)
    with writing(actor, "re-pair") as write:
        sheet = _latest_without_results(write.event.phase, number)
        if sheet.is_draft:
            return
        unseat(write, sheet)
        locked = write.reread().phase
        if write.event.stamp != event.stamp:
            if locked.basis != basis:
                raise RefusedError(_("Something changed during the pairing. Please try again."))
            rounds = _seatings(locked, drawn)
        _store(write, locked, rounds, _NO_LEEWAY, basis)
        write.summary = Phrase("round-paired-again", round=sheet.title_phrase)


def publish(actor: Actor, number: int, seen: str = "") -> None:
    """`seen` is the fingerprint of the draft that the page showed, if it showed one."""
    with writing(actor, "publish") as write:
        phase = write.event.phase
        if number < phase.next_number:
            return
        if phase.draft is None or phase.draft.number != number:
            raise RefusedError(_("There is no draft of that round any more. Pair it again."))
        if phase.draft_is_stale:
            raise RefusedError(
                _("Players or results have changed since this draft was made. Pair it again.")
            )
        if seen and seen != fingerprint(phase.draft):
            raise RefusedError(
                _("Not published: the draft has changed since that page was shown. Check it first.")
            )
        if left := unseated(phase.draft):
            raise RefusedError(
                _("Still without a board or a bye: %(names)s.") % {"names": listed(left)}
            )
        _make_public(write, phase, phase.draft.round)
        write.summary = Phrase("round-published", round=phase.draft.title_phrase)


def take_back(actor: Actor, number: int) -> None:
    """Takes back round `number` and all after it, provided that they have no results."""
    with writing(actor, "take-back") as write:
        sheets = [sheet for sheet in write.event.phase.sheets if sheet.number >= number]
        if not sheets:
            return
        require_rounds(write.event)
        if played := next((sheet for sheet in sheets if sheet.has_results), None):
            raise RefusedError(
                # Translators: %(round)s is a title, such as "Round 3" or "Semi-finals".
                _("%(round)s has results, so it cannot be taken back. Clear them first.")
                % {"round": played.title}
            )
        if sheets[0].phase.is_playoff and sheets[0].index == 1:
            unseed(write, sheets[0].phase)
            write.summary = Phrase("playoff-taken-back")
            return
        unseat_all(write, sheets)
        if len(sheets) > 1:
            write.summary = Phrase("draw-taken-back")
        else:
            write.summary = Phrase("round-taken-back", round=sheets[0].title_phrase)


def unseat_all(write: Write, sheets: Sequence[Sheet]) -> None:
    for sheet in reversed(sheets):
        unseat(write, sheet)


def _is_drawn(phase: Phase, number: int, *, again: bool) -> bool:
    require_rounds(phase.event)
    if number > phase.next_number:
        raise RefusedError(_("This page was out of date: an earlier round has been taken back."))
    if number < phase.next_number:
        return True
    if phase.draft is None or again:
        return False
    if phase.draft_is_stale and has_manual_changes(phase.draft):
        raise ManualChangesError
    return not phase.draft_is_stale


def _latest_without_results(phase: Phase, number: int) -> Sheet:
    if not phase.format.has_drafts or not phase.sheets or phase.sheets[-1].number != number:
        raise RefusedError(_("Only the latest round of a Swiss or a knockout can be paired again."))
    sheet = phase.sheets[-1]
    if sheet.has_results:
        raise RefusedError(
            # Translators: %(round)s is a title, such as "Round 3" or "Semi-finals".
            _("%(round)s has results, so it cannot be paired again. Clear them first.")
            % {"round": sheet.title}
        )
    return sheet


def _as_if_withdrawn(sheet: Sheet) -> Event:
    """The event as the pairing will find it, so that it can run before anything is locked."""
    rows, planned = sheet.event.rows, copy(sheet.round)
    planned.state = Round.State.PLANNED
    booked = {bye.seat.pk for bye in sheet.byes if is_booked(bye)}
    seats = {pk: s for pk, s in rows.of(Seat).items() if s.round_id != planned.pk or pk in booked}
    rounds = {**rows.of(Round), planned.pk: planned}
    return Event(Rows(rows.tournament, {**rows.tables, Round: rounds, Seat: seats}))


def too_few_players(phase: Phase) -> str:
    row = phase.rounds.get(phase.next_number)
    seats = phase.event.seats_by_round.get(row.pk, []) if row else []
    booked = {s.entrant_id for s in seats if not s.match_id and Outcome(s.kind) in LEFT_OUT}
    here = {c.id for c in phase.event.competitors.values() if c.is_here}
    if len(here) > 1 and len(here - booked) < 2:
        sentence = (
            _("All but one have a bye booked for round %(number)d. Cancel some under “%(tab)s”.")
            if here - booked
            else _("Everyone has a bye booked for round %(number)d. Cancel some under “%(tab)s”.")
        )
        return sentence % {"number": phase.next_number, "tab": phase.format.absences.tab}
    if phase.published and not phase.format.is_open_ended:
        return _(
            "It takes at least two to play. Check who is here and who has booked a bye, "
            "or stop early under “More options”."
        )
    return _("It takes at least two to play. Add players, or mark them as here.")


def _pair(phase: Phase, leeway: Leeway) -> list[Sequence[Pairing]]:
    if phase.format.waits_for_results:
        require_results(phase.published)
    if not phase.format.has_more_rounds(phase):
        raise RefusedError(_("All the planned rounds have been drawn."))
    if refusal := too_many_games(games_to_draw(phase)):
        raise RefusedError(refusal)
    try:
        return [phase.format.draw(group, leeway) for group in phase.groups]
    except TooFewPlayersError:
        raise RefusedError(too_few_players(phase)) from None
    except NoLegalPairingError as error:
        way_out = Leeway(
            error.remedy or Concession.NONE, club_system=phase.format.records_departures
        )
        raise UnpairableRoundError(phase.next_number, way_out) from None


def _seatings(phase: Phase, drawn: list[Sequence[Pairing]]) -> list[Seating]:
    """From each group's pairings to each round's rows."""
    return [
        seating_of(phase, [(g, p) for g, p in zip(phase.groups, pairings, strict=True) if p])
        for pairings in zip_longest(*drawn)
    ]


def _store(write: Write, phase: Phase, rounds: list[Seating], leeway: Leeway, basis: str) -> None:
    if draft := phase.draft:
        unseat(write, draft)
        phase = write.reread().phase
        if any(bye.seat.manual for bye in draft.byes):  # else it is the same, and slow to derive
            basis = phase.basis
    store_seeds(write, phase)
    departs = leeway.club_system and phase.format.records_departures
    for number, seating in enumerate(rounds, phase.next_number):
        row = write.update(
            round_row(write, phase, number),
            state=Round.State.DRAFT,
            basis=basis,
            departure=Round.Departure.CLUB_SYSTEM if departs else "",
        )
        seating.save(write, row)
        if not phase.format.has_drafts:
            _make_public(write, phase, row)
    if any(competitor.has_left for competitor in phase.event.competitors.values()):
        award_forfeits(write)
    if len(rounds) > 1:
        last = phase.next_number + len(rounds) - 1
        write.summary = Phrase("rounds-drawn", first=phase.next_number, last=last)
    else:
        write.summary = Phrase("round-paired", number=phase.next_number)


def _make_public(write: Write, phase: Phase, row: Round) -> None:
    stage = phase.stage
    # A schedule's rounds are drawn in advance, so today is not their date.
    today = None if phase.format.has_schedule else timezone.localdate()
    chess960 = write.tournament.variant == Tournament.Variant.CHESS960
    write.update(
        row,
        state=Round.State.PUBLISHED,
        version=row.version + 1,
        date=day_of_round(write.tournament.timetable, row.number) or today,
        start_position=chess960_position(stage.random_seed, row.number) if chess960 else None,
    )
    # Store these defaults now, so that late entries cannot change them.
    if "planned_rounds" in phase.format.settings:
        write.update(stage, planned_rounds=phase.planned_rounds, order=starting_order(phase))
    elif phase.format.takes_late_entries:
        write.update(stage, order=starting_order(phase))
