from dataclasses import replace
from datetime import date

import pytest

from pairing.history import Forbidden, History, Player, Record
from pairing.scoring import Colour, Outcome, Scoring
from pairing.trf import Details, Event, Report, RequestedBye, TrfError, read_trf, write_trf
from tests.pairing.trf.events import FILES, four, with_history


@pytest.mark.parametrize("path", sorted(FILES.glob("*.trf")), ids=lambda path: path.stem)
def test_a_file_comes_back_as_it_went_out(path):
    report = read_trf(path.read_bytes())
    written = write_trf(report)
    assert read_trf(written) == report
    assert write_trf(read_trf(written)) == written


def test_an_event_under_way_is_written_column_for_column():
    anna = Player(1, "Example, Anna", 2050, (Record(Outcome.WIN, 2, Colour.BLACK),), (30, 30, 10))
    ben = Player(2, "Sample, Ben", None, (Record(Outcome.LOSS, 1, Colour.WHITE),))
    report = Report(
        History(
            (anna, ben),
            total_rounds=5,
            scoring=Scoring(30, 10, bye=10),
            initial_colour=Colour.BLACK,
            absent=frozenset({2}),
            forbidden=(Forbidden(frozenset({1, 2}), 2, 5),),
            tiebreaks=("BH/C1", "SOLK"),
        ),
        Event("Open", start=date(2026, 6, 1), round_dates=(date(2026, 6, 1),), deputies=("A", "B")),
        {1: Details("w", "WFM", "GER", 12345678, date(2001, 7, 9), 1), 2: Details(birth="1978")},
        (RequestedBye(2, 2, Outcome.HALF_BYE), RequestedBye(1, 4, Outcome.FULL_BYE)),
    )
    assert write_trf(report).split("\r\n") == [
        "012 Open",
        "042 2026/06/01",
        "062 2",
        "072 1",
        "112 A",
        "112 B",
        "132" + " " * 88 + "26/06/01",
        "142 5",
        "152 B",
        "162  W 3.0    D 1.0    L 0.0    P 1.0",
        "202 BH/C1,OTHER_SOLK",
        "XXR 5",
        "XXC black1",
        "001    1 wWFM Example, Anna                     2050 GER    12345678 2001/07/09  3.0    1"
        "     2 b 1",
        "001    2      Sample, Ben                                            1978/00/00  1.0     "
        "     1 w 0  0000 - H",
        "240 F   4    1",
        "250       3.0   1   2    1    1",
        "250       1.0   3   3    1    1",
        "260   2   5    1    2",
        "",
    ]
    assert read_trf(write_trf(report)) == report


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Müller, Łukasz Ørn ß", "Muller, Lukasz Orn ss"),
        ("a\r\n001    9 b\x85c\u2028d\te\x00f", "a 001 9 b c d e f"),
        ("王\u202e\ud800", "??"),
        ("x" * 32 + " yz", "x" * 32),
    ],
)
def test_no_text_can_break_a_line_or_shift_a_column(text, name):
    plain = read_trf(four())
    players = tuple(replace(player, name=text) for player in plain.history.players)
    event = Event(
        text, text, text, text, text, (text,), text, (text,), text, text, text, text, text
    )
    details = {1: Details(text, text, text, birth=text)}
    written = write_trf(replace(with_history(plain, players=players), event=event, details=details))
    back = read_trf(written)
    assert written.isascii() and written.replace("\r\n", "").isprintable()
    assert back.history.players == tuple(replace(player, name=name) for player in players)
    assert write_trf(back) == written


@pytest.mark.parametrize("outcome", [Outcome.PENDING, Outcome.POSTPONED, Outcome.FORFEIT_LOSS])
def test_unfinished_and_doubly_forfeited_games_come_back(outcome):
    players = tuple(
        Player(n, records=(Record(outcome, 3 - n, colour),)) for n, colour in enumerate(Colour, 1)
    )
    back = read_trf(write_trf(Report(History(players, 3))))
    assert (back.history.players, back.warnings) == (players, ())


@pytest.mark.parametrize("rest", [0, 5, 10])
def test_a_rest_keeps_its_points(rest):
    report = read_trf((FILES / "round-robin.trf").read_text() + "092 Round robin")
    report = replace(with_history(report, scoring=Scoring(rest=rest)), event=Event())
    written = write_trf(report)
    back = read_trf(written).history
    assert written.count("0000 - U") == 5
    assert (back.players, back.scoring.rest) == (report.history.players, rest)
    assert write_trf(read_trf(written)) == written


def test_a_hundred_points_fit():
    byes = Player(1, records=(Record(Outcome.ALLOCATED_BYE),) * 35)
    written = write_trf(Report(History((byes,), 35, Scoring(30, 10, bye=30))))
    assert "105.0       0000 - U" in written
    assert read_trf(written).warnings == ()


@pytest.mark.parametrize("player", [Player(10_000), Player(1, rating=12_345), Player(1, rating=-1)])
def test_a_number_that_does_not_fit_is_refused(player):
    with pytest.raises(TrfError, match=r"does not fit|negative"):
        write_trf(Report(History((player,), 1)))
