"""Choosing and ordering the tie-breaks."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from tournaments.actions.setup.tiebreaks import (
    first_decided_by_tiebreak,
    offered,
    set_tiebreaks,
    stage_of,
)
from tournaments.actions.write import RefusedError
from tournaments.forms import edited
from tournaments.forms.tiebreaks import TiebreakChoice
from tournaments.views.desk.editing import edits
from tournaments.web.access import Desk, organiser


@organiser
@edits(edited.tiebreaks)
def tiebreaks(request: HttpRequest, desk: Desk, stage: int) -> HttpResponse:
    phase = stage_of(desk.event, stage)
    choice = TiebreakChoice(phase, request.POST if request.method == "POST" else None)
    if "save" in request.POST and not choice.error:
        try:
            set_tiebreaks(desk.actor, stage, choice.codes)
            return desk.go("manage-standings")
        except RefusedError as refusal:
            choice.error = str(refusal)
    return desk.page(
        "manage/tiebreaks/page.html",
        422 if choice.error else 200,
        phase=phase,
        choice=choice,
        has_choice=bool(offered(phase)),
        decided=first_decided_by_tiebreak(phase),
    )


urlpatterns = [
    path("tiebreaks/", tiebreaks, {"stage": 1}, name="tiebreaks"),
    path("tiebreaks/playoff/", tiebreaks, {"stage": 2}, name="playoff-tiebreaks"),
]
