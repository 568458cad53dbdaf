"""Turning a draw into a real tournament: the one page under /tools/ that stores anything."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from pairing.pairs import Pair, Pairing
from tournaments.actions.setup.adopt import adopt
from tournaments.forms.details import default_name
from tournaments.forms.passcode import PasscodeForm
from tournaments.models import Link, Stage, Tournament
from tournaments.tools.draws import Draw, System
from tournaments.tools.forms import KeepForm
from tournaments.tools.links import link_to, unpack
from tournaments.tools.pages import tool_page
from tournaments.web.access import grant_access
from tournaments.web.rate_limits import Limit, limited


def _adopted(draw: Draw, name: str) -> Link:
    stage = Stage(
        system=draw.system.value,
        cycles=draw.length if draw.system is System.ROUND_ROBIN else 1,
        third_place=draw.third_place,
    )
    boards = [Pairing(tuple(Pair(g.white, g.black) for g in each.games)) for each in draw.rounds]
    return adopt(Tournament(name=name, starts_on=timezone.localdate()), stage, draw.history, boards)


@tool_page
@limited(Limit.CREATE, methods=["POST"])
def page(request: HttpRequest) -> HttpResponse:
    draw = unpack(request.GET.get("s", ""))
    form = KeepForm(draw, request.POST if request.method == "POST" else None)
    form.fields["name"].widget.attrs["placeholder"] = default_name()
    passcode = PasscodeForm(request)
    if form.is_valid() and passcode.is_valid():
        return grant_access(request, _adopted(draw, form.cleaned_data["name"] or default_name()))
    context = {"draw": draw, "link": link_to(draw), "form": form, "passcode": passcode}
    return render(request, "tools/keep.html", context)
