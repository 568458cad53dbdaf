"""Whether two changes could have been made in either order. Only then may the earlier be undone.

It is judged from their edits alone, never from their kinds, so a new action needs no rule here.
"""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterator, Sequence
from functools import cache

from django.db.models import Model, UniqueConstraint

from pairing.scoring import LEFT_OUT
from tournaments.changes.edits import MODELS, Edit, Edits, RowEdit
from tournaments.event import Event, Phase
from tournaments.models import (
    AbsenceRequest,
    Entrant,
    Game,
    KeepApart,
    KeptApart,
    Match,
    Player,
    Report,
    Round,
    Seat,
    Seed,
    Stage,
    Tournament,
)
from tournaments.text.names import fold
from tournaments.text.results import PENDING

_Moment = tuple[int, int]  # the numbers of a stage and a round
_START: _Moment = (0, 0)
_END: _Moment = (sys.maxsize, 0)
_REQUESTED_BYES = {outcome.value for outcome in LEFT_OUT}
_SENT_IN = (Report, AbsenceRequest)  # what players send in never blocks an undo
# The columns of a stage that no draw reads.
_NOT_PAIRED_BY = {
    *("minutes", "increment", "absences_in_person"),
    *("shows_rating_changes", "percentage", "minimum_games"),
}


class Footprint:
    """What a change writes or relies on, and when that matters to the pairings.

    Two changes clash if one holds exclusively what the other holds at all, like two locks, or if
    one alters what a draw in the other has read. `made` is true for a change in the history, and
    false for an undo that is being considered.
    """

    def __init__(self, edits: Sequence[Edit], event: Event, *, made: bool) -> None:
        self._event = event
        self._edits = Edits(edits, event.rows)
        self._exclusive: set[Hashable] = set()
        self._shared: set[Hashable] = set()
        self._first_affected: _Moment | None = None  # the first draw that reads what it changed
        self._last_draw = max(self._draws(made), default=None)
        for edit in self._edits:
            # Planned rounds never block an undo either: it keeps those in use.
            if edit.model not in _SENT_IN and (made or not deletes_planned_round(edit)):
                self._note_row(edit)
                self._note_field(edit)
                self._note_play(edit)

    def clashes_with(self, other: Footprint) -> bool:
        return self._interferes_with(other) or other._interferes_with(self)

    def _interferes_with(self, other: Footprint) -> bool:
        if self._first_affected and other._last_draw and self._first_affected <= other._last_draw:
            return True
        return not (
            self._exclusive.isdisjoint(other._exclusive)
            and self._exclusive.isdisjoint(other._shared)
        )

    def _draws(self, made: bool) -> Iterator[_Moment]:
        """When it paired or published a round, seeded a playoff or finished, if that stands."""
        rows = self._event.rows
        for edit in self._edits.steps:
            model, pk = MODELS[edit["table"]], edit["id"]
            before, after = edit["before"] or {}, edit["after"] or {}
            if model is Round and _is_paired_or_published(before.get("state"), after.get("state")):
                row = rows.of(Round).get(pk)
                if not made or (row and row.state != Round.State.PLANNED):
                    yield self._moment(pk)
            elif model is Seed and "stage_id" in after and (not made or pk in rows.of(Seed)):
                if (stage := self._edits.value(Stage, after["stage_id"], "number")) > 1:
                    yield stage, 0
            elif after.get("finished") and (not made or rows.tournament.finished):
                yield _END

    def _note_row(self, edit: RowEdit) -> None:
        """The row itself, the rows it points to, and the unique values it takes or gives up."""
        model, row = edit.model, (edit.model, edit.id)
        if edit.creates_or_deletes:
            self._exclusive.add(row)
        else:
            self._shared.add(row)
            self._exclusive.update((row, column) for column in edit.columns)
        for old, values in ((True, edit.before), (False, edit.after)):
            if values is None:
                continue
            self._shared.update((to, values[c]) for c, to in _foreign_keys(model) if c in values)
            for key in _unique_keys(model):
                if edit.touches(*key):
                    held = tuple(self._edits.value(*row, column, old=old) for column in key)
                    self._exclusive.add((model, key, held))
            if model in (Entrant, Player) and values.get("name"):
                self._exclusive.add((model, fold(values["name"])))

    def _note_field(self, edit: RowEdit) -> None:
        """Who plays and by what rules, which every draw reads."""
        model = edit.model
        if model is Entrant and edit.touches("status", "house", "fixed_board"):
            self._exclusive.add(("presence", edit.id))
        elif model is Player and edit.touches("board", "entrant_id"):
            for old in (True, False):
                self._exclusive.add(
                    ("roster", self._edits.value(Player, edit.id, "entrant_id", old=old))
                )
        elif model is Stage:
            (self._exclusive if edit.touches("system") else self._shared).add(("format", edit.id))
            if _NOT_PAIRED_BY.union(self._display_only_columns(edit.id)).issuperset(edit.columns):
                return
        elif model not in (Seed, KeepApart, KeptApart) and not (
            model is Tournament and edit.touches("first_board", "boards", "variant")
        ):
            return
        self._affects_draws_from(_START)

    def _note_play(self, edit: RowEdit) -> None:
        round_id = self._edits.round_of(edit)
        phase = self._phase(self._edits.value(Round, round_id, "stage_id"))
        if round_id is None or phase is None:
            return
        self._shared.add(("format", phase.stage.pk))
        if not phase.format.has_rounds:
            self._note_arena(edit, phase)
            return
        redrawn = edit.model is Round and edit.touches("state")
        (self._exclusive if redrawn else self._shared).add(("round", round_id))
        if edit.model is Game and {"result", "awarded"}.issuperset(edit.columns):
            self._note_result(edit, phase, self._moment(round_id))
        elif edit.model is not Round or redrawn:
            self._note_seating(edit, round_id)

    def _note_arena(self, edit: RowEdit, phase: Phase) -> None:
        """Games are independent, but a player and a board have one at a time."""
        self._affects_draws_from((phase.stage.number + 1, 0))
        value, results = (
            self._edits.value,
            [(v or {}).get("result") for v in (edit.before, edit.after)],
        )
        if edit.model is Seat:
            entrant = value(Seat, edit.id, "entrant_id")
            self._exclusive.add(("playing", entrant))
            if edit.after:
                self._shared.add(("presence", entrant))
        elif edit.model is Match:
            self._exclusive.add(("board", value(Match, edit.id, "table")))
        elif PENDING in results and (table := self._event.table(self._edits.match_of(edit) or 0)):
            self._exclusive.add(("board", table.number))
            self._exclusive.update(("playing", side.competitor.id) for side in table.sides)

    def _note_result(self, edit: RowEdit, phase: Phase, moment: _Moment) -> None:
        stage, number = moment
        self._affects_draws_from(
            (stage, number + 1) if phase.format.waits_for_results else (stage + 1, 0)
        )
        match = self._edits.match_of(edit)
        # Once a winner has gone on, the games of that match count only together.
        settled = phase.format.needs_winner and any(s.number > number for s in phase.published)
        (self._exclusive if settled else self._shared).add(("match", match))
        table = self._event.table(match or 0) if phase.format.forfeits_leavers else None
        if table:  # here a leaver's open games are forfeited
            self._shared.update(("presence", side.competitor.id) for side in table.sides)

    def _note_seating(self, edit: RowEdit, round_id: int) -> None:
        self._affects_draws_from(self._moment(round_id))
        if match := self._edits.match_of(edit):
            self._exclusive.add(("match", match))
        if edit.model is Seat:
            if edit.after:
                self._shared.add(("presence", self._edits.value(Seat, edit.id, "entrant_id")))
            kinds = {self._edits.value(Seat, edit.id, "kind", old=old) for old in (True, False)}
            if not kinds <= _REQUESTED_BYES:
                self._exclusive.add(("seating", round_id))
        elif edit.touches("table"):
            self._exclusive.add(("seating", round_id))

    def _display_only_columns(self, stage_id: int) -> set[str]:
        """Tie-breaks only order a table, unless they settle matches or have seeded a playoff."""
        phase = self._phase(stage_id)
        decide = phase is None or phase.format.needs_winner or phase is not self._event.phase
        return set() if decide else {"tiebreaks"}

    def _affects_draws_from(self, moment: _Moment) -> None:
        self._first_affected = min(moment, self._first_affected or moment)

    def _moment(self, round_id: int) -> _Moment:
        value = self._edits.value
        stage = value(Stage, value(Round, round_id, "stage_id"), "number")
        return stage or 0, value(Round, round_id, "number") or 0

    def _phase(self, stage_id: int | None) -> Phase | None:
        return next((phase for phase in self._event.phases if phase.stage.pk == stage_id), None)


def deletes_planned_round(edit: RowEdit) -> bool:
    """A planned round holds everyone's booked byes, not only those of the change that made it."""
    planned = (edit.before or {}).get("state") == Round.State.PLANNED
    return edit.model is Round and edit.after is None and planned


def _is_paired_or_published(before: str | None, after: str | None) -> bool:
    return after == Round.State.PUBLISHED or (
        after == Round.State.DRAFT and before != Round.State.PUBLISHED
    )


@cache
def _foreign_keys(model: type[Model]) -> list[tuple[str, object]]:
    return [(f.attname, f.related_model) for f in model._meta.concrete_fields if f.is_relation]


@cache
def _unique_keys(model: type[Model]) -> list[tuple[str, ...]]:
    column = {field.name: field.attname for field in model._meta.concrete_fields}
    unique = [c for c in model._meta.constraints if isinstance(c, UniqueConstraint)]
    return [tuple(column[name] for name in constraint.fields) for constraint in unique]
