"""An event's winners: each section's own, and then those across sections."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from festivals.overview import Overview, Part
from festivals.prize_list import read_prize_list
from festivals.schools import counts_for_schools, is_uneven
from tournaments.display.prize_giving import Contender, PrizeGiving, prize_giving, prizes_of
from tournaments.display.prize_giving.field import meets
from tournaments.display.prize_giving.outcome import Listed, Ruling
from tournaments.display.prize_giving.paper import Paper
from tournaments.event.prize_ages import age_limits
from tournaments.text.clubs import club_key


@dataclass(frozen=True)
class EventPrizes:
    sections: list[tuple[Part, PrizeGiving]]
    across: PrizeGiving
    moved: Collection[int]  # players' ids in the sections that they left

    @property
    def paper(self) -> Paper:
        """From the last section to the first, and then the prizes across sections."""
        own = []
        for part, giving in reversed(self.sections):
            stayed = [each for each in giving.field if each.players[0].pk not in self.moved]
            own.append(replace(giving, heading=part.name, field=stayed))
        return Paper([*own, replace(self.across, heading=_("All sections"))])


def with_prizes(overview: Overview) -> Overview:
    """The organiser's overview, with what the public one is given for `event_prizes`."""
    events = [part.event for part in overview.parts]
    prize_list = read_prize_list(overview.festival, events)
    return replace(overview, prize_list=prize_list)


def has_prizes(overview: Overview) -> bool:
    return bool(overview.prize_list.prizes) or any(part.event.prizes for part in overview.parts)


def event_prizes(overview: Overview) -> EventPrizes:
    sections = [(part, prizes_of(part.event)) for part in overview.parts]
    counted = [(part, giving) for part, giving in sections if counts_for_schools(part)]
    won = [
        award
        for _part, giving in sections
        for category in giving.categories
        for award in category.awards
        if not award.winner.is_club
    ]
    across = prize_giving(
        overview.festival,
        list(_listed(overview, [part for part, _giving in counted])),
        _ranked_together(overview, [giving for _part, giving in counted]),
        is_final=all(giving.is_final for _part, giving in sections),
        have_cash={award.winner.id for award in won if award.payment},
        have_trophies={award.winner.id for award in won if award.trophy},
    )
    across = replace(across, notes=list(_notes(overview, across)))
    return EventPrizes(sections, across, overview.moved)


def _listed(overview: Overview, parts: Sequence[Part]) -> Iterator[Listed]:
    rows = overview.prize_list
    entered = [competitor for part in parts for competitor in part.entrants]
    for prize in rows.prizes:
        limits = age_limits(prize)
        of_age = rows.ages[limits] if limits else None
        rulings = [
            Ruling(row.place, row.part, str(row.entrant or club_key(row.club)), row)
            for row in rows.rulings
            if row.prize_id == prize.pk
        ]
        yield Listed(prize, rulings, {c.id for c in entered if meets(prize, c.players, of_age)})


def _ranked_together(overview: Overview, sections: Sequence[PrizeGiving]) -> list[Contender]:
    """Tie-breaks cannot be compared between sections, so the place in one's own stands for them."""
    field = [
        replace(each, score=each.points, place=(each.points, each.place))
        for giving in sections
        for each in giving.field
        if each.players[0].pk not in overview.moved
    ]
    places = {each.id: each.place for giving in sections for each in giving.field}
    return sorted(field, key=lambda each: (-(each.points or 0), places[each.id]))


def _notes(overview: Overview, across: PrizeGiving) -> Iterator[str]:
    if any(not category.prize.counted for category in across.categories):
        yield _("Across sections, players are ranked by points, then by place in their section.")
        if across.rules.several_trophies:
            yield _("Whoever has cash from their section takes none from this list.")
        else:
            yield _("Whoever has cash or a trophy from their section takes no second one here.")
    if left_out := [part.name for part in overview.parts if not counts_for_schools(part)]:
        sentence = _("Left out, as their players have no points to compare: %(sections)s.")
        yield sentence % {"sections": ", ".join(left_out)}
    if is_uneven(overview):
        yield _("Some sections offer more points than others.")
