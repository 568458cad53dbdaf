"""Who plays whom: changing a pairing by hand, why it is as it is, and the rules it must keep."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _

from tournaments.actions.rounds import apart, boards, by_hand, hand_drafts
from tournaments.actions.rounds.by_hand import Choice
from tournaments.actions.rounds.no_shows import seat_no_show
from tournaments.actions.rounds.reseating import BreachError
from tournaments.actions.write import Actor, RefusedError
from tournaments.display import waiting, why
from tournaments.event import Side
from tournaments.forms import edited
from tournaments.forms.desk import (
    ClubsApartForm,
    FirstBoardForm,
    FixedBoardForm,
    KeepApartForm,
    ticked,
)
from tournaments.models import KeepApart, KeptApart
from tournaments.views.desk.editing import edits
from tournaments.web import one_pairing
from tournaments.web.access import Desk, action, helper, organiser

_CHANGES: dict[str, Callable[[Actor, Choice], None]] = {
    "swap": by_hand.swap,
    "pair": by_hand.pair,
    "bye": by_hand.give_bye,
    "flip": by_hand.flip_colours,
}


@organiser
def hand(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    if request.method == "POST":
        return _change(desk, number, request.POST.get("do", "")) or desk.go("by-hand", number)
    sheet = desk.event.sheet(number)
    if sheet is None or sheet.phase is not desk.event.phase or desk.tournament.finished:
        return desk.go()
    if not desk.event.has_rounds or (sheet.is_draft and sheet.phase.draft_is_stale):
        return desk.go()
    return desk.page(
        "manage/hand.html",
        sheet=sheet,
        seen=by_hand.fingerprint(sheet),
        movable=set(by_hand.movable(sheet)),
        spare=waiting.without_a_place(sheet),
    )


@organiser
@action
def swap(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    """For names tapped on the round's own page. The default change is a swap."""
    return _change(desk, number, request.POST.get("do", "swap")) or _to_round(desk, number)


def _change(desk: Desk, number: int, verb: str) -> HttpResponse | None:
    """Makes the change, or returns the page that asks first."""
    posted = desk.request.POST
    flips = "flip" in posted  # a board's own button, which overrides any ticks
    change = _CHANGES.get("flip" if flips else verb)
    if change is None:
        raise RefusedError(_("Choose what to do with the names that you ticked."))
    picked = ticked(posted, "flip" if flips else "who")
    try:
        change(desk.actor, Choice(number, picked, posted.get("seen", ""), "confirmed" in posted))
    except BreachError as breach:
        return _confirm_breach(desk, breach, number)
    return None


def _to_round(desk: Desk, number: int) -> HttpResponse:
    """Prefers the desk's main address, because a page there moves on to each new round."""
    shown = desk.event.phase.draft or desk.event.current
    return desk.go() if shown and shown.number == number else desk.go("manage-round", number)


@organiser
@action
def seat_together(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    picked, confirmed = ticked(request.POST, "who"), "confirmed" in request.POST
    try:
        by_hand.seat_together(desk.actor, number, picked, confirmed=confirmed)
    except BreachError as breach:
        return _confirm_breach(desk, breach, number)
    return _to_round(desk, number)


@organiser
def turned_up(request: HttpRequest, desk: Desk, number: int, entrant_id: int) -> HttpResponse:
    """Offers a game to someone who has come after losing by forfeit."""
    if partner := ticked(request.POST, "who"):
        confirmed = "confirmed" in request.POST
        try:
            seat_no_show(desk.actor, number, entrant_id, partner[0], confirmed=confirmed)
        except BreachError as breach:
            return _confirm_breach(desk, breach, number)
        return _to_round(desk, number)
    event = desk.event
    sheet, competitor = event.sheet(number), event.competitors.get(entrant_id)
    own = waiting.forfeited_by(sheet, competitor) if sheet and competitor else None
    if own is None:
        return desk.go()
    return desk.page("manage/turned_up.html", own=own, partners=waiting.partners_for(own))


def _confirm_breach(desk: Desk, breach: BreachError, number: int) -> HttpResponse:
    posted = desk.request.POST
    sent = [(name, v) for name in ("do", "flip", "who", "seen") for v in posted.getlist(name)]
    return desk.page("manage/breach.html", warnings=breach.warnings, sent=sent, number=number)


@organiser
@action
def start_empty(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    hand_drafts.start_empty(desk.actor, number)
    return desk.go("by-hand", number)


@organiser
@action
def pair_the_rest(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    def job(desk: Desk) -> HttpResponse:
        hand_drafts.pair_the_rest(desk.actor, number)
        return desk.go()

    return one_pairing.pair(desk, number, "the rest", job)


@helper
def why_paired(request: HttpRequest, desk: Desk, number: int, entrant_id: int) -> HttpResponse:
    sheet = desk.event.sheet(number)
    place = sheet.places.get(entrant_id) if sheet else None
    if not (sheet and place) or (sheet.is_draft and not desk.is_organiser):
        raise RefusedError(_("That pairing is no longer there."))
    if not sheet.phase.format.explains_pairings:
        return desk.go("manage-round", number)
    return desk.page(
        "manage/parts/why.html" if "HX-Request" in request.headers else "manage/why.html",
        sheet=sheet,
        place=place,
        table=place.table if isinstance(place, Side) else None,
        answer=why.explain(place),
    )


@organiser
@edits(edited.clubs_apart)
def keep_apart(request: HttpRequest, desk: Desk) -> HttpResponse:
    event, posted = desk.event, request.POST
    clubs = ClubsApartForm(posted if "clubs_apart_rounds" in posted else None, event.phase.stage)
    group = KeepApartForm(posted if posted and not clubs.is_bound else None)
    members, refused = ticked(posted, "who"), ""
    try:
        if clubs.is_valid():
            apart.keep_clubs_apart(desk.actor, clubs.cleaned_data["clubs_apart_rounds"])
            return desk.go("keep-apart")
        if group.is_valid():
            apart.keep_apart(desk.actor, entrant_ids=members, **group.cleaned_data)
            return desk.go("keep-apart")
    except RefusedError as refusal:
        refused = str(refusal)
    kept = event.rows.of(KeptApart).values()
    groups = [
        (row, [event.competitors[member.entrant_id] for member in kept if member.group_id == pk])
        for pk, row in sorted(event.rows.of(KeepApart).items())
    ]
    return desk.page(
        "manage/keep_apart.html",
        status=422 if posted else 200,
        clubs=clubs,
        form=group,
        members=members,
        refusal=refused,
        groups=groups,
    )


@organiser
@action
def let_meet(request: HttpRequest, desk: Desk, group_id: int) -> HttpResponse:
    apart.let_meet(desk.actor, group_id)
    return desk.go("keep-apart")


@organiser
@edits(edited.board_numbers)
def board_numbers(request: HttpRequest, desk: Desk) -> HttpResponse:
    posted, everyone = request.POST, desk.event.alphabetical
    first = FirstBoardForm(posted if "first_board" in posted else None, desk.tournament)
    fixed = FixedBoardForm(posted if "who" in posted else None, {c.id: c.name for c in everyone})
    if first.is_valid():
        boards.set_first_board(desk.actor, first.cleaned_data["first_board"])
    elif fixed.is_valid():
        boards.fix_board(desk.actor, fixed.cleaned_data["who"], fixed.cleaned_data["fixed_board"])
    else:
        fixed.initial["who"] = request.GET.get("who")
        return desk.page(
            "manage/boards.html",
            status=422 if posted else 200,
            first=first,
            fixed=fixed,
            holders=[competitor for competitor in everyone if competitor.entrant.fixed_board],
        )
    return desk.go("boards")


urlpatterns = [
    path("rounds/<int:number>/hand/", hand, name="by-hand"),
    path("rounds/<int:number>/swap/", swap, name="swap"),
    path("rounds/<int:number>/seat/", seat_together, name="seat-together"),
    path("rounds/<int:number>/turned-up/<int:entrant_id>/", turned_up, name="turned-up"),
    path("rounds/<int:number>/empty/", start_empty, name="start-empty"),
    path("rounds/<int:number>/pair-the-rest/", pair_the_rest, name="pair-the-rest"),
    path("rounds/<int:number>/why/<int:entrant_id>/", why_paired, name="why"),
    path("keep-apart/", keep_apart, name="keep-apart"),
    path("keep-apart/<int:group_id>/remove/", let_meet, name="let-meet"),
    path("boards/", board_numbers, name="boards"),
]
