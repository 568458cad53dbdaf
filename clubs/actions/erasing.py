"""Erasing a person for good. Their games stay, under a neutral name."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from clubs.actions.members import person_of
from clubs.models import Club, Member
from clubs.people import Directory, players_of
from containers.write import ContainerActor, ContainerWrite, refresh_pages, writing
from festivals.models import FestivalChange
from tournaments.actions import upkeep
from tournaments.actions import write as tournaments
from tournaments.changes.edits import Edit
from tournaments.models import Change, Player, SignUp, Tournament
from tournaments.text.identity import name_key
from tournaments.text.phrases import Phrase

# Of a Member, a Player or a SignUp. A rating stays: seeding and others' ratings rest on it.
_PERSONAL = (
    *("club", "club_name", "tag", "title", "federation", "fide_id", "national_id", "sex"),
    *("birth_date", "age", "section", "note"),
)
_NAMES = ("name", "public_name")


def erase(actor: ContainerActor[Club], key: str) -> None:
    """A member or a guest, with those who were merged into them."""
    with upkeep.leaving_no_trace(), writing(actor, "erase-member") as write:
        club = write.container
        row = person_of(Directory(club), key).row
        rows = [row, *club.members.filter(merged_into=row.pk)] if row.pk else [row]
        number = club.members.filter(status=Member.Status.ERASED).count() + 1
        eraser = _Eraser(rows, _("Former member %(number)d") % {"number": number})
        eraser.learn_names(club)
        touched = [each for each in eraser.suspects(club) if eraser.erase_in(write, each)]
        refresh_pages(touched)
        above = FestivalChange.objects.filter(container__sections__tournament__in=touched)
        others = [*club.members.exclude(key__in=eraser.keys).values_list("name", flat=True)]
        others += (
            players_of(club).exclude(member_key__in=eraser.keys).values_list("name", flat=True)
        )
        eraser.rewrite(above.distinct(), others)
        eraser.rewrite(club.changes.all(), others, "member", {each.pk for each in rows})
        if row.pk is None:
            row.club_id = club.pk
            write.create(row)
        for each in rows:
            status = Member.Status.ERASED if each is row else each.status
            write.update(each, **eraser.blanked(vars(each)), rating=None, status=status)
        write.edits, write.undoable = [], False
        write.summary = Phrase("member-erased", name=eraser.neutral)


class _Eraser:
    def __init__(self, rows: Collection[Member], neutral: str) -> None:
        self.keys = {row.key for row in rows}
        self.names = {name for row in rows for name in _names_in(vars(row))}
        self.neutral = neutral
        self._ids = {row.pk for row in rows}

    def learn_names(self, club: Club) -> None:
        """Every spelling that they have had."""
        self.names.update(
            players_of(club).filter(member_key__in=self.keys).values_list("name", flat=True)
        )
        for edit in _edits(club.changes.all(), "member"):
            if edit["id"] in self._ids:
                self.names.update(*(_names_in(values) for values in _sides(edit)))

    def suspects(self, club: Club) -> QuerySet[Tournament]:
        """Those whose players, sign-ups or history may hold them."""
        texts = {form for each in (*self.keys, *self.names) for form in _as_json(each)}
        changes = _mentioning(Change.objects.filter(tournament__tie__club=club.pk), texts)
        players = players_of(club).filter(member_key__in=self.keys)
        return club.tournaments().filter(
            Q(pk__in=changes.values("tournament"))
            | Q(pk__in=players.values("entrant__tournament"))
            | Q(pk__in=SignUp.objects.filter(name__in=self.names).values("tournament"))
        )

    def erase_in(self, write: ContainerWrite[Club], tournament: Tournament) -> bool:
        """False if all that it has is a namesake."""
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
            return False
        self.names.update(*(players[pk][1] for pk in theirs))
        named = {name_key(name) for name in self.names}
        actor = write.within(tournament)
        with tournaments.writing(
            actor, "members", even_if_finished=True, even_if_deleted=True
        ) as there:
            rows = there.event.rows
            for player in (rows.of(Player)[pk] for pk in theirs & rows.of(Player).keys()):
                there.update(player, **self.blanked(vars(player)))
            there.delete(each for each in rows.of(SignUp).values() if name_key(each.name) in named)
            there.undoable = False
            there.summary = Phrase("member-erased", name=self.neutral)
        changes = tournament.changes.all()
        asked = {
            edit["id"]
            for edit in _edits(changes, "signup")
            if any(name_key(values.get("name", "")) in named for values in _sides(edit))
        }
        self.rewrite(changes, others, "player", theirs)
        if asked:
            self.rewrite(changes, others, "signup", asked)
        return True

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

    def rewrite(
        self,
        changes: QuerySet[Any],
        others: Iterable[str],
        table: str = "",
        ids: Collection[int] = (),
    ) -> None:
        """`others` are names that stay, though one of theirs may be a part of it."""
        spellings = sorted({*self.names, *others}, key=len, reverse=True)
        near = [each for each in spellings if any(name in each for name in self.names)]
        pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, near))})(?!\w)( \([^()]*\))?")

        def neutral(found: re.Match[str]) -> str:
            return self.neutral if found[1] in self.names else found[0]

        texts = {form for name in self.names for form in _as_json(name)} | {f'"{table}"'}
        for change in list(_mentioning(changes, texts)):
            new: dict[str, Any] = {
                "summary": _reworded(change.summary, lambda text: pattern.sub(neutral, text)),
                "edits": [self._edit(edit, table, ids) for edit in change.edits],
            }
            if table == "member" and new["edits"] != change.edits:
                new["undoable"] = False  # it would delete or reinstate their row
            if any(value != getattr(change, column) for column, value in new.items()):
                changes.model.objects.filter(pk=change.pk).update(**new)
        changes.model.objects.filter(
            pk__in=changes.filter(who_name__in=self.names).values("pk")
        ).update(who_name=self.neutral)

    def _edit(self, edit: Edit, table: str, ids: Collection[int]) -> Edit:
        if edit["table"] != table or edit["id"] not in ids:
            return edit
        sides = {side: edit[side] for side in ("before", "after") if edit[side]}
        return {**edit, **{side: values | self.blanked(values) for side, values in sides.items()}}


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
