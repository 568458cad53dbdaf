"""The announcement and the round timer."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from tournaments.actions.rounds.announce import announce, start_timer, stop_timer
from tournaments.forms import edited
from tournaments.forms.announce import AnnouncementForm, TimerForm
from tournaments.views.desk.editing import edits
from tournaments.web.access import Desk, action, organiser


@organiser
@action
@edits(edited.announcement)
def announcement(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = AnnouncementForm({} if "clear" in request.POST else request.POST)
    if not form.is_valid():
        return desk.page("manage/announce.html", status=422, announcement=form)
    announce(desk.actor, form.cleaned_data["text"])
    return desk.back()


@organiser
@action
@edits(edited.timer)
def timer(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = TimerForm(request.POST)
    if "stop" in request.POST:
        stop_timer(desk.actor)
    elif form.is_valid():
        start_timer(desk.actor, form.cleaned_data["minutes"])
    else:
        return desk.page("manage/announce.html", status=422, timer=form)
    return desk.back()


urlpatterns = [
    path("announce/", announcement, name="announce"),
    path("timer/", timer, name="timer"),
]
