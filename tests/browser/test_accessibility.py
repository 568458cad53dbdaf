"""Every page against WCAG 2.2 AA, light and dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.every_page import every_page, page_templates

pytestmark = pytest.mark.slow

_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
_WCAG = {"runOnly": {"type": "tag", "values": _TAGS}, "resultTypes": ["violations"]}
_UNFOLD = "document.querySelectorAll('details:not(.popup)').forEach(fold => fold.open = true)"


def faults_of(page):
    page.evaluate(_UNFOLD)
    if page.locator("body.desk:not(:has(.to-help))").count():
        yield "no link to the manual"
    for scheme, width in (("light", 1280), ("dark", 360)):
        page.emulate_media(color_scheme=scheme)
        # Tall, or the desk's sticky bar would half cover whichever control is at the fold.
        page.set_viewport_size({"width": width, "height": 5000})
        for violation in Axe().run(page, options=_WCAG).response["violations"]:
            yield f"{scheme}, {violation['id']}: {violation['nodes'][0]['html'][:160]}"
        if page.evaluate("document.documentElement.scrollWidth") > width:
            yield f"scrolls sideways at {width} px"


def test_no_page_breaks_wcag_or_scrolls_sideways(open_page):
    pages = every_page()
    page = open_page("/healthz")
    # Each page is shown as it was when it was kept, and holds still.
    shown = {}

    def answer(route):
        if route.request.is_navigation_request():
            route.fulfill(body=shown["html"], content_type="text/html; charset=utf-8")
        elif "/static/" in route.request.url:
            route.continue_()
        else:
            route.fulfill(status=204)

    page.route("**/*", answer)
    faults = []
    for path, html in pages.kept:
        shown["html"] = html
        page.goto(path)
        faults += [f"{path}: {fault}" for fault in faults_of(page)]
    print(f"{len(pages.kept)} pages", *faults, sep="\n")
    assert faults == []
    assert page_templates() - pages.templates == set(), "add these to every_page.py"
