"""Choosing the language of the projector, paper and downloads."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from tournaments.actions.setup.language import choose_language
from tournaments.forms import edited
from tournaments.forms.language import LanguageForm
from tournaments.views.desk.editing import edits
from tournaments.web.access import Desk, organiser


@organiser
@edits(edited.language)
def language(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = LanguageForm(request.POST or None, initial={"language": desk.tournament.language})
    if form.is_valid():
        choose_language(desk.actor, form.cleaned_data["language"])
        return desk.go("more")
    status = 422 if form.errors else 200
    return desk.page("manage/language.html", status, form=form, frame="manage/base.html")


urlpatterns = [path("language/", language, name="language")]
