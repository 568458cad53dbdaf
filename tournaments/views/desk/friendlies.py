"""A round's games that do not count."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _

from tournaments.actions.rounds.friendlies import (
    OtherDesksFriendlyError,
    add_friendly,
    change_friendly,
)
from tournaments.actions.write import RefusedError
from tournaments.forms.friendly import FriendlyForm, FriendlyResultForm
from tournaments.web.access import Desk, action, organiser


@organiser
def friendlies(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    sheet = desk.event.sheet(number)
    if sheet is None or not sheet.phase.format.has_schedule:
        raise Http404
    form = FriendlyForm(request.POST if request.method == "POST" else None, sheet)
    if form.is_valid():
        add_friendly(desk.actor, number, form.cleaned_data["white"], form.cleaned_data["black"])
        return desk.go("friendlies", number)
    status = 422 if form.is_bound else 200
    results = FriendlyResultForm.RESULTS
    return desk.page("manage/friendlies.html", status, sheet=sheet, form=form, results=results)


@organiser
@action
def friendly_result(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    form = FriendlyResultForm(request.POST)
    if not form.is_valid():
        raise RefusedError(_("Choose a result."))
    typed = form.cleaned_data
    game, expected, result = typed["game"], typed["expected"], typed["result"]
    try:
        change_friendly(
            desk.actor, number, game, expected, result or None, overrules=typed["overrules"]
        )
    except OtherDesksFriendlyError as question:
        return desk.page(
            "manage/confirm_friendly.html",
            question=question,
            number=number,
            result=result,
            wanted=dict(FriendlyResultForm.RESULTS).get(result, ""),
        )
    return desk.go("friendlies", number)


urlpatterns = [
    path("rounds/<int:number>/friendlies/", friendlies, name="friendlies"),
    path("rounds/<int:number>/friendlies/result/", friendly_result, name="friendly-result"),
]
