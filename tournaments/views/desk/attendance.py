"""Who is here: the roll call, sign-ups, and booked byes."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import path
from django.utils.translation import gettext as _

from pairing.scoring import LEFT_OUT, Outcome
from tournaments.actions.checks import competitor_of
from tournaments.actions.entrants import absence_requests, attendance, byes, fees, sign_ups
from tournaments.actions.write import RefusedError
from tournaments.changes.log import own_last_change
from tournaments.display.bye_pages import bye_page
from tournaments.display.fees import takes_fees
from tournaments.event import Competitor, Event
from tournaments.forms import edited
from tournaments.forms.desk import SignUpForm, numbers, ticked
from tournaments.models import Change, Round, Seat
from tournaments.views.desk.editing import edits
from tournaments.views.desk.players import to_list
from tournaments.web.access import Desk, action, organiser

_BYES = {outcome.value: outcome for outcome in LEFT_OUT}
_PAST_ROUNDS_SHOWN = 4  # of a season, until the earlier ones are asked for


@dataclass(frozen=True)
class _Cell:
    number: int
    bye: str  # the outcome's letter; empty for none
    paired: bool  # in a published round, so it cannot change here
    mark: str = ""


@organiser
def roll_call(request: HttpRequest, desk: Desk) -> HttpResponse:
    if request.method == "POST":
        return _mark_attendance(request, desk)
    event = desk.event
    return desk.page(
        "manage/roll_call.html",
        asking=sign_ups.waiting(event),
        last=_last(desk, "status", "paid"),
        takes_fees=takes_fees(event),
        can_take_sign_ups=sign_ups.can_take_sign_ups(event),
    )


def _mark_attendance(request: HttpRequest, desk: Desk) -> HttpResponse:
    tick = next((name for name in ("here", "paid", "unpaid") if name in request.POST), "away")
    answer, is_fee = request.POST.get(tick, ""), tick in ("paid", "unpaid")
    if answer == "all" and not is_fee:
        attendance.mark_everyone(desk.actor, here=tick == "here")
    for entrant_id in numbers([answer]):
        if is_fee:
            fees.mark_paid(desk.actor, entrant_id, paid=tick == "paid")
        else:
            attendance.mark_attendance(desk.actor, entrant_id, here=tick == "here")
        if "HX-Request" in request.headers:
            return desk.page(
                "manage/parts/roll_answer.html",
                competitor=competitor_of(desk.event, entrant_id),
                last=_last(desk, "status", "paid"),
                takes_fees=takes_fees(desk.event),
            )
        return _to_row(desk, "roll-call", entrant_id)
    return desk.go("roll-call")


@organiser
@action
def answer_sign_ups(request: HttpRequest, desk: Desk) -> HttpResponse:
    posted = request.POST
    if "open" in posted or "close" in posted:
        sign_ups.allow_sign_ups(desk.actor, allowed="open" in posted)
    elif "decline" in posted:
        sign_ups.decline(desk.actor, ticked(posted, "decline"))
    elif "namesake" in posted:
        _approve_namesake(desk, posted)
    else:
        # "All" is those whom the page showed, not someone who has asked since.
        ids = ticked(posted, "shown" if "approve_all" in posted else "approve")
        sign_ups.approve(desk.actor, ids, half_points=posted.get("missed") == "half")
    return desk.go("roll-call")


@organiser
@action
def answer_absences(request: HttpRequest, desk: Desk) -> HttpResponse:
    posted = request.POST
    if "decline" in posted:
        absence_requests.decline(desk.actor, ticked(posted, "decline"))
    else:
        ids = ticked(posted, "shown" if "accept_all" in posted else "accept")
        absence_requests.accept(desk.actor, ids)
    return desk.go("byes" if posted.get("back") == "byes" else "roll-call")


def _approve_namesake(desk: Desk, posted: QueryDict) -> None:
    for pk in ticked(posted, "namesake")[:1]:
        form = SignUpForm(posted, prefix=str(pk))
        if not form.is_valid():
            raise RefusedError(str(next(iter(form.errors.values()))[0]))
        name, club = form.cleaned_data["name"], form.cleaned_data["club"]
        half_points = posted.get("missed") == "half"
        sign_ups.approve_namesake(desk.actor, pk, name, club, half_points=half_points)


@organiser
@edits(edited.bye)
def bye_grid(request: HttpRequest, desk: Desk) -> HttpResponse:
    if request.method == "POST":
        return _book(request, desk)
    kind, rounds = request.GET.get("kind", ""), _shown_rounds(request, desk.event)
    number = max(numbers(request.GET.getlist("page")), default=1)
    page = bye_page(desk.event, len(rounds), request.GET.get("find", ""), number)
    return desk.page(
        "manage/byes.html",
        page=page,
        rows=_grid(desk.event, page.competitors, rounds),
        hides_earlier=rounds != byes.bookable_rounds(desk.event.phase),
        keeps_query=page.is_part or "earlier" in request.GET,
        last=_last(desk, "book-bye"),
        kind=kind if kind in _BYES else Outcome.HALF_BYE.value,
        bookable=bool(rounds),
    )


def _book(request: HttpRequest, desk: Desk) -> HttpResponse:
    """A cell posts the bye that it showed. Choosing the same kind again cancels that bye."""
    *where, shown = request.POST.get("cell", "").split(":")
    kind, cell = request.POST.get("kind", ""), numbers(where)
    if kind not in _BYES or len(cell) != 2:
        raise RefusedError(_("Choose a kind of bye, then tap a round."))
    entrant_id, number = cell
    byes.book_bye(desk.actor, entrant_id, number, None if shown == kind else _BYES[kind])
    if "HX-Request" not in request.headers:
        query = request.GET.copy()  # which page of a large grid
        query["kind"] = kind
        return _to_row(desk, "byes", entrant_id, f"?{query.urlencode()}")
    event = desk.event
    rows = _grid(event, [competitor_of(event, entrant_id)], _shown_rounds(request, event))
    return desk.page("manage/parts/bye_answer.html", rows=rows, last=_last(desk, "book-bye"))


def _shown_rounds(request: HttpRequest, event: Event) -> range:
    phase, rounds = event.phase, byes.bookable_rounds(event.phase)
    if "earlier" in request.GET or not phase.format.is_open_ended:
        return rounds
    return rounds[max(len(phase.published) - _PAST_ROUNDS_SHOWN, 0) :]


def _grid(
    event: Event, competitors: list[Competitor], shown: range
) -> list[tuple[Competitor, list[_Cell]]]:
    rounds = {row.pk: row for row in event.phase.rounds.values()}
    cells, kinds = {}, event.phase.format.absences.kinds
    for seat in event.rows.of(Seat).values():
        if row := rounds.get(seat.round_id):
            bye = seat.kind if seat.kind in _BYES else ""
            paired = not bye and row.state == Round.State.PUBLISHED
            mark = str(kinds[bye].mark) if bye else ""
            cells[seat.entrant_id, row.number] = _Cell(row.number, bye, paired, mark)
    empty = [_Cell(number, "", paired=False) for number in shown]
    return [(c, [cells.get((c.id, cell.number), cell) for cell in empty]) for c in competitors]


def _last(desk: Desk, *kinds: str) -> Change | None:
    """What the bar's Undo button takes back."""
    tournament, actor = desk.event.tournament, desk.actor
    found = (own_last_change(tournament, actor.who, actor.device, kind) for kind in kinds)
    return max(filter(None, found), key=lambda change: change.revision, default=None)


def _to_row(desk: Desk, page: str, entrant_id: int, query: str = "") -> HttpResponse:
    response = desk.go(page)
    response["Location"] += f"{query}#entrant-{entrant_id}"
    return response


@organiser
@action
def house_player(request: HttpRequest, desk: Desk, entrant_id: int) -> HttpResponse:
    attendance.set_house_player(desk.actor, entrant_id, house="house" in request.POST)
    return to_list(desk)


urlpatterns = [
    path("roll-call/", roll_call, name="roll-call"),
    path("sign-ups/", answer_sign_ups, name="answer-sign-ups"),
    path("not-coming/", answer_absences, name="answer-absences"),
    path("byes/", bye_grid, name="byes"),
    path("entrants/<int:entrant_id>/house/", house_player, name="house-player"),
]
