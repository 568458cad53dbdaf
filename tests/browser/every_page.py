"""One of every page, in every kind of state: crawled from sample events, or brought about."""

import re
from datetime import date
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin, urlsplit

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.template.loader import render_to_string
from django.test import Client, override_settings

from clubs.actions.appearance import set_logo
from tests.clubs.secretary import Secretary
from tests.clubs.test_seasons import start as start_season
from tests.festivals.day import SCHOOL, Day
from tests.festivals.test_following import change_players
from tests.night import NAMES, Night, player_list, soup
from tests.tournaments.everywhere.scenes import being_paired
from tests.tournaments.formats import test_friendlies
from tests.tournaments.ratinglists.lists import fide_text, load_list
from tournaments.actions.rounds import runs
from tournaments.forms.merging import OPENED
from tournaments.web.browsers import installation_secret

TEMPLATES = Path(settings.TEMPLATES[0]["DIRS"][0])
_ERRORS = ("400", "403", "403_csrf", "404", "413", "429", "500", "503", "damaged")


def page_templates():
    """Those that extend a frame, and are no frame themselves."""
    parents = {
        path.relative_to(TEMPLATES).as_posix(): re.findall(r'{% extends "(.+?)"', path.read_text())
        for path in TEMPLATES.rglob("*.html")
    }
    frames = {parent for found in parents.values() for parent in found}
    return {name for name, found in parents.items() if found and name not in frames}


class Pages:
    """Keeps a response if it shows a template, or a class of element, that none before it has."""

    def __init__(self):
        self.kept, self.templates, self._looks = [], set(), set()

    def keep(self, response):
        if "text/html" not in response.get("Content-Type", "") or not response.content:
            return
        if "Content-Disposition" in response:  # a file: test_results.py opens it as one
            return
        templates = {template.name for template in response.templates}
        looks = {(tag.name, *tag["class"]) for tag in soup(response).select("[class]")}
        if not (templates <= self.templates and looks <= self._looks):
            self.kept.append((response.wsgi_request.get_full_path(), response.content.decode()))
        self.templates |= templates
        self._looks |= looks

    def crawl(self, client, *paths, within=None):
        """Follows links, to one page for each shape of address."""
        waiting, shapes = list(paths), set()
        while waiting:
            path = waiting.pop(0)
            shape = re.sub(r"(?<=/)\d+(?=/)|(?<=/sections/)\w+|(?<==)[^&]*", "N", path)
            if shape in shapes or not path.startswith(within or paths[0]):
                continue
            shapes.add(shape)
            response = client.get(path, follow=True)
            assert response.status_code == 200, f"{path} answers {response.status_code}"
            self.keep(response)
            if "text/html" in response["Content-Type"]:
                anchors = soup(response).select("a[href]:not([hreflang])")
                links = (urlsplit(urljoin(path, a["href"])) for a in anchors)
                waiting += [link._replace(fragment="").geturl() for link in links]

    def event(self, night):
        self.crawl(night.client, f"{night.url}manage/", night.url, within=night.url)


def every_page():
    pages = Pages()
    for bring_about in (
        _demos,
        _troubled_swiss,
        _two_desks,
        _friendly_at_two_desks,
        _knockout,
        _playoff,
        _entries,
        _event,
        _club_desk,
        _club_hall,
        _club_tables,
        _rating_lists,
        _site,
    ):
        bring_about(pages)
    for name in _ERRORS:
        pages.kept.append((f"/{name}/", render_to_string(f"{name}.html", {"wait": 5})))
        pages.templates.add(f"{name}.html")
    return pages


def _demos(pages):
    printed = StringIO()
    call_command("demo", stdout=printed)
    for line in printed.getvalue().splitlines():
        pages.event(Night(line.split("\t")[0]))


def _troubled_swiss(pages):
    night = Night.create(7, later=True, planned_rounds=3)
    pages.event(night)
    night.draw()
    pages.event(night)
    boards = night.start_round().boards
    night.post("announce/", text="Round 2 starts at eight.")
    night.post("timer/", minutes=30)
    pages.keep(night.post("timer/", minutes=0))
    night.post("reports/", on="")
    pages.keep(night.public("embed/standings/"))
    night.post("website/", on="")
    pages.crawl(night.client, f"{night.url}manage/website/", within=f"{night.url}manage/website/")
    pages.crawl(Client(), f"{night.url}embed/standings/", within=f"{night.url}embed/")
    night.post("helpers/", name="Top boards")
    night.post("roll-call/", sign_ups="on")
    pages.keep(Client().get(f"{night.url}sign-up/"))
    pages.crawl(Client(), f"{night.url}report/")
    for board, result in zip(boards, ("10", "+-", "PP"), strict=True):
        night.enter(board, result)
    game = boards[0].game
    stale = {"game": game.pk, "white": game.white_id, "black": game.black_id, "expected": "??"}
    pages.keep(night.post("result/", **stale, result="01"))
    pages.keep(night.get("rounds/2/no-shows/"))
    pages.keep(night.get("history/3/"))
    pages.keep(night.get("public-names/"))
    night.draw()
    seen = soup(night.get("rounds/2/hand/")).select_one("[name=seen]")["value"]
    met = [side.competitor.id for side in boards[0].table.sides]
    pages.keep(night.post("rounds/2/hand/", do="pair", who=met, seen=seen))
    night.post("players/", players="Latecomer")
    pages.keep(night.get("rounds/2/out-of-date/"))
    pages.keep(night.get("rounds/2/stuck/", concession="rematch"))
    pages.keep(night.play(1).post("finish/"))
    night.post("finish/", confirmed="")
    pages.event(night)
    night.post("delete/")
    pages.keep(night.get("deleted/"))
    pages.keep(night.post("erase/"))


def _two_desks(pages):
    night = Night.create(5)
    board = night.start_round().boards[0]
    night.enter(board, "+-")
    pages.keep(night.get(f"rounds/1/turned-up/{board.black_side.competitor.id}/"))
    both = [side.competitor.id for side in board.table.sides]
    pages.keep(night.post("players/several/", club="", who=[*both, 0]))
    pages.keep(night.post(f"players/rows/{both[0]}/", rating="x"))
    player = f"players/{board.white.pk}/"
    opened = soup(night.get(player)).select_one(f"[name={OPENED}]")["value"]
    night.post(player, name=board.white.name, rating=1500)
    pages.keep(night.post(player, name=board.white.name, rating=1600, **{OPENED: opened}))
    slow = being_paired(Night.create(4, later=True))
    pages.keep(slow.get("pairing/"))


def _friendly_at_two_desks(pages):
    night = Night.create(5, system="round-robin")
    night.set_status(NAMES[4], "left")
    test_friendlies.add(night)
    test_friendlies.enter(night, "10")
    pages.keep(test_friendlies.enter(Night(night.slug), "01"))


def _knockout(pages):
    night = Night.create(4, system="knockout")
    table = night.start_round().tables[0]
    night.finish_round("==")
    pages.keep(night.get())
    for each in night.event.current.tables:
        night.post(f"matches/{each.match.pk}/decider/", decider="lots", winner="w")
    night.start_round()
    pages.keep(night.post(f"matches/{table.match.pk}/decider/", winner="b"))


def _playoff(pages):
    postponed = Night.create(2, system="round-robin", qualifiers=2).play(1, "PP")
    pages.keep(postponed.client.post(f"{postponed.url}manage/playoff/start/", follow=True))
    night = Night.create(4, system="round-robin", qualifiers=2).play(3, "==")
    pages.keep(night.get("add-cycle/2/"))
    pages.keep(night.get("playoff/tie/"))
    night.post("playoff/tie/", through=[night.competitor(name).id for name in NAMES[2:4]])
    for board in night.event.sheet(1).boards:
        night.enter(board, "10", confirmed="on")
    pages.keep(night.get("playoff/reseed/"))
    report = night.get("rating-report/1.trf").content + b"999 a record of no known kind\r\n"
    for data in (report, report.replace(b"Ruiz", "Ruíz".encode("cp1252"))):
        pages.keep(Client().post("/import/", {"file": SimpleUploadedFile("event.trf", data)}))


def _entries(pages):
    day = Day.create({"U10": 4, "U12": 5})
    night = day.section("U10")
    change_players(night, club=["Oak", "Elm"] * 2, paid=["yes", "no", "off", ""], note="ABCD")
    night.post("timetable/", day_1="2031-03-08", time_1="10:00", every=45)
    night.post("entries/", fee="£5")
    day.post("notes/", notes="Park behind the hall.")
    day.post("sign-ups/open/", open="")
    for path in ("timetable/", "notes/", "entries/", "entries/print/", "sign-ups/form/"):
        pages.keep(day.get(path))
    pages.crawl(Client(), day.url, f"{day.url}print/poster/")
    night.play(1).start_round()
    pages.crawl(Client(), day.url)
    pages.keep(night.get("roll-call/"))
    pages.keep(night.public("timetable/"))


def _event(pages):
    pages.keep(Client().post("/", {"system": "club-dutch", "players": SCHOOL}))
    pages.keep(Client().post("/e/new/", {"system": "club-dutch", "players": SCHOOL}))
    day = Day.from_list(SCHOOL, listed="on")
    pages.keep(day.get())
    day.all("publish")
    day.post("helpers/", name="Sam")
    day.post("prizes/new/", trophy_1="Shield", counted=2)
    pages.keep(day.public("prizes/"))
    pages.crawl(day.client, f"{day.url}manage/")
    pages.keep(day.get(f"players/{min(day.part('U8').event.competitors)}/move/"))
    pages.keep(day.section("U8").get())
    pages.keep(day.section("U8").post("players/", players="Name,Section\nIda Berg,U14"))
    run, lock = runs.begin(day.slug, runs.Run("all", 0))
    pages.keep(day.get("pairing/"))
    runs.end(day.slug, run, lock)
    pages.keep(Client().get("/key/rating-lists/"))
    pages.keep(day.client.get("/"))


def _club_desk(pages):
    club = Secretary.create(6, listed=True)
    pages.keep(club.get())
    pages.keep(Client().post("/c/new/", {"players": "Ana Ruiz"}))
    night = club.play(NAMES[1:4], guests=["Ana Ruis"])
    club.tick(NAMES[:4], what="other", system="keizer").play(1)
    club.person(NAMES[5], "status/", retire="")
    club.post("helpers/", name="Sam")
    earlier = Night.create("Ana Ruiz\nBen Okafr\nZed Visitor\nMei Lin")
    club.client.get(earlier.link)
    pages.keep(club.send([]))
    pages.keep(club.list("Ben Okafr\nMei Lin 1500"))
    people = [f"people/{club.key(name)}/" for name in (NAMES[0], "Ana Ruis")]
    more = ("more/", "settings/", "helpers/", "tournaments/", "tournaments/bring-in/")
    for path in ("members/", *people, f"{people[0]}erase/", *more):
        pages.keep(club.get(path))
    for path in (f"{night.url}manage/club/", f"{earlier.url}manage/club/", "/"):
        pages.keep(club.client.get(path))
    pages.keep(club.client.post(f"{earlier.url}manage/club/?club={club.slug}"))
    helper = club.club.links.get(name="Sam").get_absolute_url()
    pages.keep(Client().get(helper, follow=True))


def _club_hall(pages):
    club = Secretary.create(6, text="Tuesdays, upstairs.", weekday=1, poster_origin="http://old")
    pages.keep(club.public())
    set_logo(club.actor, b"a picture")
    club.play(guests=["Gus Guest", "Hal Guest"], starts_on=date(2020, 1, 7))
    club.night(name="Summer open", starts_on=date(2031, 7, 5))
    ladder = club.night(name="Ladder", stage={"system": "keizer"}).play(1)
    club.night(name="Blitz ladder", stage={"system": "keizer"})
    Client().post(
        f"{ladder.url}players/{min(ladder.event.players)}/not-coming/", {"rounds": 2, "kind": "H"}
    )
    member = f"{club.url}members/{club.member(NAMES[0]).pk}/"
    pages.crawl(Client(), club.url, f"{club.url}print/poster/", f"{member}opponents/")
    pages.keep(Client().get(f"{member}not-coming/"))
    for path in ("", "print/standings/", "print/poster/"):
        pages.keep(ladder.public(path))
    pages.keep(club.get())
    pages.keep(club.post("page/", next_date="2001-01-01"))


def _club_tables(pages):
    club = Secretary.create(4)
    season = start_season(club, best=1, turning_up=1, categories="U12")
    pages.keep(club.public(season))
    start_season(club, name="All time", starts_on="")
    for month in (1, 2, 6):
        club.play(starts_on=date(2026, month, 6))
    club.night(starts_on=date(2026, 3, 3))
    pages.keep(club.public())
    for part in ("seasons/", "ratings/"):
        pages.crawl(Client(), club.url + part)
        pages.crawl(club.client, f"{club.url}manage/{part}")
    pages.keep(club.post(f"{season}rules/", scale="ten"))


def _rating_lists(pages):
    with (
        TemporaryDirectory() as folder,
        override_settings(DATA_DIR=folder, HAS_INSTALLATION_LINK=True),
    ):
        night = Night.create("José Núñez 2300\nDavid Wren\nIda Berg", later=True)
        night.client.get(f"/key/{installation_secret()}/")
        load_list(fide_text())
        pages.keep(night.client.get("/key/rating-lists/"))
        pages.keep(night.get("ratings/"))
        pages.keep(night.post("players/", players="Ana Ruiz\nLena Müller"))
        night.post("sign-ups/", open="")
        pages.keep(Client().post(f"{night.url}sign-up/", {"name": "David Wren"}))


def _site(pages):
    client = Night.create(4, listed="on").client
    pages.keep(client.get("/yours/"))
    for path in ("/", "/import/", "/tools/swiss/?s=damaged", "/tools/clock/?minutes=5&increment=3"):
        pages.keep(client.get(path))
    pages.keep(client.post("/", {"system": "monrad", "players": "Ana;1500;x\nAna;15OO;y"}))
    pages.keep(client.get("/tools/rounds/", {"players": 12, "minutes": 10}))
    pages.crawl(client, "/tools/")
    pages.crawl(client, "/help/")
    for tool in ("round-robin", "swiss", "bracket"):
        form = soup(client.get(f"/tools/{tool}/")).select("main input[checked], main [selected]")
        choices = {(tag.get("name") or tag.parent["name"]): tag.get("value", "on") for tag in form}
        made = client.post(f"/tools/{tool}/", choices | {"players": player_list(7), "cycles": 1})
        pages.crawl(client, made.url, within="/tools/")
