"""What a club might play tonight: the next round of a long tournament, or a usual night."""

from __future__ import annotations

from dataclasses import dataclass

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from clubs.belonging import day_of, unfinished
from clubs.models import Club, Tie
from tournaments.event import Event, load_event
from tournaments.formats import FORMATS
from tournaments.forms.occasions import dated_name_like
from tournaments.models import Stage, Tournament
from tournaments.text.time_controls import time_control

MOST_RUNNING = 8
_MOST_USUAL = 4
_NIGHTS_REMEMBERED = 40


@dataclass(frozen=True)
class NextRound:
    """Of a tournament that takes newcomers and absences, so that ticks can pair it."""

    event: Event

    @property
    def number(self) -> int:
        return self.event.phase.next_number

    @property
    def value(self) -> str:
        """It changes when the round is paired, so that a stale page cannot pair it again."""
        draft = self.event.phase.draft
        return f"{self.event.slug}:{self.number}:{draft.round.basis if draft else ''}"

    @property
    def label(self) -> str:
        return self.event.tournament.name

    @property
    def detail(self) -> str:
        return _("Round %(number)d, with whoever is here") % {"number": self.number}

    @property
    def button(self) -> str:
        return self.event.phase.format.draw_label(self.event.phase)

    @property
    def is_weekly(self) -> bool:
        """A Swiss with two rounds on one day is a single night's, which was never finished."""
        phase = self.event.phase
        days = [sheet.round.date for sheet in phase.published]
        spread = len(set(days)) == len(days) and timezone.localdate() not in days
        return phase.format.is_open_ended or spread


@dataclass(frozen=True)
class Usual:
    """A new tournament that is set up as an earlier one was."""

    tournament: Tournament
    stages: list[Stage]

    @property
    def value(self) -> str:
        return self.tournament.slug

    @property
    def rated(self) -> bool:
        return self.tournament.tie.rated

    @property
    def label(self) -> str:
        return str(FORMATS[self.stages[0].system].label)

    @property
    def detail(self) -> str:
        tournament, stage = self.tournament, self.stages[0]
        settings, facts = FORMATS[stage.system].settings, []
        if tournament.for_teams:
            facts.append(
                ngettext("Teams, %(boards)d board", "Teams, %(boards)d boards", tournament.boards)
                % {"boards": tournament.boards}
            )
        if "planned_rounds" in settings and (count := stage.planned_rounds or 0):
            facts.append(ngettext("%(count)d round", "%(count)d rounds", count) % {"count": count})
        if "cycles" in settings and (count := stage.cycles) > 1:
            facts.append(ngettext("%(count)d cycle", "%(count)d cycles", count) % {"count": count})
        if "arena_minutes" in settings:
            facts.append(_("%(minutes)d min") % {"minutes": stage.arena_minutes})
        if len(self.stages) > 1:
            facts.append(_("with a playoff"))
        facts.append(time_control(tournament.minutes, tournament.increment, tournament.category))
        if tournament.variant != Tournament.Variant.STANDARD:
            facts.append(tournament.get_variant_display())
        if not self.rated:
            facts.append(_("not rated"))
        return " · ".join(filter(None, facts))

    @property
    def button(self) -> str:
        return first_button(self.stages[0].system)

    @property
    def name(self) -> str:
        """Empty if the earlier one had only a default name, which holds its date."""
        earlier = self.tournament
        days = (timezone.localdate(earlier.created_at), day_of(earlier))
        is_dated = dated_name_like(earlier.name, days)
        return "" if is_dated or hasattr(earlier, "section") else earlier.name


def first_button(system: str) -> str:
    if FORMATS[system].has_rounds:
        return _("Pair round %(number)d") % {"number": 1}
    return pgettext("start playing", "Start")


class Programme:
    def __init__(self, club: Club) -> None:
        held = Tournament.objects.filter(tie__club=club.pk, deleted_at=None)
        self.running = list(map(load_event, unfinished(club)[:MOST_RUNNING]))
        self.next_rounds = [NextRound(event) for event in self.running if takes_ticks(event)]
        latest = held.select_related("section", "tie").order_by("-pk")[:_NIGHTS_REMEMBERED]
        usual: dict[tuple[str, str], Usual] = {}
        for tournament in latest.prefetch_related("stages"):
            each = Usual(tournament, sorted(tournament.stages.all(), key=lambda s: s.number))
            if tournament.finished or not FORMATS[each.stages[0].system].is_open_ended:
                usual.setdefault((each.label, each.detail), each)
        self.usual = list(usual.values())[:_MOST_USUAL]
        self.latest_tie = latest_tie(club)

    @property
    def choices(self) -> list[NextRound | Usual]:
        """The likeliest first."""
        weekly = [each for each in self.next_rounds if each.is_weekly]
        return [*weekly, *self.usual, *(each for each in self.next_rounds if not each.is_weekly)]


def latest_tie(club: Club) -> int:
    """A page says which it saw, so that a second click or a second desk starts no second night."""
    return Tie.objects.filter(club=club.pk).aggregate(pk=Max("pk"))["pk"] or 0


def takes_ticks(event: Event) -> bool:
    phase = event.phase
    is_open = phase.format.takes_late_entries and phase.has_more_rounds
    return is_open and event.has_rounds and not event.tournament.for_teams
