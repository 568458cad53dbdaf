"""Help, as an organiser reaches and reads it."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from chesshost.manual import pages

pytestmark = pytest.mark.slow

_SPILLS = """() => [document.documentElement, ...document.querySelectorAll('td, th, pre')]
    .filter(each => each.scrollWidth > each.clientWidth + 1)
    .map(each => each.textContent.slice(0, 60))"""


def test_help_opens_at_the_screens_section_and_leaves_what_is_typed(new_night, open_page):
    night = new_night(4)
    desk = open_page(night.link, phone=True)
    desk.goto(f"{night.url}manage/helpers/")
    desk.locator("main input[name=name]").fill("Top boards")
    link, tab = (desk.get_by_role("link", name=name, exact=True) for name in ("Help", "More"))
    assert link.bounding_box()["y"] == tab.bounding_box()["y"], "it takes no row of its own"
    with desk.context.expect_page() as opening:
        link.click()
    manual = opening.value
    expect(manual.get_by_role("heading", name="Helpers", exact=True)).to_be_in_viewport()
    manual.get_by_role("link", name="All help").click()
    manual.get_by_role("link", name="A school day").click()
    expect(manual.get_by_role("heading", level=1)).to_have_text("A school day")
    expect(desk.locator("main input[name=name]")).to_have_value("Top boards")


def test_no_page_or_cell_of_the_manual_spills_sideways(open_page):
    page, spills = open_page("/help/"), []
    for file in settings.MANUAL_DIR.glob("*.md"):
        page.goto(pages.address(file.name))
        for width in (360, 720):  # the second is just too wide for rows to be stacked
            page.set_viewport_size({"width": width, "height": 740})
            spills += [(file.name, width, text) for text in page.evaluate(_SPILLS)]
    assert spills == []
