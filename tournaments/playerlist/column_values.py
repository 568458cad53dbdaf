"""What a column holds, judged by its values: alone, or as a check on its heading."""

import datetime
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from tournaments.playerlist import details
from tournaments.playerlist.dates import (
    is_timestamp,
    looks_like_date,
    read_birth_date,
    whole_number,
)
from tournaments.playerlist.headings import exact_role, heading_role
from tournaments.playerlist.ratings import is_valid_rating, looks_like_rating, read_rating
from tournaments.playerlist.results import Role
from tournaments.text.names import fold, surname_words

_LOWEST_GRADE = 30  # English grades had two or three digits; school years and stars are lower
_PLAIN_RATINGS = frozenset({"rating", "elo", "rtg", "dwz"})
_SCHOOL_YEAR_HEADINGS = frozenset({"year", "yr", "form", "classe", "curso", "klas", "klasa"})
_SCHOOL_YEAR = re.compile(r"\D{,8}(?:1[0-3]|[1-9])\D{,10}")  # Year 4, 5B, CM2
_YOUNGEST = 3
_ID = re.compile(r"\d{5,}[A-Za-z]?|[A-Za-z]\d{5,}")


@dataclass
class ColumnGuess:
    index: int
    heading: str
    values: list[str]
    role: Role | None = None
    is_fixed: bool = False  # the organiser chose the role, or has been asked to

    @property
    def key(self) -> str:
        return f"column-{self.index + 1}"

    def mostly(self, test: Callable[[str], object]) -> bool:
        return sum(bool(test(value)) for value in self.values) * 2 > len(self.values)

    @property
    def repeats(self) -> bool:
        return len(set(self.values)) * 3 <= len(self.values) * 2

    @property
    def single_words(self) -> bool:
        return self.mostly(lambda value: len(surname_words(value)) == 1 and "," not in value)


def checked_role(column: ColumnGuess) -> Role | None:
    """Some headings mean two things, and the values show which."""
    role, heading = heading_role(column.heading), fold(column.heading)
    if not column.values:
        return role
    if role is Role.RATING:
        return _rating_role(column, heading)
    if heading in {"rank", "ranking"} and all(map(looks_like_rating, column.values)):
        return Role.RATING
    if heading in _SCHOOL_YEAR_HEADINGS and column.mostly(_SCHOOL_YEAR.fullmatch):
        return Role.TAG
    if heading.strip("# ") in {"id", "id no", "code"} and column.mostly(_ID.fullmatch):
        role = Role.NATIONAL_ID
    return role if role is None or _fits(role, column) else Role.IGNORE


def _rating_role(column: ColumnGuess, heading: str) -> Role:
    """A heading alone never makes a column a rating."""
    if column.mostly(_ID.fullmatch) and heading not in _PLAIN_RATINGS:
        return Role.FIDE_ID if "fide" in heading else Role.NATIONAL_ID
    numbers = [n for value in column.values if is_valid_rating(value) and (n := read_rating(value))]
    lowest = _LOWEST_GRADE if exact_role(column.heading) else 100
    rated = sum(number >= lowest for number in numbers) * 2 >= len(numbers) > 0
    if "grade" in heading and not rated and not all(map(_means_unrated, column.values)):
        return Role.TAG  # a school grade
    if numbers:
        return Role.RATING if rated else Role.IGNORE
    plain = heading in _PLAIN_RATINGS  # so each value is asked about
    return Role.RATING if plain or any(map(is_valid_rating, column.values)) else Role.IGNORE


def _means_unrated(text: str) -> bool:
    return is_valid_rating(text) and not read_rating(text)


def _fits(role: Role, column: ColumnGuess) -> bool:
    match role:
        case Role.CLUB:  # not "Club member?"
            return not column.mostly(details.is_yes_or_no)
        case Role.TITLE:
            titled = any(value.upper() in details.TITLES for value in column.values)
            return titled or column.mostly(re.compile(r"w?[gmfc]$").match)
        case Role.FEDERATION:
            return column.mostly(lambda value: len(value.removesuffix(".")) == 3)
        case Role.AGE:
            return column.mostly(details.reads_as(details.read_age))
        case Role.PAID:
            return column.mostly(details.reads_as(details.read_paid))
        case Role.NATIONAL_ID:
            return column.mostly(re.compile(r"\d").search) and not column.repeats
        case Role.BOARD:
            return any(map(details.board_number, column.values))
    return True


def is_rating_reliability(column: ColumnGuess, previous: ColumnGuess | None) -> bool:
    """The letter that a rating list prints after a rating, such as the ECF's K, A and P."""
    letters = set(column.values)
    qualified = re.search(r"standard|rapid|blitz", fold(column.heading))
    after_rating = previous is not None and previous.role is Role.RATING
    return letters <= set("ABCDEFKPX*") and bool(
        qualified or (after_rating and letters & set("KP*"))
    )


def role_of_values(column: ColumnGuess) -> Role | None:
    """None for free text."""
    numbers = [int(value) for value in column.values if re.fullmatch(r"\d{1,4}", value)]
    is_row_numbers = len(numbers) > 2 and numbers == list(
        range(numbers[0], numbers[0] + len(numbers))
    )
    if not column.values or column.mostly(is_timestamp) or (is_row_numbers and column.index == 0):
        return Role.IGNORE
    if column.mostly(looks_like_rating):
        return Role.RATING
    [(role, count)] = Counter(map(details.role_from_format, column.values)).most_common(1)
    if role and role is not Role.FEDERATION and count * 2 > len(column.values):
        return role
    if not column.heading and _has_national_titles(column):
        return Role.TITLE
    if any(map(looks_like_rating, column.values)) and column.mostly(re.compile(r"\d{3}").search):
        return Role.RATING
    if column.mostly(lambda value: details.is_yes_or_no(value) or not any(map(str.isalpha, value))):
        rated = any(map(looks_like_rating, column.values)) and column.index
        return Role.RATING if rated else Role.IGNORE
    return None


def _has_national_titles(column: ColumnGuess) -> bool:
    """Such as FM among I, II and III."""
    short = all(len(value) <= 4 and not value[1:].islower() for value in column.values)
    return short and any(value in details.TITLES for value in column.values)


def holds_births(column: ColumnGuess) -> bool:
    """Whether every value is a year or a date on which a player could have been born."""
    values = map(whole_number, column.values)
    dated = all(looks_like_date(value) or re.fullmatch(r"\d{4}", value) for value in values)
    if not (dated and column.values) or column.mostly(is_timestamp):
        return False
    try:
        years = [int(read_birth_date(value, True)[:4] or 2000) for value in column.values]
    except ValueError:
        return False
    return min(years) >= 1925 and max(years) <= datetime.date.today().year - _YOUNGEST


def holds_ages(column: ColumnGuess) -> bool:
    """Whether the values are ages of juniors, mostly. Scores and boards start lower."""
    ages = [int(value) for value in column.values if re.fullmatch(r"[0-9]{1,2}", value)]
    juniors = sum(age <= 18 for age in ages) * 2 > len(ages)
    return juniors and len(ages) == len(column.values) and min(ages) >= 5


def holds_sexes(column: ColumnGuess) -> bool:
    """One letter throughout could be a size or a colour, unless the heading is a mere initial."""
    if role_of_values(column) is not Role.SEX:
        return False
    if not all(map(details.reads_as(details.read_sex), column.values)):
        return False
    return len(column.heading) <= 1 or {"m", "w"} <= set(map(details.read_sex, column.values))
