"""A season's categories, stored as they are written: U12, 50+, U1400, women, or a tag."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from clubs.models import Member
from clubs.records import Rating
from tournaments.models import Player
from tournaments.text.names import fold, tidy
from tournaments.text.under import UNDER

WOMEN = "women"
_OVER = re.compile(r"([1-9][0-9]) ?\+")
_LEAST_RATING = 100  # "U" with less than this is an age


def category_code(typed: str) -> str:
    typed = tidy(typed)
    if under := UNDER.fullmatch(typed):
        return f"U{under[1]}"
    if over := _OVER.fullmatch(typed):
        return f"{over[1]}+"
    return WOMEN if fold(typed) in (WOMEN, fold(_("Women"))) else typed


def tags_of(member: Member) -> set[str]:
    """Folded. "Sub-12" gives "u12" too, since that is how its category is stored."""
    tags = {fold(tag) for tag in member.tag.split(",")}
    return tags | {f"u{under[1]}" for tag in tags if (under := UNDER.fullmatch(tag))}


@dataclass(frozen=True)
class Category:
    code: str

    @property
    def name(self) -> str:
        return _("Women") if self.code == WOMEN else self.code

    @property
    def ages(self) -> range | None:
        """Reached in the year in which the season begins, as `pairing.categories` counts."""
        if (under := UNDER.fullmatch(self.code)) and int(under[1]) < _LEAST_RATING:
            return range(int(under[1]) + 1)
        over = _OVER.fullmatch(self.code)
        return range(int(over[1]), 200) if over else None

    @property
    def rating_under(self) -> int | None:
        under = UNDER.fullmatch(self.code)
        return int(under[1]) if under and not self.ages else None

    @property
    def is_tag(self) -> bool:
        return not (self.ages or self.rating_under or self.code == WOMEN)

    def admits(
        self, member: Member, year: int, ratings: Callable[[], Mapping[str, Rating]]
    ) -> bool:
        """A tag of the category's name admits a member to any kind of category."""
        if fold(self.code) in tags_of(member):
            return True
        if ages := self.ages:
            born = member.birth_date[:4]
            return born.isdecimal() and year - int(born) in ages
        if under := self.rating_under:
            return member.key in ratings() and ratings()[member.key].value < under
        return self.code == WOMEN and member.sex == Player.Sex.FEMALE

    def explanation(self, year: int) -> str:
        if (ages := self.ages) and ages.start:
            return _("Born in %(year)d or earlier.") % {"year": year - ages.start}
        if ages:
            return _("Born in %(year)d or later.") % {"year": year - ages[-1]}
        if under := self.rating_under:
            sentence = _("A club rating under %(rating)d when the season began.")
            return sentence % {"rating": under}
        return ""
