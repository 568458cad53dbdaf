"""Random tournaments, for testing pairing programs against each other."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from random import Random

from pairing.errors import PairingError
from pairing.fide import pair_dutch, with_baku
from pairing.history import Forbidden, History, Player
from pairing.pairs import Bye, Pair, Pairing
from pairing.scoring import Colour, Outcome, Scoring

System = Callable[[History], Pairing]


@dataclass(frozen=True)
class Settings:
    """A rate is a chance from 0 to 1: for each game, or for each player in each round."""

    players: int
    rounds: int
    draw_rate: float = 0.3
    forfeit_rate: float = 0.0
    half_bye_rate: float = 0.0
    full_bye_rate: float = 0.0
    absence_rate: float = 0.0
    withdrawal_rate: float = 0.0
    late_entry_rate: float = 0.0  # for each player, once
    forbidden_pairs: int = 0
    lowest_rating: int = 1400
    highest_rating: int = 2600
    scoring: Scoring = field(default_factory=Scoring)
    baku: bool = False


def simulate(settings: Settings, rng: Random, system: System = pair_dutch) -> History:
    """A whole tournament. It has fewer rounds than planned if one could not be paired."""
    *_, last = positions(settings, rng, system)
    return replace(last, absent=frozenset())


def positions(settings: Settings, rng: Random, system: System = pair_dutch) -> Iterator[History]:
    """The position before each round, then the final one, or the first that cannot be paired."""
    history = random_entry_list(settings, rng)
    attendance = {player.number: random_attendance(settings, rng) for player in history.players}
    for index in range(settings.rounds):
        away = {n: outcome for n, plan in attendance.items() if (outcome := plan[index])}
        history = replace(history, absent=frozenset(away))
        if settings.baku and not index:
            history = with_baku(history)
        yield history
        try:
            pairing = system(history)
        except PairingError:
            return
        byes = (*pairing.byes, *(Bye(number, outcome) for number, outcome in away.items()))
        results = [random_result(history, pair, settings, rng) for pair in pairing.pairs]
        history = history.with_round(replace(pairing, byes=byes), results)
    yield history


def random_entry_list(settings: Settings, rng: Random) -> History:
    numbers = range(1, settings.players + 1)
    ratings = [rng.randint(settings.lowest_rating, settings.highest_rating) for _ in numbers]
    ratings.sort(reverse=True)
    return History(
        tuple(Player(n, f"Player {n:04d}", ratings[n - 1]) for n in numbers),
        settings.rounds,
        settings.scoring,
        initial_colour=rng.choice(list(Colour)),
        forbidden=tuple(
            Forbidden(frozenset(rng.sample(numbers, 2))) for _ in range(settings.forbidden_pairs)
        ),
    )


def random_attendance(settings: Settings, rng: Random) -> list[Outcome | None]:
    """For each round, the bye that a player takes in place of being paired, if any."""
    rounds = settings.rounds
    arrives = rng.randint(1, max(1, rounds // 2)) if rng.random() < settings.late_entry_rate else 0
    leaves = next((r for r in range(1, rounds) if rng.random() < settings.withdrawal_rate), rounds)
    byes = Outcome.HALF_BYE, Outcome.FULL_BYE, Outcome.ZERO_BYE, None
    rates = [settings.half_bye_rate, settings.full_bye_rate, settings.absence_rate]
    plan = rng.choices(byes, [*rates, max(0.0, 1 - sum(rates))], k=rounds)
    return [bye if arrives <= r < leaves else Outcome.ZERO_BYE for r, bye in enumerate(plan)]


def random_result(
    history: History, pair: Pair, settings: Settings, rng: Random
) -> tuple[Outcome, Outcome]:
    """The outcomes of White and Black. The stronger player wins as often as Elo expects."""
    if rng.random() < settings.forfeit_rate:
        won, lost = Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS
        return rng.choices([(won, lost), (lost, won), (lost, lost)], [9, 9, 2])[0]
    if rng.random() < settings.draw_rate:
        return Outcome.DRAW, Outcome.DRAW
    white, black = (history.by_number[n].rating or 0 for n in (pair.white, pair.black))
    if rng.random() < 1 / (1 + 10 ** ((black - white) / 400)):
        return Outcome.WIN, Outcome.LOSS
    return Outcome.LOSS, Outcome.WIN
