"""The club's desk: tick who is here, and pair."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import path

from clubs.absences import with_absence_requests
from clubs.access import Desk, helper
from clubs.actions import nights
from clubs.forms.night import NightForm
from clubs.programme import NextRound, Programme
from tournaments.actions.rounds import draws
from tournaments.actions.write import RefusedError
from tournaments.formats import Leeway
from tournaments.models import Tournament
from tournaments.web import above, access, one_pairing
from tournaments.web.rate_limits import Limit, limited


@helper
@limited(Limit.CREATE, methods=["POST"])
def manage(request: HttpRequest, desk: Desk) -> HttpResponse:
    """A helper is shown only the way to what is on now."""
    posted = request.method == "POST"
    if not desk.is_organiser:
        if posted:
            return access.needs_a_link(request)
        return desk.page("clubs/desk/helping.html", running=Programme(desk.container).running)
    form = NightForm(request.POST if posted else None, desk.container)
    if posted and form.is_valid():
        try:
            if isinstance(form.chosen, NextRound):
                return _next_round(desk, form, form.chosen)
            return _start(desk, form)
        except RefusedError as refusal:
            form.problem = str(refusal)
    return desk.page(
        "clubs/desk/tonight.html",
        422 if posted else 200,
        form=form,
        groups=form.groups,
        running=form.programme.running,
        absence_events=with_absence_requests(desk.container),
    )


def _start(desk: Desk, form: NightForm) -> HttpResponse:
    night = form.new_night()
    tournament = nights.start(
        desk.actor,
        night.tournament,
        night.stages,
        night.rosters,
        rated=night.rated,
        by_club_rating=night.by_club_rating,
        after=form.seen_tie,
    )
    for warning in form.warnings(night):
        messages.warning(desk.request, warning)
    return _pair(_desk_of(desk, tournament), 1)


def _next_round(desk: Desk, form: NightForm, chosen: NextRound) -> HttpResponse:
    there = _desk_of(desk, chosen.event.tournament)
    nights.call_roll(there.actor, chosen, form.here())
    return _pair(there, chosen.number)


def _desk_of(desk: Desk, tournament: Tournament) -> access.Desk:
    actor = desk.actor.within(Tournament.objects.get(pk=tournament.pk))
    return access.Desk(desk.request, above.as_own(desk.link, actor.tournament), actor)


def _pair(there: access.Desk, number: int) -> HttpResponse:
    """The ticks are saved by now, so whatever stands in the way is put right at that desk."""

    def job(desk: access.Desk) -> HttpResponse:
        draws.draw(desk.actor, number)
        return desk.go()

    response = there.go()
    try:
        if "later" not in there.request.POST:
            response = one_pairing.pair(there, number, one_pairing.draw_task(Leeway()), job)
    except RefusedError as refusal:
        messages.error(there.request, str(refusal))
    access.add_success_message(there)
    return response


urlpatterns = [path("", manage, name="manage")]
