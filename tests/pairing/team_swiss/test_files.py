"""Record 192, the initial colour, and the command line."""

import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from pairing.cli import main
from pairing.history import ColourType, TeamSwissRules
from pairing.scoring import Colour
from pairing.trf import read_trf, write_trf
from tests.pairing.fide.gacrux_oracle import gacrux_boards
from tests.pairing.team_swiss.events import our_answer, positions
from tests.pairing.trf.events import four, player, trf


def teams(*lines, cells=((),) * 5):
    """Five teams of one player each."""
    players = (player(n, *own) for n, own in enumerate(cells, 1))
    rosters = (f"310 {n:3} Team {n}".ljust(73) + f"{n:4}" for n in range(1, 6))
    return trf(*players, *rosters, "142 4", *lines)


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *arguments):
        (tmp_path / "teams.trf").write_text(text, newline="")
        code = main([str(tmp_path / "teams.trf"), "--team-swiss", *arguments])
        return (code, *capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("code", "colours", "games_first", "second_score"),
    [
        ("FIDE_TEAM", ColourType.A, False, True),
        ("FIDE_TEAM_TYPEA_MP_GP", ColourType.A, False, True),
        ("FIDE_TEAM_TYPEB_GP_MP", ColourType.B, True, True),
        ("FIDE_TEAM_TYPEB_MP", ColourType.B, False, False),
        ("FIDE_TEAM_TYPEB", ColourType.B, False, True),
        ("FIDE_TEAM_GP", ColourType.NONE, True, False),
        ("FIDE_TEAM_MP_GP_BAKU", ColourType.NONE, False, True),
        ("FIDE_TEAM_BAKU", ColourType.A, False, True),
    ],
)
def test_record_192_is_read_and_written(code, colours, games_first, second_score):
    report = read_trf(teams(f"192 {code}"))
    rules = report.entrants.teams
    assert rules.swiss == TeamSwissRules(colours, second_score)
    assert rules.game_points_first == games_first
    assert any(team.virtual_points for team in report.entrants.players) == ("BAKU" in code)
    assert f"192 {code}\r\n" in write_trf(report)


def test_a_code_that_contradicts_the_rules_is_not_written():
    report = read_trf(teams("192 FIDE_TEAM"))
    rules = replace(report.entrants.teams, swiss=TeamSwissRules(ColourType.B, second_score=False))
    report = replace(report, team_history=replace(report.entrants, teams=rules))
    assert "192 FIDE_TEAM_TYPEB_MP\r\n" in write_trf(report)


def test_a_round_robin_is_not_this_system():
    assert read_trf(teams("192 FIDE_TEAM_ROUNDROBIN")).entrants.teams.swiss is None


def test_192_says_which_score_pairs_and_212_which_ranks():
    reports = (report for seed in range(20) for report in positions(10, Random(seed)))
    for report in (each for each in reports if each.entrants.teams.game_points_first):
        history = read_trf(write_trf(report).replace("212 GPTS", "212 MPTS")).entrants
        assert not history.teams.game_points_first
        assert our_answer(history) == our_answer(report.entrants)


@pytest.mark.parametrize(
    ("code", "colour"),
    [("FIDE_TEAM", Colour.WHITE), ("", Colour.WHITE), ("CUSTOM_TEAM_SWISS", Colour.BLACK)],
)
def test_without_152_the_initial_colour_goes_by_pairing_number_when_team_1_was_away(code, colour):
    cells = [["0000 - Z"], ["4 b 1"], ["5 w 1"], ["2 w 0"], ["3 b 0"]]
    text = teams(f"192 {code}", "320  1.0  0.5 000", cells=cells)
    assert read_trf(text).entrants.initial_colour is colour


def test_the_command_pairs_and_lists_what_it_went_by(run, tmp_path):
    assert run(teams(), "-p", "-l") == (0, "3\n1 3\n4 2\n5 0\n", "")
    assert (tmp_path / "teams.list").read_text().splitlines()[:2] == [
        "ID\tScore\tColours\tPreference\tC2\tFloater\tPairing\tOpponents",
        "1\t0.0\t\tA\tY\tN\t3 W\t",
    ]
    assert run(teams("240 Z   1    1"), "-p")[1] == "2\n4 2\n3 5\n"


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("files").iterdir()), ids=lambda path: path.stem
)
def test_events_that_gacrux_paired_check_clean_with_or_without_152(run, path):
    text = path.read_text()
    assert run(text, "-c")[0] == run(re.sub("(?m)^152.*", "", text), "-c")[0] == 0


def test_the_command_checks_and_ranks(run):
    *_, report = positions(9, Random(1))
    text = write_trf(report)
    code, output, _ = run(text, "-c")
    assert (code, output.count("Round #")) == (0, report.entrants.rounds)
    other = "W" if report.entrants.initial_colour is Colour.BLACK else "B"
    assert run(re.sub("152 .", f"152 {other}", re.sub("XXC .*", "", text)), "-c")[0] == 1
    head, *rows = (line.split("\t") for line in run(text, "--standings", "MPvGP")[1].splitlines())
    assert head == ["No", "Rank", "Name", "PTS", "MPvGP"]
    assert {row[2]: float(row[3]) * 10 for row in rows} == {
        team.name: report.entrants.score(team) for team in report.entrants.players
    }


def test_the_command_refuses_individuals_and_a_round_without_a_legal_pairing(run):
    code, _, error = run(four(), "-p")
    assert (code, "pairs teams only" in error) == (3, True)
    assert run(teams("XXP 1 2 3 4"), "-p") == (1, "", "pairing: no legal pairing exists\n")


@pytest.mark.slow
def test_gacrux_takes_a_type_without_scores_for_type_a_and_agrees_once_they_are_named():
    def coded(report, code):
        return re.sub("192 .*\r", f"192 {code}\r", write_trf(report))

    def ours(report, code):
        return our_answer(read_trf(coded(report, code)).entrants)

    reports = (report for seed in range(20) for report in positions(12, Random(seed)))
    by_matches = (each for each in reports if not each.entrants.teams.game_points_first)
    report = next(r for r in by_matches if ours(r, "FIDE_TEAM_TYPEB") != ours(r, "FIDE_TEAM"))
    number = report.entrants.rounds + 1
    assert gacrux_boards(coded(report, "FIDE_TEAM_TYPEB"), number) == ours(report, "FIDE_TEAM")
    in_full = gacrux_boards(coded(report, "FIDE_TEAM_TYPEB_MP_GP"), number)
    assert in_full == ours(report, "FIDE_TEAM_TYPEB")


@pytest.fixture
def generate(tmp_path, capsys):
    def generate(config, *arguments, model=None):
        (tmp_path / "config").write_text(config)
        if model:
            (tmp_path / "model.trf").write_text(model, newline="")
            arguments = (str(tmp_path / "model.trf"), *arguments)
        code = main([*arguments, "-g", str(tmp_path / "config"), "-s", "7"])
        return (code, *capsys.readouterr())

    return generate


ROUGH = "PlayersNumber=11\nRoundsNumber=5\nBoardsNumber=3\nForfeitRate=8\nHalfPointByeRate=2"


@pytest.mark.parametrize(
    ("options", "model", "code"),
    [
        ((), None, "FIDE_TEAM_TYPEA_MP_GP"),
        (("-b",), None, "FIDE_TEAM_TYPEA_MP_GP_BAKU"),
        ((), teams("192 FIDE_TEAM_TYPEB_GP"), "FIDE_TEAM_TYPEB_GP"),
    ],
    ids=["plain", "baku", "model"],
)
def test_a_random_event_is_repeatable_and_pairs_as_gacrux_does(generate, run, options, model, code):
    status, text, error = generate(ROUGH, "--team-swiss", *options, model=model)
    assert (status, error) == (0, "")
    assert generate(ROUGH, "--team-swiss", *options, model=model)[1] == text
    report = read_trf(text)
    history = report.entrants
    assert (len(history.players), len(report.history.players), history.rounds) == (11, 33, 5)
    assert (report.event.system, report.warnings) == (code, ())
    assert {"-", "H", "U"} <= {r.outcome.value for team in history.players for r in team.records}
    assert run(text, "-c")[0] == 0
    last = {(n, r.opponent or 0) for n, t in history.by_number.items() for r in t.records[-1:]}
    assert set(gacrux_boards(text, 5)) <= last


@pytest.mark.parametrize(
    ("config", "arguments", "model", "refusal"),
    [
        ("PointsForWin=3", ["--team-swiss"], None, "PointsForWin does not go with"),
        ("PlayersNumber=1000", ["--team-swiss"], None, "holds 999 teams"),
        ("BoardsNumber=4", ["--dutch"], None, "goes with --team-swiss"),
        ("", ["--team-swiss"], four(), "needs teams"),
        ("", ["--team-swiss", "-b"], teams("192 FIDE_TEAM_GP"), "match points to come first"),
    ],
    ids=range(5),
)
def test_a_random_event_that_cannot_be_made_is_refused(generate, config, arguments, model, refusal):
    status, text, error = generate(config, *arguments, model=model)
    assert (status, text) == (3, "") and refusal in error
