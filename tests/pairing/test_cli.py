import subprocess
import sys
from pathlib import Path

import pytest

from pairing.cli import main
from pairing.scoring import Outcome, Scoring
from pairing.trf import read_trf, write_trf
from tests.pairing.trf.events import FILES, four, league, player, trf

ROOT = Path(__file__).parents[2]
FIVE = trf(*map(player, range(1, 6)), "XXR 3", "XXC white1")
EIGHT = trf(*map(player, range(1, 9)), "XXR 5")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command line in a folder where `text` is in `open.trf`."""
    monkeypatch.chdir(tmp_path)

    def run(command, text=FIVE):
        Path("open.trf").write_bytes(text.encode())
        code = main(command.split())
        return (code, *capsys.readouterr())

    return run


@pytest.mark.parametrize("command", ["--dutch open.trf -p", "open.trf -p", "open.trf -p --dutch"])
def test_pairs_come_in_board_order_with_the_bye_last(run, command):
    assert run(command) == (0, "3\n1 3\n4 2\n5 0\n", "")


def test_pairs_go_to_the_file_named(run):
    assert run("open.trf -p out.txt") == (0, "", "")
    assert Path("out.txt").read_text() == "3\n1 3\n4 2\n5 0\n"


@pytest.mark.parametrize(
    ("system", "pairs"), [("club-dutch", [{1, 3}, {2, 4}]), ("monrad", [{1, 2}, {3, 4}])]
)
def test_the_club_systems(run, system, pairs):
    lines = run(f"--{system} open.trf -p")[1].splitlines()
    assert [set(map(int, line.split())) for line in lines[1:3]] == pairs


def test_ranked_by_order_the_output_keeps_the_files_numbers(run):
    text = trf(*map(player, (9, 4, 7, 2)), "XXR 3", "XXC rank white1")
    assert run("open.trf -p", text)[1] == "2\n9 7\n2 4\n"


@pytest.mark.parametrize(
    ("command", "line"), [("open.trf -b -p", ""), ("open.trf -p", "192 FIDE_DUTCH_2026_BAKU")]
)
def test_baku_is_asked_for_by_the_option_or_by_the_file(run, command, line):
    assert run(command, EIGHT + line) == (0, "4\n1 3\n4 2\n5 7\n8 6\n", "")


def test_the_checklist(run):
    games = (player(1, "2 w 1"), player(2, "1 b 0"), player(3, "0000 - U"), "XXR 3")
    assert run("open.trf -p -l", trf(*games))[:2] == (0, "2\n3 1\n2 0\n")
    assert [line.split("\t") for line in Path("open.list").read_text().splitlines()] == [
        ["ID", "Score", "Colours", "Preference", "C2", "C14", "C16", "Pairing", "Opponents"],
        ["1", "1.0", "W", "(B)", "Y", "", "", "3 B", "2"],
        ["3", "1.0", "", "A", "N", "D", "", "1 W", ""],
        ["2", "0.0", "B", "(W)", "Y", "", "", "bye", "1"],
    ]


@pytest.mark.parametrize("name", ["baku", "rough", "points"])
def test_a_correct_tournament_checks_clean(run, name):
    text = (FILES / f"{name}.trf").read_text()
    rounds = range(1, read_trf(text).history.rounds + 1)
    assert run("open.trf -c", text) == (0, "".join(f"open: Round #{n}\n" for n in rounds), "")
    assert run("open.trf -c 2", text) == (0, "open: Round #2\n", "")


def test_a_check_lists_pairs_that_differ_if_only_in_colour(run):
    games = (player(1, "3 w 1"), player(2, "4 w ="), player(3, "1 b 0"), player(4, "2 b ="))
    code, output, _ = run("open.trf -c", trf(*games))
    assert code == 1
    assert output.splitlines() == [
        "open: Round #1",
        "  Checker pairings        Tournament pairings",
        "      4 -   2                  2 -   4",
    ]


def test_a_forfeit_without_colours_is_checked_for_its_pair_alone(run):
    games = (player(1, "3 w 1"), player(2, "4 - +"), player(3, "1 b 0"), player(4, "2 - -"))
    assert run("open.trf -c", trf(*games)) == (0, "open: Round #1\n", "")


def test_a_check_reports_a_round_that_could_not_be_paired(run):
    rematch = trf(player(1, "2 w 1", "2 b 1"), player(2, "1 b 0", "1 w 0"))
    code, output, _ = run("open.trf -c", rematch)
    assert (code, output.splitlines()[-1]) == (1, "No valid pairing exists for round 2.")


def test_standings_share_a_rank_and_leave_no_value_empty(run):
    text = four("202 WIN").replace("Player 3", "=1+1    ")
    assert run("open.trf --standings PTS bh,ARO", text)[1].splitlines() == [
        "No\tRank\tName\tPTS\tbh\tARO",
        "1\t1\tPlayer 1\t1\t0\t",
        "2\t2\tPlayer 2\t0.5\t0.5\t",
        "4\t2\tPlayer 4\t0.5\t0.5\t",
        "3\t4\t'=1+1\t0\t1\t",
    ]
    assert run("open.trf --standings", text)[1].startswith("No\tRank\tName\tPTS\tWIN\n")


def test_a_round_robin_counts_a_forfeit_as_a_game(run):
    text = (FILES / "round-robin.trf").read_text()
    rows = run("--round-robin open.trf --standings SB", text)[1].splitlines()
    assert rows[1] == "1\t1\tPlayer 0001\t3\t5.5"
    assert run("--dutch open.trf --standings SB", text)[1].splitlines()[1] != rows[1]


def test_standings_of_a_team_event_rank_the_teams(run):
    rows = run("open.trf --standings MPvGP", write_trf(league(1)))[1].splitlines()
    assert (len(rows), rows[1]) == (6, "1\t1\tTeam 1\t7\t11.5")


def test_standings_are_printed_in_spite_of_a_warning(run):
    code, output, error = run("open.trf --standings", four(points=("2.0", "", "", "0.5")))
    assert (code, len(output.splitlines())) == (0, 5)
    assert error.startswith("pairing: warning: line 1: player 1 has 2.0 points")


def test_another_systems_file_is_paired_with_a_warning(run):
    code, _, error = run("open.trf -p", FIVE + "192 FIDE_DUBOV")
    assert code == 0
    assert "asks for FIDE_DUBOV" in error


def test_berger_tables(run):
    assert run("--berger 8")[1].splitlines()[0] == "1-8 2-7 3-6 4-5"
    assert run("--berger 3")[1] == "1-0 2-3\n3-0 1-2\n2-0 3-1\n"
    assert run("--berger 2 --cycles 2")[1] == "1-2\n2-1\n"


def test_a_generated_tournament_follows_its_settings_and_checks_clean(run):
    Path("few.cfg").write_text(
        "# small\nPlayersNumber=11\nRoundsNumber = 4\nPointsForWin=3\nPointsForDraw=1"
    )
    assert run("--dutch -g few.cfg -o made.trf -s 7") == (0, "", "")
    history = read_trf(Path("made.trf").read_bytes()).history
    assert (len(history.players), history.rounds) == (11, 4)
    assert history.scoring == Scoring(30, 10, bye=30)
    assert run("made.trf -c")[0] == 0


def test_a_seed_repeats_a_tournament_and_a_model_gives_its_shape(run):
    first = run("open.trf -g 5 -b", EIGHT)[1]
    assert first == run("open.trf -b -g -s 5", EIGHT)[1] != run("open.trf -g 6 -b", EIGHT)[1]
    history = read_trf(first).history
    assert (len(history.players), history.total_rounds) == (8, 5)
    assert history.players[0].virtual_points == (10, 10, 5)


def test_the_generator_can_leave_out_draws_and_mishaps(run):
    rates = "DrawPercentage=0\nForfeitRate=0\nRetiredRate=0\nHalfPointByeRate=0"
    Path("plain.cfg").write_text(f"PlayersNumber=20\nRoundsNumber=4\n{rates}")
    history = read_trf(run("-g plain.cfg -s 1")[1]).history
    assert {r.outcome for p in history.players for r in p.records} == {Outcome.WIN, Outcome.LOSS}


MET = trf(player(1, "2 w 1"), player(2, "1 b 0"))


@pytest.mark.parametrize(
    ("command", "text", "code", "cause"),
    [
        ("open.trf -p out.txt", MET + "XXR 2", 1, "no legal pairing"),
        ("open.trf -p", FIVE + "XXZ 1 2 3 4", 1, "at least two players"),
        ("", FIVE, 3, "say what to do"),
        ("-p open.trf", FIVE, 3, "name the TRF file before -p"),
        ("open.trf -p -c", FIVE, 3, "not allowed with"),
        ("open.trf -p -s 0", FIVE, 3, "-s does not go with -p"),
        ("--burstein open.trf -p", FIVE, 3, "unrecognized arguments: --burstein"),
        ("--round-robin open.trf -p", FIVE, 3, "is for --standings"),
        ("open.trf -p open.trf", FIVE, 3, "would be overwritten"),
        ("open.trf -p", "Anna\nBen\n", 3, "not a TRF file"),
        ("open.trf -p", FIVE + "XXZ 6", 3, "line 8: record XXZ names number 6"),
        ("open.trf -p", MET, 3, "must give the number of rounds"),
        ("open.trf -p", MET + "XXR 1", 3, "all 1 rounds have been paired"),
        (
            "open.trf -p",
            trf(player(1, "2 w  "), player(2, "1 b  "), "XXR 2"),
            3,
            "without a result",
        ),
        ("open.trf -p", four(points=("2.0", "", "", "0.5")), 3, "line 1: player 1 has 2.0 points"),
        ("open.trf -p", four("299          -1.0   1    2"), 3, "line 6: these abnormal points"),
        ("open.trf -p", FIVE + "192 FIDE_ROUNDROBIN", 3, "of a round robin"),
        ("open.trf -p", write_trf(league(1)), 3, "does not pair teams"),
        ("open.trf -b -p", FIVE + "162  W 3.0    D 1.0", 3, "Baku"),
        ("open.trf -c 2", four(), 3, "there is no round 2"),
        ("open.trf --standings LUCK", FIVE, 3, "no tie-break 'LUCK'"),
        ("--berger 0", "", 3, "at least two players"),
        ("--berger 4 --cycles 0", "", 3, "one cycle"),
        ("-g open.trf", "Players=9", 3, "line 1: there is no setting 'Players'"),
        ("-g open.trf", "PlayersNumber=many", 3, "line 1: PlayersNumber must be"),
        ("-g open.trf", "PlayersNumber=99999", 3, "line 1: PlayersNumber must be"),
        ("--berger 100000", "", 4, "more than 1,000,000 games"),
        ("open.trf -p", MET + "XXR 9999", 4, "9999 rounds"),
        ("missing.trf -p", "", 5, "cannot read missing.trf"),
        ("open.trf -p nowhere/out.txt", FIVE, 5, "cannot write nowhere/out.txt"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_refusal_is_one_line_and_an_exit_code(run, command, text, code, cause):
    status, output, error = run(command, text)
    assert (status, output, error.count("\n")) == (code, "", 1)
    assert cause in error
    assert [path.name for path in Path().iterdir()] == ["open.trf"]


def test_a_fault_in_a_system_is_no_traceback(run, monkeypatch):
    monkeypatch.setattr("pairing.pair_dutch", lambda history: history.by_number[0])
    assert run("open.trf -p") == (2, "", "pairing: unexpected error: KeyError(0)\n")


def test_the_module_runs_where_the_terminal_knows_only_ascii(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    path = tmp_path / "open.trf"
    path.write_bytes(four().replace("Player 1", "Müller 1").encode())
    command = [sys.executable, "-m", "pairing", "-r", path, "--standings"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("ChessHost pairing ")
    assert "1\t1\tM?ller 1\t1\n" in done.stdout


@pytest.mark.parametrize(
    ("task", "names"),
    [("-p out -l list", ["out", "list"]), ("-g 1 -o out -l list", ["out", "list"])],
)
def test_a_bare_name_is_written_here_and_beside_the_input(run, task, names):
    Path("dir").mkdir()
    Path("dir/a.trf").write_text(EIGHT)
    assert run(f"dir/a.trf {task}")[0] == 0
    for name in names:
        assert Path(name).read_text() == Path("dir", name).read_text() != ""


@pytest.mark.parametrize("name", ["a.trf", "./out"])
def test_the_input_is_never_overwritten_and_a_path_is_written_once(run, name):
    Path("dir").mkdir()
    Path("dir/a.trf").write_bytes(FIVE.encode())
    assert run(f"dir/a.trf -p {name}")[0] == 0 and Path(name).exists()
    assert [path.read_bytes() for path in Path("dir").iterdir()] == [FIVE.encode()]


def test_the_generators_checklist_is_named_after_its_output(run):
    assert run("--dutch open.trf -g -o made.trf -s 1 -l", EIGHT)[0] == 0
    assert Path("made.list").read_text().count("Round #") == 5


@pytest.mark.parametrize("command", ["-q 10000 open.trf -p", "open.trf -w -q -p"])
def test_javafos_options_are_accepted(run, command):
    assert run(command) == run("open.trf -p")
