"""Whom a section is meant for. Someone outside its limits is pointed out, and never refused."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from festivals.models import Section
from tournaments.models import Player, Tournament
from tournaments.text.under import UNDER

_ADULT_AGE = 21  # above every junior limit
_LOWEST_RATING_LIMIT = 200


def year_of(tournament: Tournament) -> int:
    return (tournament.starts_on or tournament.created_at).year


def age_of(players: Sequence[Player], year: int) -> int | None:
    """The oldest one's, reached in that year. As FIDE counts, U10 is for those who reach 10."""
    ages = [_age(player, year) for player in players]
    return max((age for age in ages if age is not None), default=None)


def _age(player: Player, year: int) -> int | None:
    if player.birth_date[:4].isdecimal():
        return year - int(player.birth_date[:4])
    if player.age.isdecimal():
        return int(player.age)
    return _ADULT_AGE if player.age == Player.ADULT else None


def section_named(name: str) -> Section:
    """With the limit that a name such as "U10" or "Under 1600" states."""
    section = Section(name=name)
    for number in map(int, UNDER.findall(name)):
        if number < _ADULT_AGE:
            section.max_age = number
        elif _LOWEST_RATING_LIMIT <= number <= 4000:
            section.max_rating = number - 1
    return section


def outside(section: Section, rating: int | None, players: Sequence[Player], year: int) -> str:
    """Which limit they miss, if any. What is not known misses none."""
    age = age_of(players, year)
    # "Adult" is no exact age, so it counts only against a junior limit.
    exact = any(p.birth_date or p.age.isdecimal() for p in players)
    if rating and section.max_rating and rating > section.max_rating:
        return _("Rated above %(limit)d") % {"limit": section.max_rating}
    if rating and section.min_rating and rating < section.min_rating:
        return _("Rated below %(limit)d") % {"limit": section.min_rating}
    if age is not None and section.max_age and age > section.max_age:
        return _("Older than %(limit)d") % {"limit": section.max_age}
    if age is not None and exact and section.min_age and age < section.min_age:
        return _("Younger than %(limit)d") % {"limit": section.min_age}
    return ""
