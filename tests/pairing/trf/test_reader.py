from datetime import date

import pytest

from pairing.history import Forbidden, Record
from pairing.scoring import Colour, Outcome, Scoring
from pairing.trf import Details, Event, Notice, RequestedBye, TrfError, read_trf
from tests.pairing.trf.events import FILES, four, player, trf

ANNA = "001    1 wWFM Example, Anna                     2050 GER    12345678 2001/07/09  1.0    2"


def scores(report):
    return [report.history.score(entrant) for entrant in report.history.players]


def notices(report):
    return [(warning.notice, warning.line) for warning in report.warnings]


def test_a_players_line():
    report = read_trf(trf(ANNA + "     2 w 1", player(2, "1 b 0")))
    anna = report.history.players[0]
    assert (anna.name, anna.rating) == ("Example, Anna", 2050)
    assert anna.records == (Record(Outcome.WIN, 2, Colour.WHITE),)
    assert report.details == {
        1: Details("w", "WFM", "GER", 12345678, date(2001, 7, 9), 2),
        2: Details(),
    }
    assert not report.warnings


def test_the_header():
    header = ("012 Open", "022 Graz", "032 AUT", "042 2026/06/01", "052 2026/06/03", "062 9 (9)")
    more = ("092 Swiss", "102 Chief", "112 One", "112 Two", "122 90+30", "222 5400+30", "182 Us")
    dates = f"{'132':91}26/06/01{'':12}26/06/03"
    assert read_trf(four(*header, *more, dates, "192 FIDE_DUTCH")).event == Event(
        name="Open",
        city="Graz",
        federation="AUT",
        start=date(2026, 6, 1),
        end=date(2026, 6, 3),
        round_dates=(date(2026, 6, 1), "", date(2026, 6, 3)),
        chief_arbiter="Chief",
        deputies=("One", "Two"),
        time_control="90+30",
        time_control_code="5400+30",
        kind="Swiss",
        system="FIDE_DUTCH",
        program="Us",
    )


@pytest.mark.parametrize(
    "text",
    ["2005-07-28", "28. 07. 2005", "28/07/2005", "7/28/2005", "Jul 28, 2005", "28 July 2005"],
)
def test_dates_in_any_spelling(text):
    report = read_trf(four(f"042 {text}", f"{'132':91}28.07.05"))
    assert report.event.start == report.event.round_dates[0] == date(2005, 7, 28)
    assert not report.warnings


def test_a_doubtful_date_is_reported_and_an_unreadable_one_kept():
    report = read_trf(four("042 01/02/2024", "052 Easter"))
    assert (report.event.start, report.event.end) == (date(2024, 2, 1), "Easter")
    assert notices(report) == [(Notice.DATE_GUESSED, 6)]


def test_old_titles_birth_years_and_zeros():
    line = (
        "001    1 f wg Old,Style                            0               0 1978/00/00  0.0    0"
    )
    report = read_trf(line)
    assert report.details[1] == Details("w", "WGM", birth="1978")
    assert report.history.players[0].rating is None


@pytest.mark.parametrize("end", ["\r", "\n", "\r\n", "\r\r\n", " \t\n\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le"])
def test_line_ends_and_encodings(end, encoding):
    text = four().replace("Player 1", "Müller Š")
    assert read_trf(text.replace("\n", end).encode(encoding)) == read_trf(text)
    assert read_trf(text).history.players[0].name == "Müller Š"


@pytest.mark.parametrize("name", ["Müller, Jörg", "Zoë", "Иванов, Пётр", "王"])
@pytest.mark.parametrize("rating", ["", 2050])
def test_names_padded_by_bytes_or_by_characters(name, rating):
    def file(padded):
        first = player(1, "2 w 1", points="1.0", name="@" * 33, rating=rating)
        return trf(first.replace("@" * 33, padded), player(2, "1 b 0")).encode()

    report = read_trf(file(name.encode().ljust(33).decode()))
    assert report == read_trf(file(name.ljust(33)))
    assert (report.history.players[0].name, scores(report)) == (name, [10, 0])
    assert report.history.players[0].rating == (rating or None)


def test_text_copied_from_a_terminal_or_a_web_page():
    copied = four("  \x1b[32mXXZ 4\x1b[0m").replace("  ", "\u00a0 ")
    assert read_trf(copied) == read_trf(four("XXZ 4"))


def test_swiss_manager_with_a_round_paired_but_unplayed():
    rulers = ("", "         1         2         3         4", "1234567890" * 4, "DDD SSSS sTTT NN")
    lines = (
        player(1, "2 w 1", "3 b  ", points="1.0"),
        player(2, "1 b 0", "0000 - U", points="0.0"),
        player(3, "0000 - U", "1 w  ", points="0.5"),
    )
    report = read_trf(trf("142 5", *rulers, *lines))
    assert report.history.players[0].records[1] == Record(Outcome.PENDING, 3, Colour.BLACK)
    assert report.history.scoring.bye == 5
    assert notices(report) == [(Notice.SCORING_DEDUCED, 8)]


def test_lichess_byes_absences_and_games_in_progress():
    lines = (
        player(1, "2 w 1", "3 b Z", name=" anna"),
        player(2, "1 b 0", "U"),
        player(3, "H", "1 w Z"),
        player(4, "F", "-", "0000   -"),
    )
    history = read_trf(trf("032 Lichess", "052", "XXR 9", *lines)).history
    outcomes = ["".join(r.outcome.value for r in p.records) for p in history.players]
    assert outcomes == ["1?", "0U", "H?", "UZ"]
    assert (history.players[0].name, history.absent, history.total_rounds) == ("anna", {4}, 9)


def test_an_old_report_with_colourless_forfeits_and_lines_that_stop():
    lines = (
        player(1, "2 - +", "0000 - +", "3 W w"),
        player(2, "1 - -"),
        player(3, "", "0000 - =", "1 B l"),
    )
    players = read_trf(trf(*lines)).history.players
    assert ["".join(r.outcome.value for r in p.records) for p in players] == ["+UW", "-ZZ", "ZHL"]
    assert players[0].records[0] == Record(Outcome.FORFEIT_WIN, 2)


@pytest.mark.parametrize(
    ("lines", "scoring"),
    [
        (["162  W 3.0    D 1.0"], Scoring(30, 10, bye=30)),
        (["162  P 0.5"], Scoring(bye=5)),
        (["162  W 3.0    D 2.0    L 1.0    A 0.5"], Scoring(30, 20, 10, 30, 5, 5)),
        (["XXS W=3 D=1"], Scoring(30, 10, bye=10)),
        (["XXS W=2 D=1 PAB=.5", "XXS W=3"], Scoring(30, 10, bye=5)),
        (["BBW  3.0", "BBD  1.0"], Scoring(30, 10, bye=30)),
        (["BBU  0,5"], Scoring(bye=5)),
    ],
)
def test_a_stated_point_system(lines, scoring):
    report = read_trf(four(*lines))
    assert (report.history.scoring, report.warnings) == (scoring, ())


def test_a_point_system_is_deduced_only_when_none_is_stated():
    points = ("3.0", "1.0", "0.0", "1.0")
    deduced = read_trf(four(points=points))
    assert (scores(deduced), notices(deduced)) == ([30, 10, 0, 10], [(Notice.SCORING_DEDUCED, 1)])
    stated = read_trf(four("162  W 1.0", points=points))
    assert scores(stated) == [10, 5, 0, 5]
    assert [w.players for w in stated.warnings] == [(1,), (2,), (4,)]


def test_points_that_do_not_add_up_are_reported():
    (warning,) = read_trf(four(points=("1.0", "1.5", "0.0", "0.5"))).warnings
    assert warning.notice is Notice.POINTS_DIFFER
    assert str(warning) == "line 2: player 2 has 1.5 points, but the results add up to 0.5"


@pytest.mark.parametrize("points", ["0.0", "0.5"])
def test_the_coming_bye_may_be_in_the_points_or_not(points):
    report = read_trf(four(player(5, "0000 - Z", "0000 - H", points=points)))
    assert (scores(report)[4], report.history.absent, report.warnings) == (0, {5}, ())


@pytest.mark.parametrize(
    ("points", "lines", "outcome"),
    [
        ("0.5", [], Outcome.POSTPONED),
        ("0.0", [], Outcome.PENDING),
        ("", ["162  X 0.5"], Outcome.POSTPONED),
        ("", ["162  X 0.0"], Outcome.PENDING),
    ],
)
def test_an_unknown_result_is_a_draw_only_if_counted_as_one(points, lines, outcome):
    games = player(1, "2 w ?", points=points), player(2, "1 b ?", points=points)
    report = read_trf(trf(*games, *lines))
    assert (report.history.players[0].records[0].outcome, report.warnings) == (outcome, ())


@pytest.mark.parametrize(
    ("line", "notice"),
    [
        ("299          -1.0   1    2", Notice.NOT_APPLIED),
        ("XXS BD=1", Notice.NOT_APPLIED),
        ("XXS WD=1", Notice.NOT_APPLIED),
        ("212 BH,PTS", Notice.RANKING_CHANGED),
        ("202 BH,LUCK", Notice.RANKING_CHANGED),
        ("240 H   1    2", Notice.SKIPPED),
        ("240 H   4    2", Notice.SKIPPED),
        ("XXQ 1 2", Notice.SKIPPED),
        ("Sent from my phone", Notice.SKIPPED),
    ],
)
def test_nothing_is_ignored_in_silence(line, notice):
    assert [warning.notice for warning in read_trf(four(line)).warnings] == [notice]


def test_two_winners_are_reported():
    report = read_trf(trf(player(1, "2 w 1"), player(2, "1 b 1")))
    assert notices(report) == [(Notice.ODD_RESULT, 1)]


def test_requested_byes_in_all_three_forms():
    lines = ("XXZ 1 2", "240 H   2    2", "240 F   3    4", "240 H   1    5")
    report = read_trf(four(*lines, player(5, "", "", "0000 - H")))
    assert report.history.absent == {1, 2}
    assert report.history.players[4].records == (Record(Outcome.HALF_BYE),)
    assert report.requested_byes == (
        RequestedBye(1, 2),
        RequestedBye(2, 2, Outcome.HALF_BYE),
        RequestedBye(4, 3, Outcome.FULL_BYE),
        RequestedBye(5, 3, Outcome.HALF_BYE),
    )


def test_virtual_points_and_forbidden_pairs_in_both_forms():
    lines = (
        "250       1.0   1   2    1    2",
        "XXA    3  0.0  0.5",
        "XXP 1 2 4",
        "260   2   3    3    4",
    )
    history = read_trf(four(*lines)).history
    assert [p.virtual_points for p in history.players] == [(10, 10), (10, 10), (0, 5), ()]
    assert history.forbidden == (Forbidden({1, 2, 4}), Forbidden({3, 4}, 2, 3))


@pytest.mark.parametrize("line", ["202 BH/C1,sb", "212 PTS, BH-C1, SB"])
def test_the_tie_break_list(line):
    assert read_trf(four(line)).history.tiebreaks == ("BH/C1", "SB")


def test_baku_asked_for_by_the_type_of_event_alone():
    def virtual_points(*lines):
        report = read_trf(trf(*map(player, range(1, 10)), "142 9", "192 FIDE_DUTCH_BAKU", *lines))
        return [p.virtual_points for p in report.history.players], notices(report)

    assert virtual_points() == ([(10, 10, 10, 5, 5)] * 6 + [()] * 3, [])
    assert virtual_points("XXA    1  1.0") == ([(10,)] + [()] * 8, [])
    assert virtual_points("162  W 3.0    D 1.0") == ([()] * 9, [(Notice.NOT_APPLIED, 11)])


def test_the_initial_colour_is_stated_or_seen_in_round_one():
    assert read_trf(four("XXC black1")).history.initial_colour is Colour.BLACK
    assert read_trf(four()).history.initial_colour is Colour.WHITE
    late = trf(player(1, "0000 - Z"), player(2, "3 b 1"), player(3, "2 w 0"))
    assert read_trf(late).history.initial_colour is Colour.BLACK


def test_xxc_rank_numbers_the_players_in_the_order_of_their_lines():
    lines = (player(7, "2 w 1"), player(2, "7 b 0"), player(4), "XXC rank", "XXZ 7", "XXP 4 2")
    report = read_trf(trf(*lines, "XXR 3"))
    assert [p.name for p in report.history.players] == ["Player 7", "Player 2", "Player 4"]
    assert report.history.players[1].records[0].opponent == 1
    assert (report.history.absent, report.history.forbidden[0].players) == ({1}, {2, 3})
    assert [report.details[n].file_id for n in (1, 2, 3)] == [7, 2, 4]


def test_a_national_record_adds_to_the_player():
    report = read_trf(four(f"{'FRA    2':48}1840{'K123':>16}"))
    assert report.details[2] == Details(national_rating=1840, national_id="K123")


@pytest.mark.parametrize("line", ["192 BERGER_ROUNDROBIN", "092 Individual: Round-Robin"])
def test_a_round_robins_free_round_is_a_rest(line):
    history = read_trf((FILES / "round-robin.trf").read_text() + line).history
    assert history.fixed_schedule
    assert history.players[0].records[0] == Record(Outcome.REST)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (player(4), "starting rank 4 is already used in line 4"),
        (player(0), "starting rank .* must be 1 or more"),
        (player(5, "9 w 1"), "player 5 meets 9, who is not in the file"),
        (player(5, "5 w 1"), "who is themself"),
        (player(5, "1 w 1"), "player 5 meets 1, but line 1 has 3"),
        (player(5, "0000 - Q"), r"round 1 \(columns 92-99\) has 'Q'"),
        (player(5, "1 w U"), "'U', which is no result of a game"),
        (player(5, "1 x 1"), "must look like"),
        (player(5, rating="n/a"), r"the rating \(columns 49-52\) must be a whole number"),
        (player(5, points="one"), "the points .* must be a number"),
        (player(5, name="x" * 34, rating=1800), "the rating must stand in columns 49-52"),
        (player(5, "0000 - H")[2:], "looks like a player"),
        ("142 4", "number of rounds differs from that in line 5"),
        ("142 nine", "must be a whole number, not 'nine'"),
        ("152 green", "must be white or black"),
        ("162  Q 1.0", "no kind of result called 'Q'"),
        ("XXS W=0.25", "must be a number such as 2.5"),
        ("XXZ 17", "names number 17, which is not in the file"),
        ("240 Q   2    1", "needs F, H or Z"),
        ("250 1.0 1 3 1 20", "must"),
        ("260   3   2    1    2", "run backwards"),
    ],
)
def test_an_error_names_the_line_and_the_cause(line, cause):
    with pytest.raises(TrfError, match=f"^line 6: .*{cause}") as caught:
        read_trf(four(line))
    assert caught.value.line == 6


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ("2 w 1", "1 w 0", "the same colour"),
        ("2 - 1", "1 - 0", "neither has a colour"),
        ("2 w 1", "1 b -", "in a game played, but line 2 has it forfeited"),
        ("2 w 1", "1 b  ", "has it without a result"),
    ],
)
def test_the_two_halves_of_a_game_must_agree(first, second, cause):
    with pytest.raises(TrfError, match=cause):
        read_trf(trf(player(1, first), player(2, second)))


@pytest.mark.parametrize("data", [b"", b"name,rating\nAnna,1800\n", b"PK\x03\x04\xff\x00"])
def test_another_kind_of_file_is_refused(data):
    with pytest.raises(TrfError, match="not a TRF file"):
        read_trf(data)
