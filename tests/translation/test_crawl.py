"""Every page, fragment and refusal in a made-up language, to find what was not marked."""

import re
from contextlib import contextmanager
from datetime import date
from functools import reduce
from pathlib import Path

import pytest
from django.contrib.messages.storage.base import BaseStorage
from django.template import Context, Template
from django.template.loader import render_to_string
from django.test import Client

from clubs.models import Club
from festivals.models import Festival
from tests.browser import every_page
from tests.clubs import test_everywhere as clubs
from tests.festivals import test_everywhere as events
from tests.night import NAMES, Night, soup
from tests.tournaments.everywhere import crawl, mischief, scenes
from tests.tournaments.everywhere.pages import Submission
from tests.tournaments.files.nights import play
from tests.tournaments.formats.test_teams import team_list
from tests.translation.made_up import (
    Shown,
    made_up_language,
    spelt,
    unmarked,
    words_in,
)
from tournaments.event.cache import forget_events
from tournaments.formats import FORMATS
from tournaments.management import demo
from tournaments.models import Tournament
from tournaments.web.page_cache import forget_pages

pytestmark = pytest.mark.slow

day, club = events.day, clubs.club
TESTS = Path(__file__).parents[1]
# What the scenes and the crawls type. Phrases go whole, so that their words are still looked for.
PEOPLE = words_in(" ".join(NAMES)) | words_in("""
    Quinn Adler Rosa Lind Sam Oduya Tove Holm Ruis Okafr Zed Visitor Ax Bx Cx
    Lion Lions Tiger Tigers Bear Bears Wolve Wolves Hawk Hawks
    """)
PHRASES = (
    *("Tuesday Rapid", "Spring Open", "Blitz ladder", "Club night", "Riverside", "Winter", "Oak"),
    *("Shield", "Cup", "Medal", "Late Comer", "Another Name", "Lunch is at one."),
    "Players may sign up and report.",
    *(
        f"{scenes.PRIVATE} {what}"
        for what in ("helper", "siblings", "Hopeful", "details are added")
    ),
    scenes.PRIVATE,
)
# And what the demos and every_page.py add to those.
MORE_PEOPLE = words_in(" ".join((*demo._WOMEN, *demo._MEN, *demo._SURNAMES))) | words_in("""
    Ida Gus Hal Latecomer David Wren Lena Marie Mueller Elm ESP AUS ENG GER
    """)
MORE_PHRASES = (
    *(each.sample.name for each in FORMATS.values()),
    *(sample.name for _system, sample in demo._COMBINATIONS),
    *demo._TEAMS,
    *("The Old Library", "Old Library Chess Club", "Rapid night", "Summer open"),
    *("Schools Day", "Schools"),
    *("Rapid Grand Prix", "Ladder", "All time", "Top boards", "Gus Guest", "Hal Guest", "“ten”"),
    *("Trophy", "Best club", "Best veteran", "Best school", "players_list.zip", "15OO", "x, y"),
    "Every week, for all ages and strengths. Visitors are welcome.",
    *("Round 2 starts at eight.", "Park behind the hall.", "Tuesdays, upstairs."),
    *("- First stage", "a record of no known", "Ru\ufffdz"),  # from a TRF file
)
_AGE_GROUP, _GROUP = r"\bU\d+", spelt("Group") + " [A-Z]"
WRONG = ("", "ж" * 300)


def is_slug(text):
    """Paper shows an address in pieces."""
    found = re.fullmatch(r"[\s/]*([a-z0-9]{10})[\s/]*", text)
    return found and any(
        model.objects.filter(slug=found[1]).exists() for model in (Tournament, Festival, Club)
    )


class Reader:
    """Reads every answer that a test client gets, and every message that is left for a page."""

    def __init__(self):
        self.faults, self.statuses, self._seen = {}, set(), set()
        self.expect(PEOPLE, PHRASES)

    def expect(self, people, phrases):
        whole = map(re.escape, sorted(phrases, key=len, reverse=True))
        given_names = "|".join({*people, *(name.split()[0] for name in NAMES)})
        short_name = rf"(?:{given_names}) \w{{1,3}}\."
        self.typed = set(people)
        self._phrases = re.compile(
            "|".join([*(rf"{each}(?![a-z])" for each in whole), short_name, _AGE_GROUP, _GROUP])
        )

    def read(self, response):
        self.statuses.add(response.status_code)
        if response.get("Content-Type", "").startswith("text/html") and not response.streaming:
            self.read_html(response.request["PATH_INFO"], response.text)

    def read_html(self, place, html):
        if place.startswith("/help/"):  # a title has no place to say that it is in English
            html = re.sub("<title>[^<·]*", "<title>", html)
        page = Shown(html)
        self.check(place, {text for text in page.texts - self._seen if not is_slug(text)})
        self.faults |= {
            bad: place for bad in page.bad_values if not any(f"'{w}'" in bad for w in WRONG)
        }

    def check(self, place, texts):
        new = (self._phrases.sub("", text) for text in texts - self._seen)
        for word, text in unmarked(new, self.typed).items():
            self.faults.setdefault(word, f"{place}: {text}")
        self._seen |= texts

    @contextmanager
    def quoting(self, text):
        """A page may repeat these words."""
        before = self.typed, self._seen
        self.typed, self._seen = self.typed | set(re.findall("[A-Za-z]+", text)), set(self._seen)
        yield
        self.typed, self._seen = before


@pytest.fixture
def reader(db, monkeypatch):
    reader, request, add, send = Reader(), Client.request, BaseStorage.add, Submission.send

    def answered(client, **arguments):
        reader.read(response := request(client, **arguments))
        return response

    def told(storage, level, message, *rest, **options):
        reader.check(storage.request.path, {str(message)})
        return add(storage, level, message, *rest, **options)

    def sent(submission, client):
        files = [v for _name, v in submission.fields if isinstance(v, bytes)]
        files += [v.encode() for _name, v in submission.fields if isinstance(v, str) and "\n" in v]
        if not files:
            return send(submission, client)
        with reader.quoting("list " + b" ".join(files).decode("latin-1")):  # its name, and its text
            return send(submission, client)

    monkeypatch.setattr(Submission, "send", sent)
    monkeypatch.setattr(Client, "request", answered)
    monkeypatch.setattr(BaseStorage, "add", told)
    with made_up_language():
        yield reader
    forget_events()
    forget_pages()


def send_wrongly(visits):
    """Each route's form with every box wrong at once, and sent twice, as from a stale page."""
    posts = (visit for visit in mischief.targets(visits) if visit.submission.method == "POST")
    for visit in {
        visit.route: visit for visit in sorted(posts, key=lambda v: bool(v.writes))
    }.values():
        own = visit.submission
        boxes = [c["name"] for c in own.controls if c.get("type") not in ("hidden", "file")]
        tries = [[own, own]] if visit.writes else []
        for value in WRONG if boxes else ():
            tries.append([reduce(lambda form, name, v=value: form.setting(name, v), boxes, own)])
        for submissions in tries:
            with scenes.undone():
                for submission in submissions:
                    submission.send(visit.night.client)


def send_file(client, path, name, file, **fields):
    with scenes.undone():
        return Submission("POST", path, ((name, file), *fields.items())).send(client)


def test_tournaments_and_tools(reader):
    visits = crawl.crawl(dict(scenes.scenes()))
    send_wrongly(visits)
    assert len(visits) > 500 and {200, 404, 422} <= reader.statuses
    assert reader.faults == {}


@pytest.mark.parametrize("key", FORMATS)
def test_the_end_of_each_format(reader, key):
    field, boards = (3, 1) if FORMATS[key].allows_individuals else (team_list(4, 2), 2)
    rounds = {"planned_rounds": 2} if "planned_rounds" in FORMATS[key].settings else {}
    night = Night.create(field, system=key, boards=boards, **rounds)
    play(night, 1, games=1)
    if not night.event.has_rounds:
        night.post("arena/end/", now="")
    while night.event.current.unfinished or (
        night.event.phase.has_more_rounds and not FORMATS[key].is_open_ended
    ):
        night.play()
    night.post("finish/", confirmed="")
    assert night.tournament.finished
    for path in ("", "standings/", "manage/", "manage/history/", "print/standings/"):
        assert night.client.get(night.url + path).status_code == 200
    assert reader.faults == {}


def test_every_page_template_and_each_format_under_way(reader, monkeypatch):
    reader.expect(PEOPLE | MORE_PEOPLE, PHRASES + MORE_PHRASES)
    monkeypatch.setattr(
        every_page.Pages,
        "keep",  # without the parsing, which only the browser needs
        lambda pages, response: pages.templates.update(each.name for each in response.templates),
    )
    with reader.quoting("Name Section A B C D"):  # the headings of a list, and four notes
        pages = every_page.every_page()
    assert every_page.page_templates() - pages.templates == set()
    assert reader.faults == {}


def test_an_event(reader, request):
    with reader.quoting("Name Section Empty Schools"):  # the headings of its list, and its names
        send_wrongly(visits := events.crawl(request.getfixturevalue("day")))
    assert len(visits) > 80
    assert reader.faults == {}


def test_a_club(reader, club):
    send_wrongly(visits := clubs.crawl(club))
    assert len(visits) > 50
    assert reader.faults == {}


def test_imports_with_warnings_and_refusals(reader):
    files = [*TESTS.glob("tournaments/files/faults/*.trf"), *TESTS.glob("pairing/trf/files/*.trf")]
    warned = refused = 0
    for file in map(Path.read_bytes, sorted(files)):
        warned += 'id="warnings"' in send_file(Client(), "/import/", "file", file).text
        for broken in (file.replace(b" w ", b" b ", 1), file.replace(b"001  ", b"001 ?", 1)):
            response = send_file(Client(), "/import/", "file", broken)
            refused += response.status_code == 422
    assert warned >= 5 and refused >= len(files)
    assert reader.faults == {}


def test_the_questions_of_the_list_reader(reader):
    night = Night.create(4, later=True)
    samples = sorted(TESTS.glob("tournaments/playerlist/samples/*"))
    questions = 0
    for file in map(Path.read_bytes, samples):
        for path in ("/", f"{night.url}manage/players/"):
            page = soup(send_file(night.client, path, "upload", file, system="club-dutch"))
            questions += len(page.select("fieldset [name*=list-]"))
    assert questions >= len(samples)
    assert reader.faults == {}


@pytest.mark.parametrize("page", [400, 403, "403_csrf", 404, 413, 429, 500, 503, "damaged"])
@pytest.mark.parametrize("either", [False, True])
def test_an_error_page(reader, page, either):
    context = dict.fromkeys(("reading", "on_a_laptop"), either)
    context |= {"wait": 5, "public_url": "https://example.org" * either}
    reader.read_html("error", render_to_string(f"{page}.html", context))
    assert reader.faults == {}


@pytest.mark.parametrize(
    ("source", "word"),
    [
        ('<p>{% translate "Standings" %} today</p>', "today"),
        ('<p>{% translate "Extractable" %}</p>', "Extractable"),
        ('<button aria-label="Close"></button>', "Close"),
        ('<form data-confirm="Sure?"></form>', "Sure"),
        ("<template><p>Later</p></template>", "Later"),
        ('<input placeholder="Search">', "Search"),
    ],
)
def test_an_unmarked_word_is_found(reader, source, word):
    reader.read_html("here", Template(source).render(Context()))
    assert list(reader.faults) == [word]


def test_an_unmarked_word_on_a_real_page_is_found(reader, monkeypatch):
    monkeypatch.setattr(type(FORMATS["round-robin"]), "description", "Forgotten")
    Client().get("/")
    assert list(reader.faults) == ["Forgotten"]


def test_a_localised_coordinate_or_date_is_found(reader):
    page = Template('<circle cx="{{ x }}"/><input type="date" value="{{ day }}">')
    reader.read_html("here", page.render(Context({"x": 2.5, "day": date(2031, 3, 8)})))
    assert list(reader.faults) == ["<circle cx='2,5'>", "<input value='08 березня 2031 р.'>"]
