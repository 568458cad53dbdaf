"""Setting the timetable."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import path

from tournaments.actions.setup.timetable import save_timetable
from tournaments.display.timetable import rounds_planned
from tournaments.event import Event
from tournaments.forms.merging import Value, values_of
from tournaments.forms.timetable import StartForm, TimetableForm, rows_asked
from tournaments.text.timetables import starts_of
from tournaments.views.desk.editing import edits
from tournaments.web.access import Desk, organiser


def _form(data: QueryDict | None, event: Event, rows: int) -> TimetableForm:
    tournament = event.tournament
    starts = starts_of(tournament.timetable)
    if not event.has_rounds:
        return StartForm(data, starts, tournament.starts_on)
    return TimetableForm(data, starts, tournament.starts_on, rows or rounds_planned(event))


def _edited(event: Event, posted: QueryDict) -> list[Value]:
    return values_of(posted, _form(None, event, rows_asked(posted)))


@organiser
@edits(_edited)
def timetable(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = _form(request.POST or None, desk.event, rows_asked(request.POST))
    if form.is_valid() and "more" not in request.POST:
        save_timetable(desk.actor, form.starts)
        return desk.go("manage-timetable")
    return desk.page("manage/timetable.html", status=422 if form.errors else 200, form=form)


urlpatterns = [path("timetable/", timetable, name="manage-timetable")]
