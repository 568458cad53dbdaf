"""Generated events, and gacrux's tie-break values and places for them."""

from __future__ import annotations

import contextlib
import io
import runpy
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from unittest.mock import patch

from pairing.berger import berger_schedule
from pairing.history import History, Player, Record, TeamRules
from pairing.places import standings
from pairing.scoring import Colour, Outcome, Scoring
from pairing.tiebreaks import parse
from pairing.tiebreaks.codes import Basis
from pairing.trf import write_trf
from pairing.trf.report import Event, Report, Team

KINDS = ("swiss", "round-robin", "team-swiss", "team-round-robin")
_ANY = "DE WIN WON BPG BWG REP PS PS/C1 PS/C2 STD TPN TPN/R SB SB/C1 SB/C2 SB/M1 KS KS/L+1 KS/L-2"
_SWISS = "BH BH/C1 BH/C2 BH/M1 BH/M2 BH/P BH/C1/P SB/P SB/C1/P DE/P AOB"
_FORE = "FB FB/C1 FB/M1 FB/P BH/F AOB/F"
_RATED = "ARO ARO/C1 ARO/C2 ARO/M1 TPR PTP APRO APPO RTNG RTNG/R"
_TEAM = (
    "MPvGP EDE EDEBT EDEBB EDET EDEB EMMSB EMGSB EGMSB EGGSB EMMSB/C1 EMGSB/C1 EGMSB/C1 EGGSB/C2 "
    "BC TBR BBE DE:GP DE:MP SB:GP SB:MP PS:GP WIN:GP WON:GP KS:GP"
)
_TEAM_SWISS = "BH:GP BH:MP/C1 SSSC SSSC/K4 EMGSB/P"
CODES = {
    "swiss": f"{_ANY} {_RATED} {_SWISS} {_FORE}".split(),
    "round-robin": f"{_ANY} {_RATED}".split(),
    "team-swiss": f"{_ANY} {_TEAM} {_SWISS} {_TEAM_SWISS} {_FORE}".split(),
    "team-round-robin": f"{_ANY} {_TEAM}".split(),
}

_REPLY = {
    Outcome.WIN: Outcome.LOSS,
    Outcome.DRAW: Outcome.DRAW,
    Outcome.LOSS: Outcome.WIN,
    Outcome.FORFEIT_WIN: Outcome.FORFEIT_LOSS,
    Outcome.FORFEIT_LOSS: Outcome.FORFEIT_WIN,
}
_Round = dict[int, Record]


def generate(kind: str, rng: Random, size: int = 0, rounds: int = 0) -> History:
    """An event with forfeits, byes and leavers. Swiss rounds are drawn by lot, rematches too."""
    fixed = kind.endswith("round-robin")
    size = size or (rng.randint(3, 8) if fixed else rng.randint(6, 14))
    teams = TeamRules(rng.randint(2, 4), Scoring(bye=5), game_points_first=rng.random() < 0.4)
    history = History(
        (),
        0,
        scoring=rng.choice([Scoring(), Scoring(), Scoring(bye=5), Scoring(30, 10, bye=30)]),
        fixed_schedule=fixed,
    )
    if kind.startswith("team"):
        history = replace(history, teams=teams, scoring=Scoring(rng.choice([20, 30]), 10, bye=10))
    if fixed:
        table = list(_round_robin(history, rng, size))
    else:
        table = list(_swiss(history, rng, size, rounds or rng.randint(3, 7)))
    players = tuple(
        Player(n, f"Entrant {n}", rng.randint(1400, 2600), tuple(row[n] for row in table))
        for n in range(1, size + 1)
    )
    return replace(history, players=players, total_rounds=len(table))


def _round_robin(history: History, rng: Random, size: int) -> Iterator[_Round]:
    for pairing in berger_schedule(size, rng.choice([1, 1, 2])):
        row = {bye.player: Record(Outcome.REST) for bye in pairing.byes}
        for pair in pairing.pairs:
            row |= _match(history, rng, pair.white, pair.black)
        yield row


def _swiss(history: History, rng: Random, size: int, rounds: int) -> Iterator[_Round]:
    boards = history.teams.boards if history.teams else 0
    last_round = {n: rng.randint(1, rounds * 8) for n in range(1, size + 1)}
    for number in range(1, rounds + 1):
        row, present = {}, []
        for entrant, last in last_round.items():
            if entrant > 2 and (number > last or rng.random() < 0.08):
                byes = [Outcome.ZERO_BYE, Outcome.HALF_BYE, Outcome.FULL_BYE]
                bye = byes[0] if number > last else rng.choice(byes)
                row[entrant] = Record(bye, boards=(bye,) * boards)
            else:
                present.append(entrant)
        rng.shuffle(present)
        if len(present) % 2:
            row[present.pop()] = Record(
                Outcome.ALLOCATED_BYE, boards=(Outcome.ALLOCATED_BYE,) * boards
            )
        for white, black in zip(present[::2], present[1::2], strict=True):
            row |= _match(history, rng, white, black)
        yield row


def _match(history: History, rng: Random, white: int, black: int) -> _Round:
    outcome = rng.choices(list(_REPLY), [10, 8, 10, 1, 1])[0]
    games: list[Outcome] = []
    if history.teams:
        games = [outcome] * history.teams.boards
        if Record(outcome).played:
            games = [rng.choices(list(_REPLY), [10, 8, 10, 1, 1])[0] for _ in games]
            games[0] = outcome  # at least one game is played
            lead = sum(Scoring().points(g) - Scoring().points(_REPLY[g]) for g in games)
            outcome = Outcome.WIN if lead > 0 else Outcome.LOSS if lead else Outcome.DRAW
    return {
        white: Record(outcome, black, Colour.WHITE, tuple(games)),
        black: Record(_REPLY[outcome], white, Colour.BLACK, tuple(_REPLY[g] for g in games)),
    }


def report_of(history: History) -> Report:
    event = Event(name="Generated", start="2026/06/01")
    if not history.teams:
        return Report(history, event)
    boards = history.teams.boards

    def member(team: int, board: int) -> int:
        return (team - 1) * boards + board + 1

    def game(match: Record, board: int) -> Record:
        outcome = match.boards[board] if match.boards else Outcome.ZERO_BYE
        if not (match.opponent and match.colour):
            return Record(outcome)
        colour = match.colour.other if board % 2 else match.colour
        return Record(outcome, member(match.opponent, board), colour)

    people = tuple(
        Player(member(team.number, b), "Member", 2000, tuple(game(r, b) for r in team.records))
        for team in history.players
        for b in range(boards)
    )
    teams = tuple(
        Team(team.number, team.name, tuple(member(team.number, b) for b in range(boards)))
        for team in history.players
    )
    games = History(people, history.total_rounds, history.teams.game_scoring)
    return Report(games, event, teams=teams, team_history=history)


def reference(history: History, codes: Sequence[str]) -> dict[int, list[str]]:
    """Gacrux's place, score and values for each entrant."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "event.trf")
        lines = write_trf(report_of(history)).splitlines()
        if history.fixed_schedule:  # gacrux takes a rest written as the allocated bye for one
            lines = [n.replace("0000 - U", "0000 - Z") for n in lines if not n.startswith("320")]
        path.write_text("\n".join(lines))
        rules = "-p" if history.fixed_schedule else "-s"
        score = "GPTS" if history.teams and history.teams.game_points_first else "PTS"
        arguments = ["gacrux", "-i", str(path), rules, "-dT", "-t", score, *codes]
        with (
            patch.object(sys, "argv", arguments),
            contextlib.redirect_stdout(io.StringIO()) as output,
            contextlib.suppress(SystemExit),
        ):
            runpy.run_module("gacrux.tiebreakchecker", run_name="__main__")
    rows = [line.split("\t") for line in output.getvalue().splitlines()[1:] if line]
    if len(rows) != len(history.players) or not rows[0][0].isdigit():
        raise RuntimeError(f"gacrux did not rank the event: {output.getvalue()[:300]}")
    return {int(number): cells for number, *cells in rows}


def _settled(history: History, text: str) -> bool:
    """Whether the event holds a case in which we knowingly differ: see docs/engines.md."""
    if not history.teams:
        return False
    code, sheets = parse(text), [team.records for team in history.players]
    on_games = code.basis is Basis.GAME_POINTS or history.teams.game_points_first
    if code.name == "WIN" and on_games:
        return any(r.outcome is Outcome.ALLOCATED_BYE for sheet in sheets for r in sheet)
    if code.name == "FB" or code.fore:
        return any(sheet[-1].outcome is Outcome.FORFEIT_LOSS for sheet in sheets)
    return False


def _lists(kind: str, history: History, rng: Random) -> Iterator[tuple[list[str], bool]]:
    """Lists of codes to ask for, and whether to compare the places that they give."""
    codes = [code for code in CODES[kind] if not _settled(history, code)]
    # In gacrux a Fore Buchholz alters the codes after it, so each is asked for alone.
    fore = [code for code in codes if code in _FORE.split()]
    others = [code for code in codes if code not in fore]
    yield others, False
    for code in rng.sample(fore, min(2, len(fore))):
        yield [code], False
    placing = [code for code in others if _gives_places(code)]
    for code in rng.sample(placing, min(3, len(placing))):
        yield [code], True
    # It ranks by AOB and SSSC rounded, and applies BC to teams whose game points differ.
    exact = [code for code in others if parse(code).name not in ("AOB", "SSSC", "BC")]
    yield rng.sample(exact, 4), True
    if history.teams:
        yield ["MPvGP", "BC", rng.choice(placing)], True


def _gives_places(code: str) -> bool:
    return "DE" in code or code in ("TBR", "BBE")


def differences(kind: str, seed: int) -> Iterator[str]:
    rng = Random(seed)
    history = generate(kind, rng)
    for codes, by_place in _lists(kind, history, rng):
        theirs = reference(history, codes)
        for line in standings(replace(history, tiebreaks=tuple(codes))):
            ours = (line.place if by_place else None, line.points, *line.values)
            cells = zip(("place", "PTS", *codes), ours, theirs[line.player], strict=True)
            for name, value, cell in cells:
                if _gives_places(name) or (name == "place" and not by_place):
                    continue
                if abs(float(value or 0) - float(0 if cell in ("", "None") else cell)) > 0.0051:
                    asked = f" by {' '.join(codes)}" if name == "place" else ""
                    yield f"{kind} {seed}: no. {line.player} {name}{asked} {value}, gacrux {cell}"
