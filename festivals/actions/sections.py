"""Adding, renaming, ordering and removing sections."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from containers.write import ContainerActor, ContainerWrite, refresh_pages, writing
from festivals.actions.boards import lay_out
from festivals.actions.create import full_name
from festivals.actions.finding import part_of
from festivals.limits import section_named
from festivals.models import Festival, Section
from festivals.overview import Part, load_overview
from festivals.splits import LONGEST_NAME
from tournaments.actions import write as tournaments
from tournaments.actions.setup.create import create
from tournaments.actions.setup.next_week import create_from_earlier
from tournaments.actions.write import RefusedError
from tournaments.formats import DEFAULT
from tournaments.models import Link, Stage, Tournament
from tournaments.text.phrases import Phrase

Actor = ContainerActor[Festival]


def add(actor: Actor, name: str) -> None:
    """An empty section, with the settings of the last. It is removed rather than undone."""
    with writing(actor, "add-section") as write:
        festival, parts = write.container, load_overview(write.container).parts
        shared = ("venue", "starts_on", "ends_on", "announcement", "timer_ends_at", "language")
        details = {column: getattr(festival, column) for column in shared}
        details |= {"name": full_name(festival.name, name), "first_board": 1}
        if parts:
            details["sign_up_closes_at"] = parts[-1].tournament.sign_up_closes_at
            link = create_from_earlier(parts[-1].event, details, {}, ())
        else:
            link = create(Tournament(**details), [Stage(system=DEFAULT)], [])
        _append(write, section_named(name), link.tournament)
        write.undoable = False
        write.summary = Phrase("section-added", name=name)


def join(actor: Actor, secret: str, name: str = "") -> None:
    """An existing tournament becomes a section. Its organiser's link is the proof of consent."""
    with writing(actor, "join") as write:
        links = Link.objects.filter(secret=secret, role=Link.Role.ORGANISER)
        joining = Tournament.objects.filter(pk__in=links.values("tournament"), deleted_at=None)
        if (tournament := joining.select_for_update().first()) is None:
            raise RefusedError(_("That is not the organiser’s link of a tournament on this site."))
        if Section.objects.filter(tournament=tournament).exists():
            raise RefusedError(_("That tournament is already a section of an event."))
        section = section_named(name or tournament.name[:LONGEST_NAME].strip())
        _append(write, section, tournament)
        refresh_pages([tournament])
        write.summary = Phrase("section-added", name=section.name)


def release(actor: Actor, slug: str) -> Link:
    """The section goes on as a tournament of its own. Returns its organiser's link."""
    with writing(actor, "release") as write:
        part = part_of(load_overview(write.container), slug)
        write.delete([part.section])
        refresh_pages([part.tournament])
        lay_out(write)
        write.summary = Phrase("section-released", name=part)
        return Link.objects.get(tournament=part.tournament.pk, role=Link.Role.ORGANISER)


def _append(write: ContainerWrite[Festival], section: Section, tournament: Tournament) -> None:
    positions = write.container.sections.values_list("position", flat=True)
    section.festival_id, section.tournament_id = write.container.pk, tournament.pk
    section.position = max(positions, default=0) + 1
    write.create(section)
    write.container.require_consistent()
    if not tournament.finished:
        lay_out(write, section)


def edit(actor: Actor, slug: str, values: Mapping[str, Any]) -> None:
    with writing(actor, "edit-section") as write:
        part = part_of(load_overview(write.container), slug)
        section = write.update(part.section, **values)
        write.container.require_consistent()
        rename_tournament(write, part, write.container.name, section.name)
        write.summary = Phrase("section-saved", name=section.name)


def rename_tournament(write: ContainerWrite[Festival], part: Part, was: str, name: str) -> None:
    """`was` is the event's former name. A name that the organiser gave the tournament is kept."""
    if part.tournament.name == full_name(was, part.name):
        actor = write.within(part.tournament)
        with tournaments.writing(actor, "settings", even_if_finished=True) as there:
            there.update(there.tournament, name=full_name(write.container.name, name))
            there.summary = Phrase("settings-saved")


def place_before(actor: Actor, slug: str, other: str) -> None:
    """The request names both, so a double click moves it once."""
    with writing(actor, "order") as write:
        overview = load_overview(write.container)
        part, following = part_of(overview, slug), part_of(overview, other)
        if part is following:
            return
        order = [each for each in overview.parts if each is not part]
        order.insert(order.index(following), part)
        for position, each in enumerate(order, 1):
            write.update(each.section, position=position)
        lay_out(write)
        write.summary = Phrase("section-placed", name=part, other=following)


def remove(actor: Actor, slug: str) -> None:
    """Deletes its tournament, which can be restored for 30 days."""
    with writing(actor, "remove-section") as write:
        part = part_of(load_overview(write.container), slug)
        if part.event.competitors:
            sentence = _("%(section)s has players. Move them, or merge it into another section.")
            raise RefusedError(sentence % {"section": part.name})
        write.summary = Phrase("section-removed", name=part)
        within = write.within(part.tournament)
        with tournaments.writing(within, "delete", even_if_finished=True) as there:
            there.update(there.tournament, deleted_at=timezone.now())
            there.summary = write.summary
        lay_out(write)
