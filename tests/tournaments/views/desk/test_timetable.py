import json
from datetime import date, datetime

import icalendar
import pytest

from tests.night import soup, text
from tests.tournaments.files.nights import as_json, imported
from tests.tournaments.views.desk.taps import press
from tournaments.actions.setup.next_week import create_from_earlier
from tournaments.files.assembly import BadFileError

DAY = "2031-03-08"


def save(night, page=None, **fields):
    return press(night, page or night.get("timetable/"), "Save the timetable", **fields)


def starts(night, path=""):
    line = soup(night.public(path)).select_one("#coming-starts")
    return line and line.get_text(strip=True)


def undo(night):
    return night.post("undo/", revisions=night.tournament.revision)


@pytest.fixture
def night(new_night):
    night = new_night(8, later=True, planned_rounds=3, minutes=10, venue="Hall; side, door")
    save(night, day_1=DAY, time_1="10:00", every="45")
    return night


def test_one_time_and_an_interval_fill_every_round(night):
    assert night.tournament.timetable == [f"{DAY}T10:00", f"{DAY}T10:45", f"{DAY}T11:30"]
    assert "Round 3 Sat 8 Mar 2031 11:30" in text(night.public("timetable/"))


def test_phones_and_the_projector_say_when_the_next_round_starts(night):
    assert starts(night) == "Round 1 on Sat 8 Mar at 10:00"
    night.start_round()
    assert starts(night) == starts(night, "screen/") == "Round 1 at 10:00 · Round 2 at 10:45"
    night.finish_round()
    assert starts(night) == "Round 2 at 10:45"
    assert "Round 2 at 10:45" in text(night.public(patch=""))
    night.play(2)
    assert starts(night) is None


def test_a_round_that_will_not_be_played_is_not_announced(night):
    save(night, rounds=4, time_4="13:00")
    night.play(3)
    assert starts(night) is None
    assert "Round 4" not in text(night.public("timetable/"))


@pytest.mark.parametrize("system", ["dutch", "round-robin", "knockout"])
def test_the_rating_report_takes_its_dates_from_the_timetable(new_night, system):
    night = new_night(4, later=True, system=system, planned_rounds=3)
    save(night, day_1=DAY, every=str(7 * 24 * 60))
    night.play(2)
    save(night, day_2="2031-03-16")
    lines = night.get("rating-report/1.trf").text.splitlines()
    records = {line[:3]: line[4:].split() for line in lines}
    assert records["132"][:2] == ["31/03/08", "31/03/16"]
    assert (records["042"], records["052"]) == (["2031/03/08"], ["2031/03/22"])
    undo(night)
    assert night.event.sheet(2).date == date(2031, 3, 15)


def test_the_calendar_file_has_each_round_on_the_halls_clock(night):
    save(night, time_2="10:15", day_3="2031-03-09", time_3="")
    response = night.public("timetable.ics")
    assert response["Content-Type"].startswith("text/calendar")
    first, second, third = icalendar.Calendar.from_ical(response.content).walk("VEVENT")
    assert (first["summary"], first["location"]) == ("Tuesday Rapid: Round 1", "Hall; side, door")
    assert (first.start, first.end) == (datetime(2031, 3, 8, 10), datetime(2031, 3, 8, 10, 15))
    assert (second.end, third.start) == (datetime(2031, 3, 8, 10, 35), date(2031, 3, 9))


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"time_3": "09:00"}, "Round 3 must start after round 2."),
        ({"day_2": "2031-03-07"}, "Round 2 must start after round 1."),
        ({"time_2": "soon"}, "Enter a valid time."),
        ({"time_3": "", "every": "30"}, "Give a round its time first"),
    ],
)
def test_a_slip_is_named_and_nothing_typed_is_lost(night, fields, error):
    before = night.tournament.timetable
    page = save(night, time_1="09:30", **fields)
    assert error in text(page)
    assert soup(page).select_one("[name=time_1]")["value"] == "09:30"
    assert night.tournament.timetable == before


def test_showing_more_rounds_keeps_what_is_typed_and_saves_nothing(night):
    page = press(night, night.get("timetable/"), "Show more rounds", time_1="09:30")
    assert night.tournament.timetable[0] == f"{DAY}T10:00"
    save(night, page, time_8="18:00")
    assert night.tournament.timetable[::7] == [f"{DAY}T09:30", f"{DAY}T18:00"]


def test_two_desks_each_keep_their_change(night):
    stale = night.get("timetable/")
    save(night, rounds=4, time_3="12:00", time_4="13:00")
    save(night, stale, time_1="09:30")
    assert [start[-5:] for start in night.tournament.timetable] == [
        *("09:30", "10:45", "12:00", "13:00")
    ]
    assert save(night, stale, time_3="12:30").status_code == 409


def test_it_moves_with_the_date_and_to_next_week(night):
    moved = press(night, night.get("settings/"), "Save", starts_on="2031-03-09")
    assert "The timetable moves with the date." in moved.said
    tournament = night.tournament
    assert (tournament.timetable[0], tournament.ends_on) == ("2031-03-09T10:00", date(2031, 3, 9))
    assert "1: Sun 9 Mar, 10:00" in text(night.get(f"history/{tournament.revision}/"))
    link = create_from_earlier(night.event, {"starts_on": date(2031, 3, 16)}, {}, [])
    assert link.tournament.timetable[2] == "2031-03-16T11:30"


def test_it_goes_out_and_in_as_json(night):
    assert imported(as_json(night)).tournament.timetable == night.tournament.timetable
    document = json.loads(as_json(night))
    document["tournament"]["timetable"][1] = "2031-02-30"
    with pytest.raises(BadFileError, match=r"tournament\.timetable"):
        imported(json.dumps(document).encode())
