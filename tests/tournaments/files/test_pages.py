"""Importing in the browser, saving a copy, and the page of the rating report."""

import pytest
from django.test import Client

from tests.night import Night, soup, text
from tests.pairing.trf.events import FILES
from tests.tournaments.files.nights import as_json, errors, imported, upload
from tests.tournaments.transfer.files import saved
from tournaments.models import Link, Tournament
from tournaments.web import rate_limits

DETAILS = {
    "venue": "Leeds",
    "federation": "eng",
    "starts_on": "2026-04-03",
    "ends_on": "2026-04-03",
    "arbiter": "Ida Berg",
    "deputies": "Jo\r\n\r\n Al ",
    "rate_of_play": "15 minutes each",
}
pytestmark = pytest.mark.django_db


def gaps(night):
    return [item.get_text() for item in soup(night.get("rating-report/")).select("#gaps li")]


def lacking(night):
    links = soup(night.get("rating-report/")).select("#players a")
    return {link.contents[0]: (link.small.get_text(), link["href"]) for link in links}


def test_a_copy_is_one_click_away_and_its_importer_becomes_the_organiser(new_night):
    night = new_night(4, name='Núñez "Cup"\\/').play()
    link = soup(night.get("more/")).select_one('a[href$="tournament.json"]')
    download = night.client.get(link["href"])
    assert download["Content-Disposition"] == 'attachment; filename="nunez-cup.json"'
    assert "no-store" in download["Cache-Control"]
    elsewhere = Client()
    assert soup(elsewhere.get("/")).select_one('a[href="/import/"]')
    response = upload(download.content, elsewhere)
    assert "The tournament is imported" in text(elsewhere.get(response.url, follow=True))
    copy = Night(response.url.split("/")[2], elsewhere)
    assert copy.link != night.link
    assert as_json(copy) == as_json(night)


@pytest.mark.parametrize("path", ["tournament.json", "rating-report/", "rating-report/1.trf"])
def test_the_files_are_for_the_organiser_alone(new_night, path):
    night = new_night(2)
    helper = Client()
    helper.get(Link.objects.create(tournament=night.tournament, role="helper").get_absolute_url())
    clients = night.client, helper, Client()
    assert [c.get(f"{night.url}manage/{path}").status_code for c in clients] == [200, 403, 403]


def test_the_readers_warnings_are_shown_as_text(client):
    report = (FILES / "rough.trf").read_text().replace(" 5.0 ", " 6.0 ") + "<b>bold</b>"
    page = soup(upload(report, client))
    first, second = (item.get_text() for item in page.select("#warnings li"))
    assert first.startswith("Line 5: player 1 has 6.0 points")
    assert "<b>bold</b>" in second
    assert client.get(page.select_one("a.primary")["href"], follow=True).status_code == 200


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (saved("dutch")[:-40], "cut short"),
        (saved("dutch").replace('"version": 1', '"version": 3'), "newer ChessHost"),
        (saved("dutch") + " " * 5 * 1024 * 1024, "over 5 MB"),
        ("", "The file is empty"),
    ],
    ids=["cut", "newer", "large", "empty"],
)
def test_a_refused_file_leaves_nothing_behind(data, reason):
    response = upload(data)
    assert response.status_code == 422
    assert reason in errors(response)
    assert not Tournament.objects.exists()


def test_a_form_without_a_file_asks_for_one(client):
    assert errors(client.post("/import/")) == "Choose a file."


def test_importing_needs_the_sites_passcode(settings):
    settings.PASSCODE = "rook"
    assert errors(upload(saved("dutch"), passcode="pawn")) == "That is not the passcode."
    assert not Tournament.objects.exists()
    assert upload(saved("dutch"), passcode="rook").status_code == 302


def test_importing_counts_towards_the_limit_on_creating(new_night, monkeypatch):
    monkeypatch.setitem(rate_limits._ALLOWANCES, rate_limits.Limit.CREATE, (2, 3600))
    new_night(2)
    assert [upload(saved("dutch")).status_code for _ in range(2)] == [302, 429]


def test_the_gaps_of_a_report_close_as_they_are_filled_in(new_night):
    night = new_night("Ana Ruiz 1900\n丁立人 1800", system="dutch", planned_rounds=1).play()
    assert gaps(night) == [
        *("The town or venue", "The federation", "The first day", "The last day"),
        *("The chief arbiter", "The rate of play", "Details of 2 players"),
    ]
    assert "the file has “DingLiRen”" in lacking(night)["丁立人"][0]
    assert night.post("rating-report/", **DETAILS).status_code == 302
    for number, (name, (lacks, url)) in enumerate(lacking(night).items(), 1):
        assert lacks.startswith("FIDE ID, federation, date of birth, sex")
        details = {"fide_id": number, "federation": "CHN", "birth_date": "1992", "sex": "m"}
        night.client.post(url, {"name": name.replace("丁立人", "Ding, Liren"), **details})
    assert gaps(night) == []
    assert "has everything" in text(night.get("rating-report/"))
    report = night.get("rating-report/1.trf").content.decode()
    assert "032 ENG\r\n" in report
    assert "102 Ida Berg\r\n112 Jo\r\n112 Al\r\n122 15 minutes each\r\n" in report


def test_an_event_of_several_days_needs_a_date_for_each_round(new_night):
    night = new_night(2, system="round-robin")
    night.post("rating-report/", **DETAILS | {"ends_on": "2026-05-01"})
    assert gaps(night) == ["A date for every round", "The results of games that are still open"]
    night.post("rating-report/", **DETAILS | {"ends_on": "2026-05-01", "round_1": "2026-04-10"})
    assert "A date for every round" not in gaps(night)
    assert " 26/04/10\r\n" in night.get("rating-report/1.trf").content.decode()


def test_wrong_details_are_marked_and_kept(new_night):
    night = new_night(2)
    response = night.post(
        "rating-report/", **DETAILS | {"federation": "E1", "ends_on": "2020-01-01"}
    )
    assert response.status_code == 422
    assert "three letters" in errors(response)
    assert "before the first" in errors(response)
    assert soup(response).select_one("[name=arbiter]")["value"] == "Ida Berg"
    assert night.tournament.arbiter == ""


def test_each_group_and_stage_has_a_report_of_its_own():
    night = imported(saved("playoff"))
    links = soup(night.get("rating-report/")).select("#report a.button")
    titles = [link.get_text().strip() for link in links]
    assert titles == ["Download: Group A", "Download: Group B", "Download: Playoff"]
    assert b" - Playoff\r\n" in night.client.get(links[2]["href"]).content
    assert night.get("rating-report/4.trf").status_code == 404


def test_a_tournament_without_players_can_be_saved_and_has_no_report(new_night):
    night = new_night("", later=True)
    assert as_json(imported(as_json(night))) == as_json(night)
    assert "nothing to report" in text(night.get("rating-report/"))
