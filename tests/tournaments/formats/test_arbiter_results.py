from fractions import Fraction

import pytest

from tests.night import Night, soup, text
from tests.tournaments.files.nights import imported, teams
from tournaments.files import parts, write_json
from tournaments.files.pgn import pgn

pytestmark = pytest.mark.django_db

HALF = Fraction(1, 2)
RESULTS = {
    "=0": ("½–0", (HALF, 0), "{Scored 1/2-0} *"),
    "0=": ("0–½", (0, HALF), "{Scored 0-1/2} *"),
    "00": ("0–0", (0, 0), "{Scored 0-0} *"),
    "WL": ("1–0 unrated", (1, 0), "{Not rated} 1-0"),
    "DD": ("½–½ unrated", (HALF, HALF), "{Not rated} 1/2-1/2"),
    "LW": ("0–1 unrated", (0, 1), "{Not rated} 0-1"),
}


def results(night):
    return sorted(board.game.result for board in night.event.sheet(1).boards)


@pytest.mark.parametrize("system", ["club-dutch", "dutch", "round-robin"])
@pytest.mark.slow
def test_each_is_offered_scored_shown_exported_and_paired_from(system):
    night = Night.create(12, system=system)
    boards = (night.event.current or night.start_round()).boards
    menu = soup(night.get()).select(f"#game-{boards[0].game.pk} details details button")
    assert {button["value"] for button in menu} == set(RESULTS)
    for board, (code, (shown, points, moves)) in zip(boards, RESULTS.items(), strict=True):
        night.enter(board, code)
        assert (night.points()[board.white.name], night.points()[board.black.name]) == points
        assert shown in text(night.public("rounds/1/"))
        assert shown in text(night.get("history/"))
        assert moves in pgn(night.event)
    assert "unrated" in text(night.public(f"players/{boards[3].white.pk}/"))
    night.play(1)
    assert not {frozenset(p) for p in night.pairs(1)} & {frozenset(p) for p in night.pairs(2)}
    for path in ("standings/", "crosstable/", f"players/{boards[0].white.pk}/tiebreaks/"):
        assert night.public(path).status_code == 200
    for file in (write_json(night.event), parts(night.event)[0].text()):
        copy = imported(file)
        assert results(copy) == sorted(RESULTS)
        assert sorted(copy.points().values()) == sorted(night.points().values())


@pytest.mark.parametrize(
    ("code", "winner"), [("=0", 0), ("0=", 1), ("00", None), ("WL", 0), ("DD", None), ("LW", 1)]
)
def test_in_a_knockout_more_points_go_through_and_equal_points_are_level(code, winner):
    night = Night.create(2, system="knockout")
    night.enter(night.start_round().boards[0], code)
    table = night.event.sheet(1).tables[0]
    assert table.winner is (None if winner is None else table.sides[winner])
    assert table.verdict.level == (winner is None)


def test_a_team_match_adds_them_up():
    night = Night.create(teams(2, 5), system="round-robin", boards=3)
    for board, code in zip(night.event.sheet(1).boards, ("=0", "LW", "00"), strict=True):
        night.enter(board, code)
    assert night.event.sheet(1).tables[0].result == "1½–0"
    assert sorted(night.points().values()) == [0, 2]
    assert imported(parts(night.event)[0].text()).points() == night.points()
