"""FIDE's checker reads what we write, and finds the same pairings, points and places."""

import subprocess
import sys
from dataclasses import replace

import pytest

from pairing.places import standings
from pairing.trf import read_trf, write_trf
from tests.pairing.trf.events import FILES, league

pytestmark = pytest.mark.slow


@pytest.fixture
def gacrux(tmp_path):
    def run(report, checker, *options):
        path = tmp_path / "report.trf"
        path.write_bytes(write_trf(report).encode())
        command = [sys.executable, "-m", f"gacrux.{checker}", "-i", path, "-dT", *options]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip().splitlines()

    return run


@pytest.mark.parametrize("name", ["baku", "rough", "points"])
def test_a_swiss_checks_clean(gacrux, name):
    report = read_trf((FILES / f"{name}.trf").read_text() + "202 BH/C1,SB,TPN")
    places = {line.player: line.place for line in standings(report.history)}
    report = replace(
        report, details={n: replace(d, rank=places[n]) for n, d in report.details.items()}
    )
    assert gacrux(report, "pairingchecker", "-c")[-1] == "Check: True"
    assert gacrux(report, "tiebreakchecker", "-s", "-c")[-1] == "Check: True"


@pytest.mark.parametrize(("teams", "win", "games_first"), [(5, 20, False), (6, 30, True)])
def test_a_league_checks_clean(gacrux, teams, win, games_first):
    report = league(1, teams, win=win, games_first=games_first)
    history = report.team_history
    places = {line.player: line.place for line in standings(history)}
    report = replace(report, teams=tuple(replace(t, rank=places[t.number]) for t in report.teams))
    assert gacrux(report, "pairingchecker", "-c")[-1] == "Check: True"
    assert gacrux(report, "tiebreakchecker", "-c")[-1] == "Check: True"
    rows = gacrux(report, "tiebreakchecker", "-t", "MPTS", "GPTS")[1:]
    assert [[float(cell) * 10 for cell in row.split("\t")[2:]] for row in rows] == [
        [
            sum(history.scoring.points(record.outcome) for record in team.records),
            sum(map(history.game_points, team.records)),
        ]
        for team in history.players
    ]


def test_the_checker_must_be_told_of_fides_order_in_a_team_double_round_robin(gacrux):
    """It reads that order from the individuals' code, and not from the teams'."""
    report = read_trf((FILES / "team-double.trf").read_bytes())
    assert gacrux(report, "pairingchecker", "-c")[-1] == "Check: False"
    assert gacrux(report, "pairingchecker", "-c", "-m", "berger-fide-double")[-1] == "Check: True"
