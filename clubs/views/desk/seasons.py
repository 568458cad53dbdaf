"""The desk's seasons: their tables, their rules, and the tournaments that count."""

from datetime import date, timedelta

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import Desk, organiser
from clubs.actions import seasons
from clubs.forms.seasons import SeasonForm, changed_ticks, next_season
from clubs.seasons.calendar import Calendar
from clubs.seasons.categories import Category
from clubs.seasons.table import spreadsheet_rows
from clubs.tables import Tables
from festivals.views.desk.sections import succeeds
from tournaments.actions.write import RefusedError
from tournaments.forms.merging import OPENED, Merge, encode, values_of
from tournaments.web.access import action
from tournaments.web.downloads import spreadsheet
from tournaments.web.languages import in_language_of

_A_YEAR = timedelta(days=365)


@organiser
def overview(request: HttpRequest, desk: Desk) -> HttpResponse:
    return desk.page("clubs/seasons/desk_list.html", calendars=Tables(desk.container).calendars)


@organiser
def add(request: HttpRequest, desk: Desk) -> HttpResponse:
    tables = Tables(desk.container)
    latest = next((each.season for each in tables.calendars), None)
    days = (held.day for held in tables.records.tournaments)
    today = timezone.localdate()
    earliest = next((day for day in days if today - _A_YEAR < day <= today), None)
    posted = request.POST if request.method == "POST" else None
    form = SeasonForm(posted, next_season(latest, earliest), tables.members.values())
    if succeeds(form, lambda: seasons.add(desk.actor, form.instance), "name"):
        return desk.go("manage-season", form.instance.pk)
    return desk.page("clubs/seasons/desk_form.html", 422 if form.is_bound else 200, form=form)


@organiser
def season(request: HttpRequest, desk: Desk, season_id: int) -> HttpResponse:
    tables = Tables(desk.container)
    calendar = _calendar(tables, season_id)
    own, row = set(calendar.tournaments), calendar.season
    ticks = [(held, held in own) for held in reversed(tables.records.tournaments)]
    first, last = row.starts_on or date.min, row.ends_on or date.max
    is_near = {held: ticked or first <= held.day <= last for held, ticked in ticks}
    by_age = any(Category(code).ages for code in row.categories)
    played = {key for held in calendar.counted for key in held.placings}
    return desk.page(
        "clubs/seasons/desk_season.html",
        table=tables.season(season_id),
        ticks=[each for each in ticks if is_near[each[0]]],
        other_ticks=[each for each in ticks if not is_near[each[0]]],
        without_age=[
            member.name
            for member in tables.members.values()
            if by_age
            and member.key in played
            and member.status in member.LISTED
            and not member.birth_date
        ],
    )


@organiser
def edit(request: HttpRequest, desk: Desk, season_id: int) -> HttpResponse:
    tables = Tables(desk.container)
    row, members = _calendar(tables, season_id).season, tables.members.values()
    form, status = SeasonForm(None, row, members), 200
    opened = encode({value.name: value.stored for value in values_of(QueryDict(), form)})
    if request.method == "POST":
        merge = Merge(request.POST, values_of(request.POST, form))
        is_merged = OPENED in request.POST
        form = SeasonForm(merge.data() if is_merged else request.POST, row, members)
        clashes = merge.clashes if is_merged else []
        for value in clashes:
            sentence = _("Another desk has changed this to “%(now)s”. Save again to replace it.")
            form.add_error(value.name, sentence % {"now": value.stored_text})
        if succeeds(form, lambda: seasons.edit(desk.actor, row, form.values()), "name"):
            return desk.go("manage-season", row.pk)
        status = 409 if clashes else 422
    return desk.page("clubs/seasons/desk_form.html", status, form=form, season=row, opened=opened)


@organiser
@action
def choose(request: HttpRequest, desk: Desk, season_id: int) -> HttpResponse:
    seasons.choose(desk.actor, season_id, changed_ticks(request.POST))
    return desk.go("manage-season", season_id)


@organiser
@action
def remove(request: HttpRequest, desk: Desk, season_id: int) -> HttpResponse:
    seasons.remove(desk.actor, season_id)
    return desk.go("manage-seasons")


@organiser
@in_language_of("container")
def download(request: HttpRequest, desk: Desk, season_id: int) -> HttpResponse:
    """With names in full."""
    if (table := Tables(desk.container).season(season_id)) is None:
        raise Http404
    return spreadsheet(request, table.name, "season", spreadsheet_rows(table))


def _calendar(tables: Tables, season_id: int) -> Calendar:
    calendar = next((each for each in tables.calendars if each.season.pk == season_id), None)
    if calendar is None:
        raise RefusedError(_("This season has been removed."))
    return calendar


urlpatterns = [
    path("seasons/", overview, name="manage-seasons"),
    path("seasons/new/", add, name="add-season"),
    path("seasons/<int:season_id>/", season, name="manage-season"),
    path("seasons/<int:season_id>/rules/", edit, name="edit-season"),
    path("seasons/<int:season_id>/tournaments/", choose, name="season-tournaments"),
    path("seasons/<int:season_id>/remove/", remove, name="remove-season"),
    path("seasons/<int:season_id>/table.csv", download, name="manage-season-csv"),
]
