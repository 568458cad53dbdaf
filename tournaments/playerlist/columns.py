"""Giving each column of a table its role: by the organiser's word, its heading, or its values."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.playerlist import details
from tournaments.playerlist.dates import is_timestamp
from tournaments.playerlist.headings import NAME_ROLES, exact_role, heading_role
from tournaments.playerlist.ratings import fits_rating, is_blank, is_rating, look_like_years
from tournaments.playerlist.reading import Reading, excerpt
from tournaments.playerlist.remarks import looks_like_club
from tournaments.playerlist.results import Column, Role
from tournaments.playerlist.rows import Row
from tournaments.text.names import fold, surname_words

_SAMPLE = 60  # values that a column is judged by
_TICKS = frozenset({"yes", "no", "y", "n", "x", "true", "false", "paid", "unpaid", "ja", "nein"})


@dataclass
class _Draft:
    index: int
    heading: str
    values: list[str]
    role: Role | None = None
    settled: bool = False  # by the organiser, or left to them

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


def assign_roles(header: Row | None, body: list[Row], reading: Reading) -> dict[int, Role]:
    """The role of each column that is used, by index. Notes all columns for the preview."""
    drafts = _drafts(header, body)
    if header:
        _by_headings(drafts, reading)
    else:
        _by_values(drafts, reading)
    for draft in drafts:
        chosen = reading.answers.values.get(draft.key, "")
        if chosen in set(Role):
            draft.role, draft.settled = Role(chosen), True
    _one_column_each(drafts, reading)
    for draft in drafts:
        role = draft.role if draft.settled else draft.role or Role.IGNORE
        samples = tuple(excerpt(value) for value in draft.values[:3])
        reading.columns.append(Column(draft.index + 1, draft.heading, samples, role))
    return {d.index: d.role for d in drafts if d.role and d.role is not Role.IGNORE}


def _drafts(header: Row | None, body: list[Row]) -> list[_Draft]:
    width = max((len(row.cells) for row in [*body, *([header] if header else [])]), default=0)
    rows = body if header else [row for row in body if len(row.filled) > 1] or body
    drafts = []
    for index in range(width):
        values = [cell for row in rows if (cell := row[index])][:_SAMPLE]
        heading = header[index] if header else ""
        if heading or values:
            drafts.append(_Draft(index, heading, [cell for cell in values if not is_blank(cell)]))
    return drafts


def _having(drafts: list[_Draft], *roles: Role | None) -> list[_Draft]:
    return [draft for draft in drafts if draft.role in roles]


def _ask(draft: _Draft, roles: list[Role], reading: Reading) -> None:
    question = _("What does column %(number)d hold (%(samples)s)?") % {
        "number": draft.index + 1,
        "samples": excerpt(", ".join(filter(None, [draft.heading, *draft.values[:3]]))),
    }
    chosen = reading.answers.values.get(draft.key, "")
    offered = [*roles, Role.IGNORE, *([Role(chosen)] if chosen in set(Role) else [])]
    answer = reading.ask(draft.key, None, question, {role.value: role.label for role in offered})
    draft.role, draft.settled = Role(answer) if answer else None, True


def _by_headings(drafts: list[_Draft], reading: Reading) -> None:
    for draft in drafts:
        draft.role = _checked_role(draft)
    _split_name(drafts)
    unknown = [draft for draft in _having(drafts, None) if draft.values]
    if not _having(drafts, *NAME_ROLES):
        texts = [draft for draft in unknown if _role_of_values(draft) is None]
        for draft in texts[:3]:
            if len(texts) == 1:
                draft.role = Role.NAME
            else:
                _ask(draft, [Role.NAME, Role.FIRST_NAME, Role.SURNAME, Role.CLUB], reading)
    for draft in unknown:
        if _role_of_values(draft) is Role.TITLE:  # start lists leave this column unheaded
            draft.role = Role.TITLE
    if not _having(drafts, Role.RATING):
        for draft in unknown:
            if _role_of_values(draft) is Role.RATING:
                _ask(draft, [Role.RATING, Role.BIRTH_DATE], reading)
    if not reading.teams and not _having(drafts, Role.CLUB):
        for draft in _having(drafts, Role.TEAM):
            draft.role = Role.CLUB


def _checked_role(draft: _Draft) -> Role | None:
    """Some headings mean two things, and the values show which."""
    role, heading = heading_role(draft.heading), fold(draft.heading)
    if not draft.values:
        return role
    if role is Role.RATING:
        if "fide" in heading and draft.mostly(lambda value: re.fullmatch(r"\d{5,}", value)):
            return Role.FIDE_ID
        if "grade" in heading and draft.mostly(re.compile(r"(1?\d|K)(st|nd|rd|th)?$").match):
            return Role.TAG  # at school
        plain = heading in {"rating", "elo", "rtg", "dwz"}
        return role if plain or any(map(fits_rating, draft.values)) else Role.IGNORE
    if heading in {"rank", "ranking"} and all(map(is_rating, draft.values)):
        return Role.RATING
    if role is Role.CLUB and draft.mostly(lambda value: fold(value) in _TICKS):
        return Role.IGNORE  # "Club member?"
    if role is Role.TITLE and not any(value.upper() in details.TITLES for value in draft.values):
        return role if draft.mostly(re.compile(r"w?[gmfc]$").match) else Role.IGNORE
    if role is Role.FEDERATION and not draft.mostly(lambda value: len(value) == 3):
        return Role.IGNORE
    return role


def _split_name(drafts: list[_Draft]) -> None:
    """Beside "Vorname", "Name" is the surname; beside "Surname", it is the first name."""
    firsts, surnames = _having(drafts, Role.FIRST_NAME), _having(drafts, Role.SURNAME)
    names = _having(drafts, Role.NAME)
    if firsts and surnames:
        for draft in names:
            draft.role = Role.IGNORE
    elif len(names) == 1 and (parts := firsts or surnames):
        whole = list(zip(parts[0].values, names[0].values, strict=False))
        if sum(part in name.split() for part, name in whole) * 2 >= len(whole):
            parts[0].role = Role.IGNORE
        else:
            names[0].role = Role.SURNAME if firsts else Role.FIRST_NAME


def _role_of_values(draft: _Draft) -> Role | None:
    """None for free text."""
    numbers = [int(value) for value in draft.values if re.fullmatch(r"\d{1,4}", value)]
    counted = len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    if not draft.values or draft.mostly(is_timestamp) or (counted and draft.index == 0):
        return Role.IGNORE
    if draft.mostly(is_rating):
        return Role.RATING
    [(role, count)] = Counter(map(details.evident_role, draft.values)).most_common(1)
    if role and role is not Role.FEDERATION and count * 2 > len(draft.values):
        return role
    if any(map(is_rating, draft.values)) and draft.mostly(re.compile(r"\d{3}").search):
        return Role.RATING
    if draft.mostly(lambda value: fold(value) in _TICKS or not any(map(str.isalpha, value))):
        return Role.RATING if any(map(is_rating, draft.values)) and draft.index else Role.IGNORE
    return None


def _by_values(drafts: list[_Draft], reading: Reading) -> None:
    for draft in drafts:
        draft.role = _role_of_values(draft)
        if draft.role is Role.RATING and look_like_years(draft.values):
            _ask(draft, [Role.RATING, Role.BIRTH_DATE], reading)
        elif draft.role is Role.IGNORE and draft.index and _may_be_grades(draft):
            _ask(draft, [Role.RATING], reading)
    texts = [draft for draft in _having(drafts, None) if not draft.settled]
    for draft in texts[1:]:
        if all(details.evident_role(value) is Role.FEDERATION for value in draft.values):
            draft.role = Role.FEDERATION
    texts = _having(texts, None)
    if not texts:
        return
    name = next((d for d in texts if not d.repeats and not d.mostly(looks_like_club)), texts[0])
    name.role = Role.NAME
    for draft in texts:
        if draft is not name:
            _beside_name(draft, name, drafts, reading)


def _may_be_grades(draft: _Draft) -> bool:
    return draft.mostly(re.compile(r"[4-9]\d$|\d{5}$").match)


def _beside_name(draft: _Draft, name: _Draft, drafts: list[_Draft], reading: Reading) -> None:
    """A further column of text, in a table without a header."""
    group = Role.TEAM if reading.teams else Role.CLUB
    ratings = _having(drafts, Role.RATING)
    past_rating = len(ratings) == 1 and name.index < ratings[0].index < draft.index
    clubs = any(map(looks_like_club, draft.values))
    halves = draft.index == name.index + 1 and name.single_words and not clubs
    halves = halves and not (reading.teams and draft.repeats)
    if halves and draft.single_words and not draft.repeats:
        name.role, draft.role = Role.FIRST_NAME, Role.SURNAME
    elif not halves and not _having(drafts, group) and (past_rating or clubs or draft.repeats):
        draft.role = group
    else:
        _ask(draft, [group, Role.SURNAME, Role.FIRST_NAME, Role.TAG], reading)


def _one_column_each(drafts: list[_Draft], reading: Reading) -> None:
    for role in Role:
        rivals = _having(drafts, role)
        headings = [fold(draft.heading) for draft in rivals if draft.heading]
        joined = role in {Role.FIRST_NAME, Role.SURNAME} and len(set(headings)) == len(headings)
        if len(rivals) > 1 and role is not Role.IGNORE and not joined:
            keep = _best(rivals, role, reading)
            for draft in rivals:
                if keep and draft is not keep:
                    draft.role = Role.IGNORE


def _best(rivals: list[_Draft], role: Role, reading: Reading) -> _Draft | None:
    """None while open: a preview that showed a winner would answer for the organiser."""
    rivals = [draft for draft in rivals if draft.settled] or rivals
    rivals = [draft for draft in rivals if draft.values] or rivals
    if role in NAME_ROLES:
        rivals = [draft for draft in rivals if exact_role(draft.heading)] or rivals
    elif role is Role.RATING:
        rivals = [draft for draft in rivals if fold(draft.heading) == "rating"] or rivals
    elif not rivals[0].settled:
        return rivals[0]
    if len(rivals) == 1:
        return rivals[0]
    question = _(
        "Several columns could give “%(role)s”. Which one is to be used? "
        "If these are lists side by side, put one under the other instead."
    ) % {"role": role.label}
    choices = {
        str(draft.index + 1): excerpt(draft.heading or ", ".join(draft.values)) for draft in rivals
    }
    answer = reading.ask(role.value, None, question, choices)
    return next((draft for draft in rivals if str(draft.index + 1) == answer), None)
