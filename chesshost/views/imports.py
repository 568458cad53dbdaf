"""Creating a tournament, an event or a club from a file."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs.actions.imports import import_club
from clubs.files import ImportedClub
from clubs.forms.upload import AnyFileForm
from containers import access as containers
from festivals.actions.create import import_event
from festivals.files import ImportedEvent
from tournaments.actions.setup.imports import import_tournament
from tournaments.actions.write import RefusedError
from tournaments.files import Imported
from tournaments.forms.passcode import PasscodeForm
from tournaments.forms.upload import EncodingForm, TournamentFileForm
from tournaments.web.access import anyone, grant_access
from tournaments.web.rate_limits import Limit, limited

_MOST_WARNINGS_SHOWN = 200


@anyone
@never_cache
@limited(Limit.CREATE, methods=["POST"])
def import_file(request: HttpRequest) -> HttpResponse:
    passcode = PasscodeForm(request)
    # Reading a file takes work, so that waits for the passcode.
    form: TournamentFileForm | EncodingForm = AnyFileForm()
    if passcode.is_valid():
        form = EncodingForm.sent_back(request.POST) or AnyFileForm({}, request.FILES)
    status = 422 if request.method == "POST" else 200
    if form.is_valid():
        if isinstance(file := form.cleaned_data["file"], EncodingForm):
            form, status = file, 200
        else:
            try:
                return _created(request, file)
            except RefusedError as refusal:
                form.add_error(None if isinstance(form, EncodingForm) else "file", str(refusal))
    page = "home/import_encoding.html" if isinstance(form, EncodingForm) else "home/import.html"
    return render(request, page, {"form": form, "passcode": passcode}, status=status)


def _created(
    request: HttpRequest, imported: Imported | ImportedEvent | ImportedClub
) -> HttpResponse:
    if isinstance(imported, ImportedClub):
        name, said = imported.club.name, _("The club is imported. Carry on from here.")
        to_the_desk = containers.grant_access(request, import_club(imported))
    elif isinstance(imported, ImportedEvent):
        name, said = imported.festival.name, _("The event is imported. Carry on from here.")
        to_the_desk = containers.grant_access(request, import_event(imported))
    else:
        name = imported.rows.tournament.name
        said = _("The tournament is imported. Carry on from here.")
        to_the_desk = grant_access(request, import_tournament(imported.rows))
    if not imported.warnings:
        messages.success(request, said)
        return to_the_desk
    # On a page of their own: they may be far more than a message's cookie can hold.
    context = {
        "name": name,
        "desk_url": to_the_desk["Location"],
        "warnings": imported.warnings[:_MOST_WARNINGS_SHOWN],
        "more": len(imported.warnings[_MOST_WARNINGS_SHOWN:]),
    }
    response = render(request, "home/imported.html", context)
    response.cookies = to_the_desk.cookies
    return response


urlpatterns = [path("import/", import_file, name="import")]
