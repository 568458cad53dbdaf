"""How many boards a round's page shows without scrolling, and that all of it can be tapped."""

import pytest
from playwright.sync_api import expect

from tests.clubs.secretary import Secretary
from tests.festivals.day import Day
from tests.night import Night

pytestmark = pytest.mark.slow

PLAYERS = (
    "GM Aleksandra Brightwater 2512", "IM Rajesh Venkataraman 2431", "FM Tomasz Wiśniewski 2348",
    "WGM Ines Costa 2305", "WFM María José Fernández 2188", "CM Christopher Oakhollow 2164",
    "Ben Okafor 2102", "Siobhán O’Callaghan 2044", "Jan-Willem van der Berg 1987",
    "Mei Lin 1950", "Mohammed Al-Rashid 1912", "Cleo Marsh 1876", "Konstantin Petrov 1841",
    "Elif Kaya 1803", "Oluwaseun Adeyemi 1769", "Hugo Núñez 1722", "Charlotte Whitfield 1688",
    "Finn Larsen 1640", "Priyanka Chatterjee 1597", "Otto Berg 1551", "Nguyen Thi Minh 1510",
    "Gita Rao 1466", "Sebastian Hollowmere 1421", "Pia Moreau 1380", "Łukasz Bielak 1334",
    "Noor Haddad 1290", "Maximilian Schneider 1245", "Kira Novak 1201", "Dev Patel 1150",
    "Ana Ruiz 1100",
)  # fmt: skip

LAPTOP = {"viewport": {"width": 1366, "height": 650}}
SCREENS = {
    "laptop": LAPTOP,
    "touch laptop": LAPTOP | {"has_touch": True},
    "phone": {"phone": True, "viewport": {"width": 360, "height": 640}},
}
AT_LEAST = {"laptop": 10, "touch laptop": 10, "phone": 5}

_WHOLE_BOARDS = """() => {
  const limit = Math.min(innerHeight, document.getElementById("bar").getBoundingClientRect().top);
  const boxes = [...document.querySelectorAll("#tables .game")].map((row) => row.getBoundingClientRect());
  return boxes.filter((box) => box.top >= 0 && box.bottom <= limit).length;
}"""  # noqa: E501
_CUT_NAMES = """() => [...document.querySelectorAll("#tables .seat, h1")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.innerText)"""
_SMALL_TARGETS = """() => [...document.querySelectorAll(
    ":is(.masthead, #round, #messages) :is(button, summary, a, label, [type=search])")]
  .filter((control) => control.checkVisibility() && !control.matches("p a"))
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML.slice(0, 80))"""


def plain(**form):
    form = {"name": "Riverside Autumn Rapidplay", "planned_rounds": 9, "later": True} | form
    night = Night.create("\n".join(PLAYERS), **form)
    return night, night.link


def section():
    names = ("Open", "Major", "Intermediate", "Minor", "Under 14", "Under 10")
    day = Day.create(dict.fromkeys(names, 0))
    night = day.section("Intermediate")
    night.post("players/", players="\n".join(PLAYERS))
    return night, day.link


def club_night():
    club = Secretary.from_list("\n".join(PLAYERS), name="Riverside and District Chess Club")
    return club.night(name="Club night, 14 October", stage={"planned_rounds": 9}), club.link


def whole_boards(page, screen):
    assert page.evaluate("scrollY") == 0
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    assert page.evaluate(_CUT_NAMES) == []
    if screen != "laptop":
        assert page.evaluate(_SMALL_TARGETS) == []
    return page.evaluate(_WHOLE_BOARDS)


@pytest.mark.parametrize("make", [plain, section, club_night])
def test_a_draft_a_new_round_and_one_in_play_show_enough_boards(site, open_page, make):
    night, link = make()
    night.play(1).draw()
    for screen, options in SCREENS.items():
        page = open_page(link, **options)
        page.goto(f"{night.url}manage/")
        expect(page.locator("#bar")).to_contain_text("Only you can see this draft.")
        assert whole_boards(page, screen) >= AT_LEAST[screen], f"{screen}, a draft"

        with page.expect_navigation():
            page.locator("#next-step").press("Enter")
        expect(page.locator("#messages")).to_contain_text("Round 2 is published.")
        expect(page.locator("#playing-filter")).to_be_visible()
        assert whole_boards(page, screen) >= AT_LEAST[screen], f"{screen}, just published"

        page.locator("form.game").first.press("1")
        expect(page.locator("#undo-result button")).to_be_enabled()
        assert whole_boards(page, screen) >= AT_LEAST[screen], f"{screen}, in play"

        page.close()
        published = night.tournament.revision - 1
        night.post("undo/", revisions=published + 1)
        night.post("undo/", revisions=published)


def test_a_helper_sees_as_many(site, open_page):
    night, _ = plain()
    night.play(1).start_round()
    night.post("helpers/", name="Sam")
    link = night.tournament.links.get(name="Sam").get_absolute_url()
    for screen, options in SCREENS.items():
        assert whole_boards(open_page(link, **options), screen) >= AT_LEAST[screen], screen
