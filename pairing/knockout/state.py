"""The state of a knockout: its rounds, who is still in, and the places."""

from __future__ import annotations

from collections.abc import Sequence

from pairing.history import History
from pairing.knockout.seeded import seeded_rounds
from pairing.knockout.ties import Bracket, BracketRound
from pairing.knockout.unseeded import unseeded_rounds


def bracket(history: History, *, seeded: bool, third_place: bool = False) -> Bracket:
    rounds = tuple((seeded_rounds if seeded else unseeded_rounds)(history, third_place))
    # For each player, the index of the first round that they have not won.
    reached = dict.fromkeys(history.by_number, 0)
    out: set[int] = set()
    for index, each in enumerate(rounds):
        for tie in each.ties:
            if tie.settled and not tie.third_place:
                out.update(player for player in tie.known if player != tie.winner)
                if tie.winner is not None:
                    reached[tie.winner] = index + 1
    if not seeded:
        out |= _left_the_draw(history, rounds, set(reached) - out)
    still_in = frozenset(reached) - out
    decided = all(tie.settled for each in rounds for tie in each.ties if tie.seats == 2)
    places = _places(rounds, reached)
    if len(still_in) == 1:
        places |= dict.fromkeys(still_in, 1)
    return Bracket(rounds, seeded, decided, still_in, places)


def _left_the_draw(
    history: History, rounds: Sequence[BracketRound], unbeaten: set[int]
) -> set[int]:
    """Those who are out for missing a draw. A leaver with an open match is in until it ends."""
    last = rounds[history.rounds - 1].ties if history.rounds else ()
    drawn = {player for tie in last for player in tie.known} if history.rounds else unbeaten
    missed = unbeaten - drawn
    if len(unbeaten - missed) == 1:  # the winner stays the winner after leaving
        return missed
    playing = {player for tie in last if not tie.settled for player in tie.known}
    return missed | (history.absent - playing)


def _places(rounds: Sequence[BracketRound], reached: dict[int, int]) -> dict[int, int]:
    """A round's losers rank behind its winners. Only the last player still in can be first."""
    by_round = [max(2, 1 + sum(tie.feeds_next_round for tie in each.ties)) for each in rounds] + [2]
    for_third = rounds[-1].ties[-1] if rounds and rounds[-1].ties[-1].third_place else None
    if for_third:
        by_round[-3] = 4
    places = {player: by_round[index] for player, index in reached.items()}
    for index, each in enumerate(rounds):
        if each.paired:  # whoever missed its draw ranks behind all who were in it
            drawn = {player for tie in each.ties for player in tie.known}
            missed = (p for p, at in reached.items() if at == index and p not in drawn)
            places |= dict.fromkeys(missed, max(2, 1 + each.size))
    if for_third and for_third.winner is not None:
        places[for_third.winner] = 3
    return places
