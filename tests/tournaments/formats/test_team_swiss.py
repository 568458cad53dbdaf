"""FIDE's team Swiss in the app. tests/pairing/team_swiss checks the pairings themselves."""

import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from pairing import pair_team_swiss, read_trf
from pairing.checker import boards
from tests.mistakes import undo
from tests.night import soup, text
from tests.pairing.trf.events import four
from tests.tournaments.files.nights import as_json, as_trf, enter, imported, play, teams
from tests.tournaments.transfer.test_version1 import holds
from tests.tournaments.views.desk.taps import book, by_hand, byes, flip, follow, press, why
from tournaments.files.assembly import BadFileError

SAVED = (Path(__file__).parents[1] / "transfer" / "version2" / "team-swiss.json").read_text("utf-8")
FORM = {"system": "team-swiss", "boards": 2, "planned_rounds": 5}


@pytest.fixture
def new_event(new_night):
    """The last team has two players, and the others four."""
    return lambda count, **form: new_night(teams(count, 4), **FORM | form)


def gacrux(checker, path, *options):
    command = [sys.executable, "-m", f"gacrux.{checker}", "-i", path, "-dT", "-c", *options]
    *rows, verdict = subprocess.check_output(command, text=True).strip().splitlines()
    assert verdict == "Check: True", rows
    return [row.split("\t") for row in rows]


def check_with_gacrux(night, report, folder):
    path = folder / "report.trf"
    path.write_text(report, newline="")
    gacrux("pairingchecker", path)
    # Without -n it takes the rounds still to come for rounds that every team has missed.
    _titles, *rows = gacrux("tiebreakchecker", path, "-n", str(len(night.event.published)))
    ours = (line.standing for line in night.event.phase.groups[0].lines)
    assert {int(number): list(map(Fraction, values)) for number, *values in rows} == {
        each.player: [each.place, each.points, *(value or 0 for value in each.values)]
        for each in ours
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("form", "code"),
    [
        ({}, "FIDE_TEAM_TYPEA_MP_GP"),
        ({"colour_preferences": "b", "baku": "on", "boards": 3}, "FIDE_TEAM_TYPEB_MP_GP_BAKU"),
        (
            {"colour_preferences": "none", "game_points_first": "on", "first_score_only": "on"},
            "FIDE_TEAM_GP",
        ),
        ({"match_points": "3", "team_bye_worth": "win"}, "FIDE_TEAM_TYPEA_MP_GP"),
    ],
)
@pytest.mark.parametrize("first_colour", "wb")
def test_a_rough_event_checks_clean_and_comes_back(new_event, tmp_path, form, code, first_colour):
    night = new_event(8, later=True, **form)
    night.tournament.stages.update(initial_colour=first_colour)
    book(night, 1, 2, "H")
    night.start_round()
    for board in night.event.current.tables[1].boards:
        enter(night, board, "-+" if board.game.swapped else "+-")
    play(night, 2)
    night.set_status("Club D", "left")
    play(night, 2)
    (report,) = as_trf(night)
    assert f"192 {code}\r\n" in report
    check_with_gacrux(night, report, tmp_path)
    copy = imported(report)
    assert (as_trf(copy), copy.warnings) == ([report], [])
    expected = boards(pair_team_swiss(read_trf(report).entrants))
    for each in night, copy:
        numbers, tables = each.event.phase.numbers, each.start_round().tables
        paired = [tuple(numbers[side.competitor.id] for side in table.sides) for table in tables]
        assert paired == expected[:-1]


@pytest.mark.parametrize(
    ("form", "points"), [({}, (1, 1)), ({"team_bye_worth": "win"}, (2, 2))], ids=["default", "win"]
)
def test_the_bye_is_a_drawn_match_unless_the_event_says_otherwise(new_event, form, points):
    night = new_event(5, bye_worth="win", **form).play()
    assert byes(night, 1) == {5: "U"}
    assert night.event.phase.groups[0].team_points[night.competitor("Club E").id] == points


def test_reasons_are_in_the_team_systems_words(new_event):
    night = new_event(7).play()
    night.draw()
    assert "Club G, on 1 point, moved up to meet Club B, on 2 points." in why(night, 2, 7)
    assert "Neither had a colour preference" in why(night, 2, 1)
    assert "Club F was first in line" in why(night, 2, 6)


def test_a_setting_outdates_the_draft_can_be_undone_and_is_fixed_by_round_1(new_event):
    night = new_event(6)
    same = {"name": night.tournament.name, **FORM}
    night.post("settings/", **same, colour_preferences="b")
    assert night.event.phase.draft_is_stale
    undo(night)
    assert night.event.phase.stage.colour_preferences == "a"
    assert not night.event.phase.draft_is_stale
    night.publish()
    page = soup(night.get("settings/"))
    assert page.select_one("[name=colour_preferences][disabled]")
    assert page.select_one("[name=team_bye_worth] [selected]")["value"] == "draw"


def test_a_corrected_result_outdates_the_draft(new_event):
    night = new_event(6).play()
    night.draw()
    enter(night, night.event.sheet(1).boards[0], "==")
    assert night.event.phase.draft_is_stale


def test_no_colour_breaks_a_rule_but_a_change_by_hand_is_a_departure(new_event):
    night = new_event(8)
    for number in 1, 2, 3:
        night.draw()
        if 1 not in (white for white, _ in night.pairs(number)):
            flip(night, number, 1)
        night.play()
    tables = [table for sheet in night.event.published for table in sheet.tables]
    assert sum(table.white.competitor.name == "Club A" for table in tables) == 3
    assert {label for table in tables for label in table.labels} == {"By hand"}
    assert "paired by hand" in as_trf(night)[0]


def test_a_rematch_by_hand_is_asked_about(new_event):
    night = new_event(6).play()
    night.draw()
    assert "have already played each other" in text(by_hand(night, 2, "Pair", 1, 4))


def test_a_round_without_a_legal_pairing_has_a_way_out(new_event):
    night = new_event(4).play(3)
    page = follow(night, night.draw())
    assert "a rematch, a second bye or a forbidden pair." in text(page)
    page = follow(night, press(night, page, "Pair by the club system"))
    press(night, page, "Pair with the fewest rematches")
    assert night.event.sheet(4).round.departure == "club"
    assert [table.labels for table in night.event.sheet(4).tables] == [["Rematch"]] * 2


@pytest.mark.parametrize(
    ("form", "refusal"),
    [
        ({"boards": 1}, "FIDE team Swiss pairs teams."),
        ({"baku": "on", "game_points_first": "on"}, "needs match points to come first"),
        ({"baku": "on", "match_points": "3"}, "worth two draws"),
    ],
)
def test_what_the_system_cannot_do_is_refused(db, client, form, refusal):
    assert refusal in text(client.post("/", {"players": teams(4, 4), **FORM, **form}))


def test_individuals_never_get_the_team_system(new_night):
    night = new_night(4)
    assert not soup(night.get("settings/")).select("[value=team-swiss]")
    with pytest.raises(BadFileError, match="at least two boards"):
        imported(as_json(night).replace('"club-dutch"', '"team-swiss"'))
    copy = imported(four("192 FIDE_TEAM"))
    assert copy.event.phase.stage.system == "dutch"
    assert "no system FIDE_TEAM" in " ".join(copy.warnings)


def test_a_file_that_pairs_and_ranks_by_different_scores_says_so(new_event):
    (report,) = as_trf(new_event(4).play())
    copy = imported(report.replace("212 MPTS", "212 GPTS"))
    assert "paired by the score that ranks" in " ".join(copy.warnings)


def test_a_saved_file_opens_whole(db):
    night = imported(SAVED)
    assert holds(json.loads(as_json(night)), json.loads(SAVED))
    assert "192 FIDE_TEAM_TYPEB_MP\r\n" in as_trf(night)[0]
