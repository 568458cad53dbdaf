"""The main screens on a small phone in German, whose words are the longest."""

import pytest

from tests.clubs.secretary import Secretary
from tests.festivals.day import Day
from tests.mistakes import board
from tests.night import Night

pytestmark = pytest.mark.slow

_MEASURE = """() => {
  document.querySelectorAll("details:not(.popup)").forEach((fold) => (fold.open = true));
  return [document.documentElement.lang, document.documentElement.scrollWidth];
}"""


def under(root, *paths):
    return [root.url + path for path in paths]


def test_no_main_screen_scrolls_sideways(site, open_page):
    new = Night.create(4, later=True)
    new.post("sign-ups/", open="")
    draft = Night.create(4)
    night = Night.create(7).play(1)
    night.start_round()
    night.enter(board(night), "+-")
    day = Day.create({"U10": 4, "U12": 4})
    day.start()
    club = Secretary.create(4)
    paths = [
        "/",
        *under(new, "manage/", "sign-up/"),
        *under(draft, "manage/"),
        *under(night, "manage/", "manage/players/", "manage/standings/", "manage/more/"),
        *under(night, "manage/settings/", "manage/history/"),
        *under(night, "", "standings/", "crosstable/", f"players/{min(night.event.players)}/"),
        *under(day, "", "manage/", "manage/results/"),
        *under(club, "", "manage/"),
    ]

    phone = open_page("/healthz", phone=True, locale="de-DE")
    for desk in (new, draft, night, day, club):
        phone.request.get(desk.link, max_redirects=0)
    seen = {}
    for path in paths:
        assert phone.goto(path).ok, path
        seen[path] = phone.evaluate(_MEASURE)
    assert seen == {path: ["de", 360] for path in paths}
