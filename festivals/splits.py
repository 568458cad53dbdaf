"""The ways to divide one list into sections. Nothing here is saved."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from math import inf

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from festivals.limits import age_of, section_named
from festivals.models import Section
from pairing.sections import QUAD, quad_sizes
from pairing.teams import team_rating
from tournaments.actions.entrants.players import Roster
from tournaments.formats import DEFAULT
from tournaments.text.names import fold

LONGEST_NAME = 40


@dataclass
class Planned:
    section: Section
    rosters: list[Roster] = field(default_factory=list)
    rules: dict[str, object] = field(default_factory=dict)  # in place of the format chosen


def rating_of(roster: Roster) -> int | None:
    return team_rating([player.rating for player in roster.players], len(roster.players))


def by_name(rosters: Sequence[Roster], names: Sequence[str]) -> list[Planned]:
    """`names` gives each one's section. A list that mixes them gives them in order of limit."""
    planned: dict[str, Planned] = {}
    for roster, given in zip(rosters, names, strict=True):
        name = given[:LONGEST_NAME].strip() or _("No section")
        key = "".join(fold(name).split())
        planned.setdefault(key, Planned(section_named(name))).rosters.append(roster)
    if sum(1 for _run in groupby(names)) == len(set(names)):
        return list(planned.values())
    return sorted(planned.values(), key=_youngest_then_strongest)


def _youngest_then_strongest(planned: Planned) -> tuple[float, float]:
    return planned.section.max_age or inf, -(planned.section.max_rating or inf)


def by_age(rosters: Sequence[Roster], limits: Sequence[int], year: int) -> list[Planned]:
    """Youngest first. The last is for those who are older, or whose age is not known."""
    planned = [Planned(Section(name=_under(age), max_age=age)) for age in sorted(set(limits))]
    rest = Planned(Section(name=pgettext("section without limits", "Open")))
    for roster in rosters:
        age = age_of(roster.players, year)
        fitting = (p for p in planned if age is not None and age <= (p.section.max_age or 0))
        next(fitting, rest).rosters.append(roster)
    return [*planned, rest]


def by_rating(rosters: Sequence[Roster], limits: Sequence[int]) -> list[Planned]:
    """Strongest first. The unrated are in the last."""
    planned = [Planned(Section(name=_under(n), max_rating=n - 1)) for n in sorted(set(limits))]
    rest = Planned(Section(name=pgettext("section without limits", "Open")))
    for roster in rosters:
        fitting = (p for p in planned if (rating_of(roster) or 0) <= (p.section.max_rating or 0))
        next(fitting, rest).rosters.append(roster)
    return [rest, *reversed(planned)]


def by_size(rosters: Sequence[Roster], sizes: Sequence[int]) -> list[Planned]:
    """In order of rating, the unrated last."""
    ranked = sorted(rosters, key=lambda roster: -(rating_of(roster) or 0))
    return [
        Planned(Section(name=_("Section %(number)d") % {"number": n}), ranked[end - size : end])
        for n, (size, end) in enumerate(zip(sizes, accumulate(sizes), strict=True), 1)
    ]


def into_quads(rosters: Sequence[Roster]) -> list[Planned]:
    planned = by_size(rosters, quad_sizes(len(rosters)))
    for number, each in enumerate(planned, 1):
        if len(each.rosters) > QUAD:
            each.section.name = _("Swiss")
            each.rules = {"system": DEFAULT, "planned_rounds": QUAD - 1}
        else:
            each.section.name = _("Quad %(number)d") % {"number": number}
            each.rules = {"system": "round-robin", "cycles": 1}
    return planned


def _under(limit: int) -> str:
    # Translators: a section for those under an age or a rating, such as U12 or U1600.
    return _("U%(limit)d") % {"limit": limit}
