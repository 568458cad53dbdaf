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
from tournaments.changes.edits import MODELS, Edit, Edits, Values, reversal
from tournaments.changes.footprint import Footprint, drops_peg
from tournaments.changes.log import Reversals, headlines, standing_after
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


def undo(actor: Actor, revision: int, *, by_helper: bool = False) -> None:
    """Undoing an undo does the thing again. A second click finds it undone, and stops."""
    try:
        with writing(actor, "undo", even_if_finished=True) as write:
            reversals = Reversals(write.tournament)
            if reversals.is_undone(revision):
                return
            change = _undoable(write, reversals.chain(revision)[-1])
            if by_helper:
                _require_own_result(write, change, actor)
            _require_independence(write, change, first_made=revision)
            _reverse(write, change)
            seen_rounds.tell_phones(write, change)
            origin = headlines(write.tournament).get(revision=reversals.origin(revision))
            again = reversals.is_undone(origin.revision)
            write.summary = Phrase("redone" if again else "undone", what=origin.summary)
            write.reverses = change.revision
    except IntegrityError:  # the database has the last word on what fits together
        raise RefusedError(_("Not undone: it no longer fits what has changed since.")) from None


def _undoable(write: Write, revision: int) -> Change:
    change = write.tournament.changes.filter(revision=revision).first()
    if change is None:
        raise RefusedError(_("There is no such change in the history."))
    if not change.undoable:
        raise RefusedError(_("This cannot be undone: %(what)s") % {"what": change.summary})
    return change


def _require_own_result(write: Write, change: Change, actor: Actor) -> None:
    only_results = all(
        edit.model is Report or (edit.model is Game and not edit.comes_or_goes)
        for edit in Edits(change.edits, write.event.rows)
    )
    if change.who != actor.who or not only_results:
        raise RefusedError(_("Only the organiser can undo that."))


def _require_independence(write: Write, change: Change, first_made: int) -> None:
    undoing = Footprint(reversal(change.edits), write.event, made=False)
    for later in standing_after(change, first_made):
        if undoing.clashes_with(Footprint(later.edits, write.event, made=True)):
            raise DependedOnError(later)


def _reverse(write: Write, change: Change) -> None:
    edits = reversal(change.edits)
    pegs = {edit.id for edit in Edits(edits, write.event.rows) if drops_peg(edit)}
    for (model, gone, new), run in groupby(edits, key=_kind):
        if gone:
            _delete(write, model, [edit["id"] for edit in run], pegs)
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


def _delete(write: Write, model: type[Model], ids: Sequence[int], pegs: set[int]) -> None:
    if model is Round:  # one that holds other people's byes stays, as does one that was seen
        holding = Seat.objects.filter(round__in=pegs).values_list("round", flat=True)
        staying = seen_rounds.were_seen(ids).union(holding)
        ids = [pk for pk in ids if pk not in staying]
    write.delete(model(pk=pk) for pk in ids)


def _restore(write: Write, rows: Sequence[Model]) -> None:
    seen_rounds.make_way(write, [row for row in rows if isinstance(row, Round)])
    write.create_all([row for row in rows if not isinstance(row, Report) or _still_counts(row)])


def _still_counts(report: Report) -> bool:
    same = Report.objects.filter(game=report.game_id, colour=report.colour, result=report.result)
    return Game.objects.filter(pk=report.game_id).exists() and not same.exists()


def _row(model: type[Model], pk: int, values: Values) -> Model:
    return model(pk=pk, **_typed(model, values))


def _typed(model: type[Model], values: Values) -> dict[str, Any]:
    """Dates come out of a Change as text."""
    columns = {column.attname: column for column in model._meta.concrete_fields}
    return {name: columns[name].to_python(value) for name, value in values.items()}
