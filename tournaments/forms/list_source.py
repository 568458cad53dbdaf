"""One list in a form, typed or uploaded: how it was read, and the controls that change that."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments.models import Player
from tournaments.playerlist import (
    Answers,
    Choice,
    Column,
    LeftOut,
    ListedPlayer,
    Role,
    read_players,
)
from tournaments.playerlist.reading import LookUpId
from tournaments.text.localised import colon

_MOST_GUESSES_SHOWN = 200
_MOST_QUESTIONS_SHOWN = 30
_CHOOSE_THE_TEXT = ("sheet", "encoding")


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    chosen: bool
    detail: str = ""


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    options: list[Option]
    samples: Sequence[str] = ()
    is_menu: bool = False  # too many options for radio buttons

    @property
    def is_open(self) -> bool:
        return not any(option.chosen for option in self.options)


@dataclass(frozen=True)
class PreviewLine:
    """A player in the preview, with the box that leaves them out."""

    number: int
    name: str  # of the box
    entry: ListedPlayer | None = None  # None while they are left out
    text: str = ""
    starts_out: bool = False


@dataclass(frozen=True)
class Part:
    """The lines of one block, or of a list that has no blocks."""

    title: str
    lines: list[PreviewLine]
    is_in: bool = True


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:10]


class ListSource:
    """`prefix` keeps the controls of a file apart from those of the box beside it."""

    def __init__(
        self,
        text: str,
        data: Mapping[str, str],
        *,
        teams: bool,
        prefix: str = "",
        file: str = "",
        every_block: bool = False,
        look_up_id: LookUpId | None = None,
    ) -> None:
        self.text, self.prefix, self.file = text, prefix, file
        self._first_line = text.lstrip()[:300].splitlines()[:1]
        ours = {name.removeprefix(prefix): data[name] for name in data if name.startswith(prefix)}
        given = {key: value for key, value in Answers.from_form(ours).values.items() if value}
        # Answers about one list must not be taken for answers about the next one pasted.
        self.subject = digest(self._first_line, given.get("sheet"))
        if ours.get("list_subject", self.subject) != self.subject:
            given = {key: given[key] for key in _CHOOSE_THE_TEXT if key in given}
        if every_block:  # is in, unless the organiser says otherwise
            given["blocks"] = "all"
        self._given = given
        self.read = read_players(text, teams=teams, answers=Answers(given), look_up_id=look_up_id)
        self.entries = [_storable(entry) for entry in self.read.entries]

    @property
    def problems(self) -> list[str]:
        return [self.located(problem.message) for problem in self.read.problems]

    def located(self, message: str) -> str:
        return f"{self.file}{colon()} {message}" if self.file else message

    @property
    def preview_tokens(self) -> set[str]:
        """A token for each thing that the preview must show before the list is accepted."""
        columns = self.read.columns
        tokens = {digest(self.prefix, text) for _line, text in (*self.read.skipped, *self.guesses)}
        tokens |= {digest(q.choices) for q in self.read.questions if q.key == "encoding"}
        tokens |= {digest(each.text) for each in self.read.left_out if each.is_struck}
        tokens |= {digest(self.subject, block.heading) for block in self.read.blocks}
        self_evident = all(column.heading and column.role is not Role.IGNORE for column in columns)
        if self.file or not self_evident:
            tokens.add(digest(self.file, self.subject, [column.heading for column in columns]))
        return tokens

    @property
    def is_plain(self) -> bool:
        """Lines of names and ratings, with nothing to remark on."""
        read = self.read
        clubs = any(entry.club or entry.team for entry in read.entries)
        remarks = read.skipped or read.questions or read.guesses or read.left_out
        return not (self.file or read.columns or remarks or clubs)

    @property
    def guesses(self) -> Sequence[tuple[int, str]]:
        return self.read.guesses[:_MOST_GUESSES_SHOWN]

    @property
    def parts(self) -> list[Part]:
        lines = [
            # A struck line that was taken back must keep saying so.
            PreviewLine(
                e.line, self.prefix + e.field_name, e, starts_out=self._given.get(e.key) == "in"
            )
            for e in self.entries
        ]
        if self.read.left_out:
            lines += map(self._left_out, self.read.left_out)
            lines.sort(key=lambda line: line.number)
        return [
            Part(
                block.heading or _("Block %(number)d") % {"number": number},
                [line for line in lines if block.first_line <= line.number <= block.last_line],
                block.is_in,
            )
            for number, block in enumerate(self.read.blocks, 1)
        ] or [Part("", lines)]

    def _left_out(self, each: LeftOut) -> PreviewLine:
        return PreviewLine(
            each.line, self.prefix + each.field_name, None, each.text, each.is_struck
        )

    @property
    def struck(self) -> list[LeftOut]:
        return [each for each in self.read.left_out if each.is_struck]

    @property
    def unused_columns(self) -> list[str]:
        return [column.heading or str(column.number) for column in self.read.unused_columns]

    @property
    def columns(self) -> list[Control]:
        roles = [Choice(role.value, role.label) for role in Role]
        return [
            Control(
                self.prefix + column.field_name,
                _label(column),
                self._options(column.key, roles, column.role or ""),
                column.samples,
            )
            for column in self.read.columns
        ]

    @property
    def questions(self) -> list[Control]:
        """Those about a column are answered at the column."""
        columns = {column.key for column in self.read.columns}
        asked = [question for question in self.read.questions if question.key not in columns]
        # Lines that were settled without asking come last, and stay there when they are changed.
        asked.sort(key=lambda q: q.has_default and q.key.startswith(("line-", "note-")))
        # If there are too many, keep those that need an answer or have been given one.
        urgent = [q for q in asked if not q.answer][:_MOST_QUESTIONS_SHOWN]
        return [
            Control(
                self.prefix + q.field_name,
                q.text,
                self._options(q.key, q.choices, q.answer),
                is_menu=q.key == "encoding",
            )
            for at, q in enumerate(asked)
            if at < _MOST_QUESTIONS_SHOWN or q in urgent or q.key in self._given
        ]

    def _options(self, key: str, choices: Sequence[Choice], current: str) -> list[Option]:
        """The default option has an empty value, so that it never counts as an answer."""
        own = "" if self._given.get(key) == current else current
        return [
            Option("" if c.value == own else c.value, c.label, c.value == current) for c in choices
        ]


def _label(column: Column) -> str:
    return column.heading or _("Column %(number)d") % {"number": column.number}


def _storable(entry: ListedPlayer) -> ListedPlayer:
    """National and online titles are understood, but only FIDE's are kept."""
    return entry if entry.title in ("", *Player.TITLES) else replace(entry, title="")
