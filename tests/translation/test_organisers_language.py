"""The language of the projector, paper and downloads: its default, its choice, and who follows."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from clubs.models import Club
from festivals.models import Festival
from tests.clubs.secretary import Secretary
from tests.festivals.day import Day
from tests.languages import speaking, tags_in
from tests.mistakes import helper_of, undo
from tests.night import NAMES, Night, soup
from tournaments.models import Tournament

pytestmark = pytest.mark.usefixtures("db", "tagged")


def shown(address, **headers):
    response = Client().get(address, headers={"Accept-Language": "fr", **headers})
    assert tags_in(response.content) == {response["Content-Language"]} - {"en-gb"}
    return response["Content-Language"]


def imported(text):
    with speaking("es"):
        response = Client().post("/import/", {"file": SimpleUploadedFile("copy", text.encode())})
    assert response.status_code in (200, 302)


def languages(tournaments):
    return [each.language for each in tournaments.order_by("pk")]


def test_it_starts_as_the_language_that_the_tournament_was_made_in():
    with speaking("de"):
        night = Night.create(4).play(1)
    assert shown(night.url) == "fr"
    for path in ("screen/", "print/rounds/1/", "downloads/standings.csv", "downloads/results.html"):
        assert shown(night.url + path) == "de"
        assert shown(f"{night.url}{path}?lang=nl") == "nl"
    chat = soup(Client().get(f"{night.url}downloads/", headers={"Accept-Language": "fr"}))
    assert tags_in(chat.textarea.text) == {"de"} and chat.html["lang"] == "fr"


def test_a_readers_own_choice_does_not_reach_the_hall():
    url = Night.create(4).url
    chose = {"Host": "testserver", "Referer": f"http://testserver{url}?lang=de"}
    assert shown(f"{url}screen/", Accept="text/html", **chose) == "en-gb"
    sheet = soup(Client().get(f"{url}print/poster/"))
    assert not sheet.select(".languages, script[src*='language.js']")


def test_it_is_chosen_even_after_the_end_and_undone():
    night = Night.create(4, planned_rounds=1).play(1)
    night.post("finish/")
    assert night.tournament.finished and shown(f"{night.url}screen/") == "en-gb"
    assert soup(night.get("more/")).select("a[href$='/manage/language/']")
    said = night.post("language/", language="nl").said
    assert said == "The projector, paper and downloads are now in: Nederlands."
    assert shown(f"{night.url}screen/") == "nl"
    assert soup(night.get("language/")).select_one(":checked")["value"] == "nl"
    undo(night)
    assert shown(f"{night.url}screen/") == "en-gb"


def test_only_the_organiser_chooses_and_only_one_of_ours():
    night = Night.create(4)
    assert helper_of(night).post("language/", language="de").status_code == 403
    assert night.post("language/", language="xx").status_code == 422
    assert night.tournament.language == "en-gb"


@pytest.mark.parametrize(("running", "name"), [("club", "Club night"), ("school", "School event")])
def test_next_week_keeps_it_and_knows_a_default_name_in_any_language(running, name):
    with speaking("de"):
        night = Night.create(4, name="", running=running)
    assert "value" not in soup(night.get("next-week/")).select_one("[name=name]").attrs
    night.post("next-week/", entrants=list(night.event.competitors), starts_on="2031-03-08")
    again = Tournament.objects.latest("pk")
    assert again.language == "de" and again.name == f"‹de›{name}, 8. März"


def test_names_that_we_make_up_are_in_the_language_of_the_paper():
    with speaking("de"):
        night = Night.create(4, later=True)
    night.post("teams/draw/", boards=2, method="balanced")
    night.post("prizes/podium/")
    assert [c.name for c in night.event.competitors.values()] == ["‹de›Team 1", "‹de›Team 2"]
    assert night.event.prizes[0].places[0] == [0, "‹de›Trophy"]


def test_an_erased_member_is_named_in_the_clubs_language():
    with speaking("de"):
        club = Secretary.create(4)
    night = club.play()
    club.person(NAMES[0], "erase/", confirmed="")
    assert "‹de›Former member 1" in night.points()


def test_a_copy_keeps_it_and_an_older_copy_is_in_english():
    with speaking("de"):
        copy = Night.create(4).get("tournament.json").json()
    holder = copy.get("tournament", copy)
    for code in (holder.pop("language"), None, "pt"):
        holder.pop("language", None)
        holder.update({"language": code} if code else {})
        imported(json.dumps(copy))
    assert languages(Tournament.objects) == ["de", "de", "en-gb", "pt"]
    assert shown(Tournament.objects.latest("pk").get_absolute_url() + "screen/") == "en-gb"


def test_the_results_data_is_the_same_for_every_reader():
    with speaking("de"):
        address = Night.create(4).play(1).url + "downloads/results.json"
    data = Client().get(f"{address}?lang=fr", headers={"Accept-Language": "nl"}).json()
    assert data == Client().get(address).json() and data["language"] == "de"
    first = data["tournament"]["stages"][0]["rounds"][0]
    assert (first["name"], first["matches"][0]["games"][0]["result"]) in [
        ("‹de›Round 1", "1-0"),
        ("‹de›Round 1", "0-1"),
    ]


def test_sections_follow_their_event_with_one_undo():
    with speaking("de"):
        day = Day.create()
    day.section("Juniors").post("language/", language="es")
    assert shown(day.section("Juniors").url + "screen/") == "es"
    assert shown(f"{day.url}screen/") == "de"
    assert soup(day.get("more/")).select("a[href$='/manage/language/']")
    day.post("language/", language="nl")
    assert {shown(f"{each.url}screen/") for each in (day, day.section("Juniors"))} == {"nl"}
    day.undo()
    assert (day.festival.language, languages(day.festival.tournaments())) == ("de", ["de", "es"])
    day.post("sections/", name="Late")
    assert day.part("Late").tournament.language == "de"
    day.post("next-time/", name="Summer")
    imported(day.get("event.json").text)
    copies = Festival.objects.order_by("pk")[1:]
    assert [(each.language, languages(each.tournaments())) for each in copies] == [
        ("de", ["de", "es", "de"])
    ] * 2


def test_an_events_old_page_does_not_take_back_a_language_chosen_since():
    def opened_with(page):
        return soup(page).select_one("[name=opened]")["value"]

    day = Day.create()
    old = opened_with(day.get("language/"))
    day.post("language/", language="nl")
    refused = day.post("language/", language="en-gb", opened=old)
    assert "Language is now: Nederlands" in refused.text and day.festival.language == "nl"
    day.post("language/", language="en-gb", opened=opened_with(refused))
    assert day.festival.language == "en-gb"


def test_club_nights_follow_their_club():
    with speaking("de"):
        club = Secretary.create(4)
    night = club.tick(NAMES[:4], system="club-dutch")
    assert night.tournament.language == "de" and tags_in(night.tournament.name) == {"de"}
    night.post("settings/", name="Tuesday", system="club-dutch")
    assert soup(club.get("more/")).select("a[href$='/manage/language/']")
    club.post("language/", language="nl")
    assert {shown(f"{each.url}print/poster/") for each in (club, night)} == {"nl"}
    club.undo()
    assert {shown(f"{each.url}print/poster/") for each in (club, night)} == {"de"}
    imported(club.client.get(club.club.url("export")).text)
    assert [(c.language, languages(c.tournaments())) for c in Club.objects.all()] == [
        ("de", ["de"])
    ] * 2
