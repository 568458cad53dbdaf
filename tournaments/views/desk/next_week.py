"""Next week: a new tournament from this one's settings and players."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _

from tournaments.actions.setup.next_week import create_from_earlier
from tournaments.forms.next_week import NextWeekForm
from tournaments.forms.passcode import PasscodeForm
from tournaments.web import above
from tournaments.web.access import Desk, grant_access, organiser
from tournaments.web.one_pairing import pair_first_round
from tournaments.web.rate_limits import Limit, limited


@organiser
@limited(Limit.CREATE, methods=["POST"])
def next_week(request: HttpRequest, desk: Desk) -> HttpResponse:
    event, posted = desk.event, request.method == "POST"
    form, passcode = NextWeekForm(request.POST if posted else None, event), PasscodeForm(request)
    if form.is_valid() and passcode.is_valid():
        link = create_from_earlier(
            event, form.details(), form.rules(), set(form.cleaned_data["entrants"])
        )
        if "pair" in request.POST:
            pair_first_round(request, link)
        # It may have the old one's name and players, and look just the same.
        place = above.context(request)["above"]
        if place and place.host:
            said = _("This is the new tournament. It is in the club, whose QR code leads to it.")
        else:
            said = _("This is the new tournament, with its own links and QR code.")
        messages.success(request, said)
        return grant_access(request, link)
    status = 422 if posted else 200
    return desk.page("manage/next_week.html", status=status, form=form, passcode=passcode)


urlpatterns = [path("next-week/", next_week, name="next-week")]
