import pytest

from tests.night import NAMES, Night, player_list, soup, text
from tests.tournaments.files.nights import teams
from tournaments.forms.new_tournament import NewTournament

pytestmark = pytest.mark.django_db


def game_points(night):
    return sum(points for _match, points in night.event.phase.groups[0].team_points.values())


def test_a_short_teams_forfeits_count_once_their_match_has_begun():
    night = Night.create(teams(4, 5), system="round-robin", boards=4)
    assert game_points(night) == 0
    assert "Board prizes" not in text(night.public("prizes/"))
    night.play(1)
    assert game_points(night) == 8
    full = next(t for t in night.event.sheet(2).tables if all(b.is_playing for b in t.boards))
    night.enter(full.boards[0], "10")
    assert game_points(night) == 9
    assert game_points(night.play(2)) == 24


def test_the_standings_before_a_round_leave_out_its_bye():
    night = Night.create(7, planned_rounds=4).play(3)
    before, cells = night.points(), soup(night.public("crosstable/")).select("td.off b")
    board = night.start_round().boards[0]
    assert "Standings before round 4" in text(night.public("standings/"))
    assert night.points() == before
    assert soup(night.public("crosstable/")).select("td.off b") == cells
    night.enter(board, "10")
    assert sum(night.points().values()) == sum(before.values()) + 2


def test_a_leavers_forfeits_count_round_by_round_even_with_a_game_played_ahead():
    night = Night.create(6, system="round-robin").play(1)
    night.set_status(NAMES[5], "left")
    assert sum(night.points().values()) == 3
    night.enter(next(b for b in night.event.sheet(5).boards if b.is_playing), "10")
    assert sum(night.points().values()) == 4
    assert sum(night.play(1).points().values()) == 7
    assert sum(night.play(3).points().values()) == 15


def test_a_knockouts_prize_tables_have_no_points():
    field = "Name,Rating,Club\nAna,1500,North\nBen,1400,South\nCleo,1300,South"
    page = soup(Night.create(field, system="knockout").play(1).public("prizes/", under=1600))
    assert len(page.select("#category-table tbody tr")) == 3
    assert not page.select(".points")


def marks(night):
    rows = soup(night.public("standings/")).select("table.standings tr[data-find]:not(.reason)")
    return [
        (row.a.text, bool(row.select("abbr.badge")), "last-qualifier" in row.get("class", []))
        for row in rows[:4]
    ]


def test_nobody_in_a_full_tie_at_the_line_qualifies_until_the_ruling_puts_them_above_it():
    night = Night.create(4, system="round-robin", qualifiers=2)
    for board in [board for sheet in night.event.sheets for board in sheet.boards]:
        names = board.white.name, board.black.name
        night.enter(board, "==" if NAMES[0] not in names else ("01", "10")[names[0] == NAMES[0]])
    night.post("playoff/start/")
    assert [name for name, qualifies, _line in marks(night) if qualifies] == [NAMES[0]]
    night.post("playoff/tie/", through=[night.competitor(NAMES[3]).id])
    assert marks(night) == [
        (NAMES[0], True, False),
        (NAMES[3], True, True),
        (NAMES[1], False, False),
        (NAMES[2], False, False),
    ]


def test_the_first_pages_estimate_counts_the_playoff_at_its_own_clock(rf):
    form = {"players": player_list(8), "system": "round-robin", "groups": 2, "minutes": 10}
    playoff = {"qualifiers": 2, "playoff_legs": 2, "playoff_minutes": 5}
    facts = NewTournament(rf.post("/", form | playoff)).advice().facts
    assert facts[1:3] == ["5 rounds with the playoff", "18 games"]
    assert facts[-1] == "up to about 1 h 55 min"  # 70 minutes, and 45
