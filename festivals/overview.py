"""The read model: an event with each of its sections as it stands."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.functional import cached_property

from containers.stamps import current_stamp
from festivals.models import Festival, Section
from festivals.moved import moved_players
from festivals.prize_list import PrizeList, read_prize_list
from festivals.public_columns import public_row
from tournaments.event import Competitor, Event, load_event
from tournaments.models import Tournament


@dataclass(frozen=True)
class Part:
    """A section, with its tournament read."""

    section: Section
    event: Event

    @property
    def name(self) -> str:
        return self.section.name

    @property
    def slug(self) -> str:
        return self.event.slug

    @property
    def tournament(self) -> Tournament:
        return self.event.tournament


@dataclass(frozen=True)
class Overview:
    festival: Festival
    parts: list[Part]  # in the organiser's order
    stamp: str
    # Only in the public overview, as it takes private columns to tell. See `moved_players`.
    moved: Mapping[int, int] = field(default_factory=dict)
    prize_list: PrizeList = field(default_factory=PrizeList)  # likewise

    @property
    def slug(self) -> str:
        return self.festival.slug

    @property
    def public(self) -> Overview:
        """As anyone may see it. Nothing in it leads back to this one."""
        parts = [Part(public_row(part.section), part.event.public) for part in self.parts]
        prize_list = read_prize_list(self.festival, [part.event for part in self.parts]).public
        return Overview(public_row(self.festival), parts, self.stamp, self._moves, prize_list)

    @property
    def has_finished_section(self) -> bool:
        return any(part.tournament.finished for part in self.parts)

    def part(self, slug: str) -> Part | None:
        return next((part for part in self.parts if part.slug == slug), None)

    def part_with(self, entrant_id: int) -> Part | None:
        return next((part for part in self.parts if entrant_id in part.event.competitors), None)

    def entrants_of(self, part: Part) -> list[Competitor]:
        """Without those who have moved to another section."""
        return [c for c in part.event.competitors.values() if c.player.pk not in self._moves]

    def moved_to(self, competitor: Competitor) -> Part | None:
        now = self._moves.get(competitor.player.pk)
        return next((part for part in self.parts if now in part.event.players), None)

    @cached_property
    def _moves(self) -> Mapping[int, int]:
        return moved_players([part.event for part in self.parts])


def festival_of(tournament: Tournament) -> Festival | None:
    return Festival.objects.filter(sections__tournament=tournament.pk, deleted_at=None).first()


def sections_of(festival: Festival) -> list[Section]:
    sections = Section.objects.filter(festival=festival.pk, tournament__deleted_at=None)
    return list(sections.select_related("tournament").order_by("position", "pk"))


def load_overview(festival: Festival) -> Overview:
    """As it is now. The stamp is read first, so the rest is never older than that says."""
    stamp = current_stamp(Festival, festival.slug) or ""
    festival = Festival.objects.filter(pk=festival.pk).first() or festival
    parts = [Part(section, load_event(section.tournament)) for section in sections_of(festival)]
    return Overview(festival, parts, stamp)
