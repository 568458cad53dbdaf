"""The manual in the product, and the links to it from the organiser's screens."""

import re
from functools import cache
from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from django.conf import settings
from django.test import Client

from chesshost.manual import pages, screens
from tests.clubs.secretary import Secretary
from tests.festivals.day import Day
from tests.night import Night, soup
from tests.tournaments.everywhere.routes import ALL_ROUTES
from tournaments.formats import FORMATS


@cache
def opened(path):
    response = Client().get(path)
    assert response.status_code == 200, path
    assert not response.cookies, path
    return soup(response) if response["Content-Type"].startswith("text/html") else None


def leads_somewhere(address):
    path, anchor = urldefrag(address)
    page = opened(path)
    return not anchor or page.select_one("article").find(id=anchor) is not None


def help_on(response):
    [link] = soup(response).select("a.to-help")
    assert link["target"] == "_blank"
    return link["href"]


@pytest.mark.slow
def test_the_front_page_leads_to_every_page_and_every_link_anchor_and_picture_exists():
    waiting, seen, dead = ["/help/"], set(), []
    while waiting:
        path = waiting.pop()
        if path in seen or opened(path) is None:
            continue
        seen.add(path)
        for tag in opened(path).select("main a, main img"):
            address = urljoin(path, tag.get("href") or tag["src"])
            if not urlsplit(address).scheme:
                waiting.append(urldefrag(address).url)
                dead += [] if leads_somewhere(address) else [(path, address)]
    assert dead == []
    assert seen == {pages.address(file.name) for file in settings.MANUAL_DIR.glob("*.md")}


@pytest.mark.slow
def test_every_section_that_a_screen_a_format_or_the_readme_names_exists():
    readme = (settings.MANUAL_DIR.parent / "README.md").read_text(encoding="utf-8")
    links = {*screens.SCREENS.values(), *re.findall(r"\]\(docs/(.+?)\)", readme)}
    links |= {each.manual for each in FORMATS.values() if each.manual}
    assert [link for link in links if not leads_somewhere(pages.address(link))] == []


def test_every_route_of_a_desk_has_its_help_and_every_entry_has_a_route():
    routes = [re.sub(r"{(\w+)}", r"<\1>", route.template[1:]) for route in ALL_ROUTES]
    files_and_sheets = re.compile(r"\.\w+$|/print/")
    desks = [route for route in routes if "/manage/" in route]
    lacking = [r for r in desks if not screens.explaining(r) and not files_and_sheets.search(r)]
    assert desks
    assert lacking == [], "add these to SCREENS"
    bare = [re.sub(r"<\w+>/", "", route) for route in routes]
    assert [k for k in screens.SCREENS if k and not any(r.startswith(f"{k}/") for r in bare)] == []


@pytest.mark.parametrize("route", ["t/<slug:slug>/manage/new-screen/", "t/<slug:slug>/standings/"])
def test_a_new_screen_or_a_public_page_has_none(route):
    assert screens.explaining(route) is None


@pytest.mark.parametrize(
    ("create", "path", "section"),
    [
        (Night.create, "", "quick-start/#results"),
        (Night.create, "rounds/1/hand/", "attendance/#changes-by-hand"),
        (Night.create, "prizes/new/", "prizes/"),
        (lambda: Night.create(4, system="arena"), "", "arena/#at-the-desk"),
        (lambda: Night.create(4, system="knockout"), "rounds/1/", "formats/#knockout"),
        (Day.create, "sections/", "events/#changing-the-sections"),
        (Secretary.create, "seasons/", "clubs/#seasons"),
    ],
)
def test_a_desk_links_to_the_section_that_explains_it(db, create, path, section):
    assert help_on(create().get(path)) == f"/help/{section}"


@pytest.mark.parametrize(
    ("path", "section"),
    [("/", ""), ("/import/", "sharing/#a-saved-copy"), ("/c/new/", "clubs/#making-a-club")],
)
def test_so_do_the_pages_before_there_is_a_desk(db, client, path, section):
    assert help_on(client.get(path)) == f"/help/{section}"


def test_the_text_is_the_files_own_and_stays_english_in_a_translated_frame(client):
    page = soup(client.get("/help/quick-start/?lang=de"))
    source = (settings.MANUAL_DIR / "quick-start.md").read_text(encoding="utf-8")
    assert (page.html["lang"], page.article["lang"]) == ("de", "en")
    headings = [heading.text.replace("’", "'") for heading in page.select("article h2")]
    assert headings == re.findall(r"(?m)^## (.*)", source)
    assert page.select_one("main > .notice")
    assert not opened("/help/quick-start/").select_one("main > .notice")


def test_each_cell_carries_its_heading_and_an_example_of_html_is_only_text():
    row = opened("/help/limits/").select_one("tbody tr")
    assert [cell["data-label"] for cell in row.select("td")] == ["What", "Most", "Past it"]
    assert "<iframe" in opened("/help/results/").article.text
    assert not opened("/help/results/").select("iframe")


@pytest.mark.parametrize("path", ["nothing/", "screenshots/", "screenshots/none.png", "arena.md"])
def test_what_is_not_in_the_manual_is_not_found(db, client, path):
    assert client.get(f"/help/{path}").status_code == 404
