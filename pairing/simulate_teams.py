"""Random team events, with every board's game, for testing pairing programs against each other."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import Random

from pairing.errors import PairingError
from pairing.fide import with_baku
from pairing.history import History, Player, Record, TeamRules
from pairing.matches import MatchGame, first_side_colour, judge_match
from pairing.pairs import Bye, Pair, Pairing
from pairing.scoring import FORFEITS, Colour, Outcome
from pairing.simulate import Settings, System, random_attendance, random_entry_list, random_result
from pairing.trf import Report, Team

BoardResults = Sequence[tuple[Outcome, Outcome]]
"""One match, board by board: the outcomes of the team that has White on board 1, and the other."""


def simulate_teams(settings: Settings, rules: TeamRules, rng: Random, system: System) -> Report:
    """`settings.players` teams, with `settings.scoring` as match points. Forfeits are whole."""
    report = _entry_list(settings, rules, rng)
    attendance = {team.number: random_attendance(settings, rng) for team in report.teams}
    people, rosters = report.history, {team.number: team.roster for team in report.teams}
    over_the_board = replace(settings, forfeit_rate=0)

    def play(pair: Pair) -> BoardResults:
        games = [Pair(*each) for each in zip(rosters[pair.white], rosters[pair.black], strict=True)]
        if (first := random_result(people, games[0], settings, rng))[0] in FORFEITS:
            return [first] * len(games)
        return [first, *(random_result(people, game, over_the_board, rng) for game in games[1:])]

    for index in range(settings.rounds):
        away = {n: outcome for n, plan in attendance.items() if (outcome := plan[index])}
        history = replace(report.entrants, absent=frozenset(away))
        if settings.baku and not index:
            history = with_baku(history)
        try:
            pairing = system(history)
        except PairingError:
            break
        byes = (*pairing.byes, *(Bye(number, outcome) for number, outcome in away.items()))
        report = replace(report, team_history=replace(history, absent=frozenset()))
        report = with_matches(report, replace(pairing, byes=byes), play)
    return report


def with_matches(report: Report, pairing: Pairing, play: Callable[[Pair], BoardResults]) -> Report:
    """One round later. Every roster is as long as a match."""
    history, rosters = report.entrants, {team.number: team.roster for team in report.teams}
    matches = {bye.player: history.unpaired(bye.outcome) for bye in pairing.byes}
    games = {}
    for pair in pairing.pairs:
        played = [MatchGame(1, board, *each) for board, each in enumerate(play(pair), 1)]
        for game, one, other in zip(played, rosters[pair.white], rosters[pair.black], strict=True):
            colour = first_side_colour(1, game.board)
            games[one] = Record(game.first, other, colour)
            games[other] = Record(game.second, one, colour.other)
        verdict = judge_match(played)
        ours, theirs = zip(*((game.first, game.second) for game in played), strict=True)
        matches[pair.white] = Record(verdict.first, pair.black, Colour.WHITE, ours)
        matches[pair.black] = Record(verdict.second, pair.white, Colour.BLACK, theirs)
    return replace(
        report, history=_extended(report.history, games), team_history=_extended(history, matches)
    )


def _entry_list(settings: Settings, rules: TeamRules, rng: Random) -> Report:
    size, numbers = rules.boards, range(1, settings.players + 1)
    everyone = replace(settings, players=settings.players * size, scoring=rules.game_scoring)
    people = random_entry_list(everyone, rng)
    teams = tuple(
        Team(n, f"Team {n:03d}", tuple(range((n - 1) * size + 1, n * size + 1))) for n in numbers
    )
    entrants = tuple(Player(team.number, team.name) for team in teams)
    history = replace(people, players=entrants, scoring=settings.scoring, teams=rules)
    return Report(people, teams=teams, team_history=history)


def _extended(history: History, records: Mapping[int, Record]) -> History:
    away = Record(Outcome.ZERO_BYE)
    players = (
        replace(p, records=(*p.records, records.get(p.number, away))) for p in history.players
    )
    return replace(history, players=tuple(players))
