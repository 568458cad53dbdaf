"""What a withdrawal took away, read from the history, so that a return can give it back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from django.db.models import TextField
from django.db.models.functions import Cast

from pairing.scoring import LEFT_OUT, Outcome
from tournaments.changes.edits import Edits
from tournaments.event import Board, Event
from tournaments.models import Change, Entrant, Game, Seat, Seed
from tournaments.text.results import PENDING, POSTPONED

_BATCH_SIZE = 20
_REQUESTED_BYES = {outcome.value for outcome in LEFT_OUT}


@dataclass
class Withdrawal:
    byes: dict[int, Outcome] = field(default_factory=dict)  # those cancelled, by round id
    substitute: int | None = None  # the entrant who took their place in the playoff


def last_withdrawals(event: Event, entrant_ids: Iterable[int]) -> dict[int, Withdrawal]:
    """By entrant id. One is empty if the history does not hold it, as after an import."""
    withdrawals = {pk: Withdrawal() for pk in entrant_ids}
    sought = set(withdrawals)
    for _revision, edits in _changes_naming(event, "status", order="-revision"):
        marked = sought & {e.id for e in edits if e.model is Entrant and e.touches("status")}
        for edit in edits if marked else ():
            before, after = edit.before or {}, edit.after
            if before.get("entrant_id") not in marked:
                continue
            withdrawal = withdrawals[before["entrant_id"]]
            if edit.model is Seed and after:
                withdrawal.substitute = after["entrant_id"]
            elif edit.model is Seat and not after and before["kind"] in _REQUESTED_BYES:
                withdrawal.byes[before["round_id"]] = Outcome(before["kind"])
        sought -= marked
        if not sought:
            break
    return withdrawals


class Forfeits:
    """When each automatic forfeit was awarded, and what it replaced."""

    def __init__(self, event: Event) -> None:
        self._awarded: dict[int, tuple[int, str]] = {}
        self._first_entered: dict[int, int] = {}
        for revision, edits in _changes_naming(event, "result", order="revision"):
            for edit in edits:
                if edit.model is not Game or not (edit.before and edit.after):
                    continue
                if edit.after.get("awarded"):
                    self._awarded[edit.id] = revision, edit.before.get("result", PENDING)
                elif edit.touches("result") and "awarded" not in edit.after:
                    self._first_entered.setdefault(edit.id, revision)

    def was_postponed(self, board: Board) -> bool:
        return self._awarded.get(board.game.pk, (0, PENDING))[1] == POSTPONED

    def was_outstanding(self, board: Board) -> bool:
        """Whether the game was postponed, or its round or a later one had begun without it."""
        if board.game.pk not in self._awarded:
            return False
        awarded, sheet = self._awarded[board.game.pk][0], board.table.sheet
        games = (b.game for s in sheet.phase.sheets[sheet.index - 1 :] for b in s.boards)
        return self.was_postponed(board) or any(
            game.entered and self._first_entered.get(game.pk, 0) < awarded for game in games
        )


def _changes_naming(event: Event, column: str, *, order: str) -> Iterator[tuple[int, Edits]]:
    changes = Change.objects.filter(tournament=event.tournament.pk).order_by(order)
    naming = changes.alias(text=Cast("edits", TextField())).filter(text__contains=f'"{column}"')
    for change in naming.iterator(_BATCH_SIZE):
        yield change.revision, Edits(change.edits, event.rows)
