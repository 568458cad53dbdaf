"""Loading a list in the browser."""

import threading
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from tests.night import Night, soup, text
from tests.tournaments.ratinglists.lists import (
    PLAYERS,
    fide_text,
    found,
    stand_in,
    wait_for_the_job,
    zipped,
)
from tournaments.ratinglists import job, store
from tournaments.web.browsers import installation_secret

PAGE = "/key/rating-lists/"


@pytest.fixture
def owner(db, settings):
    settings.HAS_INSTALLATION_LINK = True
    client = Client()
    client.get(f"/key/{installation_secret()}/")
    return client


def upload(client, data):
    return client.post(PAGE, {"file": SimpleUploadedFile("list.txt", data)})


def test_only_the_installations_browser_gets_in(owner, fide, settings):
    organiser, copied = Night.create(4, rating_list="none").client, Client()
    copied.cookies["browser"] = owner.cookies["browser"].value  # the cookie that goes everywhere
    for client in (Client(), organiser, copied):
        answers = client.get(PAGE), client.post(PAGE, {"remove": "fide"}), upload(client, b"x")
        assert [answer.status_code for answer in answers] == [403] * 3
    assert PAGE not in organiser.get("/").text
    assert PAGE in owner.get("/").text
    assert "7 players" in text(owner.get(PAGE))
    owner.post(PAGE, {"remove": "fide"})
    assert store.loaded_lists() == []
    settings.HAS_INSTALLATION_LINK = False
    assert owner.get(PAGE).status_code == 403


def new_link():
    call_command("ratings", "link", stdout=(printed := StringIO()))
    return printed.getvalue().strip()


@pytest.mark.slow
def test_on_a_server_the_printed_link_loads_lists_and_opens_nothing_else(db, settings):
    night, host = Night.create(4), Client()
    settings.PASSCODE, settings.PUBLIC_URL = "knight", "https://chess.example"
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 1000
    link = new_link()
    assert link.startswith("https://chess.example/key/") and host.get(link).url == PAGE
    refused = night.client.post(PAGE, {"passcode": "knight", "fetch": ""})
    assert refused.status_code == 403 and "chesshost ratings link" in text(refused)
    assert upload(night.client, fide_text()).status_code == 413
    assert upload(host, fide_text()).status_code == 302
    wait_for_the_job()
    assert "7 players" in text(host.get(PAGE)) and PAGE in host.get("/").text
    assert host.get(f"{night.url}manage/", follow=True).status_code == 403
    assert night.slug not in host.get("/").text
    assert new_link() != link
    assert host.get(PAGE).status_code == host.get(link).status_code == 403


@pytest.mark.slow
def test_a_file_past_the_usual_limit_is_taken_from_the_installation_alone(owner, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 1000
    assert upload(Client(), fide_text()).status_code == 413
    assert upload(owner, fide_text()).status_code == 302
    wait_for_the_job()
    assert "The list is loaded." in text(owner.get(PAGE))
    assert len(found("wren")) == 2
    assert {path.suffix for path in store.folder().iterdir()} <= {".sqlite3", ".lock"}


@pytest.mark.slow
def test_a_question_is_answered_without_choosing_the_file_again(owner):
    upload(owner, b"Name,DWZ,Elo\nIda Berg,1500,1600\n")
    wait_for_the_job()
    menu = soup(owner.get(PAGE)).select_one("select")
    assert found("berg") == []
    owner.post(PAGE, {"again": "", menu["name"]: "3"})
    wait_for_the_job()
    assert found("berg")[0].standard == 1600


@pytest.mark.slow
def test_a_download_shows_its_progress_takes_results_meanwhile_and_can_be_cancelled(
    owner, fide, settings
):
    night, body = Night.create(2, rating_list="none"), zipped(fide_text(PLAYERS[:1]))
    with stand_in(body, sent=-(-len(body) // 2), stall=threading.Event()) as settings.FIDE_LIST_URL:
        owner.post(PAGE, {"fetch": ""})
        while job.latest().is_running and not job.latest().percent:
            threading.Event().wait(0.02)
        bar = soup(owner.get(PAGE, headers={"HX-Request": "true"})).progress
        assert bar["value"] == "50"
        assert "Another list is being loaded" in text(upload(owner, fide_text()))
        assert night.play(1).points()["Ana Ruiz"] == 1
        owner.post(PAGE, {"cancel": ""})
        wait_for_the_job()
    assert owner.get(PAGE, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert "Loading was cancelled" in text(owner.get(PAGE))
    assert len(found("wren")) == 2
    assert not list(store.folder().glob("*.part"))
    with stand_in(status=503) as settings.FIDE_LIST_URL:
        owner.post(PAGE, {"fetch": ""})
        wait_for_the_job()
    assert "refused, with error 503" in text(owner.get(PAGE))
