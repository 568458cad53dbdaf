"""TRF files in and out of the app."""

import random
import subprocess
import sys
from dataclasses import replace
from datetime import date

import pytest

from pairing import trf
from pairing.cli import main
from pairing.history import Forbidden
from pairing.places import standings as ranked
from pairing.scoring import Colour, Outcome, Scoring
from pairing.simulate import Settings, positions
from tests.pairing.trf.events import FILES, league
from tests.tournaments.files.nights import actor, as_trf, imported, play, standings, teams
from tests.tournaments.transfer.files import FOLDER, saved
from tournaments.actions.results.advancing import record_decider
from tournaments.actions.rounds.ending import finish
from tournaments.actions.write import writing
from tournaments.files import BadFileError
from tournaments.formats import FORMATS
from tournaments.models import Match

ROUGH = {"forfeit_rate": 0.1, "half_bye_rate": 0.1, "absence_rate": 0.1, "withdrawal_rate": 0.03}


def sample(name, rounds=None, *extra):
    """One of the reader's files, cut after so many rounds, with more records."""
    lines = (FILES / f"{name}.trf").read_text().splitlines()
    if rounds is not None:
        cut = (f"{x[:80]}{'':9}{x[89 : 89 + 10 * rounds]}" if x[:3] == "001" else x for x in lines)
        lines = list(cut)
    return "\n".join([*lines, *extra])


def player(number, name, *cells, sex="", title="", rating="", fed="", fide="", born=""):
    line = f"001 {number:4} {sex:1}{title:>3} {name:33} {rating:>4} {fed:3} {fide:>11} {born:10}"
    return f"{line:89}" + "".join(f"{cell:>10}" for cell in cells)


def history_of(night):
    return night.event.phase.groups[0].history


def next_round(night):
    night.draw()
    draft, numbers = night.event.phase.draft, night.event.phase.groups[0].numbers
    assert not night.event.phase.draft_is_stale
    boards = [[numbers[side.competitor.id] for side in table.sides] for table in draft.tables]
    byes = [b for b in draft.byes if b.outcome is Outcome.ALLOCATED_BYE]
    return boards + [[numbers[bye.competitor.id], 0] for bye in byes]


@pytest.fixture
def engine(tmp_path):
    """The next round of a file, by `python -m pairing`."""

    def pair(text):
        (tmp_path / "in.trf").write_text(text)
        assert main([str(tmp_path / "in.trf"), "-p", str(tmp_path / "out.txt")]) == 0
        lines = (tmp_path / "out.txt").read_text().splitlines()[1:]
        return [list(map(int, line.split())) for line in lines]

    return pair


@pytest.fixture
def gacrux(tmp_path):
    def check(text, checker, *options):
        path = tmp_path / "report.trf"
        path.write_bytes(text.encode("ascii"))
        command = [sys.executable, "-m", f"gacrux.{checker}", "-i", path, "-dT", "-c", *options]
        return subprocess.run(command, capture_output=True, text=True).stdout.split()[-2:]

    return check


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"scoring": Scoring(win=30, draw=10, bye=30)},
        {"scoring": Scoring(bye=5), "forbidden_pairs": 6, "late_entry_rate": 0.2},
        {"baku": True},
    ],
)
def test_an_event_carries_on_with_the_engines_next_round(db, engine, rules):
    settings = Settings(15, 5, **ROUGH, **rules)
    for history in list(positions(settings, random.Random(4)))[:5:2]:
        text = trf.write_trf(trf.Report(history))
        night = imported(text)
        assert replace(history_of(night), tiebreaks=()) == replace(
            history, forbidden=history_of(night).forbidden
        )
        assert next_round(night) == engine(text)


def test_a_round_that_is_paired_and_unplayed_waits_for_its_results(db, engine):
    text = "\n".join(
        [
            "XXR 3",
            player(1, "Ana", "3 w 1", "2 b  "),
            player(2, "Ben", "4 b 1", "1 w  "),
            player(3, "Cleo", "1 b 0", "4 w ="),
            player(4, "Dev", "2 w 0", "3 b ="),
        ]
    )
    night = imported(text)
    assert [board.result for board in night.event.current.boards] == ["", "½–½"]
    assert "still needs a result on board 1 (Ben – Ana)" in night.draw().said
    night.finish_round("01")
    assert next_round(night) == engine(text.replace("2 b  ", "2 b 1").replace("1 w  ", "1 w 0"))


def test_booked_byes_absences_and_forbidden_pairs_hold_in_their_rounds(db, engine):
    gone = [f"240 Z   {number}    7" for number in (4, 5, 6)]
    records = ["240 H   4    1", "240 F   6    2", "XXZ 3", "260   4   5    2    6", *gone]
    text = sample("rough", 3, *records)
    night = imported(text)
    assert night.competitor("Player 0007").has_left
    assert history_of(night).forbidden == (Forbidden(frozenset({2, 6}), 4, 5),)
    assert next_round(night) == engine(text)
    play(night, 3)
    records = {p.number: [r.outcome for r in p.records] for p in history_of(night).players}
    assert (records[1][3], records[2][5]) == (Outcome.HALF_BYE, Outcome.FULL_BYE)
    assert records[3][3] is Outcome.ZERO_BYE is not records[3][4]
    assert set(records[7][3:]) == {Outcome.ZERO_BYE}


@pytest.mark.parametrize("rounds", [0, 2])
def test_an_acceleration_that_the_header_names_is_ours(db, engine, rounds):
    text = "\n".join(x for x in sample("baku", rounds).splitlines() if x[:3] != "250")
    text += "\n192 FIDE_DUTCH_2026_BAKU"
    night = imported(text)
    assert night.event.phase.stage.baku
    assert next_round(night) == engine(text)


def test_a_late_entry_takes_its_place_by_rating(db):
    night = imported(sample("points", 2))
    night.post("players/", players="Late Comer 2430")
    assert [p.name for p in history_of(night).players[:2]] == ["Player 0001", "Late Comer"]


def test_the_details_of_the_event_and_its_players_are_kept(db):
    header = "012 Open\n022 Leeds\n032 ENG\n042 2026/04/03\n052 2026/04/05\n102 Ida Berg"
    more = "112 Jo\n112 Al\n122 90 min + 30 s\n222 5400+30\n152 B\n202 SB,BH/C1\n142 2"
    details = {"sex": "f", "title": "wf", "rating": 2100, "fed": "ESP", "fide": 2255}
    ana = player(1, "Núñez, Ana", "2 b 1", **details, born="2001/07/28")
    ben = player(2, "Okafor, Ben", "1 w 0", born="1978/00/00")
    night = imported("\n".join([header, more, f"{'132':91}26/04/04", ana, ben]))
    t, stage, (ana, ben) = night.tournament, night.event.phase.stage, night.event.players.values()
    assert night.warnings == []
    assert (t.name, t.venue, t.federation, t.arbiter) == ("Open", "Leeds", "ENG", "Ida Berg")
    assert (t.deputies, t.rate_of_play, t.minutes, t.increment) == (
        "Jo\nAl",
        "90 min + 30 s",
        90,
        30,
    )
    days = t.starts_on, night.event.sheet(1).date, t.ends_on
    assert days == (date(2026, 4, 3), date(2026, 4, 4), date(2026, 4, 5))
    assert (stage.initial_colour, stage.tiebreaks, stage.planned_rounds) == (
        "b",
        ["SB", "BH/C1"],
        2,
    )
    assert (ana.name, ana.sex, ana.title, ana.rating) == ("Núñez, Ana", "w", "WFM", 2100)
    assert (ana.federation, ana.fide_id, ana.birth_date) == ("ESP", "2255", "2001-07-28")
    assert ben.birth_date == "1978"


def test_whatever_is_not_kept_is_said(db):
    lines = ["012 " + "x" * 120, "032 England", "042 Easter", "192 FIDE_DUBOV", "999 what"]
    lines += [player(2, "", "5 w 1", title="NM", rating=9000, born="12.05.78")]
    night = imported("\n".join([*lines, player(5, "Ben", "2 b 0")]))
    said = ["Line 5", "England", "cut to 100", "Easter", "FIDE_DUBOV", "9000", "NM", "12.05.78"]
    said += ["gaps", "number of rounds"]
    assert all(word in warning for word, warning in zip(said, night.warnings, strict=True))
    assert night.points() == {"Player 2": 1, "Ben": 0}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (player(1, "Ana", "2 w 1") + "\n" + player(2, "Ben", "1 w 0"), "line 1: round 1"),
        (sample("rough", None, "162  W11.0"), "at most 10 points"),
        (sample("rough", 0, "162  W 0.0    D 0.0"), "a win must be worth more"),
        (sample("rough").replace("142 6", "142 100"), "at most 99 rounds"),
        (sample("rough", None, "192 CUSTOM_KNOCKOUT"), "does not hold together"),
        ("\n".join(player(n, "A") for n in range(1, 2002)), "at most 2000"),
        (player(1, "Ana") + f"\n{'013 Rooks':36}   1", "2 to 10 boards"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_carried_on_is_refused(db, text, reason):
    with pytest.raises(BadFileError, match=reason):
        imported(text)


def test_a_round_robin_is_completed_by_the_tables(db):
    night = imported(sample("round-robin", 2, "092 Individual: Round Robin"))
    night.draw()
    whole = trf.read_trf(sample("round-robin", None, "092 Round Robin")).history
    for ours, theirs in zip(history_of(night).players, whole.players, strict=True):
        seats = [[(r.opponent, r.colour) for r in each.records] for each in (ours, theirs)]
        assert seats[0] == seats[1]
    assert history_of(night).players[0].records[0].outcome is Outcome.REST


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        ({"cycles": 2}, "FIDE_DOUBLEROUNDROBIN"),
        ({"cycles": 2, "plain_order": "on"}, "BERGER_DOUBLEROUNDROBIN"),
        ({"cycles": 3}, "CUSTOM_ROUNDROBIN"),
        ({"cycles": 3, "plain_order": "on"}, "BERGER_ROUNDROBIN_G3"),
    ],
)
def test_a_round_robin_names_its_order_of_rounds_and_keeps_it(new_night, rules, code):
    night = new_night(4, system="round-robin", **rules)
    (text,) = as_trf(night)
    assert f"192 {code}\r\n" in text
    copy = imported(text)
    night.draw(), copy.draw()
    assert copy.event.sheet(6)
    assert as_trf(copy) == as_trf(night)


def test_a_round_robin_that_the_tables_would_spoil_goes_on_as_a_swiss(db):
    night = imported(sample("points", 2, "192 CUSTOM_ROUNDROBIN"))
    assert "imported as a Swiss" in night.warnings[0]
    assert len(next_round(night)) == 5


@pytest.mark.parametrize(("size", "win", "games_first"), [(5, 20, False), (6, 30, True)])
def test_a_league_from_elsewhere_keeps_its_line_ups_games_and_places(db, size, win, games_first):
    text = trf.write_trf(league(1, size, win=win, games_first=games_first))
    night = imported(text)
    theirs, ours = trf.read_trf(text), trf.read_trf(as_trf(night)[0])
    assert night.warnings == []
    assert ours.history.players == theirs.history.players
    assert [team.lineups for team in ours.teams] == [team.lineups for team in theirs.teams]
    assert ranked(replace(history_of(night), tiebreaks=())) == ranked(theirs.team_history)


def test_an_empty_board_in_the_middle_is_found_without_a_line_up(db):
    lines = ["352 WBW", f"{'013 Rooks':36}   1    2", f"{'013 Pawns':36}   3    4    5"]
    lines += [player(1, "A", "3 w 1"), player(2, "B", "5 w =")]
    lines += [player(3, "C", "1 b 0"), player(4, "D", "0000 - +"), player(5, "E", "2 b =")]
    (table,) = imported("\n".join(lines)).event.current.tables
    games = [(str(b.white), str(b.black), b.game.result) for b in table.boards]
    assert games == [("A", "C", "10"), ("D", "None", "+-"), ("B", "E", "==")]


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.json")))
def test_export_import_and_export_again_gives_the_same_file(db, name):
    night = imported(saved(name))
    texts = as_trf(night)
    copies = [imported(text) for text in texts]
    assert [as_trf(copy) for copy in copies] == [[text] for text in texts]
    assert [line for copy in copies for line in standings(copy)] == [
        (trf.fields.to_ascii(name), *rest) for name, *rest in standings(night)
    ]
    assert [warning for copy in copies for warning in copy.warnings] == []


@pytest.mark.parametrize("system", ["round-robin", "knockout"])
def test_an_event_that_was_stopped_early_stays_stopped(new_night, system):
    night = new_night(6, system=system).play(2)
    finish(actor(night), early=True)
    copy = imported(as_trf(night)[0])
    assert copy.tournament.finished
    assert as_trf(copy) == as_trf(night)


def test_a_knockout_that_a_leaver_shortened_reports_no_round_to_come(new_night):
    night = new_night(5, system="random-knockout").play()
    night.set_status(night.event.current.byes[0].competitor.name, "left")
    (text,) = as_trf(night.play())
    assert "142 2\r\n" in text
    assert as_trf(imported(text)) == [text]


def test_a_level_knockout_match_goes_to_whoever_went_through(new_night):
    night = new_night(2, system="knockout").play(result="==")
    table = night.event.current.tables[0]
    record_decider(actor(night), table.match.pk, Match.Decider.ARMAGEDDON, Colour.BLACK)
    copy = imported(as_trf(night)[0])
    assert copy.event.current.tables[0].winner.competitor.name == table.black.competitor.name
    assert "does not say what settled" in copy.warnings[0]
    assert as_trf(copy) == as_trf(night)


def test_a_knockout_from_elsewhere_shows_its_match_length_and_third_place(new_night):
    night = play(new_night(teams(4, 4), system="knockout", boards=3, legs=2, third_place="on"))
    play(night, games=0)
    (text,) = as_trf(night)
    copy = imported("\n".join(line for line in text.splitlines() if line[:3] != "092"))
    assert (copy.event.phase.stage.legs, copy.event.phase.stage.third_place) == (2, True)
    assert as_trf(copy) == [text]


def test_a_team_that_scores_differently_here_is_named(db):
    lines = ["352 WB", "162  W 3.0    D 1.0", f"{'013 Rooks':36}   1    2"]
    lines += [f"{'013 Pawns':36}   3    4", player(1, "A", "3 w 1"), player(2, "B", "4 b 1")]
    night = imported("\n".join([*lines, "142 1", player(3, "C", "1 b 0"), player(4, "D", "2 w 0")]))
    assert [warning.partition(":")[0] for warning in night.warnings] == [
        "Rooks scores differently here"
    ]


def test_a_draft_is_not_reported(new_night):
    night = new_night(4).play()
    before = as_trf(night)
    night.draw()
    assert as_trf(night) == before


def test_names_are_transliterated(new_night):
    (text,) = as_trf(new_night("Пётр Свидлер 2700\n丁立人 2600\nJürgen Groß 2500"))
    names = [each.name for each in trf.read_trf(text.encode("ascii")).history.players]
    assert names == ["Petr Svidler", "DingLiRen", "Jurgen Gross"]


def test_departures_from_fides_system_are_named_and_come_back(new_night):
    night = new_night(8, system="dutch").play(3)
    with writing(actor(night), "test") as write:
        write.update(write.event.sheet(1).tables[0].match, manual=True)
        write.update(write.event.sheet(3).round, departure="club")
    (text,) = as_trf(night)
    assert (
        "092 Individual: Swiss System (FIDE Dutch); departures: "
        "round 1 paired by hand, round 3 paired by the club system\r\n"
    ) in text
    assert as_trf(imported(text)) == [text]
    assert "Rounds 1, 3 depart from FIDE’s" in night.get("rating-report/").content.decode()


def test_only_fides_system_is_reported_as_fides(new_night):
    assert [key for key, each in FORMATS.items() if "FIDE" in each.trf_names.code] == ["dutch"]
    assert "192 CUSTOM_SWISS\r\n" in as_trf(new_night(4))[0]


def test_fides_checker_finds_a_swiss_report_clean(db, gacrux):
    (text,) = as_trf(play(imported(saved("dutch")), 3))
    assert gacrux(text, "pairingchecker") == ["Check:", "True"]
    assert gacrux(text, "tiebreakchecker") == ["Check:", "True"]


@pytest.mark.parametrize(
    ("field", "rules", "method"),
    [
        (4, {"cycles": 2}, ""),
        (5, {}, ""),
        (5, {"cycles": 2}, ""),
        (3, {"cycles": 2, "plain_order": "on"}, ""),
        (3, {"cycles": 3, "plain_order": "on"}, "berger"),
        (teams(4, 4), {"boards": 2, "cycles": 2, "plain_order": "on"}, ""),
        (teams(4, 4), {"boards": 2, "cycles": 2}, "berger-fide-double"),
        (teams(5, 4), {"boards": 2, "cycles": 2}, "berger-fide-double"),
    ],
    ids=range(8),
)
@pytest.mark.slow
def test_fides_checker_finds_a_round_robin_clean(new_night, gacrux, field, rules, method):
    night = new_night(field, system="round-robin", **rules)
    (text,) = as_trf(play(night, night.event.phase.planned_rounds))
    options = ["-m", method] if method else []
    assert gacrux(text, "pairingchecker", *options) == ["Check:", "True"]
    assert gacrux(text, "tiebreakchecker") == ["Check:", "True"]
    copy = imported(text)
    assert (as_trf(copy), standings(copy), copy.warnings) == ([text], standings(night), [])


def test_fides_checker_finds_a_league_report_clean(db, gacrux):
    (text,) = as_trf(play(imported(saved("teams")), 3))
    assert gacrux(text, "pairingchecker") == ["Check:", "True"]
    assert gacrux(text, "tiebreakchecker") == ["Check:", "True"]
