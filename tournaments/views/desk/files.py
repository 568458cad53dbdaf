"""The whole tournament as a file: a copy to keep or move, and the rating report."""

from anyascii import anyascii
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from tournaments.actions.setup.rating_report import save_report_details
from tournaments.actions.write import RefusedError
from tournaments.files import BadFileError, parts, write_json
from tournaments.files.trf.gaps import gaps_of, name_warnings
from tournaments.files.trf.systems import departures
from tournaments.forms import edited
from tournaments.forms.rating_report import ReportDetailsForm
from tournaments.text.languages import in_english
from tournaments.views.desk.editing import edits
from tournaments.web.access import Desk, organiser


@organiser
def copy(request: HttpRequest, desk: Desk) -> HttpResponse:
    return download(write_json(desk.event), "application/json", desk.tournament.name, "json")


@organiser
@edits(edited.rating_report)
def rating_report(request: HttpRequest, desk: Desk) -> HttpResponse:
    event, posted = desk.event, request.method == "POST"
    form = ReportDetailsForm(request.POST if posted else None, event)
    if form.is_valid():
        save_report_details(desk.actor, form.values(), form.round_dates())
        return desk.go("rating-report")
    reports = parts(event)
    return desk.page(
        "manage/rating_report.html",
        status=422 if posted else 200,
        form=form,
        parts=reports,
        gaps=gaps_of(reports),
        name_warnings=name_warnings(reports),
        departures=list(departures(event.phases[0])),
    )


@organiser
def report_file(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    part = next((part for part in parts(desk.event) if part.number == number), None)
    if part is None:
        raise Http404
    try:
        text = part.text()
    except BadFileError as error:
        raise RefusedError(str(error)) from None
    with in_english():
        return download(text, "text/plain", f"{desk.tournament.name[:60]} {part.title}", "trf")


def download(text: str, kind: str, name: str, ending: str) -> HttpResponse:
    filename = f"{slugify(anyascii(name))[:100] or 'tournament'}.{ending}"
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(text, content_type=f"{kind}; charset=utf-8", headers=headers)


urlpatterns = [
    path("tournament.json", copy, name="tournament-json"),
    path("rating-report/", rating_report, name="rating-report"),
    path("rating-report/<int:number>.trf", report_file, name="rating-report-file"),
]
