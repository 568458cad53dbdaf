"""Erasing a person for good. Their games stay, under a neutral name."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Model, Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from clubs.actions.members import person_of
from clubs.models import Club, Member
from clubs.people import Directory, players_of
from containers.write import ContainerActor, ContainerWrite, refresh_pages, writing
from festivals.models import FestivalChange
from tournaments.actions import bulk, upkeep
from tournaments.changes.edits import Edit
from tournaments.models import Change, Player, SignUp, Tournament
from tournaments.text.identity import name_key
from tournaments.text.languages import speaking
from tournaments.text.phrases import Phrase

# Of a Member, a Player or a SignUp. A rating stays: seeding and others' ratings rest on it.
_PERSONAL = (
    *("club", "club_name", "tag", "title", "federation", "fide_id", "national_id", "sex"),
    *("birth_date", "age", "section", "note"),
)
_NAMES = ("name", "public_name")
_Rewritten = tuple[Model, dict[str, Any]]  # a stored change, and its new values


def erase(actor: ContainerActor[Club], key: str) -> None:
    """A member or a guest, with those who were merged into them."""
    # Searching years of history is most of the work, so it is done before the lock is taken.
    early = _Eraser(actor.container, key)
    early.search()
    with upkeep.leaving_no_trace(), writing(actor, "erase-member") as write:
        club = write.container
        eraser = _Eraser(club, key)
        eraser.search(early)
        rows, row = eraser.rows, eraser.rows[0]
        touched = eraser.erase_found(write)
        refresh_pages(touched)
        above = FestivalChange.objects.filter(container__sections__tournament__in=touched)
        others = [*club.members.exclude(key__in=eraser.keys).values_list("name", flat=True)]
        players = players_of(club).exclude(member_key__in=eraser.keys)
        others += players.values_list("name", flat=True).distinct()
        ids = {each.pk for each in rows}
        _save(eraser.rewritten(above.distinct(), others, {}))
        _save(eraser.rewritten(club.changes.all(), others, {"member": ids}))
        if row.pk is None:
            row.club_id = club.pk
            write.create(row)
        for each in rows:
            status = Member.Status.ERASED if each is row else each.status
            write.update(each, **eraser.blanked(vars(each)), rating=None, status=status)
        write.edits, write.undoable = [], False
        write.summary = Phrase("member-erased", name=eraser.neutral)


@dataclass
class _Traces:
    """What one tournament holds of them."""

    players: Collection[int]
    sign_ups: Collection[int]
    changes: list[_Rewritten]


class _Eraser:
    def __init__(self, club: Club, key: str) -> None:
        self._club = club
        # First: whatever changes while this searches is then searched again under the lock.
        self._revisions = dict(club.tournaments().values_list("pk", "revision"))
        row = person_of(Directory(club), key).row
        self.rows = [row, *club.members.filter(merged_into=row.pk)] if row.pk else [row]
        self.keys = {row.key for row in self.rows}
        number = club.members.filter(status=Member.Status.ERASED).count() + 1
        with speaking(club.language):
            self.neutral = _("Former member %(number)d") % {"number": number}
        self.names = self._spellings()
        self._sought = (frozenset(self.keys), frozenset(self.names), self.neutral)
        self._found: dict[int, _Traces] = {}

    def _spellings(self) -> set[str]:
        """Every one that they have had."""
        players = players_of(self._club).filter(member_key__in=self.keys)
        names = {row.name for row in self.rows}.union(players.values_list("name", flat=True))
        ids = {row.pk for row in self.rows}
        for edit in _edits(self._club.changes.all(), "member"):
            if edit["id"] in ids:
                names.update(*(_names_in(values) for values in _sides(edit)))
        return names

    def search(self, early: _Eraser | None = None) -> None:
        """Only reads. What an `early` one found stands for each tournament that is unchanged."""
        same: set[int] = set()
        if early and early._sought == self._sought:
            same = {pk for pk, _revision in self._revisions.items() & early._revisions.items()}
            self._found = {pk: found for pk, found in early._found.items() if pk in same}
            self.names |= early.names
        for tournament in self._suspects(self._revisions.keys() - same):
            if found := self._traces_in(tournament):
                self._found[tournament.pk] = found

    def _suspects(self, among: Collection[int]) -> QuerySet[Tournament]:
        """Those whose players, sign-ups or history may hold them."""
        texts = {form for each in (*self.keys, *self.names) for form in _as_json(each)}
        changes = _mentioning(Change.objects.filter(tournament__in=among), texts)
        players = players_of(self._club).filter(member_key__in=self.keys)
        return self._club.tournaments().filter(
            Q(pk__in=changes.values("tournament"))
            | Q(pk__in=players.values("entrant__tournament"))
            | Q(pk__in=SignUp.objects.filter(name__in=self.names).values("tournament")),
            pk__in=among,
        )

    def _traces_in(self, tournament: Tournament) -> _Traces | None:
        """None if all that it has is a namesake."""
        players = self._players_ever(tournament)
        named = {name_key(name) for name in self.names}
        theirs = {
            pk
            for pk, (key, names) in players.items()
            if key in self.keys or (not key and named & set(map(name_key, names)))
        }
        others = [
            name for pk, (_key, names) in players.items() if pk not in theirs for name in names
        ]
        if not theirs and named & set(map(name_key, others)):
            return None
        self.names.update(*(players[pk][1] for pk in theirs))
        named = {name_key(name) for name in self.names}
        changes = tournament.changes.all()
        waiting = SignUp.objects.filter(tournament=tournament.pk).values_list("pk", "name")
        sign_ups = {pk for pk, name in waiting if name_key(name) in named}
        asked = sign_ups | {
            edit["id"]
            for edit in _edits(changes, "signup")
            if any(name_key(values.get("name", "")) in named for values in _sides(edit))
        }
        ids = {"player": theirs} | ({"signup": asked} if asked else {})
        return _Traces(theirs, sign_ups, self.rewritten(changes, others, ids))

    def erase_found(self, write: ContainerWrite[Club]) -> list[Tournament]:
        """Returns the tournaments that it has changed."""
        found = self._found.items()
        where = {player: pk for pk, traces in found for player in traces.players}
        with write.in_each("members") as parts:
            for player in Player.objects.filter(pk__in=where):
                parts[where[player.pk]].update(player, **self.blanked(vars(player)))
            for pk, traces in found:
                _save(traces.changes)
                bulk.delete(SignUp, list(traces.sign_ups))
                part = parts[pk]
                ids = {"player": traces.players}
                part.edits = [{**self._edit(edit, ids)} for edit in part.edits]
                part.undoable, part.summary = False, Phrase("member-erased", name=self.neutral)
        return list(self._club.tournaments().filter(pk__in=self._found).only("pk"))

    def _players_ever(self, tournament: Tournament) -> dict[int, tuple[str, set[str]]]:
        """By id, removed ones too: each one's latest key, if any, and every name."""
        found: dict[int, tuple[str, set[str]]] = {}
        edits = _edits(tournament.changes.all(), "player")
        past = [(edit["id"], values) for edit in edits for values in _sides(edit)]
        now = Player.objects.filter(entrant__tournament=tournament.pk).values()
        for pk, values in (*past, *((row["id"], row) for row in now)):
            _key, names = found.setdefault(pk, ("", set()))
            if key := values.get("member_key"):
                found[pk] = (key, names)
            names.update(_names_in(values))
        return found

    def blanked(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Those of these columns that are personal, with what they become."""
        blank = dict.fromkeys(_PERSONAL, "") | dict.fromkeys(_NAMES, self.neutral)
        return {column: value for column, value in blank.items() if column in values}

    def rewritten(
        self, changes: QuerySet[Any], others: Iterable[str], ids: Mapping[str, Collection[int]]
    ) -> list[_Rewritten]:
        """`ids` are of their rows, by table. `others` are names that stay, though one of theirs
        may be a part of it."""
        spellings = sorted({*self.names, *others}, key=len, reverse=True)
        near = [each for each in spellings if any(name in each for name in self.names)]
        pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, near))})(?!\w)( \([^()]*\))?")

        def neutral(found: re.Match[str]) -> str:
            return self.neutral if found[1] in self.names else found[0]

        texts = {form for name in self.names for form in _as_json(name)}
        texts |= {f'"{table}"' for table in ids}
        found = []
        for change in _mentioning(changes, texts) | changes.filter(who_name__in=self.names):
            new: dict[str, Any] = {
                "summary": _reworded(change.summary, lambda text: pattern.sub(neutral, text)),
                "edits": [self._edit(edit, ids) for edit in change.edits],
                "who_name": self.neutral if change.who_name in self.names else change.who_name,
            }
            if "member" in ids and new["edits"] != change.edits:
                new["undoable"] = False  # it would delete or reinstate their row
            if values := {column: v for column, v in new.items() if v != getattr(change, column)}:
                found.append((changes.model(pk=change.pk), values))
        return found

    def _edit(self, edit: Edit, ids: Mapping[str, Collection[int]]) -> Edit:
        if edit["id"] not in ids.get(edit["table"], ()):
            return edit
        sides = {side: edit[side] for side in ("before", "after") if edit[side]}
        return {**edit, **{side: values | self.blanked(values) for side, values in sides.items()}}


def _save(changes: Iterable[_Rewritten]) -> None:
    for change, values in changes:
        bulk.update(change, values)


def _reworded(value: Any, replace: Callable[[str], str]) -> Any:
    if isinstance(value, Phrase):
        return Phrase(value.key, **{k: _reworded(v, replace) for k, v in value.parameters.items()})
    if isinstance(value, list):
        return [_reworded(each, replace) for each in value]
    return replace(value) if isinstance(value, str) else value


def _mentioning(changes: QuerySet[Any], texts: Iterable[str]) -> QuerySet[Any]:
    """The database searches, so that years of results need not be read."""
    found = Q(pk=None)
    for text in texts:
        found |= Q(said__contains=text) | Q(edited__contains=text)
    as_text = {"said": Cast("summary", TextField()), "edited": Cast("edits", TextField())}
    mentioning: QuerySet[Any] = changes.alias(**as_text).filter(found)
    return mentioning


def _edits(changes: QuerySet[Any], table: str) -> Iterator[Edit]:
    for edits in (
        _mentioning(changes, [f'"{table}"']).order_by("pk").values_list("edits", flat=True)
    ):
        yield from (edit for edit in edits if edit["table"] == table)


def _as_json(text: str) -> set[str]:
    """As SQLite stores it, and as PostgreSQL does."""
    return {json.dumps(text, ensure_ascii=escaped)[1:-1] for escaped in (True, False)}


def _sides(edit: Edit) -> list[Mapping[str, Any]]:
    return [values for values in (edit["before"], edit["after"]) if values]


def _names_in(values: Mapping[str, Any]) -> set[str]:
    return {values["name"]} if values.get("name") else set()
