"""Printed sheets, as Chromium and Firefox make them."""

import io
import re
from unicodedata import normalize

import pytest
from pypdf import PdfReader

from tests.night import name_of, player_list
from tests.tournaments.display.test_prize_list import add

pytestmark = pytest.mark.slow

LONG = "Maximiliana Wolfeschlegelsteinhausen-Bergerdorff de la Santísima Trinidad"
UNUSUAL = f"{LONG} 2700\nАлександра Костина 2600\n王伟 2500"


@pytest.fixture(params=["chromium", "firefox"])
def printed(request, site, tmp_path):
    """The text of each page that a path prints. The PDF is left in the test's folder.

    A path at the desk needs the organiser's `link`.
    """
    in_firefox = request.param == "firefox"
    page = request.getfixturevalue("firefox" if in_firefox else "open_page")
    page = page if in_firefox else page("/healthz")

    def printed(path, paper="A4", link=None):
        if link:
            page.goto(site + link)
        page.goto(site + path)
        pdf = page.pdf(paper) if in_firefox else page.pdf(format=paper, prefer_css_page_size=True)
        (tmp_path / f"{path.split('/')[-2]}-{paper}.pdf").write_bytes(pdf)
        pages = PdfReader(io.BytesIO(pdf)).pages
        # NFKC takes ligatures apart again.
        return [" ".join(normalize("NFKC", each.extract_text()).split()) for each in pages]

    printed.browser = request.param
    return printed


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_sheets_repeat_their_headings_and_keep_every_name(new_night, printed, paper):
    night = new_night(f"{player_list(58)}\n{UNUSUAL}")
    night.start_round()
    for path, count, heading in (
        ("rounds/1/", 2, "Board White Result Black"),
        ("rounds/1/a-z/", 3, "Name Board Colour Opponent"),
        ("rounds/1/slips/", 4, "signature"),
        ("standings/", 3, "Name Rating Points"),
        ("crosstable/", 3, "Name Rating Rd 1"),
        ("players/", 3, "Name Rating"),
    ):
        pages = printed(f"{night.url}print/{path}", paper)
        assert 2 <= len(pages) <= count, path
        # Firefox has no page margin boxes, which hold the running title.
        titled = pages if printed.browser == "chromium" else pages[:1]
        assert all("Tuesday Rapid" in each for each in titled), path
        assert all(heading in each for each in pages[:2]), path
        whole = "".join(pages).replace(" ", "")
        assert re.search(r"Printed.{6,14}\d\d:\d\d", whole), path
        assert LONG.replace(" ", "") in whole and "Костина" in whole and "王伟" in whole, path
    assert len(printed(f"{night.url}print/poster/", paper)) == 1


def test_no_row_splits_across_pages(new_night, printed):
    # Each name fills several lines, and starts and ends with a word that is its own.
    marks = [name_of(seed).split()[-1] for seed in range(20, 80)]
    filler = "de la Santísima Trinidad von Wolfeschlegelsteinhausen und Bergerdorff"
    night = new_night("\n".join(f"First{mark} {filler} Last{mark}" for mark in marks))
    night.start_round()
    for path in ("rounds/1/", "rounds/1/a-z/", "rounds/1/slips/", "standings/", "crosstable/"):
        pages = [each.replace(" ", "") for each in printed(f"{night.url}print/{path}")]
        assert len(pages) > 1, path
        for each in pages:
            starts, ends = (
                re.findall(rf"{word}([A-J][a-j]{{3}})", each) for word in ("First", "Last")
            )
            assert sorted(starts) == sorted(ends) != [], path


def test_a_bracket_and_a_schedule_each_print_on_one_page(new_night, printed):
    knockout = new_night(32, system="knockout")
    knockout.start_round()
    [bracket] = printed(f"{knockout.url}print/bracket/", "Letter")
    assert [name for name in map(name_of, range(1, 33)) if name not in bracket] == []
    schedule = printed(f"{new_night(8, system='round-robin').url}print/schedule/", "Letter")
    assert len(schedule) == 1
    assert "1 Ana Ruiz" in schedule[0] and "Round 7" in schedule[0]


def test_a_bracket_prints_long_names_whole(new_night, printed):
    names = [f"Maximiliana Featherstonehaugh {name_of(n).split()[1]}" for n in range(20, 52)]
    night = new_night("\n".join(names), system="knockout").play(2)
    [page] = printed(f"{night.url}print/bracket/")
    whole = page.replace(" ", "")
    assert [name for name in names if name.replace(" ", "") not in whole] == []
    assert "…" not in whole


def test_standings_of_27_take_one_page_and_a_legend_never_has_its_own(new_night, printed):
    night = new_night(27).play(1)
    for paper in ("A4", "Letter"):
        [page] = printed(f"{night.url}print/standings/", paper)
        assert page.index("Ties are broken") < page.index("Ana Ruiz")
    first, *_others = printed(f"{night.url}print/crosstable/")
    assert "Ties are broken" in first


def test_a_rated_open_prints_each_player_and_each_game_on_one_line(new_night, open_page):
    rows = (f"{name_of(n)},{2400 - n},Hammersmith,ENG" for n in range(1, 31))
    players = "\n".join(["Name,Rating,Club,Federation", *rows])
    night = new_night(players, system="dutch", rounds=4, shows_rating_changes="on").play(4)
    page = open_page(f"{night.url}print/standings/")
    assert len(PdfReader(io.BytesIO(page.pdf(format="A4"))).pages) == 1
    page.goto(f"{night.url}print/crosstable/")
    first = PdfReader(io.BytesIO(page.pdf(format="A4", prefer_css_page_size=True))).pages[0]
    assert first.mediabox.width > first.mediabox.height


@pytest.fixture
def prize_night(new_night):
    """The player with the long name wins, and Ana Ruiz is second."""
    night = new_night(f"{LONG} 2700\n{player_list(3)}", system="round-robin").play(3)
    add(night, "£100", "£50", trophies=2)
    night.post("finish/")
    return night


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_certificates_print_one_to_a_page(prize_night, printed, paper):
    path = f"{prize_night.url}manage/prizes/certificates/?for=everyone"
    pages = [each.replace(" ", "") for each in printed(path, paper, prize_night.link)]
    names = [name.replace(" ", "") for name in (name_of(2), name_of(3), name_of(1), LONG)]
    assert [[name for name in names if name in each] for each in pages] == [[n] for n in names]
    assert all("Certificate" in each and "Organiser" in each for each in pages)
    assert "1stplace" in pages[-1]


def test_the_ceremony_sheet_and_the_cash_list_each_print_on_one_page(prize_night, printed):
    for path, in_order in (
        ("ceremony/", ["order of reading out", "Ana Ruiz", "£50", LONG, "£100"]),
        ("cash/", ["Received: signature", LONG, "£100", "Total £150", "Paid out by"]),
    ):
        [page] = printed(f"{prize_night.url}manage/prizes/{path}", link=prize_night.link)
        expected = ".*".join(re.escape(words.replace(" ", "")) for words in in_order)
        assert re.search(expected, page.replace(" ", "")), page
        assert "Printed" in page and "· Printed" not in page  # it has no venue or date
