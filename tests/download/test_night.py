"""A night on the download, through everything that needs a worker, a data file or an extension."""

import io
import json
import re
from urllib.parse import urljoin, urlsplit

import openpyxl
import pytest
from bs4 import BeautifulSoup
from django.conf import settings

from tests.chesshost.installed import check_languages, check_manual
from tests.chesshost.remote import Remote, games
from tests.download.program import wait_for
from tests.tournaments.ratinglists.lists import fide_text, zipped
from tournaments.formats.search import LARGEST_QUICK_FIELD

pytestmark = [pytest.mark.slow, pytest.mark.download, pytest.mark.xdist_group("download")]
NAMES = ["Zoë Müller", "José Núñez", "Łukasz Wójcik", "Ana Ruiz", "Ben Okafor", "Cleo Marsh"]


def installation(computer, server):
    """The browser that the start has opened."""
    browser = Remote(server)
    browser.send("GET", urlsplit(wait_for(computer.opened)[0]).path)
    return browser


def filled_in(response):
    """What a browser would send from the list's preview."""
    form = BeautifulSoup(response.body, "html.parser").select_one("form:has([name=players])")
    fields = {area["name"]: area.text.removeprefix("\n") for area in form.select("textarea[name]")}
    for menu in form.select("select[name]"):
        fields[menu["name"]] = (menu.select_one("[selected]") or menu.option)["value"]
    for box in form.select("input[name]:not([type=file], [name=csrfmiddlewaretoken])"):
        if box.get("type") not in ("radio", "checkbox") or box.has_attr("checked"):
            fields[box["name"]] = box.get("value", "on" * box.has_attr("checked"))
    return fields


def play(computer, desk, number):
    if number > 1:
        desk.post(f"rounds/{number}/draw/", asked="")
    desk.wait_for_pairing()
    desk.post(f"rounds/{number}/publish/")
    boards = games(computer, desk.slug, number)
    assert {desk.enter(game, "10", number).status for game in boards} == {200}
    return boards


def test_a_night_from_a_spreadsheet_to_the_final_standings(computer):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("Name", "Rating"), *zip(NAMES, range(2000, 0, -100), strict=False)]:
        book.active.append(row)
    book.save(file)
    with computer.double_click() as window:
        server = window.server()
        desk = Remote(server)
        form = {"name": "Tuesday", "system": "club-dutch", "planned_rounds": "3"}
        preview = desk.send_file("/", "upload", "entries.xlsx", file.getvalue(), **form)
        desk.arrive(desk.submit("/", filled_in(preview)))
        assert [len(play(computer, desk, number)) for number in (1, 2, 3)] == [3, 3, 3]
        desk.post("finish/", asked="")
        standings = server.get(f"/t/{desk.slug}/standings/").body.decode()
        assert [name for name in NAMES if name not in standings] == []
        assert window.close() == 0
    assert computer.query("SELECT finished FROM $tournament") == [(1,)]
    assert computer.query("SELECT result, count(*) FROM $game GROUP BY 1") == [("10", 9)]
    assert computer.query("SELECT max(rating), min(rating) FROM $player") == [(2000, 1500)]
    assert "Traceback" not in window.text


def test_a_large_field_is_paired_by_a_worker(computer):
    with computer.double_click() as window:
        desk = Remote(window.server()).create(LARGEST_QUICK_FIELD + 2, system="dutch")
        assert len(games(computer, desk.slug, 1)) == LARGEST_QUICK_FIELD // 2 + 1


def test_a_rating_list_is_loaded_by_a_worker(computer):
    with computer.double_click() as window:
        browser, page = installation(computer, window.server()), "/key/rating-lists/"
        assert browser.send_file(page, "file", "list.zip", zipped(fide_text())).status == 302
        wait_for(lambda: "HX-Refresh" in browser.send("GET", page, HX_Request="true").headers)
    assert "2200001" in computer.run("ratings", "find", "Nunez")


def test_every_kind_of_page_of_the_demo_opens_with_its_files(computer):
    computer.run("demo")
    with computer.double_click() as window:
        browser = installation(computer, window.server())
        waiting, statuses = ["/"], {}
        while waiting:
            path = waiting.pop(0)
            kind = re.sub(r"(?<=^/[tec]/)\w+|\d+|[0-9a-z]{32}", "*", path)
            if kind in statuses:
                continue
            response = browser.send("GET", path)
            while (target := response.headers.get("Location", "")).startswith("/"):
                path, response = target, browser.send("GET", target)
            statuses[kind] = response.status
            if "html" in response.headers.get("Content-Type", ""):
                links = re.findall(r'(?:href|src)="([^":#?]+)[?#"]', response.body.decode())
                waiting += [urljoin(path, link) for link in links]
    assert {kind: status for kind, status in statuses.items() if status != 200} == {}
    assert {"/t/*/standings/", "/e/*/manage/", "/c/*/manage/", "/static/live.js"} <= set(statuses)


def test_it_serves_the_manual(computer):
    with computer.double_click() as window:
        check_manual(window.server())


def test_it_serves_every_language_with_its_dates(computer):
    with computer.double_click() as window:
        check_languages(window.server())


def test_it_is_this_build_with_the_libraries_that_no_page_above_needs(computer):
    code = """
import io, json, ssl, zoneinfo, wakepy, PIL.Image
from django.conf import settings
from django.utils import formats, translation
PIL.Image.new("RGB", (9, 9)).save(logo := io.BytesIO(), "WEBP")
found = [settings.BUILD, PIL.Image.open(logo).format, zoneinfo.ZoneInfo("Europe/Oslo").key]
for code in ("de", "es", "fr", "nl"):
    with translation.override(code):
        found += [translation.gettext("March").lower(), formats.get_format("DECIMAL_SEPARATOR")]
print(json.dumps(found))
"""
    djangos = ["märz", ",", "marzo", ",", "mars", ",", "maart", ","]
    assert json.loads(computer.python(code)) == [settings.BUILD, "WEBP", "Europe/Oslo", *djangos]
    old_file = computer.home / "list.csv"
    old_file.write_bytes("Name;Verein\nJürgen Müller;Köln\nRené Größe;Zürich\n".encode("cp1252"))
    with computer.start("players", computer.path(old_file), errors="replace") as process:
        players, warning = process.communicate(timeout=120)
    assert "Jürgen Müller" in players
    assert "was read as cp1252" in warning
