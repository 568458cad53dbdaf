"""The next step of a tournament, which the organiser's one primary button names."""

from dataclasses import dataclass
from typing import Literal

from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.event import Event, Phase, Sheet


@dataclass(frozen=True)
class Step:
    label: str
    url: str
    posts: bool = True  # False: it leads to a page


def next_step(
    event: Event, shown: Sheet | Literal[""] = "", *, called: bool = False
) -> Step | None:
    """`shown` is the round on the page, if there is one. `called`: the page is the roll call."""
    if event.tournament.finished:
        return None
    phase = event.phase
    slug, number = event.slug, phase.next_number
    if len(event.competitors) < 2:
        label = _("Add teams") if event.tournament.for_teams else _("Add players")
        return Step(label, reverse("manage-players", args=[slug]), posts=False)
    more = phase.has_more_rounds and not _has_too_few_left(phase)
    if phase.draft and not phase.draft_is_stale:
        label = _("Publish: %(round)s") % {"round": phase.draft.title}
        if not phase.format.names_rounds:
            label = _("Publish round %(number)d") % {"number": number}
        return Step(label, reverse("publish", args=[slug, number]))
    # A schedule is out already, so its next step is a round that is still open.
    schedule = phase.published if phase.format.has_schedule else []
    waiting = [sheet for sheet in schedule if sheet.unfinished and sheet is not shown]
    if waiting and not (more and shown and shown.unfinished):
        later = [sheet for sheet in waiting if shown and sheet.number > shown.number]
        number = (later or waiting)[0].number
        label = _("Go to round %(number)d") % {"number": number}
        return Step(label, reverse("manage-round", args=[slug, number]), posts=False)
    has_old_ticks = phase.format.starts_with_roll_call and phase.published
    if more and has_old_ticks and not (called or phase.draft):
        label = _("Roll call for round %(number)d") % {"number": number}
        return Step(label, reverse("roll-call", args=[slug]), posts=False)
    if more:
        label = _("Pair again") if phase.draft else phase.format.draw_label(phase)
        return Step(label, reverse("draw", args=[slug, number]))
    if event.qualification and not phase.is_playoff and event.qualification.has_field:
        return Step(_("Start the playoff"), reverse("start-playoff", args=[slug]))
    return Step(_("Finish the tournament"), reverse("finish", args=[slug]))


def _has_too_few_left(phase: Phase) -> bool:
    """A Swiss under way in which all but one have left."""
    if not phase.format.takes_late_entries or not phase.published:
        return False
    return sum(not c.has_left for c in phase.event.competitors.values()) < 2
