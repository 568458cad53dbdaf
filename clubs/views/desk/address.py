"""The desk's side of the club's address: what it shows, its poster, and what is sent from it."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import path

from clubs.access import Desk, organiser
from clubs.actions import absences, appearance
from clubs.forms.appearance import LogoForm, PageForm
from clubs.models import Club
from containers.editing import Edit
from tournaments.actions.entrants.absence_requests import accept, decline
from tournaments.forms.desk import ticked
from tournaments.forms.merging import Value, values_of
from tournaments.web.access import action
from tournaments.web.address import phone_origin


@organiser
def public_page(request: HttpRequest, desk: Desk) -> HttpResponse:
    def stored() -> Club:
        return Club.objects.get(pk=desk.container.pk)

    def values(posted: QueryDict) -> Sequence[Value]:
        return values_of(posted, PageForm(None, stored()))

    edit = Edit(desk, values)
    form, logo = PageForm(edit.data, desk.container), LogoForm(edit.data, request.FILES or None)
    if logo.is_valid():
        # Whatever becomes of the rest: a page that is shown again cannot hold the chosen file.
        if logo.cleaned_data["logo"] or logo.cleaned_data["remove_logo"]:
            appearance.set_logo(desk.actor, logo.cleaned_data["logo"])
        if form.is_valid() and edit.saves(
            lambda: appearance.change_page(desk.actor, form.values())
        ):
            return desk.go("public-page")
    status = edit.status(form.errors or logo.errors)
    context = {"form": form, "logo": logo, "logo_url": stored().logo_url}
    return desk.page("clubs/desk/public_page.html", status, **context)


@organiser
@action
def poster(request: HttpRequest, desk: Desk) -> HttpResponse:
    if origin := phone_origin(request):
        appearance.note_poster(desk.actor, origin)
    return desk.go("print-poster")


@organiser
@action
def answer_absences(request: HttpRequest, desk: Desk) -> HttpResponse:
    posted, slug = request.POST, request.POST.get("tournament", "")
    if "decline" in posted:
        absences.answer(desk.actor, slug, decline, ticked(posted, "decline"))
    else:
        ids = ticked(posted, "shown" if "accept_all" in posted else "accept")
        absences.answer(desk.actor, slug, accept, ids)
    return desk.back()


urlpatterns = [
    path("page/", public_page, name="public-page"),
    path("poster/", poster, name="poster"),
    path("not-coming/", answer_absences, name="answer-absences"),
]
