"""The problems, questions and skipped lines collected while a list is read."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournaments.playerlist.limits import MAX_PLAYERS
from tournaments.playerlist.results import (
    Answers,
    Choice,
    Column,
    Problem,
    Question,
    Role,
    UnreadableListError,
)
from tournaments.text.names import tidy


@dataclass
class RawPlayer:
    """One player's details, still as text."""

    line: int
    fields: dict[Role, str]


@dataclass
class ReadingState:
    answers: Answers
    teams: bool
    problems: list[Problem] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    questions: dict[str, Question] = field(default_factory=dict)
    skipped: list[tuple[int, str]] = field(default_factory=list)
    guesses: list[tuple[int, str]] = field(default_factory=list)

    def add_problem(self, line: int | None, message: str, question: str = "") -> None:
        if line is not None:
            message = _("Line %(line)d: %(message)s") % {"line": line, "message": message}
        self.problems.append(Problem(line, message, question))

    def bad_rating(self, line: int, text: str) -> None:
        message = _("“%(text)s” is not a rating. Write a number such as 1650, or remove it.")
        self.add_problem(line, message % {"text": excerpt(text)})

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
            self.questions[key] = Question(key, text, offered, answer)
            if not answer:
                self.add_problem(line, text, key)
        return self.questions[key].answer


def check_size(players: int) -> None:
    if players > MAX_PLAYERS:
        message = _("This list has more than %(limit)s players. Split it into sections.")
        raise UnreadableListError(message % {"limit": f"{MAX_PLAYERS:,}"})


def excerpt(text: str) -> str:
    """Enough of the organiser's text to recognise it in a message."""
    text = tidy(text[:400])
    return text if len(text) <= 60 else text[:59] + "…"
