"""Running an arena: pairing those who wait, its end time, and games that are not played."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from pairing.scoring import Outcome
from pairing.variants import chess960_position
from tournaments.actions.rounds.reseating import new_places
from tournaments.actions.rounds.seating import NewTable, seat, store_seeds
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.event import Board, Phase
from tournaments.formats import Leeway
from tournaments.models import Entrant, Round, Tournament
from tournaments.text.localised import written
from tournaments.text.phrases import Phrase, sentences
from tournaments.text.results import PENDING, POSTPONED, outcomes

_MOST_NAMED = 3
_LONGEST = timedelta(hours=12)


def pair_waiting(write: Write) -> None:
    """The first pairing starts the clock."""
    phase = write.event.phase
    if phase.format.has_rounds:
        raise RefusedError(_("Something changed during the pairing. Please try again."))
    if not phase.has_more_rounds:
        raise RefusedError(_("The time is up, so nobody more is paired."))
    if not (said := _pair(write, phase)):
        raise RefusedError(_why_nobody_is_paired(phase))
    if not phase.published:
        ends = _now() + timedelta(minutes=phase.stage.arena_minutes)
        write.update(write.tournament, timer_ends_at=ends)
    write.summary = sentences(*said)


def set_end(actor: Actor, at: time | None) -> None:
    """At the next time that the clock shows this. None stops the pairing now."""
    with writing(actor, "timer") as write:
        phase = _arena(write)
        ends = _next_time(at) if at else _now()
        if at or phase.has_more_rounds:
            write.update(write.tournament, timer_ends_at=ends)
            said = Phrase("arena-ends", time=f"{at:%H:%M}") if at else Phrase("arena-stopped")
            write.summary = sentences(said, *_pair_by_itself(write))


def set_pairs_by_itself(actor: Actor, *, on: bool) -> None:
    with writing(actor, "settings") as write:
        write.update(_arena(write).stage, pairs_by_itself=on)
        said = Phrase("arena-pairs-by-itself" if on else "arena-pairs-when-asked")
        write.summary = sentences(said, *_pair_by_itself(write))


def cancel_game(actor: Actor, match_id: int, pausing: int) -> None:
    """One of its players pauses. The other keeps their place in the queue."""
    with writing(actor, "cancel-game") as write:
        _arena(write)
        table = write.event.table(match_id)
        if table is None:
            return
        if table.finished:
            raise RefusedError(_("Not cancelled: that game has a result by now."))
        side = next((side for side in table.sides if side.competitor.id == pausing), None)
        if side is None:
            raise RefusedError(_("That player is not in this game."))
        write.delete([table.match if len(table.sheet.tables) > 1 else table.sheet.round])
        white, black = table.white.competitor, table.black.competitor
        said = [Phrase("arena-game-cancelled", board=table.number, white=white, black=black)]
        if side.competitor.is_here:
            write.update(side.competitor.entrant, status=Entrant.Status.AWAY)
            said.append(Phrase("paused", name=side.competitor))
        write.summary = sentences(*said, *_pair_by_itself(write))


def after_result(write: Write, board: Board, result: str) -> list[Phrase]:
    """Frees the players of a game that has just ended. `board` is as it was before."""
    phase = board.table.sheet.phase
    if phase.format.has_rounds:
        return []
    if result == POSTPONED:
        raise RefusedError(_("An arena game cannot be postponed. Cancel it, or enter a result."))
    if result == PENDING:
        _require_can_resume(board)
    if board.game.result != PENDING:
        return []
    said, now = [], timezone.now()
    for side, outcome in zip((board.white_side, board.black_side), outcomes(result), strict=True):
        entrant = write.update(side.competitor.entrant, free_since=now)
        if outcome is Outcome.FORFEIT_LOSS and side.competitor.is_here:  # or paired again at once
            write.update(entrant, status=Entrant.Status.AWAY)
            said.append(Phrase("paused", name=side.competitor))
    return said + _pair_by_itself(write)


def after_arrivals(write: Write, entrant_ids: Collection[int]) -> list[Phrase]:
    """Those who join or return go to the back of the queue."""
    phase = write.event.phase
    if phase.format.has_rounds or not (phase.published and entrant_ids):
        return []
    entrants, now = write.reread().rows.of(Entrant), timezone.now()
    for pk in entrant_ids:
        write.update(entrants[pk], free_since=now)
    return _pair_by_itself(write)


def _arena(write: Write) -> Phase:
    phase = write.event.phase
    if phase.format.has_rounds or not phase.published:
        raise RefusedError(_("No arena is under way."))
    return phase


def _require_can_resume(board: Board) -> None:
    floor = board.table.sheet.phase.floor
    if moved_on := floor.moved_on_from(board.table):
        sentence = _("Not cleared: %(name)s has been paired again. Enter the right result instead.")
        raise RefusedError(sentence % {"name": moved_on[0]})
    if not floor.is_last_on_its_board(board.table):
        raise RefusedError(
            _("Not cleared: that board has had another game. Enter the right result instead.")
        )


def _pair_by_itself(write: Write) -> list[Phrase]:
    phase = write.reread().phase
    due = phase.stage.pairs_by_itself and phase.published and phase.has_more_rounds
    return _pair(write, phase) if due else []


def _pair(write: Write, phase: Phase) -> list[Phrase]:
    """Returns what to say: nothing if nobody can be paired."""
    floor, group = phase.floor, phase.groups[0]
    (pairing,) = phase.format.draw(group, Leeway())
    in_use = [table.number for table in floor.tables]
    tables, _byes = new_places(group, pairing, in_use, [], manual=False)
    if not tables:
        return []
    store_seeds(write, phase)
    by_round: dict[int, list[NewTable]] = defaultdict(list)
    for table in tables:
        by_round[floor.first_free_round(table.number, table.white, table.black)].append(table)
    for number, seated in sorted(by_round.items()):
        seat(write, phase.rounds.get(number) or _new_round(write, phase, number), seated)
    if len(tables) > _MOST_NAMED:
        return [Phrase("arena-games-paired", count=len(tables))]
    return [Phrase("arena-paired", board=t.number, white=t.white, black=t.black) for t in tables]


def _new_round(write: Write, phase: Phase, number: int) -> Round:
    row = Round(stage_id=phase.stage.pk, number=number, state=Round.State.PUBLISHED, version=1)
    row.date = timezone.localdate()
    if write.tournament.variant == Tournament.Variant.CHESS960:  # one position for the whole hall
        row.start_position = chess960_position(phase.stage.random_seed, 1)
    return write.create(row)


def _why_nobody_is_paired(phase: Phase) -> str:
    if len(phase.floor.queue) > 1:
        return _("Nobody is paired: those who are waiting have just played each other.")
    if phase.published:
        return _("Nobody is paired: it takes two who are waiting.")
    return _("It takes at least two to play. Add players, or mark them as here.")


def _now() -> datetime:
    return timezone.now().replace(microsecond=0)  # whole seconds, as the pages count them


def _next_time(at: time) -> datetime:
    now = timezone.localtime()
    day = now.date() + timedelta(days=at <= now.time())
    ends = timezone.make_aware(datetime.combine(day, at))
    if ends - now > _LONGEST:
        sentence = _("It is %(now)s now. Choose a later time, at most 12 hours away.")
        raise RefusedError(sentence % {"now": written(now, "Hm")})
    return ends
