from dataclasses import replace

import pytest

from pairing.history import Record
from pairing.scoring import Colour, Outcome
from pairing.trf import Notice, RequestedBye, TrfError, read_trf, write_trf
from tests.pairing.trf.events import league, player, trf

WIN, DRAW, LOSS = Outcome.WIN, Outcome.DRAW, Outcome.LOSS


def team(number, *members, match_points="", game_points="", name=None):
    start = f"310 {number:3} {name or f'Team {number}':32}{'':14}{match_points:>6} {game_points:>6}"
    return f"{start:72}" + "".join(f"{member:5}" for member in members)


GAMES = (player(1, "3 b 1"), player(2, "4 w ="), player(3, "1 w 0"), player(4, "2 b ="))
TWO = (*GAMES, team(1, 1, 2), team(2, 3, 4))
THREE = (*TWO, player(5), player(6), team(3, 5, 6))


def matches(report):
    return [entrant.records[0] for entrant in report.team_history.players]


@pytest.mark.parametrize("seed", range(30))
def test_a_league_goes_out_and_comes_back(seed):
    report = league(seed, 3 + seed % 4, 2 + seed % 5, 20 + seed % 2 * 10, seed % 3 == 0)
    written = write_trf(report)
    back = read_trf(written)
    assert replace(back, details={}) == report
    assert write_trf(back) == written


def test_a_match_is_worked_out_from_its_games():
    report = read_trf(trf(*TWO))
    assert matches(report) == [
        Record(WIN, 2, Colour.BLACK, (WIN, DRAW)),
        Record(LOSS, 1, Colour.WHITE, (LOSS, DRAW)),
    ]
    assert [t.lineups for t in report.teams] == [((1, 2),), ((3, 4),)]
    assert report.entrants.score(report.entrants.players[0]) == 20


def test_record_352_says_which_team_has_white():
    report = read_trf(trf(*TWO, "352 BW"))
    assert matches(report)[0].colour is Colour.WHITE
    assert "352 BW\r\n" in write_trf(report)


def test_old_team_records_are_numbered_in_order_and_give_way_to_new_ones():
    old = (f"013 {'Springer 04':32}   3    4", f"013 {'Läufer':31}   1    2")
    teams = read_trf(trf(*GAMES, *old)).teams
    assert [(t.number, t.name, t.roster) for t in teams] == [
        (1, "Springer 04", (3, 4)),
        (2, "Läufer", (1, 2)),
    ]
    assert read_trf(trf(*TWO, *old)).teams[0].name == "Team 1"


def test_clubs_listed_in_an_individual_event_make_no_matches():
    report = read_trf(trf(*GAMES, "092 Individual: Swiss", f"013 {'Club':32}   1    3"))
    assert report.team_history is None
    assert [warning.notice for warning in report.warnings] == [Notice.SKIPPED]


def test_a_match_with_a_game_going_on_has_no_result():
    games = (player(1, "3 w 1"), player(2, "4 b  "), player(3, "1 b 0"), player(4, "2 w  "))
    report = read_trf(trf(*games, *TWO[4:]))
    assert matches(report)[0] == Record(Outcome.PENDING, 2, Colour.WHITE, (WIN, Outcome.PENDING))


@pytest.mark.parametrize(
    ("lines", "outcomes", "match_points", "game_points"),
    [
        (["320  2.0  2.0 003"], Outcome.ALLOCATED_BYE, 20, 20),
        (["320           003"], Outcome.ALLOCATED_BYE, 10, 10),
        (["240 H   1    3"], Outcome.HALF_BYE, 10, 10),
        (["362 TW 3   TD 1", "240 F   1    3"], Outcome.FULL_BYE, 30, 20),
        ([], Outcome.ZERO_BYE, 0, 0),
        (["192 FIDE_TEAM_ROUNDROBIN"], Outcome.REST, 0, 0),
    ],
)
def test_a_team_without_a_match(lines, outcomes, match_points, game_points):
    first = read_trf(trf(*THREE, *lines))
    for report in (first, read_trf(write_trf(first))):
        history, record = report.team_history, matches(report)[2]
        assert record.outcome is outcomes
        assert (history.points(record), history.game_points(record)) == (match_points, game_points)


@pytest.mark.parametrize(("code", "scores"), [("+-", [20, 0]), ("-+", [0, 20]), ("--", [0, 0])])
def test_a_forfeited_match_needs_no_games(code, scores):
    first = read_trf(trf(*map(player, range(1, 5)), *TWO[4:], f"330 {code}   1   1   2"))
    for report in (first, read_trf(write_trf(first))):
        history = report.team_history
        assert [history.score(entrant) for entrant in history.players] == scores
        assert [history.game_points(record) for record in matches(report)] == scores
        assert not any(record.played for record in matches(report))


def test_byes_virtual_points_and_forbidden_pairs_belong_to_the_teams():
    lines = ("142 3", "240 H   2    3", "250  2.0        1   2    1    1", "260   1   3    1    3")
    first = read_trf(trf(*THREE, *lines, "192 FIDE_TEAM_MP_GP"))
    assert first.requested_byes == (RequestedBye(3, 2, Outcome.HALF_BYE),)
    assert (first.team_history.absent, first.history.absent) == ({3}, set())
    assert first.team_history.players[0].virtual_points == (20, 20)
    assert first.team_history.forbidden[0].players == {1, 3}
    assert read_trf(write_trf(first)) == first


@pytest.mark.parametrize(
    ("line", "games_first"),
    [("192 FIDE_TEAM_GP_MP", True), ("192 FIDE_TEAM_MP_GP", False), ("212 GPTS,MPTS", True)],
)
def test_the_score_that_ranks(line, games_first):
    assert read_trf(trf(*TWO, line)).team_history.teams.game_points_first is games_first


def test_three_match_points_are_deduced_and_other_totals_reported():
    deduced = read_trf(trf(*GAMES, team(1, 1, 2, match_points="3.0"), team(2, 3, 4)))
    assert deduced.team_history.scoring.win == 30
    assert [w.notice for w in deduced.warnings] == [Notice.SCORING_DEDUCED]
    wrong = read_trf(trf(*GAMES, team(1, 1, 2, game_points="2.0"), team(2, 3, 4)))
    assert [(w.notice, w.line) for w in wrong.warnings] == [(Notice.POINTS_DIFFER, 5)]


@pytest.mark.parametrize(
    ("lines", "notice"),
    [
        (["300   1   1   2    2    1"], Notice.BOARDS_GUESSED),
        (["320  1.0  1.5 003"], Notice.NOT_APPLIED),
        (["299    -1.0          1    2"], Notice.NOT_APPLIED),
    ],
)
def test_what_cannot_be_held_is_reported(lines, notice):
    assert {warning.notice for warning in read_trf(trf(*THREE, *lines)).warnings} == {notice}


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([*GAMES, team(1, 1, 2), team(2, 3)], "line 4: player 4 has games but is in no team"),
        ([*GAMES, team(1, 1, 3), team(2, 2, 4)], "team 1 meets itself"),
        ([*GAMES, team(1, 1, 2), team(2, 3), team(3, 4)], "team 1 meets both 2 and 3"),
        ([*TWO, team(3, 4)], "line 7: player 4 is already in a team"),
        ([*TWO, team(2)], "line 7: each team needs a number of its own"),
        ([*TWO, "300   1   1   2    1    3"], "line 7: the line-up may name only players of"),
        ([*TWO, "300   1   1   2    1 0000"], "player 2 has a game but is not in the line-up"),
        ([*TWO, "320  1.0  1.0 002"], "team 2 has both the bye and a match"),
        ([*TWO, "330 +-   2   1   9"], "line 7: record 330 names number 9"),
        ([*TWO, "352 W"], "more than 1 boards"),
    ],
)
def test_teams_that_contradict_the_games_are_refused(lines, cause):
    with pytest.raises(TrfError, match=cause):
        read_trf(trf(*lines))
