"""The read model: an event with each of its sections as it stands."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from containers.stamps import current_stamp
from festivals.models import Festival, Section
from festivals.moved import entered_again, moved_players, records
from festivals.prize_list import PrizeList, read_prize_list
from festivals.public_columns import public_row
from tournaments.event import Competitor, Event, load_event
from tournaments.models import Tournament


@dataclass(frozen=True)
class Part:
    """A section, with its tournament read."""

    section: Section
    event: Event
    moved: Collection[int] = ()  # as `Overview.moved`

    @property
    def name(self) -> str:
        return self.section.name

    @property
    def slug(self) -> str:
        return self.event.slug

    @property
    def tournament(self) -> Tournament:
        return self.event.tournament

    @property
    def entrants(self) -> list[Competitor]:
        return self.without_moved(self.event.competitors.values())

    @property
    def player_count(self) -> int:
        return len(self.event.players) - sum(pk in self.event.players for pk in self.moved)

    def without_moved(self, competitors: Iterable[Competitor]) -> list[Competitor]:
        """Those who have not moved to another section."""
        return [each for each in competitors if each.player.pk not in self.moved]


@dataclass(frozen=True)
class Overview:
    festival: Festival
    parts: list[Part]  # in the organiser's order
    stamp: str
    moved: Mapping[int, int] = field(default_factory=dict)  # see `moved_players`
    prize_list: PrizeList = field(default_factory=PrizeList)  # only in the public overview
    records: Sequence[Sequence[Competitor]] = ()  # see `records`; only in the private one

    @property
    def slug(self) -> str:
        return self.festival.slug

    @property
    def public(self) -> Overview:
        """As anyone may see it. Nothing in it leads back to this one."""
        parts = [Part(public_row(p.section), p.event.public, self.moved) for p in self.parts]
        prize_list = read_prize_list(self.festival, [part.event for part in self.parts]).public
        return Overview(public_row(self.festival), parts, self.stamp, self.moved, prize_list)

    @property
    def has_finished_section(self) -> bool:
        return any(part.tournament.finished for part in self.parts)

    @property
    def has_rounds(self) -> bool:
        """False if every section is an arena."""
        return any(part.event.has_rounds for part in self.parts)

    @property
    def counts_rounds(self) -> bool:
        """Whether a section has a number of rounds to set."""
        return any("planned_rounds" in part.event.phases[0].format.settings for part in self.parts)

    def part(self, slug: str) -> Part | None:
        return next((part for part in self.parts if part.slug == slug), None)

    def part_with(self, entrant_id: int) -> Part | None:
        return next((part for part in self.parts if entrant_id in part.event.competitors), None)

    def moved_to(self, competitor: Competitor) -> Part | None:
        now = self.moved.get(competitor.player.pk)
        return next((part for part in self.parts if now in part.event.players), None)

    def records_of(self, competitor: Competitor) -> Sequence[Competitor]:
        """Theirs in every section that they have been in."""
        found = (own for own in self.records if any(each.id == competitor.id for each in own))
        return next(found, [competitor])


def festival_of(tournament: Tournament) -> Festival | None:
    return Festival.objects.filter(sections__tournament=tournament.pk, deleted_at=None).first()


def sections_of(festival: Festival) -> list[Section]:
    sections = Section.objects.filter(festival=festival.pk, tournament__deleted_at=None)
    return list(sections.select_related("tournament").order_by("position", "pk"))


def lock_sections(festival: Festival) -> None:
    """Makes writes in different sections take turns, before one reads what the others hold.

    Not the event's own row: that is locked before its tournaments, so the two would deadlock.
    """
    list(festival.sections.order_by("pk").select_for_update().values_list("pk"))


def load_overview(festival: Festival) -> Overview:
    """As it is now. The stamp is read first, so the rest is never older than that says."""
    stamp = current_stamp(Festival, festival.slug) or ""
    festival = Festival.objects.filter(pk=festival.pk).first() or festival
    sections = sections_of(festival)
    events = [load_event(section.tournament) for section in sections]
    everyone = records(festival.moves.all(), events)
    everyone += entered_again(events, everyone)
    moved = moved_players(everyone)
    parts = [Part(section, event, moved) for section, event in zip(sections, events, strict=True)]
    return Overview(festival, parts, stamp, moved, records=everyone)
