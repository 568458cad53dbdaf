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
    Entrant,
    Game,
    KeepApart,
    KeptApart,
    Player,
    Report,
    Round,
    Seat,
    Seed,
    Stage,
    Tournament,
)
from tournaments.text.names import fold

_Moment = tuple[int, int]  # the numbers of a stage and a round
_START: _Moment = (0, 0)
_END: _Moment = (sys.maxsize, 0)
_ASKED_FOR = {outcome.value for outcome in LEFT_OUT}
_CLOCK = {"minutes", "increment"}


class Footprint:
    """What a change needs to itself, what it shares, and its part in the order of the draws.

    `made` tells a change in the history from the undoing that is being considered.
    """

    def __init__(self, edits: Sequence[Edit], event: Event, *, made: bool) -> None:
        self._event = event
        self._edits = Edits(edits, event.rows)
        self._owns: set[Hashable] = set()
        self._shares: set[Hashable] = set()
        self._first_read: _Moment | None = None  # the first draw that reads what it changed
        self._last_draw = max(self._draws(edits, made), default=None)
        for edit in self._edits:
            # A player's word holds nothing up, and an undo leaves a peg that is still in use.
            if edit.model is not Report and (made or not drops_peg(edit)):
                self._note_row(edit)
                self._note_field(edit)
                self._note_play(edit)

    def clashes_with(self, other: Footprint) -> bool:
        return self._disturbs(other) or other._disturbs(self)

    def _disturbs(self, other: Footprint) -> bool:
        if self._first_read and other._last_draw and self._first_read <= other._last_draw:
            return True
        return not (self._owns.isdisjoint(other._owns) and self._owns.isdisjoint(other._shares))

    def _draws(self, edits: Sequence[Edit], made: bool) -> Iterator[_Moment]:
        """Pairing or publishing a round, seeding a playoff, finishing: those that still hold."""
        rows = self._event.rows
        for edit in edits:
            model, pk = MODELS[edit["table"]], edit["id"]
            before, after = edit["before"] or {}, edit["after"] or {}
            if model is Round and _goes_forward(before.get("state"), after.get("state")):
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
        if edit.comes_or_goes:
            self._owns.add(row)
        else:
            self._shares.add(row)
            self._owns.update((row, column) for column in edit.columns)
        for old, values in ((True, edit.before), (False, edit.after)):
            if values is None:
                continue
            self._shares.update((to, values[c]) for c, to in _pointers(model) if c in values)
            for key in _unique_keys(model):
                if edit.touches(*key):
                    held = tuple(self._edits.value(*row, column, old=old) for column in key)
                    self._owns.add((model, key, held))
            if model in (Entrant, Player) and values.get("name"):
                self._owns.add((model, fold(values["name"])))

    def _note_field(self, edit: RowEdit) -> None:
        """Who plays and by what rules, which every draw reads."""
        model = edit.model
        if model is Entrant and edit.touches("status", "house", "fixed_board"):
            self._owns.add(("presence", edit.id))
        elif model is Player and edit.touches("board", "entrant_id"):
            for old in (True, False):
                self._owns.add(
                    ("roster", self._edits.value(Player, edit.id, "entrant_id", old=old))
                )
        elif model is Stage:
            (self._owns if edit.touches("system") else self._shares).add(("format", edit.id))
            if _CLOCK.union(self._cosmetic(edit.id)).issuperset(edit.columns):
                return
        elif model not in (Seed, KeepApart, KeptApart) and not (
            model is Tournament and edit.touches("first_board", "boards", "variant")
        ):
            return
        self._read_from(_START)

    def _note_play(self, edit: RowEdit) -> None:
        round_id = self._edits.round_of(edit)
        phase = self._phase(self._edits.value(Round, round_id, "stage_id"))
        if round_id is None or phase is None:
            return
        self._shares.add(("format", phase.stage.pk))
        redrawn = edit.model is Round and edit.touches("state")
        (self._owns if redrawn else self._shares).add(("round", round_id))
        if edit.model is Game and {"result", "awarded"}.issuperset(edit.columns):
            self._note_result(edit, phase, self._moment(round_id))
        elif edit.model is not Round or redrawn:
            self._note_seating(edit, round_id)

    def _note_result(self, edit: RowEdit, phase: Phase, moment: _Moment) -> None:
        stage, number = moment
        self._read_from((stage + 1, 0) if phase.format.fixed_schedule else (stage, number + 1))
        match = self._edits.match_of(edit)
        # Once a winner has gone on, the games of that match count only together.
        settled = phase.format.eliminates and any(s.number > number for s in phase.published)
        (self._owns if settled else self._shares).add(("match", match))
        table = self._event.table(match or 0) if phase.format.locks_field else None
        if table:  # here a leaver's open games are forfeited
            self._shares.update(("presence", side.competitor.id) for side in table.sides)

    def _note_seating(self, edit: RowEdit, round_id: int) -> None:
        self._read_from(self._moment(round_id))
        if match := self._edits.match_of(edit):
            self._owns.add(("match", match))
        if edit.model is Seat:
            if edit.after:
                self._shares.add(("presence", self._edits.value(Seat, edit.id, "entrant_id")))
            kinds = {self._edits.value(Seat, edit.id, "kind", old=old) for old in (True, False)}
            if not kinds <= _ASKED_FOR:
                self._owns.add(("seating", round_id))
        elif edit.touches("table"):
            self._owns.add(("seating", round_id))

    def _cosmetic(self, stage_id: int) -> set[str]:
        """Tie-breaks only order a table, unless they settle matches or have seeded a playoff."""
        phase = self._phase(stage_id)
        decide = phase is None or phase.format.eliminates or phase is not self._event.phase
        return set() if decide else {"tiebreaks"}

    def _read_from(self, moment: _Moment) -> None:
        self._first_read = min(moment, self._first_read or moment)

    def _moment(self, round_id: int) -> _Moment:
        value = self._edits.value
        stage = value(Stage, value(Round, round_id, "stage_id"), "number")
        return stage or 0, value(Round, round_id, "number") or 0

    def _phase(self, stage_id: int | None) -> Phase | None:
        return next((phase for phase in self._event.phases if phase.stage.pk == stage_id), None)


def drops_peg(edit: RowEdit) -> bool:
    """A round that is only planned is a peg, on which anyone's booked byes hang."""
    planned = (edit.before or {}).get("state") == Round.State.PLANNED
    return edit.model is Round and edit.after is None and planned


def _goes_forward(before: str | None, after: str | None) -> bool:
    return after == Round.State.PUBLISHED or (
        after == Round.State.DRAFT and before != Round.State.PUBLISHED
    )


@cache
def _pointers(model: type[Model]) -> list[tuple[str, object]]:
    return [(f.attname, f.related_model) for f in model._meta.concrete_fields if f.is_relation]


@cache
def _unique_keys(model: type[Model]) -> list[tuple[str, ...]]:
    column = {field.name: field.attname for field in model._meta.concrete_fields}
    unique = [c for c in model._meta.constraints if isinstance(c, UniqueConstraint)]
    return [tuple(column[name] for name in constraint.fields) for constraint in unique]
