import re

import pytest
from django.db.models.signals import post_init

from tests.mistakes import board, helper_of, press, results, revision
from tests.night import soup, text
from tournaments.models import Change


@pytest.fixture
def night(new_night):
    night = new_night(7)
    night.start_round()
    return night


def lines(response):
    return [" ".join(item.get_text(" ").split()) for item in soup(response).select(".change")]


def test_it_says_who_changed_what_when_and_from_what_to_what(night):
    sam = helper_of(night)
    sam.enter(board(night), "10")
    night.enter(board(night), "==", overrules="on")
    ana = night.competitor("Ana Ruiz").player
    night.post(f"players/{ana.pk}/", name="<b>Ana</b>", rating=1650)
    night.set_status("Ben Okafor", "left")
    night.post("settings/", name="Blitz", system="monrad", planned_rounds=4, point_system="3")

    settings, left, edited, corrected, entered, *_ = lines(night.get("history/"))

    assert re.search(r"Round 1, board 1, Ana Ruiz – Dev Patel: 1–0\. Sam, \d\d:\d\d", entered)
    assert "½–½, was 1–0. Organiser" in corrected
    assert "Name: Ana Ruiz → <b>Ana</b>" in edited and "Rating: 2399 → 1650" in edited
    assert "Ben Okafor · Attendance: Here → Left early" in left
    told = lines(night.get(f"history/{revision(night)}/"))[0]
    assert "Tournament name: Tuesday Rapid → Blitz" in told and "Rounds: 3 → 4" in told
    assert "Points for a win: 1 → 3" in told and "Monrad" in told
    assert settings.startswith("The settings are saved")


def test_a_draw_is_spelt_out_on_a_page_of_its_own(night):
    link = soup(night.get("history/")).select_one("#change-2 a")
    told = lines(night.client.get(link["href"]))[0]
    assert "Round 1, Ana Ruiz: not paired → White on board 1" in told
    assert "Round 1, Gita Rao: not paired → Bye" in told


def test_undoing_from_the_history_marks_the_change_and_appends_its_reversal(night):
    night.enter(board(night, 0), "10")
    first = revision(night)
    night.enter(board(night, 1), "01")
    press(night, night.get("history/"), "Undo", f"#change-{first}")

    page = night.get("history/")
    assert results(night) == ["??", "01", "??"]
    assert lines(page)[0].startswith("Undone: Round 1, board 1")
    assert "1–0 → no result" in lines(page)[0]
    assert soup(page).select(f"#change-{first}.undone")
    assert not soup(page).select(f"#change-{first} button, #change-1 button")


def test_an_undoing_is_offered_as_redo_and_its_redoing_as_undo(night):
    night.enter(board(night), "10")
    press(night, night.get("history/"), "Undo", f"#change-{revision(night)}")
    press(night, night.get("history/"), "Redo", f"#change-{revision(night)}")

    again, undone, *_ = lines(night.get("history/"))

    assert results(night)[0] == "10" and again.endswith(" Undo") and undone.endswith(" Redone")


def test_publishing_round_one_tells_of_no_settings(night):
    assert re.fullmatch(
        r"Round 1 is published\. Organiser, \S+ Undo", lines(night.get("history/"))[0]
    )
    press(night, night.get("history/"), "Undo")
    assert "→" not in lines(night.get("history/"))[0]


def test_it_still_reads_after_its_people_and_rounds_are_gone(new_night):
    night = new_night(4, later=True)
    night.set_status("Ana Ruiz", "away")
    night.draw()
    night.post(f"entrants/{night.competitor('Ana Ruiz').id}/remove/")
    night.post("settings/", name="Cup", system="knockout")
    told = " ".join(text(night.get(f"history/{n}/")) for n in range(1, revision(night) + 1))
    assert "Ana Ruiz: in the list → not in the list" in told
    assert "Someone since removed · Attendance" in told and "None" not in told


def test_it_is_paged_and_loads_no_large_edits(new_night):
    night = new_night(60)
    night.play().start_round()
    for each in night.event.current.boards[:10]:
        night.enter(each, "10")
    loaded = []

    def note(instance, **_):
        loaded.append("edits" in vars(instance))

    post_init.connect(note, Change)
    try:
        first, last = night.get("history/"), night.get("history/", page="99")
    finally:
        post_init.disconnect(note, Change)

    assert (len(lines(first)), len(lines(last))) == (40, revision(night) - 40)
    assert lines(last)[-1].startswith("The tournament is created")
    assert loaded and not any(loaded)
    assert "not paired" not in text(first)
    assert lines(night.get("history/", page="x")) == lines(first)


def test_a_change_that_is_not_there_is_no_error(night):
    for number in (0, 99, 10**30):
        page = night.client.get(f"{night.url}manage/history/{number}/", follow=True)
        assert "no such change" in text(page)


def test_a_result_stays_on_one_line_and_a_name_beside_it_stays_text(night):
    night.post(f"players/{night.competitor('Ana Ruiz').player.pk}/", name="<b>Ana</b>")
    night.enter(board(night), "01")

    latest = soup(night.get("history/")).select_one(".what")

    assert [tag.text for tag in latest.select("*")] == ["0–1."]
    assert "<b>Ana</b>" in latest.text
