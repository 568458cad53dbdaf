"""Makes the README's screenshots again, from the demo. Needs Chromium: run `scripts/test` first.

.venv/bin/python scripts/screenshots.py
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "docs" / "screenshots"
CHESSHOST = [sys.executable, str(ROOT / "manage.py")]
SHOWN_ADDRESS = "http://chess.example.org"  # only drawn, in the QR code; never visited


def take(site: str, public: str, link: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-background-networking", "--disable-component-update"],
        )

        def open_page(path: str, width: int, height: int, **options: object):
            page = browser.new_page(viewport={"width": width, "height": height}, **options)
            page.goto(site + path)
            return page

        desk = open_page(link, 1200, 640)
        desk.goto(f"{site}{public}manage/?qr")  # the demo has results, so its code is folded away
        desk.screenshot(path=FOLDER / "desk.png")
        phone = open_page(public, 360, 640, is_mobile=True, has_touch=True)
        name = phone.locator(".seat .name").nth(7).inner_text()
        phone.get_by_role("link", name="Pick your name").click()
        phone.get_by_role("button", name=f"Pick {name}").click()
        phone.locator(".answer").wait_for()
        phone.screenshot(path=FOLDER / "phone.png")
        screen = open_page(f"{public}screen/", 853, 640, color_scheme="dark")
        screen.screenshot(path=FOLDER / "screen.png")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data:
        settings = {**os.environ, "CHESSHOST_DATA": data, "CHESSHOST_PUBLIC_URL": SHOWN_ADDRESS}
        settings.pop("DATABASE_URL", None)
        demos = subprocess.check_output([*CHESSHOST, "demo"], env=settings, text=True)
        _slug, public, link, _name = demos.splitlines()[0].split("\t")
        serve = [*CHESSHOST, "serve", "--host", "127.0.0.1", "--port", "0", "--no-browser"]
        with subprocess.Popen(serve, env=settings, stdout=subprocess.PIPE, text=True) as server:
            try:
                found = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout)
                take(next(filter(None, found))[0], public, link)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
