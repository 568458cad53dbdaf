"""Pairing the next round of a knockout."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from pairing.errors import ResultsMissingError, TooFewPlayersError
from pairing.history import History, Player
from pairing.knockout.state import bracket
from pairing.knockout.ties import Bracket, Tie
from pairing.pairs import Bye, Pair, Pairing
from pairing.scoring import Colour, Outcome


def pair_bracket(history: History, *, third_place: bool = False) -> Pairing:
    """The next round of a seeded bracket. After double forfeits it may hold only byes."""
    ties = _next_ties(history, bracket(history, seeded=True, third_place=third_place))
    matches = [sorted(tie.known) for tie in ties if tie.seats == 2]
    byes = sorted(tie.known[0] for tie in ties if tie.bye)
    return _pairing(history, matches, byes)


def pair_random_knockout(history: History, rng: Random, *, third_place: bool = False) -> Pairing:
    """A fresh draw among those still in. The bye goes to one of those who have had the fewest."""
    current = bracket(history, seeded=False, third_place=third_place)
    ties = _next_ties(history, current)
    to_draw = sorted(current.still_in)
    byes = []
    if len(to_draw) % 2:
        had = {number: _byes(history.by_number[number]) for number in to_draw}
        fewest = min(had.values())
        byes.append(rng.choice([number for number in to_draw if had[number] == fewest]))
        to_draw.remove(byes[0])
    rng.shuffle(to_draw)
    matches: list[Sequence[int]] = sorted(zip(to_draw[::2], to_draw[1::2], strict=True), key=min)
    return _pairing(history, matches + [tie.known for tie in ties if tie.third_place], byes)


def _next_ties(history: History, current: Bracket) -> tuple[Tie, ...]:
    for paired in current.rounds[: history.rounds]:
        if not all(tie.settled for tie in paired.ties):
            raise ResultsMissingError(paired.number)
    if current.decided:
        raise TooFewPlayersError
    return current.rounds[history.rounds].ties


def _byes(player: Player) -> int:
    return sum(record.outcome is Outcome.ALLOCATED_BYE for record in player.records)


def _pairing(history: History, matches: Sequence[Sequence[int]], byes: Sequence[int]) -> Pairing:
    """White goes to the better claim; between equal claims it alternates down the boards."""
    pairs = []
    colour = history.initial_colour
    for first, second in matches:
        order = (first, second) if colour is Colour.WHITE else (second, first)
        white, black = sorted(order, key=lambda number: _white_priority(history.by_number[number]))
        pairs.append(Pair(white, black))
        colour = colour.other
    return Pairing(tuple(pairs), tuple(Bye(number) for number in byes))


def _white_priority(player: Player) -> tuple[int, ...]:
    """A sort key, lowest for whoever is most due White: Whites less Blacks, then latest colours."""
    colours = [1 if r.colour is Colour.WHITE else -1 for r in player.records if r.played]
    return (sum(colours), *reversed(colours), 0)
