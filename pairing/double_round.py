"""The double-round Swiss: two games against each opponent, with the colours reversed.

In such a history `legs` is 2. A record is one round: its `boards` are the two games, and its
colour is that of the first.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from pairing.by_hand import pair_as_given
from pairing.club import pair_club_dutch
from pairing.history import Forbidden, History, Player, Record
from pairing.matches import MatchGame, Verdict, judge_match
from pairing.pairs import Concession, Pair, Pairing, Reason, Why
from pairing.scoring import FORFEITS, Colour, Outcome

LEGS = 2


def pair_double_round(
    history: History,
    concession: Concession = Concession.NONE,
    system: Callable[[History, Concession], Pairing] = pair_club_dutch,
) -> Pairing:
    """The next round by a club system. A pair's `white` has White in the first game.

    Everyone has each colour once a round, so colours never decide who meets whom.
    """
    players = tuple(
        replace(player, records=tuple(replace(r, colour=None) for r in player.records))
        for player in history.players
    )
    drawn = system(replace(history, players=players), concession)
    return replace(drawn, pairs=tuple(_with_first_colours(history, pair) for pair in drawn.pairs))


def pair_with_first_colours(history: History, first: int, second: int) -> Pair:
    """A pair made by hand, in the order that is due, with the rules that it breaks."""
    return _with_first_colours(history, pair_as_given(history, first, second))


def _with_first_colours(history: History, pair: Pair) -> Pair:
    reasons = tuple(reason for reason in pair.reasons if reason.why is not Why.COLOUR_BY_NUMBER)
    reasons += (Reason(Why.BOTH_COLOURS),)
    starts = {n: _starts_with_white(history.by_number[n]) for n in (pair.white, pair.black)}
    white, black = sorted(starts, key=starts.__getitem__)
    if starts[white] != starts[black]:
        reasons += (Reason(Why.STARTS_WITH_BLACK, (black,)),)
    return Pair(white, black, reasons)


def _starts_with_white(player: Player) -> tuple[int, int]:
    """How often they began a round with White, and the last round in which they did."""
    rounds = [n for n, r in enumerate(player.records, 1) if r.played and r.colour is Colour.WHITE]
    return len(rounds), max(rounds, default=0)


def judge_double_round(games: Sequence[MatchGame]) -> Verdict:
    """Two who forfeited a game each have not met, though each has a point."""
    verdict = judge_match(games)
    if verdict.first is Outcome.DRAW and all(game.first in FORFEITS for game in games):
        return Verdict(Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS)
    return verdict


def game_by_game(history: History) -> History:
    """The same event with a round for every game, as it is rated."""
    legs = history.legs
    if legs == 1:
        return history
    players = tuple(
        replace(player, records=tuple(game for r in player.records for game in r.games))
        for player in history.players
    )
    forbidden = tuple(
        Forbidden(f.players, (f.first_round - 1) * legs + 1, f.last_round and f.last_round * legs)
        for f in history.forbidden
    )
    total = history.total_rounds * legs
    return replace(history, players=players, forbidden=forbidden, total_rounds=total, legs=1)


def is_double_round(history: History) -> bool:
    """Whether a history with a round for every game has each round twice, colours reversed."""
    if history.teams or history.rounds % LEGS or history.total_rounds % LEGS:
        return False
    return all(
        _is_return_game(first, second)
        for player in history.players
        for first, second in zip(player.records[::2], player.records[1::2], strict=True)
    )


def _is_return_game(first: Record, second: Record) -> bool:
    if first.opponent is None:
        return first == second
    return first.opponent == second.opponent and not (
        first.colour and first.colour is second.colour
    )
