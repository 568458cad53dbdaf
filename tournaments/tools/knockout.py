"""The bracket generator. Tapping a name sends that player on."""

from dataclasses import replace
from random import SystemRandom

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from pairing.knockout import Bracket, bracket, pair_bracket
from pairing.planning import plan_knockout
from tournaments.display.brackets import draw_bracket
from tournaments.text.knockout_rounds import round_title
from tournaments.tools.draws import Draw, Game, Result, Round
from tournaments.tools.forms import BracketForm
from tournaments.tools.links import link_to
from tournaments.tools.pages import generator, render_draw

_ROOM_A_PLAYER = 6  # for the rounds to come


def _picture(draw: Draw) -> Bracket:
    return bracket(draw.history, seeded=True, third_place=draw.third_place)


def _advanced(draw: Draw) -> Draw:
    """With the next round paired, if it is due."""
    if (draw.paired and draw.paired[-1].open_boards) or _picture(draw).decided:
        return draw
    pairing = pair_bracket(draw.history, third_place=draw.third_place)
    return replace(draw, paired=(*draw.paired, Round.of(pairing)))


def _start(draw: Draw) -> str:
    return link_to(_advanced(draw), spare=_ROOM_A_PLAYER * len(draw.entrants))


def _win_for(game: Game, player: int) -> Result:
    return Result.WHITE_WINS if player == game.white else Result.BLACK_WINS


def _picks(draw: Draw) -> set[tuple[int, int]]:
    """By round and player, the taps that would void no later result."""
    picks = set()
    played_on: set[int] = set()
    for number, each in reversed(list(enumerate(draw.paired, 1))):
        for game in each.games:
            if played_on.isdisjoint(game.players):
                for player in game.players:
                    # Tapping the winner reopens the round, which takes back those after it.
                    if game.result is not _win_for(game, player) or not played_on:
                        picks.add((number, player))
        played_on.update(p for game in each.games if not game.is_open for p in game.players)
    return picks


def _picked(draw: Draw, number: int, player: int) -> Draw:
    """The player wins that round's match, or no longer has. Later results are kept."""

    def tapped(game: Game) -> Game:
        if player not in game.players:
            return game
        win = _win_for(game, player)
        return replace(game, result=Result.PENDING if game.result is win else win)

    each = draw.paired[number - 1]
    kept = {game.players: game for later in draw.paired[number:] for game in later.games}
    changed = replace(each, games=tuple(map(tapped, each.games)))
    draw = _advanced(replace(draw, paired=(*draw.paired[: number - 1], changed)))
    last = draw.paired[-1]
    games = tuple(kept.get(game.players, game) for game in last.games)
    return draw.with_round(len(draw.paired), replace(last, games=games))


def _show(request: HttpRequest, draw: Draw) -> HttpResponse:
    if "shuffle" in request.POST and not draw.has_results:
        return redirect(link_to(_advanced(draw.shuffled(SystemRandom()))))
    draw = _advanced(draw)
    picks = _picks(draw)
    for number, player in picks:
        if request.POST.get("pick") == f"{number}-{player}":
            return redirect(f"{link_to(_picked(draw, number, player))}#pick-{number}-{player}")
    picture, names = _picture(draw), draw.names
    return render_draw(
        request,
        draw,
        "tools/bracket.html",
        plan=plan_knockout(len(names), third_place=draw.third_place),
        bracket=draw_bracket(picture, names, picks=picks),
        round_title=round_title(picture.rounds[len(draw.paired) - 1]),
        games=[
            (board, names[game.white], names[game.black])
            for board, game in enumerate(draw.paired[-1].games, 1)
            if game.is_open
        ],
        places=sorted((place, names[player]) for player, place in picture.places.items()),
    )


page = generator(BracketForm, _show, _start)
