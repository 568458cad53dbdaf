"""Undoing a change, by appending the one that reverses it."""

from __future__ import annotations

from collections.abc import Sequence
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
from tournaments.models import Change, Game, Report, Round, Seat, Tournament
from tournaments.text.phrases import Phrase


class DependedOnError(RefusedError):
    def __init__(self, later: Change) -> None:
        super().__init__(
            _("Not undone, because a later change depends on it: “%(what)s” (%(who)s).")
            % {"what": str(later.summary).removesuffix("."), "who": signature(later)}
        )
        self.later = later
        self.asked_for: Sequence[int] = ()  # the revisions to undo once `later` is undone


def undo(actor: Actor, revision: int, *, by_helper: bool = False) -> None:
    """Undoing an undo redoes the change. A repeated request does nothing."""
    try:
        with writing(actor, "undo", even_if_finished=True) as write:
            reversals = Reversals(write.tournament)
            if by_helper:  # first, because every other refusal describes the history
                _require_own_result(write, revision, actor)
            if reversals.is_undone(revision):
                return
            latest = reversals.chain(revision)[-1]
            if by_helper and latest != revision:
                _require_own_result(write, latest, actor)
            change = _undoable(write, latest)
            _require_independence(write, change, first_made=revision, by_helper=by_helper)
            _reverse(write, change)
            seen_rounds.raise_versions(write, change)
            origin = changes_without_edits(write.tournament).get(
                revision=reversals.origin(revision)
            )
            again = reversals.is_undone(origin.revision)
            write.summary = Phrase("redone" if again else "undone", what=origin.summary)
            write.reverses = change.revision
    except IntegrityError:  # a clash that the footprints missed
        raise RefusedError(_("Not undone: it no longer fits what has changed since.")) from None


def _undoable(write: Write, revision: int) -> Change:
    change = write.tournament.changes.filter(revision=revision).first()
    if change is None:
        raise RefusedError(_("There is no such change in the history."))
    # A change has no steps left if migrations have dropped all that it edited.
    if not (change.undoable and any(in_current_schema(change.edits))):
        raise RefusedError(_("This cannot be undone: %(what)s") % {"what": change.summary})
    return change


def _require_own_result(write: Write, revision: int, actor: Actor) -> None:
    change = write.tournament.changes.filter(revision=revision, who=actor.who).first()
    only_results = change is not None and all(
        edit.model is Report or (edit.model is Game and not edit.creates_or_deletes)
        for edit in Edits(change.edits, write.event.rows)
    )
    if not only_results:
        raise RefusedError(_("Only the organiser can undo that."))


def _require_independence(write: Write, change: Change, first_made: int, by_helper: bool) -> None:
    undoing = Footprint(reversal(change.edits), write.event, made=False)
    for later in later_changes_in_force(change, first_made):
        if undoing.clashes_with(Footprint(later.edits, write.event, made=True)):
            if by_helper and later.kind != "result":  # it may tell of a draft, or of a person
                raise RefusedError(
                    _("Not undone, because a later change depends on it. Ask the organiser.")
                )
            raise DependedOnError(later)


def _reverse(write: Write, change: Change) -> None:
    edits = Edits(reversal(change.edits), write.event.rows)
    planned = {edit.id for edit in edits if deletes_planned_round(edit)}
    for (model, gone, new), run in groupby(edits.steps, key=_kind):
        if gone:
            _delete(write, model, [edit["id"] for edit in run], planned)
        elif new:
            _restore(write, [_row(model, edit["id"], edit["after"]) for edit in run])
        else:
            for edit in run:
                row = write.tournament
                now = row if model is Tournament else _row(model, edit["id"], edit["before"])
                values = _typed(model, edit["after"])
                write.update(now, **seen_rounds.without_version(values))


def _kind(edit: Edit) -> tuple[type[Model], bool, bool]:
    return MODELS[edit["table"]], edit["after"] is None, edit["before"] is None


def _delete(write: Write, model: type[Model], ids: Sequence[int], planned: set[int]) -> None:
    if model is Round:  # keep a round with other people's byes, or one that players have seen
        holding = Seat.objects.filter(round__in=planned).values_list("round", flat=True)
        staying = seen_rounds.were_seen(ids).union(holding)
        ids = [pk for pk in ids if pk not in staying]
    write.delete(model(pk=pk) for pk in ids)


def _restore(write: Write, rows: Sequence[Model]) -> None:
    seen_rounds.replace_placeholders(write, [row for row in rows if isinstance(row, Round)])
    write.create_all(
        [row for row in rows if not isinstance(row, Report) or _can_restore_report(row)]
    )


def _can_restore_report(report: Report) -> bool:
    same = Report.objects.filter(game=report.game_id, colour=report.colour, result=report.result)
    return Game.objects.filter(pk=report.game_id).exists() and not same.exists()


def _row(model: type[Model], pk: int, values: Values) -> Model:
    """A column that is newer than the change gets its default."""
    return model(pk=pk, **_typed(model, values))


def _typed(model: type[Model], values: Values) -> dict[str, Any]:
    """Dates come out of a Change as text."""
    columns = columns_of(model)
    return {name: columns[name].to_python(value) for name, value in values.items()}
