import re
from fractions import Fraction

import pytest

from tests.night import Night, player_list, soup, text
from tests.tournaments.files.nights import as_trf, imported

TEAMS = ("Lions", "Tigers", "Bears", "Wolves", "Hawks", "Otters")


def team_list(teams, players):
    return "\n\n".join(
        "\n".join(
            [f"{team}:"]
            + [f"{team[:-1]} {'ABCDEFG'[n]}x {2200 - 100 * n - 10 * place}" for n in range(players)]
        )
        for place, team in enumerate(TEAMS[:teams])
    )


def league(teams=4, players=4, **form):
    return Night.create(team_list(teams, players), **{"boards": 4, "system": "round-robin"} | form)


def score(night, table, first_side):
    """Enters a match from the first-named team's side: "1=0-" is a win, draw, loss and forfeit."""
    codes = {"1": "10", "=": "==", "0": "01", "-": "-+", "+": "+-"}
    for board, outcome in zip(table.boards, first_side, strict=True):
        code = codes[outcome]
        assert night.enter(board, code[::-1] if board.game.swapped else code).status_code == 200
    return night.event.table(table.match.pk)


def seated(table):
    return [(str(board.white or ""), str(board.black or "")) for board in table.boards]


def line_up(night, table, first=None, second=None):
    fields = {}
    for side, chosen in zip(table.sides, (first, second), strict=True):
        for board in table.boards:
            place = chosen[board.game.board - 1] if chosen else board.game.board
            player = side.competitor.players[place - 1].pk if place else ""
            fields[f"{side.seat.kind}{board.game.pk}"] = player
    return night.post(f"matches/{table.match.pk}/line-ups/", **fields)


pytestmark = pytest.mark.django_db


def test_colours_alternate_down_the_boards_in_roster_order():
    table = league(players=5).event.current.tables[0]
    assert seated(table) == [
        ("Lion Ax", "Wolve Ax"),
        ("Wolve Bx", "Lion Bx"),
        ("Lion Cx", "Wolve Cx"),
        ("Wolve Dx", "Lion Dx"),
    ]


def test_a_short_team_forfeits_its_bottom_boards():
    night = Night.create(
        "Lions:\nLa\nLb\nLc\n\nTigers:\nTa\nTb", boards=4, system="round-robin", order="listed"
    )
    table = night.event.current.tables[0]
    assert [board.game.result for board in table.boards] == ["??", "??", "+-", "--"]
    for board in table.boards[:2]:
        night.enter(board, "==")
    assert night.event.current.tables[0].result == "2–1"
    assert night.points() == {"Lions": 2, "Tigers": 0}


@pytest.mark.parametrize(
    ("form", "points"),
    [
        ({}, [2, 1, 1, 0]),
        ({"match_points": "3"}, [3, 1, 1, 0]),
        ({"game_points_first": "on"}, [Fraction(5, 2), 2, 2, Fraction(3, 2)]),
    ],
)
def test_scoring_formats(form, points):
    night = league(**form)
    first, second = night.event.current.tables
    score(night, first, "11=0")
    score(night, second, "10==")
    assert night.points() == dict(zip(TEAMS[:4], points, strict=True))


def test_a_team_swiss_gives_the_bye_a_match_win_and_never_repeats_a_match():
    night = league(teams=5, system="club-dutch", planned_rounds=5).play(5)
    matches = [frozenset(pair) for number in range(1, 6) for pair in night.pairs(number)]
    assert len(set(matches)) == 10
    assert night.points() == {"Lions": 10, "Tigers": 8, "Bears": 6, "Wolves": 4, "Hawks": 2}


def test_fide_dutch_is_refused_for_teams_with_the_list_kept(client):
    page = client.post("/", {"system": "dutch", "boards": 4, "players": team_list(4, 4)})
    assert "For teams, choose Swiss" in text(page)
    assert "Wolve Dx" in soup(page).textarea.text


def test_a_line_up_changes_one_match_only():
    night = league(players=5)
    table = night.event.current.tables[0]
    assert line_up(night, table, first=[1, 3, 4, 5], second=[2, 3, 4, None]).status_code == 302
    table = night.event.current.tables[0]
    assert seated(table)[0] == ("Lion Ax", "Wolve Bx")
    assert (seated(table)[3], table.boards[3].game.result) == (("", "Lion Ex"), "-+")
    lions = night.event.sheet(2).places[night.competitor("Lions").id]
    assert [str(lions.player_on(b)) for b in lions.table.boards] == [f"Lion {n}x" for n in "ABCD"]


@pytest.mark.parametrize(
    ("first", "message"),
    [([1, 1, 2, 3], "Lion Ax is on two boards"), ([1, None, 2, 3], "forfeits its bottom boards")],
)
def test_a_bad_line_up_is_refused(first, message):
    night = league()
    before = night.tournament.revision
    assert message in text(line_up(night, night.event.current.tables[0], first))
    assert night.tournament.revision == before


def test_a_wrong_name_can_be_corrected_after_the_game_but_a_played_board_not_emptied():
    night = league(players=5)
    table = score(night, night.event.current.tables[0], "1111")
    line_up(night, table, first=[1, 2, 3, 5])
    table = night.event.table(table.match.pk)
    assert (seated(table)[3], table.result) == (("Wolve Dx", "Lion Ex"), "4–0")
    assert "has a result" in text(line_up(night, table, first=[1, 2, 3, None]))


def test_a_changed_roster_reaches_only_the_matches_not_begun():
    night = league(players=3).play(1)
    lions = night.competitor("Lions")
    night.post(f"teams/{lions.id}/", players="Lion New")
    newcomer = night.competitor("Lions").players[3]
    night.post(f"roster/{newcomer.pk}/move/1/")

    def line(number):
        side = night.event.sheet(number).places[lions.id]
        return [str(side.player_on(board) or "") for board in side.table.boards]

    assert line(1) == ["Lion Ax", "Lion Bx", "Lion Cx", ""]
    assert line(2) == line(3) == ["Lion New", "Lion Ax", "Lion Bx", "Lion Cx"]
    assert "stays in the team" in night.post(f"roster/{lions.player.pk}/remove/").said
    night.post(f"roster/{newcomer.pk}/remove/")
    assert line(2) == line(1)


def test_a_team_is_renamed_but_not_to_another_teams_name():
    night = league()
    path = f"teams/{night.competitor('Lions').id}/"
    assert "already in the list" in text(night.post(path, name="tigers"))
    night.post(path, name="Lionesses")
    assert "Lionesses" in text(night.public())
    night.post(path, name="The Pride")
    night.post(path, name="Pride, The")
    assert "Pride, The" in text(night.public())


@pytest.mark.parametrize(
    ("results", "winner", "settled_by"),
    [
        ("1100", "Lions", "Board count"),
        ("0==1", "Tigers", "Board count"),
        ("1001", "Lions", "Top board results"),  # 1 and 4 against 2 and 3: level on board count
    ],
)
def test_a_level_knockout_match_follows_the_announced_list(results, winner, settled_by):
    night = league(teams=2, system="knockout")
    table = night.start_round().tables[0]
    assert table.white.competitor.name == "Lions"
    table = score(night, table, results)
    assert (table.winner.competitor.name, table.settled_by) == (winner, settled_by)


def test_four_draws_go_to_a_recorded_decider():
    night = league(teams=2, system="knockout")
    table = score(night, night.start_round().tables[0], "====")
    assert table.verdict.level
    night.post(f"matches/{table.match.pk}/decider/", decider="armageddon", winner="b")
    assert night.event.final_lines[0].competitor.name == "Tigers"


def test_bughouse_has_one_result_for_both_boards():
    night = league(players=2, boards=2, variant="bughouse")
    night.enter(night.event.current.tables[0].boards[0], "01")
    table = night.event.current.tables[0]
    assert [board.game.result for board in table.boards] == ["01", "10"]
    assert (table.result, table.winner.competitor.name) == ("0–1", "Wolves")
    shown = soup(night.public()).select(f"#table-{table.match.pk} .outcome")
    assert [outcome.text for outcome in shown] == ["0–1", ""]


def standings_cells(night):
    rows = soup(night.public("print/standings/")).select(".standings tr")
    return [[cell.get_text() for cell in row.select("abbr, .points")] for row in rows]


def test_a_bughouse_match_counts_like_one_game():
    night = league(teams=3, players=2, boards=2, variant="bughouse", rest_worth="draw")
    for sheet, result in zip(night.event.sheets, ("10", "==", "01"), strict=True):
        night.enter(sheet.boards[0], result)
    assert night.points() == {"Lions": 2, "Tigers": 2, "Bears": Fraction(1, 2)}
    history = night.event.phase.groups[0].history
    assert [sum(map(history.game_points, team.records)) for team in history.players] == [20, 20, 5]
    assert standings_cells(night)[:2] == [["#", "Points", "WIN", "SB", "KS"], ["2"]]
    for path in ("standings/", "crosstable/", "prizes/", f"teams/{night.competitor('Lions').id}/"):
        assert not re.search("game points|board prizes", text(night.public(path)), re.I)


@pytest.mark.parametrize("system", ["round-robin", "club-dutch", "knockout"])
def test_a_bughouse_report_adds_up_and_comes_back(system):
    night = league(teams=3, players=2, boards=2, variant="bughouse", system=system)
    if night.event.phase.draft:
        night.publish()
    night.enter(night.event.current.boards[0], "10")
    (report,) = as_trf(night)
    copy = imported(report)
    assert (copy.warnings, as_trf(copy), copy.points()) == ([], [report], night.points())


def test_the_tie_breaks_follow_a_change_to_bughouse_and_back():
    night = league(players=2, boards=2, later=True)
    for variant, first, win in (("bughouse", "DE", 10), ("standard", "MPvGP", 20)):
        fields = {"point_system": "1", "match_points": "2", "variant": variant}
        night.post("settings/", system="round-robin", boards=2, **fields)
        stage = night.event.phase.stage
        assert (stage.tiebreaks[0], stage.win_points) == (first, win)


def test_bughouse_has_one_box_on_paper_and_names_the_partner():
    night = league(teams=2, players=2, boards=2, variant="bughouse")
    for kind in ("", "cards/"):
        (box,) = soup(night.public(f"print/rounds/1/{kind}")).select("td.box")
        assert box["rowspan"] == "2"
    for team in night.event.competitors.values():
        for player, partner in (team.players, team.players[::-1]):
            assert f"Partner: {partner.name}" in text(night.public(f"players/{player.pk}/"))


def test_bughouse_needs_two_boards(client):
    page = client.post("/", {"system": "monrad", "variant": "bughouse", "players": player_list(4)})
    assert "Bughouse is for teams on 2 boards" in text(page)


def test_chess960_draws_a_position_for_each_round():
    night = league(teams=6, variant="chess960")
    positions = [sheet.back_rank for sheet in night.event.sheets]
    assert all(sorted(rank) == sorted("RNBQKBNR") for rank in positions)
    assert len(set(positions)) > 1


def test_teams_are_drawn_on_the_first_page():
    night = Night.create(14, boards=4, team_draw="balanced", system="round-robin")
    teams = list(night.event.competitors.values())
    assert sorted(len(team.players) for team in teams) == [4, 5, 5]
    assert len({team.rating for team in teams}) == 1


def test_a_button_draws_teams_once_before_the_start():
    night = Night.create(9, system="dutch")
    assert "stay fixed" in text(night.get("teams/draw/"))
    assert "need 10 players" in text(night.post("teams/draw/", boards=5, method="random"))
    night.post("teams/draw/", boards=2, method="random")
    assert (len(night.event.competitors), len(night.event.players)) == (4, 9)
    assert "drawn once" in night.post("teams/draw/", boards=3, method="random").said
    assert sorted(night.play(1).points().values()) == [0, 0, 2, 2]


def test_board_prizes():
    night = league(teams=3, players=2, boards=2).play(3)
    rows = [
        row.get_text(" ", strip=True) for row in soup(night.public("prizes/")).select("tbody tr")
    ]
    assert rows[:3] == ["1 Lion Ax Lions 2 2", "2 Tiger Ax Tigers 1 2", "3 Bear Ax Bears 0 2"]
    assert rows[3] == "1 Lion Bx Lions 2 2"


def test_a_bye_worth_a_draw_is_a_draw_on_every_board():
    form = {"match_points": "3", "bye_worth": "draw", "game_points_first": "on"}
    night = league(teams=3, system="club-dutch", **form)
    assert night.start_round().byes[0].points == 2


def test_no_tiebreak_sends_a_team_that_has_left_through():
    night = league(teams=2, system="knockout")
    for board in night.start_round().boards[:2]:
        night.enter(board, "01" if board.game.swapped else "10")
    night.set_status("Lions", "left")
    assert night.event.current.tables[0].winner.competitor.name == "Tigers"


def test_drawing_teams_keeps_what_a_bye_is_worth(new_night):
    night = new_night(6, bye_worth="draw")
    night.post("teams/draw/", boards=2, method="balanced")
    assert night.start_round().byes[0].points == 1


def test_a_new_line_up_keeps_a_forfeit_that_was_awarded():
    night = league(teams=4)
    night.set_status("Lions", "left")
    night.play(1).set_status("Lions", "here")
    line_up(night, night.event.sheet(1).tables[0], second=[2, 1, 3, 4])
    assert night.event.sheet(1).tables[0].result == "0–4"


def test_a_line_up_that_would_change_who_went_on_is_refused_with_the_way_out():
    night = league(teams=4, system="knockout")
    table = night.start_round().tables[0]
    line_up(night, table, second=[1, 0, 0, 0])
    night.play(1).start_round()
    assert "Take back the later rounds first" in text(line_up(night, table, first=[1, 0, 0, 0]))
    assert len(night.event.published) == 2
    line_up(night, table)  # only leaves the match without a winner
    assert night.event.sheet(1).tables[0].is_reopened and len(night.event.published) == 2


def test_board_prizes_mark_a_shared_place():
    cells = soup(league().play(1).public("prizes/")).select("tbody td:first-child")
    assert [cell.text for cell in cells[:4]] == ["1=", "1=", "3=", "3="]
