"""A real server on the test database, and real browsers."""

import os
import shutil
import threading

import pytest
from django.core.wsgi import get_wsgi_application
from playwright.sync_api import expect, sync_playwright

from chesshost.polls import RepeatPolls
from chesshost.server import LaptopServer, listen
from tests.browser.firefox import launch
from tests.night import Night

_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

# Roomy, for a busy machine. No test measures speed.
expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    found = os.environ.get("CHESSHOST_TEST_BROWSER") or next(
        filter(None, map(shutil.which, _BROWSERS)), None
    )
    if not found:
        pytest.skip("NO BROWSER TESTS RAN: install Chromium, or set CHESSHOST_TEST_BROWSER")
    # Playwright runs an event loop in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=found, args=_QUIET)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    if not found:
        pytest.skip("NO FIREFOX TESTS RAN: install Firefox")
    with launch(found, tmp_path_factory.mktemp("firefox")) as running:
        yield running


@pytest.fixture
def site(transactional_db):
    """The address of the server that `chesshost serve` runs."""
    listener = listen("127.0.0.1", 0)
    server = LaptopServer(RepeatPolls(get_wsgi_application()), listener)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    server.stop()
    thread.join()


@pytest.fixture
def new_night(site):
    return Night.create


@pytest.fixture
def open_page(browser, site):
    """Opens a path in a browser of its own. A script error or a blocked resource fails the test."""
    contexts, errors = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(path="/", *, phone=False, **options):
        size = {"width": 360, "height": 740} if phone else {"width": 1280, "height": 800}
        context = browser.new_context(
            **{"base_url": site, "viewport": size, "is_mobile": phone, "has_touch": phone} | options
        )
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", note)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
