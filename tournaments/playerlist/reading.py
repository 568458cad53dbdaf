"""The problems, questions and skipped lines collected while a list is read."""

import re
import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournaments.playerlist.limits import MAX_PLAYERS
from tournaments.playerlist.results import (
    Answers,
    Block,
    Choice,
    Column,
    LeftOut,
    Problem,
    Question,
    Role,
    UnreadableListError,
)
from tournaments.text.localised import grouped
from tournaments.text.names import fold, tidy

# Given an ID: which kind it is, and the player's name in a rating list.
LookUpId = Callable[[str], tuple[Role, str] | None]


@dataclass
class RawPlayer:
    """One player's details, still as text."""

    line: int
    fields: dict[Role, str]
    key: str = ""  # see ReadingState.player_key
    rating_is_doubtful: bool = False  # text in the rating's place, or a number too small


@dataclass
class ReadingState:
    answers: Answers
    teams: bool
    look_up_id: LookUpId | None = None
    problems: list[Problem] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    questions: dict[str, Question] = field(default_factory=dict)
    skipped: list[tuple[int, str]] = field(default_factory=list)
    guesses: list[tuple[int, str]] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    _texts: Counter[int] = field(default_factory=Counter)

    def add_problem(self, line: int | None, message: str, question: str = "") -> None:
        if line is not None:
            # Translators: the list reader’s messages that start with a small letter follow this
            # colon.
            message = _("Line %(line)d: %(message)s") % {"line": line, "message": message}
        self.problems.append(Problem(line, message, question))

    def player_key(self, line: int, text: str, *, struck: bool) -> str:
        """The key that leaves this player out, or "" if they are left out.

        It is made from the text, so that it stays with the player when lines above are edited.
        """
        checksum = zlib.crc32(ascii(text).encode())
        self._texts[checksum] += 1
        key = f"player-{checksum:x}-{self._texts[checksum]}"
        answer = self.answers.values.get(key) or self.answers.values.get(f"line-{line}")
        if answer == "out" or (struck and answer != "in"):
            self.left_out.append(LeftOut(line, excerpt(text), key, struck))
            return ""
        return key

    def block_of(self, line: int) -> int | None:
        return next((at for at, block in enumerate(self.blocks) if line <= block.last_line), None)

    def skip(self, line: int, text: str) -> None:
        self.skipped.append((line, excerpt(text)))

    def ask(
        self, key: str, line: int | None, text: str, choices: dict[str, str], default: str = ""
    ) -> str:
        """The organiser's answer, else the default, else "" and a problem. Asks once."""
        if key not in self.questions:
            answer = self.answers.values.get(key, "")
            answer = answer if answer in choices else default
            offered = tuple(Choice(value, label) for value, label in choices.items())
            self.questions[key] = Question(key, text, offered, answer, bool(default))
            if not answer:
                self.add_problem(line, text, key)
        return self.questions[key].answer


def check_size(players: int) -> None:
    if players > MAX_PLAYERS:
        message = _("This list has more than %(limit)s players. Split it into sections.")
        raise UnreadableListError(message % {"limit": grouped(MAX_PLAYERS)})


def key_of(kind: str, text: str) -> str:
    """A question's key that is the same wherever the text stands: `note-back-at-eight`."""
    return "-".join([kind, *(re.findall(r"\w+", fold(text)) or ["other"])])[:40]


def excerpt(text: str) -> str:
    """Enough of the organiser's text to recognise it in a message."""
    text = tidy(text[:400])
    return text if len(text) <= 60 else text[:59] + "…"
