"""The desk's rating list, and what counts for it."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from clubs.access import Desk, organiser
from clubs.actions.ratings import set_rated, set_starting_rating
from clubs.forms.ratings import StartingRatingForm
from clubs.forms.seasons import changed_ticks
from clubs.rating_list import spreadsheet_rows
from clubs.tables import Tables
from festivals.views.desk.sections import succeeds
from tournaments.web.access import action
from tournaments.web.downloads import spreadsheet
from tournaments.web.languages import in_language_of

_SHOWN = 12  # the earlier tournaments are folded away


@organiser
def ratings(request: HttpRequest, desk: Desk) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = StartingRatingForm(posted, initial={"rating": desk.container.starting_rating})

    def save() -> None:
        set_starting_rating(desk.actor, form.cleaned_data["rating"], form.cleaned_data["was"])

    if succeeds(form, save, "rating"):
        return desk.go("manage-ratings")
    tables = Tables(desk.container)
    ticks = [(held, held.rated) for held in reversed(tables.records.tournaments)]
    return desk.page(
        "clubs/ratings/desk.html",
        422 if form.is_bound else 200,
        form=form,
        rating_list=tables.ratings(),
        ticks=ticks[:_SHOWN],
        other_ticks=ticks[_SHOWN:],
    )


@organiser
@action
def rated(request: HttpRequest, desk: Desk) -> HttpResponse:
    set_rated(desk.actor, changed_ticks(request.POST))
    return desk.go("manage-ratings")


@organiser
@in_language_of("container")
def download(request: HttpRequest, desk: Desk) -> HttpResponse:
    """With names in full."""
    rows = spreadsheet_rows(Tables(desk.container).ratings())
    return spreadsheet(request, desk.container.name, "ratings", rows)


urlpatterns = [
    path("ratings/list.csv", download, name="manage-ratings-csv"),
    path("ratings/", ratings, name="manage-ratings"),
    path("ratings/tournaments/", rated, name="rated-tournaments"),
]
