"""The records that a team event adds to a file."""

from __future__ import annotations

from collections.abc import Iterator

from pairing.history import History, Player, Record, TeamRules
from pairing.scoring import FORFEITS, Colour, Outcome
from pairing.trf import fields
from pairing.trf.fields import to_ascii
from pairing.trf.matches import alternating, forfeits_all, padded, roster_order
from pairing.trf.report import Report, Team


def team_lines(report: Report, history: History, rules: TeamRules) -> Iterator[str]:
    """`history` is that of the teams, with its rests already in the form they are written in."""
    teams = {team.number: team for team in report.teams}
    scoring = history.scoring
    values = {"TW": scoring.win, "TD": scoring.draw, "TL": scoring.loss}
    if scoring.absence:
        values[" A"] = scoring.absence
    yield f"352 {_board_colours(report, history, rules)}"
    yield "362 " + "   ".join(f"{key}{fields.points(value)}" for key, value in values.items())
    for entrant in history.players:
        yield _team(teams[entrant.number], entrant, history)
    yield from _allocated_byes(history, rules)
    for index in range(history.rounds):
        for entrant in history.players:
            if entrant.records[index].opponent:
                yield from _forfeit(history, entrant, index)
                yield from _lineup(report, teams[entrant.number], entrant, index, rules.boards)


def _team(team: Team, entrant: Player, history: History) -> str:
    match_points = sum(history.scoring.points(record.outcome) for record in entrant.records)
    game_points = sum(map(history.game_points, entrant.records))
    return (
        f"310 {fields.integer(team.number, 3, fields.TEAM_NUMBER)} {to_ascii(team.name, 32):32}"
        f" {to_ascii(team.short_name, 5):5}"
        f" {fields.integer(entrant.rating, 6, fields.TEAM_STRENGTH)}"
        f" {fields.points(match_points, 6)} {fields.points(game_points, 6)}"
        f" {fields.integer(team.rank, 3, fields.RANK)}  {fields.numbers(team.roster)}"
    ).rstrip()


def _board_colours(report: Report, history: History, rules: TeamRules) -> str:
    """The colours that the White teams had; they alternate unless the games say otherwise."""
    colours = alternating(rules.boards)
    for team in report.teams:
        for index, record in enumerate(history.by_number[team.number].records):
            if record.colour is Colour.WHITE:
                for board, player in enumerate(_seated(report, team, index)[: rules.boards]):
                    game = report.history.by_number[player].records[index] if player else None
                    if game and game.colour:
                        colours[board] = game.colour
    return "".join(colour.value for colour in colours).upper()


def _allocated_byes(history: History, rules: TeamRules) -> Iterator[str]:
    byes = {
        index: (entrant.number, record)
        for entrant in history.players
        for index, record in enumerate(entrant.records)
        if record.outcome is Outcome.ALLOCATED_BYE
    }
    if not byes and history.fixed_schedule:
        return  # it will never have one
    unplayed = Record(Outcome.ALLOCATED_BYE, boards=(Outcome.ALLOCATED_BYE,) * rules.boards)
    game_points = history.game_points(byes[min(byes)][1] if byes else unplayed)
    bye_teams = (byes[i][0] if i in byes else 0 for i in range(max(byes, default=-1) + 1))
    yield (
        f"320 {fields.points(history.scoring.bye)} {fields.points(game_points)}"
        + "".join(f" {team:03}" for team in bye_teams)
    )


def _forfeit(history: History, entrant: Player, index: int) -> Iterator[str]:
    ours = entrant.records[index]
    opponent = history.by_number[ours.opponent or entrant.number]
    white = ours.colour is Colour.WHITE if ours.colour else entrant.number < opponent.number
    sides = ours, opponent.records[index]
    lost = [r.outcome is Outcome.FORFEIT_LOSS or forfeits_all(r.boards) for r in sides]
    if white and (ours.outcome in FORFEITS or any(lost)):
        code = "".join("-" if absent else "+" for absent in lost)
        yield f"330 {code} {index + 1:3} {entrant.number:3} {opponent.number:3}"


def _lineup(report: Report, team: Team, entrant: Player, index: int, boards: int) -> Iterator[str]:
    lineup = padded(_seated(report, team, index), boards)
    record = entrant.records[index]
    unattended = not any(lineup) and (record.outcome in FORFEITS or forfeits_all(record.boards))
    if lineup != _in_roster_order(report, team, index) and not unattended:
        yield f"300 {index + 1:3} {team.number:3} {record.opponent:3} {fields.numbers(lineup)}"


def _seated(report: Report, team: Team, index: int) -> tuple[int | None, ...]:
    stated = team.lineups[index] if index < len(team.lineups) else ()
    return stated or _in_roster_order(report, team, index)


def _in_roster_order(report: Report, team: Team, index: int) -> tuple[int | None, ...]:
    people = report.history.by_number
    return roster_order(team.roster, {n: people[n].records[index] for n in team.roster})
