import pytest

from containers.write import ContainerActor
from festivals.actions import moving
from festivals.actions.create import create_next, import_event
from festivals.files import read_event, write_event
from festivals.models import FestivalPrize
from tests.festivals.day import Day
from tests.night import soup, text
from tests.tournaments.display.test_prize_list import add, awards, overrule, places
from tournaments.actions.write import Actor, writing
from tournaments.files import BadFileError
from tournaments.forms.merging import OPENED


@pytest.fixture
def day(new_day):
    """Ana, Ben, Cleo and Dev, and then Elif, Finn, Gita and Hugo, have 3, 2, 1 and 0 points."""
    day = new_day({"Open": 4, "Juniors": 4}, system="round-robin", short_names=True)
    for name in ("Open", "Juniors"):
        night = day.section(name).play(3)
        with writing(Actor(night.tournament, "organiser"), "players") as write:
            for player in write.event.players.values():
                club = "North" if player.name[0] in "ABH" else "South"
                write.update(player, club=club, age="9" if player.name[0] in "CFG" else "adult")
    return day


def add_across(day, *cash, trophies=0, **conditions):
    answer = day.post("prizes/new/", **places(*cash, trophies=trophies), **conditions)
    assert answer.status_code == 302, soup(answer).select(".errorlist")
    return day.overview.public.prize_list.prizes[-1].pk


def shown(day):
    return awards(day.public("prizes/"))


def test_a_category_and_a_school_prize_across_sections(day):
    assert not soup(day.public()).select("a[href$='/prizes/']")
    add_across(day, "€30", 10, age_to=10)
    add_across(day, trophies=2, counted=3)
    assert shown(day) == [
        ["1st Finn L. €30", "2nd= Cleo M. €5", "2nd= Gita R. €5"],
        ["1st South Cup", "2nd North Cup"],
    ]
    assert soup(day.public()).select("a[href$='/prizes/']")
    assert "Larsen" not in text(day.public("prizes/"))


def test_nobody_takes_cash_from_their_section_and_across_sections(day):
    add(day.section("Juniors"), 50, 20)
    pk = add_across(day, 30, age_to=10)
    assert shown(day)[1] == ["1st= Cleo M. 15", "1st= Gita R. 15"]
    finn = day.section("Juniors").competitor("Finn Larsen").id
    assert "has one from their section" in overrule(day, pk, "1-cash", finn).said


def test_someone_passed_over_in_their_section_takes_no_prize_by_an_earlier_ruling(day):
    pk = add_across(day, trophies=1, age_to=10)
    dev = day.section("Open").competitor("Dev Patel").id
    overrule(day, pk, "1-trophy", dev)
    day.section("Open").post("prizes/pass-over/", who=dev)
    assert shown(day) == [[]]


def test_a_ruling_and_a_removal_are_undone(day):
    pk = add_across(day, trophies=1, age_to=10)
    added = day.festival.revision
    overrule(day, pk, "1-trophy", day.section("Open").competitor("Dev Patel").id)
    assert shown(day) == [["1st Dev P. Cup"]]
    ruled = day.festival.revision
    day.post(f"prizes/{pk}/remove/")
    assert shown(day) == []
    day.undo()
    assert shown(day) == [["1st Dev P. Cup"]]
    day.undo(ruled)
    assert shown(day) == [["1st Finn L. Cup"]]
    day.undo(added)
    assert shown(day) == []


def test_it_is_provisional_until_every_section_has_finished(day):
    add_across(day, trophies=1, counted=2)
    for name in ("Open", "Juniors"):
        assert "Provisional" in text(day.public("prizes/"))
        day.section(name).post("finish/")
    assert "Provisional" not in text(day.public("prizes/"))
    assert soup(day.get()).select("main a[href$='/manage/prizes/']")


def test_one_ceremony_and_one_certificate_each(day):
    for name in ("Open", "Juniors"):
        add(day.section(name), 5)
    add_across(day, trophies=1, rating_under=2396)
    called = [name.text for name in soup(day.get("prizes/ceremony/")).select("bdi")]
    assert called == ["Elif Kaya", "Ana Ruiz", "Elif Kaya"]
    assert text(day.get("prizes/cash/")).count("Total 5") == 2
    found = soup(day.get("prizes/certificates/", **{"for": "everyone"})).select(".certificate")
    assert len(found) == 8
    assert [li.text for li in found[-2].select("li")] == [
        "1st place · All sections, Rated under 2396",
        "1st place · Juniors, Overall",
    ]
    links = soup(day.get("prizes/")).select("#prize-list .menu a")
    assert [day.client.get(link["href"]).status_code for link in links] == [200, 200]


def test_two_desks_edit_one_prize(day):
    path = f"prizes/{add_across(day, 100, 50)}/"

    def opened(page):
        return {OPENED: soup(page).select_one(f"[name={OPENED}]")["value"]}

    first = opened(day.get(path))
    day.post(path, **places(120, 50), **first)
    asked = day.post(path, **places(130, 50), **first)
    assert "changed while the page was open. 1st: cash is now: 120." in text(asked)
    day.post(path, **places(100, 60), **first)
    day.post(path, **places(130, 50), **opened(asked))
    assert day.overview.public.prize_list.prizes[0].places == [[13000, ""], [6000, ""]]


def test_a_player_who_changed_section_counts_once(new_day):
    day = new_day({"Open": 4, "Juniors": 4})
    ana = day.section("Open").play(1).competitor("Ana Ruiz").id
    moving.move(ContainerActor(day.festival, "organiser"), [ana], day.part("Juniors").slug)
    day.section("Juniors").play(1)
    page = day.get("prizes/certificates/", **{"for": "everyone"})
    assert text(page).count("Ana Ruiz") == 1
    add_across(day, trophies=9)
    assert len(shown(day)[0]) == 8


@pytest.mark.parametrize("system", ["knockout", "keizer"])
def test_a_section_without_game_points_is_named_as_left_out(new_day, system):
    day = new_day({"Cup": 4}, system=system)
    day.section("Cup").play(1)
    add_across(day, 10)
    assert "no points to compare: Cup." in text(day.public("prizes/"))


def test_the_list_travels_in_a_saved_copy_and_to_next_time(day):
    pk = add_across(day, "€30", 10, age_to=10)
    overrule(day, pk, "1-cash", day.section("Juniors").competitor("Hugo Núñez").id)
    assert shown(day) == [["1st Hugo N. €30", "2nd Finn L. €10"]]
    saved = write_event(day.overview)
    copy = Day(import_event(read_event(saved.encode())).container.slug)
    assert shown(copy) == shown(day)
    with pytest.raises(BadFileError, match=r"prizes\[0\].rulings\[0\].section"):
        read_event(saved.replace('"section": 2', '"section": 3').encode())
    again = Day(create_next(day.overview, "Again", None, with_players=True).container.slug)
    assert "U10 1st €30 · 2nd €10" in text(again.public("prizes/"))
    assert not again.overview.public.prize_list.rulings


def test_the_results_files_have_the_prizes_across_sections(day):
    add_across(day, 30, age_to=10)
    assert awards(day.public("downloads/results.html")) == [["1st Finn L. 30"]]
    event = day.public("downloads/results.json").json()["event"]
    (winner,) = event["prizes"]["categories"][0]["winners"]
    entrants = event["sections"][winner["section"]]["tournament"]["entrants"]
    assert [each["name"] for each in entrants if each["id"] == winner["entrant"]] == ["Finn L."]


def test_an_event_with_prizes_can_be_erased(day):
    overrule(day, add_across(day, 30), "1-cash", "-")
    day.post("delete/")
    day.post("erase/")
    assert not FestivalPrize.objects.exists()


def test_a_school_has_a_certificate_for_each_prize_with_the_players_who_won_it(day):
    for name in ("Open", "Juniors"):
        add(day.section(name), trophies=1, counted=2)
    add_across(day, trophies=1, counted=3)
    found = soup(day.get("prizes/certificates/")).select(".certificate")
    assert [(each.h2.text, each.select(".lead")[1].text) for each in found] == [
        ("South", "Elif Kaya, Finn Larsen"),
        ("North", "Ana Ruiz, Ben Okafor"),
        ("South", "Elif Kaya, Finn Larsen, Cleo Marsh"),
    ]


def test_the_cash_sheet_adds_up_all_its_lists_and_keeps_currencies_apart(day):
    def total():
        return [each.text.strip() for each in soup(day.get("prizes/cash/")).select("#grand-total")]

    add(day.section("Open"), "€30", "12.50")
    assert total() == []
    add(day.section("Juniors"), 20)
    assert total() == ["To pay out in all: €62.50"]
    add_across(day, "£5", age_to=10)
    assert total() == ["To pay out in all: €62.50 + £5"]
