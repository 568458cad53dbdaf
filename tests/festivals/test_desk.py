"""What an event's desk offers before, during and after play."""

from tests.night import soup
from tests.tournaments.display.test_prize_list import places


def words(page, selector):
    return [" ".join(tag.get_text(" ").split()) for tag in soup(page).select(selector)]


def finished(new_day):
    day = new_day({"Open": 4, "Juniors": 4}, system="round-robin")
    for name in ("Open", "Juniors"):
        day.section(name).play(3)
    assert day.all("finish") == "Finished: Open, Juniors."
    return day


def test_the_roll_call_is_offered_while_a_section_can_be_paired(new_day):
    day = new_day()
    assert words(day.get(), ".sections-head a") == ["Roll call", "Add or change"]
    day.start()
    assert words(day.get(), ".sections-head a") == ["Add or change"]


def test_the_qr_code_folds_away_with_the_first_result(new_day):
    day = new_day()
    day.start()
    assert soup(day.get()).select("#share[open]")
    day.section("Juniors").finish_round()
    assert soup(day.get()).select("#share:not([open])")
    assert soup(day.get(qr="")).select("#share[open]")


def test_a_finished_event_names_its_winners_and_leads_to_the_prizes(new_day):
    day = finished(new_day)
    page = day.get()
    assert words(page, ".winners")[0] == "1 Ana Ruiz 2 Ben Okafor 3 Cleo Marsh"
    assert [tag["href"] for tag in soup(page).select("main .primary")] == [
        f"{day.url}manage/prizes/"
    ]


def test_one_press_gives_trophies_to_each_section_without_prizes(new_day):
    def prizes():
        return [len(part.event.prizes) for part in day.overview.parts]

    day = finished(new_day)
    day.post("prizes/podium/")
    assert prizes() == [1, 1]
    assert not soup(day.get("prizes/")).select("form[action$='podium/']")
    assert words(day.get("prizes/ceremony/"), "main")[0].count("Trophy") == 6
    revision = day.festival.revision
    day.post("prizes/podium/")
    assert day.festival.revision == revision
    day.undo()
    assert prizes() == [0, 0]

    day.section("Juniors").post("prizes/new/", **places(50))
    day.post("prizes/podium/")
    assert prizes() == [1, 1]


def test_a_sections_public_heading_does_not_repeat_the_event(new_day):
    day = new_day()
    page = day.section("Juniors").public("")
    assert words(page, "h1") == ["Juniors"]
    assert words(page, f".masthead a[href='{day.url}']")[0].endswith(day.festival.name)
