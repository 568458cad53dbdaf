"""A change in an organiser's words: who, when, and from what to what."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import DateField, DateTimeField, Field
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pairing.scoring import in_points
from tournaments.changes.edits import Edit, Edits, RowEdit
from tournaments.event import Event
from tournaments.formats import FORMATS
from tournaments.models import (
    Change,
    Entrant,
    Game,
    KeptApart,
    Match,
    Player,
    Round,
    Seat,
    Stage,
    Tournament,
)
from tournaments.text.figures import figure
from tournaments.text.localised import colon, with_time, written
from tournaments.text.results import PENDING, result_text
from tournaments.text.tiebreak_names import tiebreak_name
from tournaments.text.timetables import starts_of

# For the columns that no form labels. Any other such column is internal, and is not shown.
_LABELS = {
    "status": gettext_lazy("Attendance"),
    "board": gettext_lazy("Board order"),
    "system": gettext_lazy("Format"),
    "tiebreaks": gettext_lazy("Tie-breaks"),
    "win_points": gettext_lazy("Points for a win"),
    "draw_points": gettext_lazy("Points for a draw"),
    "loss_points": gettext_lazy("Points for a loss"),
    "bye_points": gettext_lazy("Points for a bye"),
    "absence_points": gettext_lazy("Points for a missed round"),
    "rest_points": gettext_lazy("Points for a rest"),
    "qualifiers": gettext_lazy("Qualifiers from each group"),
    "minutes": gettext_lazy("Minutes each"),
    "increment": gettext_lazy("Increment, seconds"),
    "timer_ends_at": gettext_lazy("The timer ends"),
}


@dataclass(frozen=True)
class Difference:
    what: str
    before: str
    after: str


def signature(change: Change) -> str:
    """Such as "Sam, 19:42", with the day unless it is today."""
    at = timezone.localtime(change.at)
    when = written(at, "Hm") if at.date() == timezone.localdate() else with_time(at, "MMMd")
    return f"{change.author}, {when}"


def differences(edits: Sequence[Edit], event: Event) -> list[Difference]:
    return [each for each in _DifferenceFinder(edits, event).find() if each.before != each.after]


class _DifferenceFinder:
    def __init__(self, edits: Sequence[Edit], event: Event) -> None:
        self._event = event
        self._edits = Edits(edits, event.rows)
        self._value = self._edits.value
        players = (edit for edit in self._edits if edit.model is Player and edit.creates_or_deletes)
        self._names = {
            self._value(Player, edit.id, "entrant_id"): self._player(edit.id) for edit in players
        }

    def find(self) -> Iterator[Difference]:
        for edit in self._edits:
            if edit.model is Game:
                yield from self._game(edit)
            elif edit.model is Match and not edit.creates_or_deletes:
                yield from self._match(edit)
            elif edit.model is Player and edit.creates_or_deletes:
                yield _added_or_removed(
                    edit, self._player(edit.id), _("not in the list"), _("in the list")
                )
            elif edit.model is KeptApart and edit.creates_or_deletes:
                name = self._entrant(self._value(KeptApart, edit.id, "entrant_id"))
                yield _added_or_removed(edit, name, _("not kept apart"), _("kept apart"))
            elif edit.model in (Tournament, Stage, Entrant, Player) and not edit.creates_or_deletes:
                yield from self._columns(edit)
        yield from self._seats()

    def _columns(self, edit: RowEdit) -> Iterator[Difference]:
        owner = ""
        if edit.model in (Player, Entrant):
            owner = (self._player if edit.model is Player else self._entrant)(edit.id)
        for column in edit.model._meta.concrete_fields:
            label = "" if self._is_stored_default(edit, column.name) else _label(column)
            if label and edit.before and edit.after and edit.touches(column.attname):
                before, after = (
                    _value_text(column, v[column.attname]) for v in (edit.before, edit.after)
                )
                yield Difference(f"{owner} · {label}" if owner else label, before, after)

    def _is_stored_default(self, edit: RowEdit, column: str) -> bool:
        """Publishing round 1 stores the defaults already in use, which is no change to show."""
        if edit.model is not Stage or column not in ("planned_rounds", "order"):
            return False
        rounds = (other for other in self._edits if other.model is Round)
        return any(other.touches("state") and not other.creates_or_deletes for other in rounds)

    def _game(self, edit: RowEdit) -> Iterator[Difference]:
        old, new = (
            [self._value(Game, edit.id, name, old=old) for name in ("white_id", "black_id")]
            for old in (True, False)
        )
        was, now = (" – ".join(map(self._player, pair)) for pair in (old, new))
        if was != now and self._event.tournament.for_teams:  # otherwise the seats show it
            yield Difference(self._table(edit), was, now)
        before, after = ((v or {}).get("result", PENDING) for v in (edit.before, edit.after))
        nothing = _("no result")
        yield Difference(
            f"{self._table(edit)}, {now}",
            result_text(before) or nothing,
            result_text(after) or nothing,
        )

    def _match(self, edit: RowEdit) -> Iterator[Difference]:
        def facts(old: bool) -> tuple[str, str]:
            decider, winner, table = (
                self._value(Match, edit.id, name, old=old)
                for name in ("decider", "decider_winner", "table")
            )
            sides = {"w": _("the first-named won"), "b": _("the second-named won")}
            settled = f"{Match.Decider(decider).label}, {sides.get(winner)}" if decider else ""
            return settled or _("no decider"), _("board %(board)s") % {"board": table}

        for before, after in zip(facts(True), facts(False), strict=True):
            yield Difference(self._table(edit), before, after)

    def _seats(self) -> Iterator[Difference]:
        """One for each entrant and round, as a move deletes one seat and makes another."""
        places: dict[tuple[int, int], dict[bool, str]] = {}
        for edit in self._edits:
            for old, values in ((True, edit.before), (False, edit.after)):
                if edit.model is Seat and values:
                    round_id, entrant_id = (
                        self._value(Seat, edit.id, name, old=old)
                        for name in ("round_id", "entrant_id")
                    )
                    places.setdefault((round_id, entrant_id), {})[old] = self._place(edit, old)
        nowhere = _("not paired")
        for (round_id, entrant_id), place in places.items():
            what = f"{self._round(round_id)}, {self._entrant(entrant_id)}"
            yield Difference(what, place.get(True, nowhere), place.get(False, nowhere))

    def _place(self, edit: RowEdit, old: bool) -> str:
        kind, match = (self._value(Seat, edit.id, name, old=old) for name in ("kind", "match_id"))
        booked = self._event.phases[0].format.absences.kinds.get(kind)
        label = str(booked.name if booked else dict(Seat.KINDS).get(kind, ""))
        if table := self._value(Match, match, "table", old=old):
            return _("%(colour)s on board %(board)s") % {"colour": label, "board": table}
        return label

    def _table(self, edit: RowEdit) -> str:
        title = self._round(self._edits.round_of(edit))
        table = self._value(Match, self._edits.match_of(edit), "table")
        return (
            _("%(round)s, board %(board)s") % {"round": title, "board": table} if table else title
        )

    def _round(self, round_id: int | None) -> str:
        number = self._value(Round, round_id, "number")
        return self._event.phase.flow.round_name(number)

    def _player(self, player_id: int | None) -> str:
        if player_id is None:
            return _("nobody")
        return self._value(Player, player_id, "name") or _("Someone since removed")

    def _entrant(self, entrant_id: int) -> str:
        name = self._value(Entrant, entrant_id, "name") or self._event.competitors.get(entrant_id)
        return str(name or self._names.get(entrant_id) or _("Someone since removed"))


def _added_or_removed(edit: RowEdit, name: str, out: str, within: str) -> Difference:
    return Difference(name, within, out) if edit.before else Difference(name, out, within)


def _label(column: Field[Any, Any]) -> str:
    if column.verbose_name != column.name.replace("_", " "):
        return capfirst(str(column.verbose_name))
    return str(_LABELS.get(column.name, ""))


def _value_text(column: Field[Any, Any], stored: Any) -> str:
    value = column.to_python(stored)
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if value in (None, "", []):
        return _("not set")
    if column.name == "timetable":
        return "; ".join(f"{number}{colon()} {start}" for number, start in starts_of(value).items())
    if column.name == "sign_up_closes_at":
        return with_time(timezone.localtime(value), "yMMMd")
    if isinstance(column, DateTimeField):
        return written(timezone.localtime(value), "Hm")
    if isinstance(column, DateField):
        return written(value, "yMMMd")
    if column.name == "tiebreaks":
        return ", ".join(map(tiebreak_name, value))
    if column.name == "system":
        return str(FORMATS[value].label)
    if column.name.endswith("_points"):
        return figure(in_points(value))
    return str(dict(column.flatchoices).get(value, value))
