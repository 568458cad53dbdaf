"""The Swiss calculator.

Every post carries all the results of the round on the page, so one that is sent twice, or is
overtaken by a later one, loses nothing.
"""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pairing.club import pair_club_dutch, pair_monrad
from pairing.errors import NoLegalPairingError, TooFewPlayersError
from pairing.pairs import Concession
from tournaments.tools.draws import MAX_ROUNDS, Draw, Game, Result, Round, System
from tournaments.tools.forms import LatecomersForm, SwissForm
from tournaments.tools.links import LinkTooLongError, link_to
from tournaments.tools.pages import generator, render_draw
from tournaments.tools.swiss_sheet import round_sheet, standings_sheet, warnings

_PAIR = {System.DUTCH: pair_club_dutch, System.MONRAD: pair_monrad}
_CONCESSIONS = {concession.value: concession for concession in Concession}


class _RefusedError(Exception):
    """Why the next round was not paired, and the concession that would pair it."""

    def __init__(self, message: str, remedy: Concession | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy


def _link_with_reserve(draw: Draw) -> str:
    """A round is paired only if the link can also hold its results."""
    return link_to(draw, reserve=len(draw.entrants))


def _first_link(draw: Draw) -> str:
    return _link_with_reserve(_with_next_round(draw, Concession.NONE))


def _with_next_round(draw: Draw, concession: Concession) -> Draw:
    number = len(draw.paired) + 1
    if draw.paired and (boards := draw.paired[-1].open_boards):
        message = ngettext(
            "Board %(boards)s has no result yet.",
            "Boards %(boards)s have no result yet.",
            len(boards),
        )
        raise _RefusedError(message % {"boards": ", ".join(map(str, boards))})
    if number > MAX_ROUNDS:
        raise _RefusedError(_("A Swiss has at most %(most)d rounds.") % {"most": MAX_ROUNDS})
    history = replace(draw.history, total_rounds=max(draw.length, number))
    try:
        return draw.with_round(number, Round.of(_PAIR[draw.system](history, concession)))
    except TooFewPlayersError:
        raise _RefusedError(_("A round needs at least two players.")) from None
    except NoLegalPairingError as error:
        if error.remedy is Concession.SECOND_BYE:
            message = _("Round %(number)d can be paired only by giving someone a second bye.")
        else:
            message = _("No pairing without a rematch is left for round %(number)d.")
        raise _RefusedError(message % {"number": number}, error.remedy) from None


def _with_results(draw: Draw, number: int, posted: QueryDict) -> Draw:
    """Only the latest round's results can be cleared: later pairings depend on the others."""
    allowed = {r.value: r for r in Result if r is not Result.PENDING or number == len(draw.paired)}

    def entered(game: Game) -> Game:
        code = posted.get(f"result-{game.white}-{game.black}", "")
        return replace(game, result=allowed.get(code, game.result))

    if not draw.paired:
        return draw
    each = draw.paired[number - 1]
    return draw.with_round(number, replace(each, games=tuple(map(entered, each.games))))


def _with_attendance(draw: Draw, posted: QueryDict) -> Draw:
    if "attendance" not in posted:
        return draw
    ticked = posted.getlist("absent")
    return replace(draw, absent=frozenset(n for n in draw.names if str(n) in ticked))


def _next_link(draw: Draw, number: int, posted: QueryDict) -> str:
    if "pair" in posted:
        concession = _CONCESSIONS.get(posted.get("pair", ""), Concession.NONE)
        return _link_with_reserve(_with_next_round(draw, concession))
    if "take_back" in posted and draw.paired:
        if draw.paired[-1].has_results:
            raise _RefusedError(_("This round has results. Clear them to take it back."))
        return link_to(replace(draw, paired=draw.paired[:-1]))
    return link_to(draw) + (f"&round={number}" if number < len(draw.paired) else "")


def _show(request: HttpRequest, draw: Draw) -> HttpResponse:
    latest = len(draw.paired)
    number = next((n for n in range(1, latest) if str(n) == request.GET.get("round")), latest)
    latecomers = LatecomersForm(draw)
    refusal = None
    if request.method == "POST":
        draw = _with_attendance(_with_results(draw, number, request.POST), request.POST)
        latecomers = LatecomersForm(draw, request.POST)
        try:
            if latecomers.is_valid():
                entrants = draw.entrants + latecomers.cleaned_data["players"]
                return redirect(_next_link(replace(draw, entrants=entrants), number, request.POST))
        except _RefusedError as error:
            refusal = error
        except LinkTooLongError as error:
            refusal = _RefusedError(str(error))
    return render_draw(
        request,
        draw,
        "tools/swiss.html",
        number=number,
        latest=latest,
        sheet=round_sheet(draw, number) if number else None,
        standings=standings_sheet(draw),
        warnings=warnings(draw),
        latecomers=latecomers,
        refusal=refusal,
    )


page = generator(SwissForm, _show, _first_link)
