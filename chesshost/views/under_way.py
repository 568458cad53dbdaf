"""What a browser's owner is running now, each with its next step."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from itertools import islice

from django.db.models import F, OuterRef, Q, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from chesshost.views.yours import Yours
from clubs.programme import NextRound, takes_ticks
from containers.models import ContainerLink
from festivals.models import MAX_SECTIONS
from festivals.overview import Part, sections_of
from festivals.progress import Progress
from tournaments.display.desk import count_playing, is_waiting_for_results
from tournaments.display.steps import next_step
from tournaments.event import Event, load_event
from tournaments.models import Change, Link, Tournament
from tournaments.models.tournament import BaseLink
from tournaments.text.localised import written
from tournaments.web import browsers
from tournaments.web.above import strongest

MOST_SHOWN = 4  # only these are read
# Longer than from one round of a monthly league to the next. Many a night is never finished.
IDLE_AFTER = timedelta(days=45)


@dataclass(frozen=True)
class UnderWay:
    slug: str  # the tournament's, or the event's
    name: str
    facts: list[str]
    step: str
    url: str  # the page where that step is taken


def under_way(yours: Yours) -> list[UnderWay]:
    """The one that was last worked on comes first."""
    return list(islice(_each(yours), MOST_SHOWN))


def _each(yours: Yours) -> Iterator[UnderWay]:
    events = set()
    for tournament in _unfinished(yours):
        ids = vars(tournament)
        event_link = _link_to(tournament, ids["festival_id"], yours.event_links)
        club_link = _link_to(tournament, ids["club_id"], yours.club_links)
        if event_link is None:
            yield _tournament(yours, tournament, club_link)
        elif event_link.container.pk not in events:
            events.add(event_link.container.pk)
            yield _event(event_link)


def _unfinished(yours: Yours) -> list[Tournament]:
    now, today = timezone.now(), timezone.localdate()
    changes = Change.objects.filter(tournament=OuterRef("pk")).order_by("-revision")
    found = yours.every_tournament.filter(finished=False, deleted_at=None).annotate(
        used=Subquery(changes.values("at")[:1]),
        festival_id=F("section__festival"),
        club_id=F("tie__club"),
    )
    is_due = Q(used__gte=now - IDLE_AFTER) | Q(starts_on__gte=today) | Q(ends_on__gte=today)
    latest = found.filter(is_due, used__isnull=False).order_by("-used", "-pk")
    midnight = timezone.make_aware(datetime.combine(today, time()))

    def last_used(tournament: Tournament) -> datetime:
        """One that was set up long ago for today comes before yesterday's."""
        used: datetime = vars(tournament)["used"]
        return max(used, midnight) if tournament.starts_on == today else used

    return sorted(latest[: MOST_SHOWN * MAX_SECTIONS], key=last_used, reverse=True)


def _link_to(
    tournament: Tournament, container: int | None, links: Sequence[ContainerLink]
) -> ContainerLink | None:
    own = (link for link in links if link.container.pk == container)
    return strongest(x for x in own if x.opens(tournament) and not x.container.deleted_at)


def _organises(link: BaseLink | None) -> bool:
    return link is not None and link.role == Link.Role.ORGANISER


def _tournament(yours: Yours, tournament: Tournament, club: ContainerLink | None) -> UnderWay:
    """Only an organiser is told more than the public knows, such as that there is a draft."""
    event, url = load_event(tournament), reverse("manage", args=[tournament.slug])
    facts = [club.container.name] if club else []
    facts += _standing(event)
    step = _("Open the desk")
    if _waits_for_results(event):
        step = _("Enter results")
    elif _organises(club) or _organises(browsers.claimed_link(yours.request, tournament)):
        if club and _organises(club) and _is_next_weeks(event):
            step, url = _("Tick who is here, and pair"), club.container.url()
        elif following := next_step(event):
            step, url = following.label, url if following.posts else following.url
    return UnderWay(tournament.slug, tournament.name, facts, step, url)


def _waits_for_results(event: Event) -> bool:
    return event.current is not None and is_waiting_for_results(event.current.shown)


def _is_next_weeks(event: Event) -> bool:
    is_between_rounds = bool(event.published) and not event.phase.draft
    return is_between_rounds and takes_ticks(event) and NextRound(event).is_weekly


def _standing(event: Event) -> list[str]:
    if event.current is None:
        return [_not_started([event])]
    sheet = event.current.shown
    if playing := count_playing(sheet):
        return [sheet.title, _still_playing(playing)]
    return [sheet.title]


def _not_started(events: Sequence[Event]) -> str:
    day = min(filter(None, (event.tournament.starts_on for event in events)), default=None)
    if day and day > timezone.localdate():
        return _("Starts on %(date)s") % {"date": written(day, "MMMMd")}
    return _("Not started")


def _still_playing(count: int) -> str:
    sentence = ngettext("%(count)d still playing", "%(count)d still playing", count)
    return sentence % {"count": count}


def _event(link: ContainerLink) -> UnderWay:
    """Its step is the primary button of the event's desk."""
    festival = link.container
    opened = [section for section in sections_of(festival) if link.opens(section.tournament)]
    sections = [Progress(Part(section, load_event(section.tournament))) for section in opened]
    count, playing = len(sections), sum(each.playing for each in sections)
    facts = [ngettext("%(count)d section", "%(count)d sections", count) % {"count": count}]
    events = [each.part.event for each in sections]
    if playing:
        facts.append(_still_playing(playing))
    elif not any(event.published for event in events):
        facts.append(_not_started(events))
    step, url = _("Open the desk"), festival.url()
    own = sections if _organises(link) else []
    if any(each.can_publish for each in own):
        step = _("Publish the drafts")
    elif any(each.can_pair for each in own):
        step = _("Pair the next round")
    elif playing:
        step, url = _("Enter results"), festival.url("results")
    elif any(each.can_finish for each in own):
        step = _("Finish all")
    return UnderWay(festival.slug, festival.name, facts, step, url)
