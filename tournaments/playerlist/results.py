"""The list reader's inputs and results."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

_FIELD_PREFIX = "list-"


class UnreadableListError(ValueError):
    """The list as a whole cannot be read. The text is a message for the organiser."""


class Role(StrEnum):
    """What a column holds."""

    NAME = "name"
    FIRST_NAME = "first_name"
    SURNAME = "surname"
    RATING = "rating"
    SECOND_RATING = "second_rating"
    CLUB = "club"
    TEAM = "team"
    TITLE = "title"
    FEDERATION = "federation"
    FIDE_ID = "fide_id"
    SEX = "sex"
    BIRTH_DATE = "birth_date"
    TAG = "tag"
    AGE = "age"
    BOARD = "board"
    SECTION = "section"
    NATIONAL_ID = "national_id"
    PAID = "paid"
    NOTE = "note"
    IGNORE = "ignore"

    @property
    def label(self) -> str:
        return {
            Role.NAME: _("Name"),
            Role.FIRST_NAME: _("First name"),
            Role.SURNAME: _("Surname"),
            Role.RATING: _("Rating"),
            Role.SECOND_RATING: _("Second rating"),
            Role.CLUB: _("Club or school"),
            Role.TEAM: _("Team"),
            Role.TITLE: pgettext("chess title, such as GM", "Title"),
            Role.FEDERATION: _("Federation"),
            Role.FIDE_ID: _("FIDE ID"),
            Role.SEX: _("Sex"),
            Role.BIRTH_DATE: _("Date of birth"),
            Role.TAG: _("Category"),
            Role.AGE: _("Age"),
            Role.BOARD: _("Board"),
            Role.SECTION: _("Section"),
            Role.NATIONAL_ID: _("National ID"),
            Role.PAID: _("Paid"),
            Role.NOTE: _("Private note"),
            Role.IGNORE: _("Leave out"),
        }[self]


@dataclass(frozen=True)
class ListedPlayer:
    line: int
    name: str
    rating: int | None = None
    club: str = ""
    team: str = ""
    title: str = ""
    federation: str = ""
    fide_id: str = ""
    sex: str = ""  # "m", "w" or ""
    birth_date: str = ""  # "YYYY-MM-DD", "YYYY" or ""
    tag: str = ""
    age: str = ""  # years, "adult" or ""
    section: str = ""
    national_id: str = ""
    paid: str = ""  # "yes", "no" or ""
    note: str = ""
    k_factor: int | None = None  # only a rating list gives it
    block: int | None = None  # an index into PlayerList.blocks, if the list has several
    key: str = field(default="", compare=False)  # answer it with "out" to leave the player out

    @property
    def field_name(self) -> str:
        return _FIELD_PREFIX + self.key


@dataclass(frozen=True)
class LeftOut:
    """A player's line that the organiser left out, or that is struck through."""

    line: int
    text: str
    key: str  # answer it with "in" to take the player back
    is_struck: bool

    @property
    def field_name(self) -> str:
        return _FIELD_PREFIX + self.key


@dataclass(frozen=True)
class Block:
    heading: str  # empty where only the numbering starts again
    first_line: int
    last_line: int
    is_in: bool


@dataclass(frozen=True)
class Problem:
    line: int | None
    message: str
    question: str = ""  # the key of the question whose answer settles it


@dataclass(frozen=True)
class Column:
    number: int  # from 1, empty columns counted
    heading: str
    samples: tuple[str, ...]
    role: Role | None  # None while the question with the same key is open

    @property
    def key(self) -> str:
        return f"column-{self.number}"

    @property
    def field_name(self) -> str:
        return _FIELD_PREFIX + self.key


@dataclass(frozen=True)
class Choice:
    value: str
    label: str


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    choices: tuple[Choice, ...]
    answer: str = ""  # empty while the question is open
    has_default: bool = False

    @property
    def field_name(self) -> str:
        return _FIELD_PREFIX + self.key


@dataclass(frozen=True)
class Answers:
    """A role for each `Column.key` and a choice's value for each `Question.key`.

    An answer that is not among the choices counts as none.
    """

    values: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def from_form(cls, data: Mapping[str, object]) -> "Answers":
        """Collect the form controls that were named with `field_name`."""
        names = (name for name in data if name.startswith(_FIELD_PREFIX))
        return cls({name.removeprefix(_FIELD_PREFIX): str(data[name]) for name in names})


@dataclass(frozen=True)
class PlayerList:
    """Nothing may be imported while there is a problem."""

    entries: tuple[ListedPlayer, ...] = ()
    problems: tuple[Problem, ...] = ()
    columns: tuple[Column, ...] = ()  # none for typed lines
    questions: tuple[Question, ...] = ()  # answered ones too, so that they can be changed
    skipped: tuple[tuple[int, str], ...] = ()  # line and text of titles, totals and the like
    guesses: tuple[tuple[int, str], ...] = ()  # line, and a sentence on how it was understood
    blocks: tuple[Block, ...] = ()  # none for a list that is all one block
    left_out: tuple[LeftOut, ...] = ()

    @property
    def unused_columns(self) -> list[Column]:
        """Those that are left out though they hold something."""
        return [column for column in self.columns if column.role is Role.IGNORE and column.samples]
