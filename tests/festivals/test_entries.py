"""An event's timetable, fees and sign-up."""

from datetime import UTC, date, datetime

import icalendar
import pytest
from django.test import Client

from containers.write import ContainerActor
from festivals.actions import sections
from festivals.actions.entries import save_sign_up_form
from tests.festivals.day import Day
from tests.night import soup, text
from tests.tournaments.views.desk.taps import press
from tournaments.models import SignUp

DAY = "2031-03-08"
QUESTIONS = dict.fromkeys(
    ("asks_club", "asks_birth_date", "asks_fide_id", "asks_national_id"), "no"
)


@pytest.fixture
def day(new_day):
    return new_day({"U10": 4, "U12": 6})


def save_timetable(day, **fields):
    page = day.get("timetable/")
    ticked = {box["name"]: "on" for box in soup(page).select("[type=checkbox][checked]")}
    return press(day, page, "Save the timetable", **ticked, **fields)


def timetables(day):
    return [part.tournament.timetable[:2] for part in day.overview.parts]


def fee_of(day, name):
    return f"fee_{day.part(name).slug}"


def ask(day, section, name, **fields):
    data = {"section": day.part(section).slug, "name": name, **fields}
    return Client().post(f"{day.url}sign-up/", data, follow=True)


def test_one_timetable_reaches_every_section_and_is_one_undo(day):
    save_timetable(day, day_1=DAY, time_1="10:00", every="30")
    assert timetables(day) == [[f"{DAY}T10:00", f"{DAY}T10:30"]] * 2
    assert day.festival.starts_on == date(2031, 3, 8)
    assert text(day.public()).count("Round 2 Sat 8 Mar 2031 10:30") == 1
    rounds = icalendar.Calendar.from_ical(day.public("timetable.ics").content).walk("VEVENT")
    summaries = [each["summary"] for each in rounds]
    assert summaries[:2] == ["Spring Open: Round 1", "Spring Open: Round 2"]
    assert len(set(summaries)) == len(summaries)
    day.undo()
    assert (timetables(day), day.festival.starts_on) == ([[], []], None)


def test_each_section_has_its_own_rating_report_dated_by_the_events_timetable(day):
    save_timetable(day, day_1=DAY, time_1="10:00", day_2="2031-03-09", time_2="10:00")
    day.play()
    day.play()
    for part in day.overview.parts:
        lines = day.section(part.name).get("rating-report/1.trf").text.splitlines()
        records = {line[:3]: line[4:].strip() for line in lines}
        assert records["012"] == f"Spring Open: {part.name}"
        assert (records["042"], records["132"].split()) == ("2031/03/08", ["31/03/08", "31/03/09"])
        ratings = [int(line[48:52]) for line in lines if line.startswith("001")]
        assert ratings == [competitor.rating for competitor in part.event.competitors.values()]


def test_a_section_with_its_own_times_keeps_them_and_is_shown_apart(day):
    save_timetable(day, day_1=DAY, time_1="10:00")
    day.section("U12").post("timetable/", day_1=DAY, time_1="14:00")
    assert "U12 It has a timetable of its own." in text(day.get("timetable/"))
    save_timetable(day, time_1="09:30")
    assert timetables(day) == [[f"{DAY}T09:30"], [f"{DAY}T14:00"]]
    assert [h.text for h in soup(day.public()).select("#timetable h3")] == ["U10", "U12"]


def test_a_stale_page_keeps_the_other_desks_change_and_asks_about_a_clash(day):
    stale = day.get("entries/")
    press(day, day.get("entries/"), "Save the fees", **{fee_of(day, "U10"): "£5"})
    press(day, stale, "Save the fees", **{fee_of(day, "U12"): "£8"})
    asked = press(day, stale, "Save the fees", **{fee_of(day, "U10"): "£6"})
    assert "U10 is now: £5. Save again to replace it." in text(asked)
    assert [part.tournament.fee for part in day.overview.parts] == ["£5", "£8"]
    press(day, asked, "Save the fees")
    assert [part.tournament.fee for part in day.overview.parts] == ["£6", "£8"]


def test_the_totals_add_up_each_sections_own_fee(day):
    fees = {fee_of(day, "U10"): "£5", fee_of(day, "U12"): "7.50"}
    press(day, day.get("entries/"), "Save the fees", **fees)
    for name in ("Ana Ruiz", "Finn Larsen"):
        assert f"{name} has paid." in press(day, day.get("entries/"), f"Paid : {name}").said
    totals = "£12.50 received from 2. £52.50 owed by 8."
    assert totals in text(day.get("entries/"))
    assert f"All sections: {totals}" in text(day.get("entries/print/"))
    day.undo()
    tapped = {"unpaid": day.section("U10").competitor("Ana Ruiz").id}
    answer = day.client.post(
        f"{day.url}manage/entries/paid/", tapped, headers={"HX-Request": "true"}
    )
    assert "£0 received from 0. £65 owed by 10." in text(answer)


def test_one_fee_can_be_given_to_every_section(day):
    press(day, day.get("entries/"), "Use the first fee", **{fee_of(day, "U12"): "£5"})
    assert [part.tournament.fee for part in day.overview.parts] == ["£5", "£5"]


def test_one_form_sends_each_sign_up_to_its_section_until_that_is_full(day):
    assert "Sign-up is closed" in text(day.public("sign-up/"))
    day.post("sign-ups/open/", open="")
    day.post("sign-ups/form/", **QUESTIONS | {"asks_club": "required", "most_entries": 7})
    assert "Sign up to play" in text(day.public())
    assert "Choose a section." in text(Client().post(f"{day.url}sign-up/", {"name": "Zoe Hart"}))
    assert "required" in text(ask(day, "U12", "Zoe Hart"))
    assert "has your name for U12" in text(ask(day, "U12", "Zoe Hart", club="Oak School"))
    refused = ask(day, "U12", "Yan Wu", club="Oak School")
    assert "That section takes no more sign-ups." in text(refused)
    assert "U12: Every place is taken." in text(refused)
    assert soup(refused).select_one("[name=name]")["value"] == "Yan Wu"
    assert [(s.name, s.tournament.slug) for s in SignUp.objects.all()] == [
        ("Zoe Hart", day.part("U12").slug)
    ]
    assert "U12 Entered: 6. Waiting for you: 1." in text(day.get("sign-ups/form/"))


def test_a_bye_is_held_to_the_chosen_sections_rules(day):
    day.post("sign-ups/open/", open="")
    day.section("U12").post("sign-ups/form/", **QUESTIONS, most_byes_asked=1)
    assert "no byes to ask for in round 2" in text(ask(day, "U10", "Zoe Hart", byes=[2]))
    ask(day, "U12", "Zoe Hart", byes=[2])
    assert SignUp.objects.get().byes == [2]


def test_opening_sign_up_names_a_section_whose_field_is_closed(new_day):
    day = new_day({"A": 4, "B": 4}, system="round-robin")
    day.section("A").start_round()
    assert "cannot take sign-ups: A." in day.post("sign-ups/open/", open="").said


def test_a_sections_own_cap_outlasts_a_change_to_the_questions(day):
    day.section("U12").post("sign-ups/form/", **QUESTIONS, most_entries=20)
    day.post("sign-ups/form/", **QUESTIONS | {"asks_club": "optional"})
    tournament = day.part("U12").tournament
    assert (tournament.most_entries, tournament.asks_club) == (20, "optional")


def test_someone_who_moves_after_playing_is_counted_once_at_the_new_fee(day):
    fees = {fee_of(day, "U10"): "£5", fee_of(day, "U12"): "£8"}
    press(day, day.get("entries/"), "Save the fees", **fees)
    press(day, day.get("roll-call/"), "Paid : Ana Ruiz")
    day.section("U10").play(1)
    for name, to, totals in (
        ("U10", "U12", "£8 received from 1. £63 owed by 9."),
        ("U12", "U10", "£5 received from 1. £63 owed by 9."),
    ):
        entrant = day.section(name).competitor("Ana Ruiz").id
        day.post(f"players/{entrant}/move/", to=day.part(to).slug)
        assert totals in text(day.get("roll-call/"))
        assert text(day.get("entries/")).count("Paid : Ana Ruiz") == 1


def test_the_timetable_reaches_a_new_section_and_moves_with_the_events_date(day):
    save_timetable(day, day_1=DAY, time_1="10:00")
    sections.add(ContainerActor(day.festival, "organiser"), "U14")
    assert timetables(day) == [[f"{DAY}T10:00"]] * 3
    press(day, day.get("settings/"), "Save", starts_on="2031-03-15")
    assert timetables(day) == [["2031-03-15T10:00"]] * 3
    assert (day.festival.ends_on or day.festival.starts_on) == date(2031, 3, 15)


def test_a_section_on_the_second_day_stays_there_when_the_event_moves_or_is_copied(day):
    day.section("U12").post("timetable/", day_1="2031-03-09", time_1="14:00")
    day.post("timetable/", day_1="2031-03-08", time_1="10:00", **{f"for_{day.part('U10').slug}": 1})
    press(day, day.get("settings/"), "Save", starts_on="2031-03-15", ends_on="2031-03-16")
    assert timetables(day) == [["2031-03-15T10:00"], ["2031-03-16T14:00"]]
    again = Day(day.post("next-time/", name="Again", starts_on="2031-03-22").url.split("/")[2])
    assert timetables(again) == [["2031-03-22T10:00"], ["2031-03-23T14:00"]]


def test_waiting_sign_ups_show_at_the_events_desk_and_roll_call_but_not_to_a_helper(day):
    day.post("sign-ups/open/", open="")
    ask(day, "U12", "Zoe Hart")
    for path in ("", "roll-call/"):
        assert "U12: 1 sign-up is waiting for you" in text(day.get(path))
    day.post("helpers/", name="Sam")
    sams = day.festival.links.get(name="Sam").get_absolute_url()
    seen = text(Client().get(sams, follow=True))
    assert "U12" in seen and "sign-up" not in seen


def test_sign_up_for_an_added_section_closes_with_the_others(day):
    closes = datetime(2020, 3, 1, tzinfo=UTC)
    day.post("sign-ups/open/", open="")
    save_sign_up_form(ContainerActor(day.festival, "organiser"), {"sign_up_closes_at": closes}, {})
    day.post("sections/", name="U14")
    assert day.part("U14").tournament.sign_up_closes_at == closes
    assert "Sign-up is closed" in text(day.public("sign-up/"))
