"""TRF as other programs really write it, and what a round trip keeps."""

from dataclasses import replace
from pathlib import Path

import pytest
from anyascii import anyascii

from pairing import trf
from pairing.cli import main
from pairing.scoring import Outcome
from tests.night import Night, player_list, text
from tests.tournaments.files.nights import actor, imported, play, standings, teams
from tournaments.actions.rounds.boards import set_first_board
from tournaments.actions.write import writing
from tournaments.event import Event
from tournaments.files import BadFileError, parts, read_file
from tournaments.files.trf import reader
from tournaments.models import Game
from tournaments.text.results import PENDING

pytestmark = pytest.mark.django_db
FAULTS = Path(__file__).parent / "faults"


def sample(name, *edits):
    content = (FAULTS / f"{name}-a.trf").read_text()
    for old, new in edits:
        assert old in content
        content = content.replace(old, new)
    return content


def read(content):
    found = read_file(content.encode())
    return Event(found.rows), " ".join(found.warnings)


def points(event):
    history = event.phase.groups[0].history
    return {p.name: history.score(p) / 10 for p in history.players}


def report_of(night):
    return parts(night.event)[0].text()


@pytest.mark.parametrize("name", ["team-match-lost", "team-match-twice"])
def test_line_ups_out_of_roster_order_make_one_match(name):
    event, _warnings = read(sample(name))
    assert len(event.sheets[0].tables) == 2 and len(event.rows.of(Game)) == 4
    assert points(event) == {"Anchors": 2, "Beacons": 0, "Capstans": 2, "Dinghies": 0}


def test_an_import_that_would_lose_a_game_is_refused(monkeypatch):
    def lossy(*arguments, whole=reader.reported_rounds):
        return [replace(r, matches=r.matches[1:]) for r in whole(*arguments)]

    monkeypatch.setattr(reader, "reported_rounds", lossy)
    with pytest.raises(BadFileError, match="Brenner, Tova – Dastur, Remy in round 1"):
        read(sample("team-match-lost"))


@pytest.mark.parametrize("idle", ["0000 - -", "0000 - Z", "0000 - +", "        "])
def test_the_only_idle_team_has_the_bye(idle):
    event, warnings = read(sample("team-bye", ("0000 - -", idle)))
    assert points(event) == {"Anchors": 3, "Beacons": 1, "Capstans": 2}
    assert "round 1: 'Capstans'" in warnings and "round 2: 'Beacons'" in warnings


@pytest.mark.parametrize(("totals", "bye"), [((3, 0, 1), 0), ((3, 1, 2), 1), ((3, 2, 3), 2)])
def test_stated_match_points_say_what_an_idle_team_scored(totals, bye):
    lines = [line for line in sample("team-bye").splitlines() if line[:3] != "013"]
    for n, total in enumerate(totals, 1):
        lines.append(f"310 {n:3} {f'T{n}':45} {total:6.1f} {'':10}  {2 * n - 1:4} {2 * n:4}")
    event, warnings = read("\n".join(lines))
    assert points(event) == {"T1": 3, "T2": bye, "T3": 1 + bye}
    assert "add up to" not in warnings


@pytest.mark.parametrize("old", [False, True])
def test_a_guest_joins_the_team_they_played_for(old):
    content = sample("guest-player")
    if old:
        content = content[: content.index("310 ")] + f"013 {'Anchors':32}   1    2\n"
        content += f"013 {'Beacons':32}   3    4"
    event, warnings = read(content)
    assert points(event) == {"Anchors": 2, "Beacons": 0}
    assert "joins 'Anchors' as a reserve. (Orlo, Pavel)" in warnings


@pytest.mark.parametrize("line", ["299   -1.0  0.0   1    1", "299 W 2.5 1.0", "299 penalty"])
def test_record_299_in_any_layout_is_a_warning(line):
    event, warnings = read(sample("record-299", ("299   -1.0  0.0   1    1", line)))
    assert points(event) == {"Anchors": 2, "Beacons": 0} and "abnormal points" in warnings


def test_a_bye_set_in_advance_leaves_the_round_to_pair(capsys):
    assert main([str(FAULTS / "preset-bye-a.trf"), "-p"]) == 0
    assert capsys.readouterr().out == "3\n1 4\n5 2\n3 0\n"
    event, warnings = read(sample("preset-bye"))
    assert not event.published and "(Falkner, Ida)" in warnings
    assert event.phase.groups[0].history.absent == {3}


@pytest.mark.parametrize("cell", ["     -  ", "0000 -  ", "        "])
@pytest.mark.parametrize(("total", "expected"), [("1.5", 1.5), ("2.0", 2), ("1.0", 1)])
def test_a_blank_bye_is_worth_what_the_total_shows(cell, total, expected):
    content = sample("blank-half-bye", ("1.5            -  ", f"{total}       {cell}"))
    found = points(read(content)[0])
    assert (found["Brenner, Tova"], found["Dastur, Remy"]) == (expected, 0.5)


def test_points_that_nothing_explains_name_their_player():
    warnings = read(sample("blank-half-bye", ("1.0          3 w 1", "2.0          3 w 1")))[1]
    assert warnings.startswith("Line 5: player 2 has 2.0 points") and "(Quade, Milo)" in warnings


def test_web_addresses_are_no_city_and_no_arbiter():
    event, warnings = read(sample("lichess-header"))
    assert (event.tournament.venue, event.tournament.arbiter) == ("", "")
    assert "web address" in warnings


@pytest.mark.parametrize(
    ("city", "kept"),
    [("lichess.org/swiss/ab", ""), ("Online (https://a.org/b)", "Online"), ("St.Ives/Kernow",) * 2],
)
def test_only_the_web_address_is_taken_out_of_a_city(city, kept):
    content = sample("lichess-header", ("https://lichess.org/swiss/abcd0000", city))
    assert read(content)[0].tournament.venue == kept


def test_the_command_says_when_everyone_has_a_bye_booked(capsys):
    assert main([str(FAULTS / "all-absent-a.trf"), "-p"]) == 1
    assert "everyone has a bye booked" in capsys.readouterr().err


def test_the_desk_says_when_everyone_has_a_bye_booked():
    night = imported(sample("all-absent"))
    assert "Everyone has a bye booked for round 1" in night.draw().said


def test_a_late_entrys_half_point_is_no_departure_and_the_clock_is_in_words():
    night = Night.create(8, system="dutch", minutes=5, increment=3)
    night.play()
    night.post("players/", players="Late Comer", missed="half")
    report = trf.read_trf(report_of(night))
    assert Outcome.HALF_BYE in {player.records[0].outcome for player in report.history.players}
    assert "by hand" not in report.event.kind and report.event.system == "FIDE_DUTCH"
    assert report.event.time_control == "5 min + 3 sec per move"
    assert read(report_of(night))[0].tournament.rate_of_play == ""


def test_the_report_warns_of_names_that_may_be_mistaken():
    long = "Featherstonehaugh-Cholmondeley, A"
    page = text(Night.create(f"{long}lan\n{long}lice\nAna Ruiz").get("rating-report/"))
    assert "1 name is not written “Surname, Given”, as FIDE asks: Ana Ruiz." in page
    assert f"are all written “{long}”" in page and "What a TRF file does not hold" in page


def test_a_round_trip_keeps_short_names_the_house_player_and_a_no_show():
    night = Night.create(8, system="dutch", short_names="on")
    night.play()
    night.set_status("Ben Okafor", "away")
    house = night.competitor("Ana Ruiz").player.pk
    night.post(f"players/{house}/", name="Ana Ruiz", rating=2399, house="on")
    written = report_of(night)
    assert trf.read_trf(written).history.absent >= {2}  # for other programs
    event = read(written)[0]
    ana, ben = (competitor.entrant for competitor in list(event.competitors.values())[:2])
    assert event.tournament.short_names and ana.house and ben.status == "away"
    assert parts(event)[0].text() == written


def boards(event):
    return [
        [
            (table.number, *(anyascii(side.competitor.name) for side in table.sides))
            for table in sheet.tables
        ]
        for sheet in event.published
    ]


@pytest.mark.parametrize(
    ("field", "rules"),
    [
        (9, {"system": "dutch"}),
        (6, {"system": "round-robin"}),
        (8, {"system": "knockout", "legs": 2}),
        (teams(5, 4), {"boards": 2}),
    ],
)
def test_a_round_trip_keeps_the_board_numbers(field, rules):
    night = Night.create(field, later=True, **rules)
    set_first_board(actor(night), 11)
    with writing(actor(night), "settings") as write:
        write.update(list(night.event.competitors.values())[3].entrant, fixed_board=40)
    written = report_of(play(night, 2))
    copy = imported(written)
    assert boards(copy.event) == boards(night.event) and boards(copy.event)[0][0][0] == 11
    assert report_of(copy) == written
    assert boards(play(copy).event)[2] == boards(play(night).event)[2]


@pytest.mark.parametrize("space", [" ", "  ", "\t", "\xa0", "\xa0 "])
def test_our_comments_are_read_however_an_editor_spaces_them(space):
    games = {1: "2 w 1", 2: "1 b 0", 5: "6 w 1", 6: "5 b 0"}
    lines = [f"{f'001 {n:4}':89}{game:>10}" for n, game in games.items()]
    for comment in ("short names", "house player 6", "first board 7", "boards in round 1 1=8 5=7"):
        lines.append(f"### ChessHost: {comment}".replace(" ", space))
    event = read("\n".join(lines))[0]
    assert event.tournament.short_names and event.tournament.first_board == 7
    assert [each.entrant.house for each in event.competitors.values()] == [False] * 3 + [True]
    first, *_others = event.competitors.values()
    assert [table.number for table in event.sheets[0].tables] == [7, 8]
    assert event.sheets[0].tables[1].white.competitor.name == first.name


@pytest.mark.parametrize("line", ["1=7", "1=7 5=7", "1=7 5=0", "1=7 9=8", "1=7 5=99999"])
def test_board_numbers_that_do_not_fit_their_round_are_not_used(line):
    games = {1: "2 w 1", 2: "1 b 0", 5: "6 w 1", 6: "5 b 0"}
    content = "\n".join(f"{f'001 {n:4}':89}{game:>10}" for n, game in games.items())
    event = read(f"{content}\n### ChessHost: boards in round 1 {line}")[0]
    assert [table.number for table in event.sheets[0].tables] == [1, 2]


@pytest.mark.slow
def test_our_export_of_forty_players_in_six_cycles_is_read_back():
    night = Night.create(anyascii(player_list(40)), system="round-robin", cycles=6)
    while night.event.phase.has_more_rounds:
        night.start_round()
        with writing(actor(night), "result") as write:
            for game in write.event.rows.of(Game).values():
                if game.result == PENDING:
                    write.update(game, result=("10", "==", "01")[game.pk % 3])
    written = report_of(night)
    copy = imported(written)
    assert len(copy.event.published) == 234 and not copy.warnings
    assert standings(copy) == standings(night) and report_of(copy) == written


def test_as_many_rounds_as_forty_players_in_six_cycles_are_read():
    cells = "".join(f"  {{0:4}} {{{1 + n % 2}}} =" for n in range(234))
    lines = [f"{'001    1':89}{cells.format(2, *'wb')}", f"{'001    2':89}{cells.format(1, *'bw')}"]
    assert trf.read_trf("\n".join(lines)).history.rounds == 234
