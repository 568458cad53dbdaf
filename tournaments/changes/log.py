"""Finding changes. Their edits can be hundreds of kilobytes, so they are loaded only if needed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import Model, QuerySet, TextField
from django.db.models.functions import Cast

from tournaments.changes.edits import Edit, Edits
from tournaments.event import Board, Sheet
from tournaments.event.rows import table_name
from tournaments.models import Change, Entrant, Game, Round, Tournament

_BATCH_SIZE = 20
_RECENT_REVISIONS = 200


def changes_without_edits(tournament: Tournament) -> QuerySet[Change]:
    """Latest first, without their edits."""
    return Change.objects.filter(tournament=tournament.pk).defer("edits").order_by("-revision")


class Reversals:
    """Which change undid which. Each is reversed once at most, so they form chains."""

    def __init__(self, of: Tournament | QuerySet[Any]) -> None:
        """Of a tournament, or of all the changes in some other history."""
        changes = changes_without_edits(of) if isinstance(of, Tournament) else of
        undos: QuerySet[Any] = changes.exclude(reverses=None)
        self._by: Mapping[int, int] = dict(undos.values_list("reverses", "revision"))

    def chain(self, revision: int) -> list[int]:
        """The change, its undoing, the undoing of that, and so on."""
        chain = [revision]
        while chain[-1] in self._by:
            chain.append(self._by[chain[-1]])
        return chain

    def is_undone(self, revision: int) -> bool:
        return len(self.chain(revision)) % 2 == 0

    def origin(self, revision: int) -> int:
        """The change that this one's chain begins with."""
        undid = {by: earlier for earlier, by in self._by.items()}
        while revision in undid:
            revision = undid[revision]
        return revision

    def takes_back(self, revision: int) -> bool:
        """Whether it undid a change, so that reversing it does that change again."""
        return self.chain(self.origin(revision)).index(revision) % 2 == 1


def later_changes_in_force(change: Change, first_made: int) -> Iterator[Change]:
    """The later changes, latest first, except those both made and undone after `first_made`."""
    later = Change.objects.filter(tournament_id=change.tournament_id, revision__gt=change.revision)
    cancelled, standing = set(), []
    for revision, reverses in later.order_by("-revision").values_list("revision", "reverses"):
        if revision in cancelled:
            continue
        if reverses is not None and reverses > first_made:
            cancelled.add(reverses)
        else:
            standing.append(revision)
    for start in range(0, len(standing), _BATCH_SIZE):
        yield from later.filter(revision__in=standing[start : start + _BATCH_SIZE]).order_by(
            "-revision"
        )


def last_to_set_result(
    tournament: Tournament, game_id: int, model: type[Model] = Game
) -> Change | None:
    """Looks back no further than the draw, which made the game."""
    changes = Change.objects.filter(tournament=tournament).order_by("-revision")
    game = table_name(model), game_id
    for change in changes.iterator(_BATCH_SIZE):
        for edit in change.edits:
            if (edit["table"], edit["id"]) == game and "result" in (edit["after"] or ()):
                return change
    return None


def own_last_change(tournament: Tournament, who: str, device: str, kind: str) -> Change | None:
    """A desk's latest change that is not undone, provided that it is of this kind."""
    lately = changes_without_edits(tournament).filter(
        revision__gt=tournament.revision - _RECENT_REVISIONS
    )
    undone = set()
    for change in lately.filter(who=who, device=device)[:_BATCH_SIZE]:
        if change.revision in undone:
            continue
        if change.reverses is None:
            stands = change.kind == kind and not Reversals(tournament).is_undone(change.revision)
            return change if stands else None
        undone.add(change.reverses)
    return None


def own_last_result(sheet: Sheet | None, who: str, device: str) -> tuple[Change, Board] | None:
    """A desk's latest result, if it still stands on a board of this round."""
    change = own_last_change(sheet.event.tournament, who, device, "result") if sheet else None
    if not (sheet and change):
        return None
    edits = Edits(change.edits, sheet.event.rows)
    board = next((sheet.event.board(edit.id) for edit in edits if edit.model is Game), None)
    if not (board and sheet.event.shown_sheet(board.table.sheet.number) is sheet):
        return None
    stands = edits.value(Game, board.game.pk, "result") == board.game.result
    return (change, board) if stands else None


def games_changed_since_draw(tournament: Tournament) -> set[int]:
    drawn = changes_without_edits(tournament).filter(kind__in=["draw", "re-pair"]).first()
    later = Change.objects.filter(
        tournament=tournament, revision__gt=drawn.revision if drawn else 0
    )
    edits = (edit for change in later.iterator(_BATCH_SIZE) for edit in change.edits)
    return {edit["id"] for edit in edits if edit["table"] == table_name(Game)}


def rounds_shown_after(change: Change) -> set[int]:
    """The rounds of which players have been shown a new version since, even if it was undone."""
    later = Change.objects.filter(tournament_id=change.tournament_id, revision__gt=change.revision)
    return {edit["id"] for edit in _edits_of(later, Round, "version")}


def highest_entry_recorded(tournament: Tournament) -> int:
    """The highest entry number in the history, which includes removed entrants."""
    edits = _edits_of(Change.objects.filter(tournament=tournament), Entrant, "entry")
    return max(((edit["before"] or edit["after"])["entry"] for edit in edits), default=0)


def _edits_of(changes: QuerySet[Change], model: type[Model], column: str) -> Iterator[Edit]:
    """The edits to one column. The database skips changes whose text does not contain it."""
    mentioning = changes.alias(text=Cast("edits", TextField())).filter(text__contains=f'"{column}"')
    for change in mentioning.iterator(_BATCH_SIZE):
        for edit in change.edits:
            if edit["table"] == table_name(model) and column in (edit["before"] or edit["after"]):
                yield edit
