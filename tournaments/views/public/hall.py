"""What players see on their phones."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from tournaments.changes.patches import patch_for
from tournaments.display.card import Card
from tournaments.display.knockout import knockout_phase
from tournaments.display.lists import people, scheduled_phase, schedules
from tournaments.display.news import long_table_rows, rows_in_view, withdrawn_round
from tournaments.display.progress import place_chart
from tournaments.display.ratings import rating_sheet
from tournaments.display.standings import further_figures
from tournaments.display.working import explain
from tournaments.event import Event, Sheet
from tournaments.web.access import public


@public
def pairings(request: HttpRequest, event: Event, number: int | None = None) -> HttpResponse:
    if number is not None and number == withdrawn_round(event):
        return redirect("pairings", event.slug)
    sheet = event.current if number is None else published_sheet(event, number)
    patch = patch_for(sheet, public=True) if sheet and "patch" in request.GET else None
    context = {"event": event, "sheet": sheet, "patch": patch, "is_front": number is None}
    template = "hall/patch.html" if patch and patch.is_all else "hall/pairings.html"
    return render(request, template, context)


@public
def standings(request: HttpRequest, event: Event) -> HttpResponse:
    """A poll names the `rows` that its reader can see, and gets only those of a long table."""
    in_view = rows_in_view(event, request.GET.get("rows", ""))
    context = {"event": event, "in_view": in_view, "long_table": long_table_rows(event)}
    return render(request, "hall/standings.html", context)


@public
def crosstable(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "hall/crosstable.html", {"event": event})


@public
def schedule(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "hall/schedule.html", schedule_context(request, event))


@public
def bracket(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "hall/bracket.html", bracket_context(event))


@public
def players(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "hall/players.html", {"event": event, "people": people(event)})


@public
def profile(request: HttpRequest, event: Event, **who: int) -> HttpResponse:
    card = _card(event, **who)
    context: dict[str, object] = {"event": event, "card": card}
    if card.player:
        context["rating"] = rating_sheet(event, card.player)
    if card.group and card.line:
        context["figures"] = further_figures(card.group, card.line)
        context["chart"] = place_chart(card.group, card.competitor)
        context["values"] = list(
            zip(card.group.phase.columns, card.line.standing.values, strict=False)
        )
    return render(request, "hall/profile.html", context)


@public
def followed(request: HttpRequest, event: Event, player: int) -> HttpResponse:
    """The top of the page, for a phone that has picked this name."""
    card = _card(event, player)
    is_outdated = card.use_previous_place()
    response = render(request, "hall/followed.html", {"event": event, "card": card})
    if is_outdated:
        response["Retry-After"], response["Cache-Control"] = "1", "no-store"
    return response


@public
def tiebreaks(request: HttpRequest, event: Event, **who: int) -> HttpResponse:
    card = _card(event, **who)
    context: dict[str, object] = {"event": event, "card": card}
    if card.group and card.line:
        context["workings"] = explain(card.group, card.line)
    return render(request, "hall/tiebreaks.html", context)


@public
def score(request: HttpRequest, event: Event, player: int) -> HttpResponse:
    card = _card(event, player)
    group, number = card.group, card.group and card.group.numbers[card.competitor.id]
    working = group.phase.format.score_working(group, number) if group and number else None
    if working is None:  # the games on the player's page add up to it
        return redirect("hall-player", event.slug, player)
    return render(request, "hall/score.html", {"event": event, "card": card, "working": working})


def published_sheet(event: Event, number: int) -> Sheet:
    sheet = event.shown_sheet(number)
    if sheet is None:
        raise Http404
    return sheet


def schedule_context(request: HttpRequest, event: Event) -> dict[str, object]:
    phase = scheduled_phase(event)
    if phase is None:
        raise Http404
    by_cycles = request.GET.get("by") == "cycles"
    return {"event": event, "phase": phase, "schedules": schedules(phase), "by_cycles": by_cycles}


def bracket_context(event: Event) -> dict[str, object]:
    phase = knockout_phase(event)
    if phase is None:
        raise Http404
    return {"event": event, "phase": phase}


def _card(event: Event, player: int | None = None, team: int | None = None) -> Card:
    if player is not None and player in event.players:
        person = event.players[player]
        return Card(event, event.competitors[person.entrant_id], person)
    if team is not None and team in event.competitors and event.tournament.for_teams:
        return Card(event, event.competitors[team], None)
    raise Http404


urlpatterns = [
    path("", pairings, name="pairings"),
    path("rounds/<int:number>/", pairings, name="round"),
    path("standings/", standings, name="standings"),
    path("crosstable/", crosstable, name="crosstable"),
    path("schedule/", schedule, name="schedule"),
    path("bracket/", bracket, name="bracket"),
    path("players/", players, name="hall-players"),
    path("players/<int:player>/", profile, name="hall-player"),
    path("players/<int:player>/now/", followed, name="hall-followed"),
    path("players/<int:player>/score/", score, name="hall-player-score"),
    path("players/<int:player>/tiebreaks/", tiebreaks, name="hall-player-tiebreaks"),
    path("teams/<int:team>/", profile, name="hall-team"),
    path("teams/<int:team>/tiebreaks/", tiebreaks, name="hall-team-tiebreaks"),
]
