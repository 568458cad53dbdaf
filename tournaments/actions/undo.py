"""Undoing a change, by appending the one that reverses it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

from django.db import IntegrityError
from django.db.models import Model
from django.utils.translation import gettext as _

from tournaments.actions import seen_rounds
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.changes.edits import (
    MODELS,
    Edit,
    Edits,
    Values,
    columns_of,
    in_current_schema,
    reversal,
)
from tournaments.changes.footprint import Footprint, deletes_planned_round
from tournaments.changes.log import Reversals, changes_without_edits, later_changes_in_force
from tournaments.changes.wording import signature
from tournaments.event import Event, load_event
from tournaments.models import (
    AbsenceRequest,
    Change,
    Entrant,
    Game,
    Report,
    Round,
    Seat,
    Tournament,
)
from tournaments.text.phrases import Phrase


class DependedOnError(RefusedError):
    def __init__(self, later: Change) -> None:
        super().__init__(
            _("Not undone, because a later change depends on it: “%(what)s” (%(who)s).")
            % {"what": str(later.summary).removesuffix("."), "who": signature(later)}
        )
        self.later = later
        self.asked_for: Sequence[int] = ()  # the revisions to undo once `later` is undone


@dataclass(frozen=True)
class _Plan:
    """An undo that has been checked, with all that can be worked out before it writes."""

    stamp: str  # of the event that it holds for
    change: Change
    summary: Phrase
    steps: list[Callable[[Write], object]]
    is_joint: bool


def undo(actor: Actor, revision: int, *, by_helper: bool = False, jointly: bool = False) -> None:
    """Undoing an undo redoes the change. A repeated request does nothing.

    `jointly`: the caller undoes, in the same transaction, all that was changed along with it.
    """
    helper, plan = actor if by_helper else None, None
    # For a large draw this is most of the work, so it is tried before the lock is taken.
    with suppress(RefusedError, Tournament.DoesNotExist):
        plan = _plan(load_event(Tournament.objects.get(pk=actor.tournament.pk)), revision, helper)
    try:
        with writing(actor, "undo", even_if_finished=True, even_if_deleted=jointly) as write:
            if plan is None or plan.stamp != write.event.stamp:
                plan = _plan(write.event, revision, helper)
            if plan is None:
                return
            if plan.is_joint and not jointly:
                raise RefusedError(
                    _(
                        "That changed more than this tournament. "
                        "Undo it in the event’s history, or the club’s."
                    )
                )
            for step in plan.steps:
                step(write)
            seen_rounds.raise_versions(write, plan.change)
            write.summary, write.reverses = plan.summary, plan.change.revision
    except IntegrityError:  # a clash that the footprints missed
        raise RefusedError(_("Not undone: it no longer fits what has changed since.")) from None


def _plan(event: Event, revision: int, helper: Actor | None) -> _Plan | None:
    """None if it is undone already."""
    reversals = Reversals(event.tournament)
    if helper:  # first, because every other refusal describes the history
        _require_own_result(event, revision, helper)
    if reversals.is_undone(revision):
        return None
    latest = reversals.chain(revision)[-1]
    if helper and latest != revision:
        _require_own_result(event, latest, helper)
    change = _undoable(event, latest)
    _require_independence(event, change, first_made=revision, by_helper=helper is not None)
    origin = changes_without_edits(event.tournament).get(revision=reversals.origin(revision))
    again = reversals.is_undone(origin.revision)
    summary = Phrase("redone" if again else "undone", what=origin.summary)
    steps = list(_steps(event, change))
    return _Plan(event.stamp, change, summary, steps, origin.kind == Change.JOINT)


def _undoable(event: Event, revision: int) -> Change:
    change = event.tournament.changes.filter(revision=revision).first()
    if change is None:
        raise RefusedError(_("There is no such change in the history."))
    # A change has no steps left if migrations have dropped all that it edited.
    if not (change.undoable and any(in_current_schema(change.edits))):
        raise RefusedError(_("This cannot be undone: %(what)s") % {"what": change.summary})
    return change


def _require_own_result(event: Event, revision: int, actor: Actor) -> None:
    change = event.tournament.changes.filter(revision=revision, who=actor.who).first()
    only_results = change is not None and all(
        edit.model is Report or (edit.model is Game and not edit.creates_or_deletes)
        for edit in Edits(change.edits, event.rows)
    )
    # In an arena, a result also frees its players and may pair them.
    if not (only_results or (change and change.kind == "result" and not event.has_rounds)):
        raise RefusedError(_("Only the organiser can undo that."))


def _require_independence(event: Event, change: Change, first_made: int, by_helper: bool) -> None:
    undoing = None
    for later in later_changes_in_force(change, first_made):
        undoing = undoing or Footprint(reversal(change.edits), event, made=False)
        if undoing.clashes_with(Footprint(later.edits, event, made=True)):
            if by_helper and later.kind != "result":  # it may tell of a draft, or of a person
                raise RefusedError(
                    _("Not undone, because a later change depends on it. Ask the organiser.")
                )
            raise DependedOnError(later)


def _steps(event: Event, change: Change) -> Iterator[Callable[[Write], object]]:
    edits = Edits(reversal(change.edits), event.rows)
    planned = {edit.id for edit in edits if deletes_planned_round(edit)}
    for (model, gone, new), run in groupby(edits.steps, key=_kind):
        if gone:
            yield partial(_delete, model=model, ids=[edit["id"] for edit in run], planned=planned)
        elif new:
            yield partial(_restore, rows=[_row(model, edit["id"], edit["after"]) for edit in run])
        else:
            for edit in run:
                row = None if model is Tournament else _row(model, edit["id"], edit["before"])
                values = seen_rounds.without_version(typed_values(model, edit["after"]))
                yield partial(_update, row=row, values=values)


def _update(write: Write, row: Model | None, values: Values) -> None:
    write.update(row or write.tournament, **values)


def _kind(edit: Edit) -> tuple[type[Model], bool, bool]:
    return MODELS[edit["table"]], edit["after"] is None, edit["before"] is None


def _delete(write: Write, model: type[Model], ids: Sequence[int], planned: set[int]) -> None:
    if model is Round:  # keep a round with other people's byes, or one that players have seen
        holding = Seat.objects.filter(round__in=planned).values_list("round", flat=True)
        staying = seen_rounds.were_seen(ids).union(holding)
        ids = [pk for pk in ids if pk not in staying]
    write.delete_by_id(model, ids)


def _restore(write: Write, rows: Sequence[Model]) -> None:
    seen_rounds.replace_placeholders(write, [row for row in rows if isinstance(row, Round)])
    write.create_all(list(filter(_can_restore, rows)))


def _can_restore(row: Model) -> bool:
    """Not what a player sent in, if its subject has gone or it has been sent again."""
    if isinstance(row, Report):
        same = Report.objects.filter(game=row.game_id, colour=row.colour, result=row.result)
        return Game.objects.filter(pk=row.game_id).exists() and not same.exists()
    if isinstance(row, AbsenceRequest):
        again = AbsenceRequest.objects.filter(entrant=row.entrant_id, round_number=row.round_number)
        return Entrant.objects.filter(pk=row.entrant_id).exists() and not again.exists()
    return True


def _row(model: type[Model], pk: int, values: Values) -> Model:
    """A column that is newer than the change gets its default."""
    return model(pk=pk, **typed_values(model, values))


def typed_values(model: type[Model], values: Values) -> dict[str, Any]:
    """Dates come out of a Change as text."""
    columns = columns_of(model)
    return {name: columns[name].to_python(value) for name, value in values.items()}
