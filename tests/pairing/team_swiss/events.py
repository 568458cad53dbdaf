"""Random team events of every kind, as the report that stands before each round."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from random import Random

from pairing.checker import boards
from pairing.errors import NoLegalPairingError
from pairing.fide import with_baku
from pairing.history import (
    ColourType,
    Forbidden,
    History,
    Player,
    TeamRules,
    TeamSwissRules,
)
from pairing.pairs import Bye, Pair, Pairing
from pairing.scoring import Colour, Outcome, Scoring
from pairing.simulate_teams import BoardResults, with_matches
from pairing.team_swiss import pair_team_swiss
from pairing.trf import Event, Report, RequestedBye, Team

Answer = list[tuple[int, int]]
"""(white, black) in board order, then the bye as (team, 0). Empty if the round cannot be paired."""


def our_answer(history: History) -> Answer:
    try:
        return boards(pair_team_swiss(history))
    except NoLegalPairingError:
        return []


def random_positions(first_seed: int, fewest: int, most: int) -> Iterator[tuple[str, Report]]:
    for seed in count(first_seed):
        rng = Random(seed)
        for report in positions(round(fewest * (most / fewest) ** rng.random()), rng):
            yield f"seed-{seed}-round-{report.entrants.rounds + 1}", report


def positions(teams: int, rng: Random) -> Iterator[Report]:
    """It ends early with a round that cannot be paired."""
    report, roughness = _entry_list(teams, rng), rng.choice([0, 0.5, 1, 2])
    accelerate = not report.entrants.teams.game_points_first and rng.random() < 0.3
    for number in range(1, report.entrants.total_rounds + 1):
        absent = [n for n in range(1, teams + 1) if rng.random() < 0.05 * roughness][: teams - 2]
        away = {n: Outcome(rng.choice("ZZZHHF")) for n in absent}
        history = replace(report.entrants, absent=frozenset(away))
        if accelerate and number == 1 and history.scoring.win == 2 * history.scoring.draw:
            history = with_baku(history)
        byes = tuple(RequestedBye(team, number, outcome) for team, outcome in away.items())
        report = replace(report, team_history=history, requested_byes=byes)
        yield report
        try:
            report = _played(report, pair_team_swiss(history), roughness, rng)
        except NoLegalPairingError:
            return


def _entry_list(teams: int, rng: Random) -> Report:
    size, rounds = rng.choice([2, 2, 3, 4]), rng.randint(3, max(3, min(11, teams - 1)))
    numbers = range(1, teams + 1)
    swiss = TeamSwissRules(
        rng.choice([*ColourType, ColourType.A, ColourType.B]), rng.random() < 0.7
    )
    win = rng.choice([20, 20, 20, 30])
    bye, bye_board = rng.choice([(10, 5), (10, 5), (win, 10)])
    apart = rng.randint(1, teams // 2) if rng.random() < 0.15 else 0
    history = History(
        tuple(Player(n, f"Team {n}") for n in numbers),
        rounds,
        Scoring(win=win, draw=10, bye=bye),
        rng.choice(list(Colour)),
        forbidden=tuple(Forbidden(frozenset(rng.sample(numbers, 2))) for _ in range(apart)),
        teams=TeamRules(size, Scoring(bye=bye_board), rng.random() < 0.35, swiss),
    )
    people = tuple(Player(n, f"Player {n}", 2600 - n) for n in range(1, teams * size + 1))
    rosters = (tuple(range((n - 1) * size + 1, n * size + 1)) for n in numbers)
    return Report(
        History(people, rounds),
        Event("Random teams"),
        teams=tuple(Team(n, f"Team {n}", roster) for n, roster in enumerate(rosters, 1)),
        team_history=history,
    )


def _played(report: Report, pairing: Pairing, roughness: float, rng: Random) -> Report:
    def play(pair: Pair) -> BoardResults:
        results = _results(report.entrants.teams.boards, pair.white < pair.black, roughness, rng)
        return [(Outcome(first), Outcome(second)) for first, second in results]

    byes = (*pairing.byes, *(Bye(each.player, each.outcome) for each in report.requested_byes))
    return with_matches(report, replace(pairing, byes=byes), play)


def _results(size: int, white_is_stronger: bool, roughness: float, rng: Random) -> list[str]:
    if rng.random() < 0.04 * roughness:
        return [rng.choice(["+-", "+-", "-+", "-+", "--"])] * size
    weights = [*([5, 3, 2] if white_is_stronger else [2, 3, 5]), *[0.3 * roughness] * 2]
    return rng.choices(["10", "==", "01", "+-", "-+"], weights, k=size)
