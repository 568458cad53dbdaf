"""The chess clock. The page only sets it: static/clock.js keeps the time."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.tools.forms import ClockForm
from tournaments.tools.pages import tool_page

_PRESETS = [
    (1, 0),
    (2, 1),
    (3, 0),
    (3, 2),
    (5, 0),
    (5, 3),
    (10, 0),
    (10, 5),
    (15, 10),
    (25, 10),
    (60, 30),
    (90, 30),
]


@tool_page
def page(request: HttpRequest) -> HttpResponse:
    form = ClockForm(request.GET if "minutes" in request.GET else None)
    if not form.is_valid():
        return render(request, "tools/clock_form.html", {"form": form, "presets": _PRESETS})
    minutes = form.cleaned_data["minutes"]
    context = {
        "sides": [minutes, form.cleaned_data["other_minutes"] or minutes],
        "increment": form.cleaned_data["increment"] or 0,
    }
    return render(request, "tools/clock.html", context)
