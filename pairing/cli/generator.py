"""-g: a random tournament, with bbpPairings' names for its settings."""

from __future__ import annotations

import secrets
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from pairing.checker import System, check_round
from pairing.cli.arguments import chosen_system
from pairing.cli.checklist import checklist, team_checklist
from pairing.cli.console import CommandError, Exit, print_error, read, save, write_lines
from pairing.fide import supports_baku
from pairing.history import History, TeamRules, TeamSwissRules
from pairing.places import standings
from pairing.scoring import Scoring
from pairing.simulate import Settings, simulate
from pairing.simulate_teams import simulate_teams
from pairing.trf import Details, Event, Report, read_trf, write_trf
from pairing.trf.source import MAX_ROUNDS, TrfLine, check_size, decode, quoted
from pairing.trf.team_code import team_code

_MOST_PLAYERS, _MOST_TEAMS = 9999, 999
_RANGES = {
    "PlayersNumber": (2, _MOST_PLAYERS),
    "BoardsNumber": (2, 20),
    "RoundsNumber": (1, MAX_ROUNDS),
    "DrawPercentage": (0, 100),
    "ForfeitRate": (0, 10**9),
    "RetiredRate": (0, 10**9),
    "HalfPointByeRate": (0, 10**9),
    "HighestRating": (1, 9999),
    "LowestRating": (1, 9999),
}
_POINTS = {
    "PointsForWin": "win",
    "PointsForDraw": "draw",
    "PointsForLoss": "loss",
    "PointsForZPB": "absence",
    "PointsForForfeitLoss": "absence",
    "PointsForPAB": "bye",
}


def generate(options: Namespace) -> Exit:
    for_teams = options.system == "team-swiss"
    system = chosen_system(options, teams=for_teams)
    seed, config = options.seed, options.generate
    if config.isdecimal() and len(config) < 100:  # JaVaFo takes a seed in place of the file
        seed, config = int(config) if seed is None else seed, ""
    if seed is None:
        seed = secrets.randbits(32)
    rng = Random(seed)
    model = read_trf(read(options.file)) if options.file else None
    given = _read_config(config) if config else {}
    if for_teams:
        base, rules = _team_settings(model, given, rng)
    elif "BoardsNumber" in given:
        raise CommandError("BoardsNumber goes with --team-swiss")
    else:
        base, rules = _settings_from_model(model.history) if model else _random_settings(rng), None
    settings = replace(_with_config(base, given), baku=bool(options.baku))
    if options.baku and not supports_baku(settings.scoring):
        raise CommandError("Baku acceleration needs a win worth two draws and a loss worth nothing")
    check_size(settings.players * (rules.boards if rules else 1), settings.rounds)
    if rules:
        report = _team_event(settings, rules, rng, system)
    else:
        report = _individual_event(settings, rng, system)
    report = replace(report, event=replace(report.event, name=f"Random tournament, seed {seed}"))
    history = report.entrants
    text, source = write_trf(report), options.file or config
    if options.checklist:
        write_lines(_checklists(report, system), options.checklist, source)
    if options.output:
        save(options.output, text, source)
    else:
        write_lines(text.splitlines())
    if history.rounds < settings.rounds:
        print_error(
            f"round {history.rounds + 1} has no legal pairing, so the tournament stops there"
        )
        return Exit.NO_PAIRING_OR_DIFFERS
    return Exit.DONE


def _individual_event(settings: Settings, rng: Random, system: System) -> Report:
    history = simulate(settings, rng, system)
    details = {line.player: Details(rank=line.place) for line in standings(history)}
    return Report(history, details=details)


def _team_event(settings: Settings, rules: TeamRules, rng: Random, system: System) -> Report:
    if settings.players > _MOST_TEAMS or settings.players * rules.boards > _MOST_PLAYERS:
        raise CommandError(f"a TRF file holds {_MOST_TEAMS} teams and {_MOST_PLAYERS} players")
    swiss = rules.swiss or TeamSwissRules()
    by_games = (
        rules.game_points_first if swiss.game_points_first is None else swiss.game_points_first
    )
    if settings.baku and by_games:
        raise CommandError("Baku acceleration needs match points to come first")
    report = simulate_teams(settings, replace(rules, swiss=swiss), rng, system)
    places = {line.player: line.place for line in standings(report.entrants)}
    teams = tuple(replace(team, rank=places[team.number]) for team in report.teams)
    code = team_code(swiss, ranked_by_games=rules.game_points_first, baku=settings.baku)
    return replace(report, teams=teams, event=Event(system=code))


def _team_settings(
    model: Report | None, given: dict[str, int], rng: Random
) -> tuple[Settings, TeamRules]:
    """Without a model: FIDE's defaults, on four boards."""
    if points := sorted(given.keys() & _POINTS):
        raise CommandError(
            f"{points[0]} does not go with --team-swiss; a model can give the points"
        )
    if model is None:
        settings = replace(_random_settings(rng), scoring=Scoring(win=20, draw=10, bye=10))
        rules = TeamRules(4, Scoring(bye=5))
    elif model.entrants.teams:
        settings, rules = _settings_from_model(model.entrants), model.entrants.teams
    else:
        raise CommandError("a model for --team-swiss needs teams, in records 310 or 013")
    return settings, replace(rules, boards=given.get("BoardsNumber", rules.boards))


def _checklists(report: Report, system: System) -> Iterator[str]:
    history, lines = report.entrants, team_checklist if report.teams else checklist
    for number in range(1, history.rounds + 1):
        yield f"Round #{number}"
        yield from lines(
            report, history.after(number - 1), check_round(history, number, system).boards
        )
        yield ""


def _random_settings(rng: Random) -> Settings:
    return _default_settings(rng.randint(20, 100), rng.randint(5, 9))


def _default_settings(players: int, rounds: int) -> Settings:
    return Settings(players, rounds, forfeit_rate=0.03, half_bye_rate=0.02, withdrawal_rate=0.01)


def _settings_from_model(history: History) -> Settings:
    if len(history.players) < 2 or not history.total_rounds:
        raise CommandError("a model needs at least two players and one round")
    settings = replace(
        _default_settings(len(history.players), history.total_rounds), scoring=history.scoring
    )
    if ratings := [player.rating for player in history.players if player.rating]:
        return replace(settings, lowest_rating=min(ratings), highest_rating=max(ratings))
    return settings


def _read_config(path: str) -> dict[str, int]:
    values = {}
    for number, text in enumerate(decode(read(path)).splitlines(), 1):
        line = TrfLine(number, text)
        key, _, word = (part.strip("\ufeff \t") for part in text.partition("#")[0].partition("="))
        if key in _POINTS:
            values[key] = line.points(word, key)
        elif key in _RANGES:
            values[key], (low, high) = line.integer(word, key), _RANGES[key]
            if not low <= values[key] <= high:
                raise line.error(f"{key} must be from {low} to {high}")
        elif key:
            raise line.error(f"there is no setting {quoted(key)}")
    return values


def _with_config(base: Settings, given: dict[str, int]) -> Settings:
    def one_in(key: str, chances: int, default: float) -> float:
        if key not in given:
            return default
        return 1 / (given[key] * chances) if given[key] else 0.0

    rounds = given.get("RoundsNumber", base.rounds)
    highest = given.get("HighestRating", max(base.highest_rating, given.get("LowestRating", 0)))
    lowest = given.get("LowestRating", min(base.lowest_rating, highest))
    if lowest > highest:
        raise CommandError("LowestRating is above HighestRating")
    return replace(
        base,
        players=given.get("PlayersNumber", base.players),
        rounds=rounds,
        draw_rate=given.get("DrawPercentage", base.draw_rate * 100) / 100,
        forfeit_rate=one_in("ForfeitRate", 1, base.forfeit_rate),
        withdrawal_rate=one_in("RetiredRate", rounds, base.withdrawal_rate),
        half_bye_rate=one_in("HalfPointByeRate", rounds, base.half_bye_rate),
        lowest_rating=lowest,
        highest_rating=highest,
        scoring=_scoring(base.scoring, given),
    )


def _scoring(base: Scoring, given: dict[str, int]) -> Scoring:
    if given.get("PointsForZPB", base.absence) != given.get("PointsForForfeitLoss", base.absence):
        raise CommandError("PointsForZPB and PointsForForfeitLoss must be the same")
    values = {name: given[key] for key, name in _POINTS.items() if key in given}
    return replace(base, **{"bye": values.get("win", base.bye)} | values)
