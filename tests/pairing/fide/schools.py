"""Tournaments in which many players must float, because one large school is kept apart."""

from pairing import Forbidden, History, NoLegalPairingError, Player, pair_dutch


def with_one_school(players, rounds, share, rng, spread=0.25):
    """The position before each round. With a `spread` of 0, the school has all the top seeds."""
    numbers = range(1, players + 1)
    school = sorted(numbers, key=lambda n: rng.gauss(n, spread * players))[: int(share * players)]
    field = tuple(Player(n, f"Player {n}", 2400 - 1200 * n // players) for n in numbers)
    history = History(field, rounds, forbidden=(Forbidden(frozenset(school)),))
    for _ in range(rounds):
        yield history
        try:
            pairing = pair_dutch(history)
        except NoLegalPairingError:
            return
        history = history.with_round(pairing, [_result(history, p, rng) for p in pairing.pairs])


def _result(history, pair, rng):
    lead = history.by_number[pair.white].rating - history.by_number[pair.black].rating
    expected = 1 / (1 + 10 ** (-lead / 400))
    return rng.choices(["10", "==", "01"], [expected, expected * (1 - expected), 1 - expected])[0]
