"""At a tournament's desk, or an event's: make a club of it, add it to one, or take it out.

These pages are there because only there can a browser prove that it holds both links.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.text import slugify
from django.utils.translation import gettext as _

from clubs.access import access as clubs
from clubs.actions import bringing_in
from clubs.forms.members import NewClubForm
from clubs.matching import Matches
from clubs.models import Club, ClubLink, Tie
from clubs.people import Directory
from containers.access import grant_access
from containers.write import ContainerActor
from festivals import access as events
from tournaments.actions.write import RefusedError
from tournaments.event import Event
from tournaments.forms.passcode import PasscodeForm
from tournaments.models import Link
from tournaments.web import above
from tournaments.web import access as single
from tournaments.web.devices import device_of
from tournaments.web.rate_limits import Limit, limited


@dataclass(frozen=True)
class _Source:
    desk: single.Desk | events.Desk
    frame: str
    events: Sequence[Event]  # those that are in no club
    ties: Sequence[Tie]  # of the others

    def page(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        return self.desk.page(template, status, frame=self.frame, source=self, **context)


@single.organiser
@limited(Limit.CREATE, methods=["POST"])
def of_tournament(request: HttpRequest, desk: single.Desk) -> HttpResponse:
    return _answer(request, desk, "manage/base.html", [desk.event])


@events.organiser
@limited(Limit.CREATE, methods=["POST"])
def of_event(request: HttpRequest, desk: events.Desk) -> HttpResponse:
    return _answer(request, desk, "events/desk/base.html", [p.event for p in desk.overview.parts])


def _answer(
    request: HttpRequest, desk: single.Desk | events.Desk, frame: str, held: Sequence[Event]
) -> HttpResponse:
    tied = Tie.objects.filter(tournament__in=[event.tournament.pk for event in held])
    ties = list(tied.select_related("club", "tournament"))
    taken = {tie.tournament_id for tie in ties}
    source = _Source(desk, frame, [e for e in held if e.tournament.pk not in taken], ties)
    if "take_out" in request.POST:
        return _take_out(request, source)
    links = ClubLink.objects.filter(role=Link.Role.ORGANISER, container__deleted_at=None)
    wanted = links.filter(container__slug=slugify(request.GET.get("club", "")))
    if source.events and (link := above.strongest(above.links_held(request, list(wanted)))):
        return _bring_in(request, source, link)
    if source.events and (unproven := wanted.first()):  # its desk fetches the link, or asks for it
        return redirect(unproven.container.url("bring-in"))
    return _make_club(request, source)


def _take_out(request: HttpRequest, source: _Source) -> HttpResponse:
    for tie in source.ties:
        if tie.tournament.slug == request.POST["take_out"]:
            actor = ContainerActor(tie.club, source.desk.actor.who, device=device_of(request))
            bringing_in.take_out(actor, tie.tournament)
            messages.success(request, " ".join(str(change.summary) for change in actor.changes))
            # Whoever came by the club's link would now be locked out.
            if isinstance(getattr(source.desk.link, "above", None), ClubLink):
                return single.grant_access(
                    request, tie.tournament.links.get(role=Link.Role.ORGANISER)
                )
    return source.desk.go()


def _make_club(request: HttpRequest, source: _Source) -> HttpResponse:
    posted = request.method == "POST"
    form = NewClubForm(request.POST if posted else None, _suggested(source.events))
    passcode = PasscodeForm(request)
    if source.events and form.is_valid() and passcode.is_valid():
        link = bringing_in.create_from(form.instance, [e.tournament for e in source.events])
        messages.success(request, _("The club is created, with these players as its members."))
        return grant_access(request, link)
    own = [club for club in clubs.of_browser(request) if not club.deleted_at]
    status = 422 if posted else 200
    return source.page("clubs/joining.html", status, form=form, passcode=passcode, clubs=own)


def _suggested(held: Sequence[Event]) -> Club:
    """Its name is the club of most of the players, if most have the same."""
    players = [player for event in held for player in event.players.values()]
    names = Counter(player.club for player in players).most_common(1)
    return Club(
        name=next((name for name, count in names if 2 * count > len(players)), ""),
        venue=held[0].tournament.venue if held else "",
        short_names=any(event.tournament.short_names for event in held),
        surname_first=any(event.tournament.surname_first for event in held),
    )


def _bring_in(request: HttpRequest, source: _Source, link: ClubLink) -> HttpResponse:
    club, posted, problem = link.container, request.POST, ""
    answers = {name: str(posted[name]) for name in posted}
    as_members, rated = posted.get("strangers") != "guests", "unrated" not in posted
    if request.method == "POST":
        actor = ContainerActor.of(link, device_of(request))
        earlier = [event.tournament for event in source.events]
        try:
            bringing_in.bring_in(actor, earlier, answers, as_members=as_members, rated=rated)
        except RefusedError as refusal:
            problem = str(refusal)
        else:
            [change] = actor.changes
            messages.success(request, str(change.summary), f"{club.slug} undo {change.revision}")
            return redirect(club.url("tournaments"))
    return source.page(
        "clubs/matching.html",
        422 if problem else 200,
        club=club,
        matches=Matches(Directory(club), source.events, answers),
        problem=problem,
        strangers="members" if as_members else "guests",
        rated=rated,
    )


urlpatterns = [
    path("t/<slug:slug>/manage/club/", of_tournament, name="to-club"),
    path("e/<slug:slug>/manage/club/", of_event, name="event-to-club"),
]
