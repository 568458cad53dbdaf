"""Which language a reader gets, and how their choice is kept without a cookie or a script."""

from urllib.parse import urljoin

import pytest
from django.db import OperationalError
from django.test import Client
from django.utils import translation

from tests.languages import CODES, tags_in
from tests.night import soup
from tests.tournaments.tools.visitor import Visitor
from tournaments.web import access

pytestmark = pytest.mark.usefixtures("tagged", "db")
HOST = "testserver"


def language(response):
    """Of the header, the page's own label and its words, which must agree."""
    code = response["Content-Language"]
    assert soup(response).html["lang"] == code
    assert tags_in(response.content) == {code} - {"en-gb"}
    return code


def browser(wish="en-GB,en;q=0.9", **options):
    return Client(headers={"Accept-Language": wish, "Accept": "text/html", "Host": HOST}, **options)


def coming_from(address):
    return {"headers": {"Referer": f"http://{HOST}{address}"}}


@pytest.mark.parametrize(
    ("wish", "expected"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("es-419", "es"),
        ("nl-BE", "nl"),
        ("FR-ca", "fr"),
        ("en-US,de;q=0.9", "en-gb"),
        ("pl,ja;q=0.9,fr;q=0.5,en;q=0.4", "fr"),
        ("en;q=0.2,nl;q=0.7", "nl"),
        ("de;q=0", "en-gb"),
        *((wish, "en-gb") for wish in ("", "*", "pl", ";;q=,", "d" * 5000, "../de")),
    ],
)
def test_a_page_follows_the_browser(wish, expected):
    response = browser(wish).get("/tools/")
    assert language(response) == expected
    assert "Accept-Language" in response["Vary"]
    assert translation.get_language() == "en-gb"


@pytest.mark.parametrize(
    ("named", "expected"),
    [("de", "de"), ("DE_ch", "de"), ("en", "en-gb"), ("pl", "fr"), ("", "fr"), ("%00<", "fr")],
)
def test_the_address_wins_if_it_names_one_of_ours(new_night, named, expected):
    response = browser("fr").get(f"{new_night(4).url}?lang={named}")
    assert language(response) == expected
    assert not response.cookies


def test_the_switch_keeps_the_rest_of_the_address(new_night):
    night = new_night(4, system="round-robin")
    address = f"{night.url}schedule/?by=cycles&have=old&lang=fr"
    links = soup(browser().get(address)).select(".languages a")
    assert [urljoin(address, link["href"]) for link in links] == [
        f"{night.url}schedule/?by=cycles&lang={code}" for code in CODES
    ]
    assert [link.text for link in links if link["aria-current"] == "true"] == ["Français"]


def test_a_link_carries_the_choice_on_and_a_script_needs_no_detour(new_night):
    url = new_night(4).url
    chosen = coming_from(f"{url}?lang=de")
    linked = browser().get(f"{url}players/?find=a%20b", follow=True, **chosen)
    assert linked.redirect_chain == [(f"{url}players/?find=a%20b&lang=de", 302)]
    assert language(linked) == "de" and not linked.client.cookies
    assert language(browser().get(f"{url}?have=old", **chosen)) == "de"
    assert language(browser().get(url, HTTP_ACCEPT="*/*", **chosen)) == "de"
    assert language(browser("de").get(url, **chosen)) == "de"


def test_another_sites_language_is_not_carried_on():
    response = browser().get("/tools/", headers={"Referer": "http://club.example/?lang=de"})
    assert language(response) == "en-gb"


def test_a_form_is_answered_in_the_chosen_language_and_leads_on_in_it():
    visitor = Visitor()
    visitor.client = phone = browser()
    visitor.open("/tools/round-robin/")
    phone.defaults["HTTP_REFERER"] = f"http://{HOST}/tools/round-robin/?lang=nl"
    visitor.press(".primary", players="")
    assert visitor.page.html["lang"] == "nl" and visitor.page.select(".errorlist")
    visitor.press(".primary", players="Ana\nBen\nCleo")
    assert visitor.address.endswith("&lang=nl") and "?s=" in visitor.address
    assert visitor.page.html["lang"] == "nl" and not phone.cookies


def test_a_tool_does_not_take_the_language_for_an_answer():
    plain, named = browser("de").get("/tools/swiss/"), browser().get("/tools/swiss/?lang=de")
    assert plain.content == named.content


def test_the_desk_keeps_the_choice_in_a_cookie(new_night):
    night, desk = new_night(4), browser()
    assert language(desk.get(f"{night.link}?lang=es", follow=True)) == "es"
    assert language(desk.get(f"{night.url}manage/history/")) == "es"
    desk.get(f"{night.url}manage/?lang=fr&have=old")  # another tab's poll
    assert language(desk.get(f"{night.url}manage/")) == "es"
    desk.get(f"{night.url}manage/?lang=en")
    assert language(desk.get(f"{night.url}manage/", HTTP_ACCEPT_LANGUAGE="de")) == "en-gb"


def test_error_pages_follow_the_reader(new_night, monkeypatch, settings):
    night, reader = new_night(4), browser("de", raise_request_exception=False)
    answers = [
        reader.get("/nowhere/"),
        reader.get(f"{night.url}manage/"),
        browser("de", enforce_csrf_checks=True).post("/"),
        reader.post("/", CONTENT_LENGTH=str(10**9)),
        reader.get("/", HTTP_HOST="no such host"),
    ]
    for error in (OperationalError, ZeroDivisionError):

        def fail(slug, error=error):
            raise error

        monkeypatch.setattr(access, "current_version", fail)
        answers.append(reader.get(night.url))
    assert [answer.status_code for answer in answers] == [404, 403, 403, 413, 400, 503, 500]
    assert {language(answer) for answer in answers} == {"de"}
