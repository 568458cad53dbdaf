"""Making a club from a list."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs.actions.create import create
from clubs.forms.members import MemberListForm, NewClubForm
from clubs.member_lists import new_member
from containers.access import grant_access
from tournaments.forms.passcode import PasscodeForm
from tournaments.web.access import anyone
from tournaments.web.rate_limits import Limit, limited


@anyone
@never_cache
@limited(Limit.CREATE, methods=["POST"])
def new_club(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form, passcode = NewClubForm(data), PasscodeForm(request)
    members = MemberListForm(data, request.FILES or None)
    if all([each.is_valid() for each in (form, members, passcode)]):  # noqa: C419  # each shows its errors
        return grant_access(request, create(form.instance, list(map(new_member, members.entries))))
    context = {"form": form, "members": members, "passcode": passcode}
    return render(request, "clubs/new.html", context, status=200 if data is None else 422)


@anyone
@never_cache
@require_POST
@limited(Limit.GENERATE)
def preview(request: HttpRequest) -> HttpResponse:
    return render(request, "lists/live.html", {"form": MemberListForm(request.POST, request.FILES)})


urlpatterns = [
    path("new/", new_club, name="new"),
    path("new/preview/", preview, name="preview"),
]
