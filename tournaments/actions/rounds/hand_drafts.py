"""A Swiss draft paired partly by hand: starting it empty, and pairing what is left."""

from __future__ import annotations

from copy import copy
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _

from pairing.by_hand import BREACHES, among_the_rest
from pairing.errors import NoLegalPairingError
from pairing.pairs import Bye, Concession, Pairing
from pairing.scoring import LEFT_OUT
from tournaments.actions.checks import require_results
from tournaments.actions.rounds.breaches import rules_broken, rules_broken_by_bye
from tournaments.actions.rounds.reseating import mark_changed, new_places
from tournaments.actions.rounds.seating import (
    is_booked,
    remove_from_round,
    round_row,
    seat,
    store_seeds,
    unseat,
)
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.event import Competitor, Group, Phase, Sheet, Table, load_event
from tournaments.formats import Leeway
from tournaments.models import Report, Round, Tournament
from tournaments.text.phrases import Phrase, sentences


def start_empty(actor: Actor, number: int) -> None:
    """A draft with nobody seated, in place of any other."""
    with writing(actor, "by-hand") as write:
        phase = write.event.phase
        _require_next(phase, number)
        if len(phase.groups[0].history.present) < 2:
            raise RefusedError(
                _("It takes at least two to play. Add players, or mark them as here.")
            )
        if phase.draft:
            unseat(write, phase.draft)
            phase = write.reread().phase
        store_seeds(write, phase)
        write.update(
            round_row(write, phase, number),
            state=Round.State.DRAFT,
            basis=phase.basis,
            departure=Round.Departure.BY_HAND if phase.format.records_departures else "",
        )
        write.summary = Phrase("empty-draft-started", number=number)


def pair_the_rest(actor: Actor, number: int) -> None:
    """Seats whoever is left. Of a draft that is out of date, only what was made by hand stays."""
    event = load_event(Tournament.objects.get(pk=actor.tournament.pk))
    _require_next(event.phase, number)
    draft, group = event.phase.draft, event.phase.groups[0]
    if draft is None:
        raise RefusedError(_("There is no draft of that round any more. Pair it again."))
    kept = _kept(draft, group)
    pairing = _pairing_without(group, kept)  # slow for a big field, so nothing is locked yet
    with writing(actor, "draw") as write:
        if write.event.stamp != event.stamp:
            raise RefusedError(_("Something changed during the pairing. Please try again."))
        drawn = [table.white.competitor for table in draft.tables]
        drawn += [bye.competitor for bye in draft.byes if not is_booked(bye)]
        remove_from_round(
            write, draft, [competitor for competitor in drawn if competitor not in kept]
        )
        store_seeds(write, event.phase)
        taken = [table.number for table in draft.tables if table.white.competitor in kept]
        seat(write, draft.round, *new_places(group, pairing, taken, [], manual=False))
        write.update(draft.round, basis=event.phase.basis)
        mark_changed(write, draft)
        said = [Phrase("rest-paired", number=number)]
        if event.phase.draft_is_stale:
            said += _not_kept(draft, kept) + _judge_again(write, draft, kept)
        if kept:
            said += [Phrase("rest-bye", name=group.competitors[b.player]) for b in pairing.byes]
        if _breaks_a_rule(pairing):
            said.append(Phrase("rule-broken"))
        write.summary = sentences(*said)


def withdraw_to_draft(actor: Actor, number: int) -> None:
    """Makes the latest round a draft that is out of date, so that its hand-made boards can stay."""
    with writing(actor, "take-back") as write:
        sheet = write.event.sheet(number)
        if sheet is None or sheet.is_draft:
            return
        if sheet is not write.event.phase.sheets[-1] or sheet.has_results:
            raise RefusedError(_("Play has gone on, so that round cannot be paired again."))
        games = {board.game.pk for board in sheet.boards}
        write.delete(r for r in write.event.rows.of(Report).values() if r.game_id in games)
        write.delete(b.seat for b in sheet.byes if b.outcome in LEFT_OUT and not is_booked(b))
        write.update(sheet.round, state=Round.State.DRAFT, basis="", date=None)
        write.summary = Phrase("round-back-to-draft", round=sheet.title_phrase)


def _not_kept(draft: Sheet, kept: set[Competitor]) -> list[Phrase]:
    tables = [t for t in draft.tables if t.match.manual and t.white.competitor not in kept]
    byes = [bye for bye in draft.byes if bye.seat.manual and bye.competitor not in kept]
    return [_about("board-not-kept", table) for table in tables] + [
        Phrase("bye-not-kept", name=bye.competitor) for bye in byes
    ]


def _judge_again(write: Write, draft: Sheet, kept: set[Competitor]) -> list[Phrase]:
    """What stays was chosen before the results or the rules changed, so its reasons are old."""
    said = []
    staying = [table for table in draft.tables if table.white.competitor in kept]
    for table, reasons in rules_broken(draft, staying).items():
        write.update(table.match, reasons=reasons)
        said += [_about("kept-board-breaks-rule", table)] if reasons else []
    for bye in (bye for bye in draft.byes if bye.competitor in kept):
        if write.update(bye.seat, reasons=rules_broken_by_bye(bye)).reasons:
            said.append(Phrase("kept-bye-breaks-rule", name=bye.competitor))
    return said


def _about(key: str, table: Table) -> Phrase:
    return Phrase(key, first=table.white.competitor, second=table.black.competitor)


def _breaks_a_rule(pairing: Pairing) -> bool:
    given = [*(pair.reasons for pair in pairing.pairs), *(bye.reasons for bye in pairing.byes)]
    return any(reason.why in BREACHES for reasons in given for reason in reasons)


def _require_next(phase: Phase, number: int) -> None:
    if not phase.format.allows_free_pairing:
        raise RefusedError(_("Only a Swiss round can be paired from scratch by hand."))
    if number != phase.next_number or not phase.has_more_rounds:
        raise RefusedError(_("Round %(number)d is not the next to be paired.") % {"number": number})
    require_results(phase.published)


def _kept(draft: Sheet, group: Group) -> set[Competitor]:
    stale = draft.phase.draft_is_stale
    present = {group.competitors[player.number] for player in group.history.present}
    kept: set[Competitor] = set()
    for table in draft.tables:
        both = {side.competitor for side in table.sides}
        if not stale or (table.match.manual and both <= present):
            kept |= both
    byes = {
        bye.competitor
        for bye in draft.byes
        if not is_booked(bye) and (not stale or (bye.seat.manual and bye.competitor in present))
    }
    # Drop the kept bye if it would leave an odd number, and so need a second bye.
    return kept if stale and len(present - kept - byes) % 2 else kept | byes


def _pairing_without(group: Group, kept: set[Competitor]) -> Pairing:
    """Pairs the others by the stage's system or, failing that, breaking the fewest rules."""
    system = group.phase.format
    rest = copy(group)
    seated = {group.numbers[competitor.id] for competitor in kept}
    rest.history = history = replace(group.history, absent=group.history.absent | seated)
    if len(history.present) < 2:
        if not kept:
            raise RefusedError(
                _("It takes at least two to play. Add players, or mark them as here.")
            )
        pairing = Pairing((), tuple(Bye(player.number) for player in history.present))
    else:
        try:
            pairing = system.draw(rest, Leeway())[0]
        except NoLegalPairingError:
            pairing = system.draw(rest, Leeway(Concession.REMATCH, club_system=True))[0]
    if not kept:
        return pairing
    byes = [system.bye_by_hand(history, bye.player) for bye in pairing.byes]
    as_given = partial(system.pair_by_hand, due_colours=False)
    return among_the_rest(history, pairing.pairs, byes, as_given)
