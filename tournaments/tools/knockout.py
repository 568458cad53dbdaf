"""The bracket generator. Tapping a name makes that player the winner of the match."""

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

_LINK_RESERVE_PER_PLAYER = 6  # characters kept free for later rounds


def _bracket_of(draw: Draw) -> Bracket:
    return bracket(draw.history, seeded=True, third_place=draw.third_place)


def _with_next_round(draw: Draw) -> Draw:
    """With the next round paired, if it is due."""
    if (draw.paired and draw.paired[-1].open_boards) or _bracket_of(draw).decided:
        return draw
    pairing = pair_bracket(draw.history, third_place=draw.third_place)
    return replace(draw, paired=(*draw.paired, Round.of(pairing)))


def _first_link(draw: Draw) -> str:
    return link_to(_with_next_round(draw), reserve=_LINK_RESERVE_PER_PLAYER * len(draw.entrants))


def _win_for(game: Game, player: int) -> Result:
    return Result.WHITE_WINS if player == game.white else Result.BLACK_WINS


def _allowed_picks(draw: Draw) -> set[tuple[int, int]]:
    """The (round, player) pairs that can be tapped without invalidating a later result."""
    picks = set()
    played_later: set[int] = set()
    for number, each in reversed(list(enumerate(draw.paired, 1))):
        for game in each.games:
            if played_later.isdisjoint(game.players):
                for player in game.players:
                    # Tapping the winner reopens the round, which takes back those after it.
                    if game.result is not _win_for(game, player) or not played_later:
                        picks.add((number, player))
        played_later.update(p for game in each.games if not game.is_open for p in game.players)
    return picks


def _with_pick(draw: Draw, number: int, player: int) -> Draw:
    """Toggle the player's win in that round. Later results are kept."""

    def tapped(game: Game) -> Game:
        if player not in game.players:
            return game
        win = _win_for(game, player)
        return replace(game, result=Result.PENDING if game.result is win else win)

    each = draw.paired[number - 1]
    kept = {game.players: game for later in draw.paired[number:] for game in later.games}
    changed = replace(each, games=tuple(map(tapped, each.games)))
    draw = _with_next_round(replace(draw, paired=(*draw.paired[: number - 1], changed)))
    last = draw.paired[-1]
    games = tuple(kept.get(game.players, game) for game in last.games)
    return draw.with_round(len(draw.paired), replace(last, games=games))


def _show(request: HttpRequest, draw: Draw) -> HttpResponse:
    if "shuffle" in request.POST and not draw.has_results:
        return redirect(link_to(_with_next_round(draw.shuffled(SystemRandom()))))
    draw = _with_next_round(draw)
    picks = _allowed_picks(draw)
    for number, player in picks:
        if request.POST.get("pick") == f"{number}-{player}":
            return redirect(f"{link_to(_with_pick(draw, number, player))}#pick-{number}-{player}")
    current, names = _bracket_of(draw), draw.names
    return render_draw(
        request,
        draw,
        "tools/bracket.html",
        plan=plan_knockout(len(names), third_place=draw.third_place),
        bracket=draw_bracket(current, names, picks=picks),
        round_title=round_title(current.rounds[len(draw.paired) - 1]),
        games=[
            (board, names[game.white], names[game.black])
            for board, game in enumerate(draw.paired[-1].games, 1)
            if game.is_open
        ],
        places=sorted((place, names[player]) for player, place in current.places.items()),
    )


page = generator(BracketForm, _show, _first_link)
