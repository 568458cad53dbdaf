"""The numbers in which clubs differ, and how a report file states them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any

from pairing.history import History
from pairing.scoring import Outcome

MAX_FIRST_VALUE, MAX_COUNT = 9999, 99

# Each rule's words in record 092, and the pattern of its value.
_SHARE, _COUNT = r"[01]|[1-9][0-9]?/[1-9][0-9]{0,2}", r"[0-9]{1,2}"
_WORDS = {
    "first_value": ("first place", r"[1-9][0-9]{0,3}"),
    "own_value": ("own value", r"[01]"),
    "bye": ("bye", _SHARE),
    "duty": ("duty", _SHARE),
    "notice": ("notice", _SHARE),
    "absence": ("absent", _SHARE),
    "most_absences": ("most absences", _COUNT),
    "gap": ("gap", _COUNT),
}


@dataclass(frozen=True)
class Rules:
    first_value: int | None = None  # None: one and a half times the number of entrants
    own_value: bool = True  # whether it is added to the score
    # Shares of one's own value.
    bye: Fraction = Fraction(2, 3)
    duty: Fraction = Fraction(2, 3)  # away for the club
    notice: Fraction = Fraction(1, 3)  # absent with notice
    absence: Fraction = Fraction(0)  # absent without notice, not yet joined, or a forfeit lost
    most_absences: int | None = None  # that earn anything, with notice or without
    gap: int = 4  # rounds between two meetings of the same players

    def top_value(self, entrants: int) -> int:
        return self.first_value or (3 * entrants + 1) // 2

    def share(self, outcome: Outcome) -> Fraction | None:
        """Of one's own value, for a round without a game. None for any other outcome."""
        match outcome:
            case Outcome.ALLOCATED_BYE | Outcome.REST:
                return self.bye
            case Outcome.FULL_BYE:
                return self.duty
            case Outcome.HALF_BYE:
                return self.notice
            case Outcome.ZERO_BYE | Outcome.FORFEIT_LOSS:
                return self.absence
        return None

    def words(self) -> str:
        """Such as "Keizer (first place 60, bye 1/2)". Only what is not the default is named."""
        usual = Rules()
        stated = [
            f"{words} {Fraction(getattr(self, name))}"
            for name, (words, _pattern) in _WORDS.items()
            if getattr(self, name) != getattr(usual, name)
        ]
        return f"Keizer ({', '.join(stated)})" if stated else "Keizer"

    @classmethod
    def from_words(cls, text: str) -> Rules:
        """Raises `ValueError` for a rule that has our words, and a value that cannot be meant."""
        listed = re.search(r"Keizer \((.*?)\)", text)
        stated: dict[str, Any] = {}
        for part in listed[1].split(",") if listed else ():
            said, _, value = part.strip().rpartition(" ")
            for name, (words, pattern) in _WORDS.items():
                if said != words:
                    continue
                is_share = pattern == _SHARE
                if not re.fullmatch(pattern, value) or (is_share and Fraction(value) > 1):
                    raise ValueError(f"record 092 cannot set '{words}' to '{value[:20]}'")
                stated[name] = Fraction(value) if is_share else int(value)
        stated["own_value"] = bool(stated.get("own_value", True))
        return cls(**stated)


@dataclass(frozen=True)
class Season(History):
    """A history, with the club's numbers."""

    rules: Rules = field(default_factory=Rules)


def as_season(history: History, rules: Rules) -> Season:
    return Season(**{f.name: getattr(history, f.name) for f in fields(History)}, rules=rules)


def rules_of(history: History) -> Rules:
    return history.rules if isinstance(history, Season) else Rules()
