import os
import socket
import sys
import threading
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from ipaddress import ip_address
from typing import Any
from urllib.parse import urljoin, urlsplit

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from chesshost import automatic_backups, database, running, server
from chesshost.polls import RepeatPolls
from tournaments.actions.upkeep import erase_expired
from tournaments.web import address, browsers


def _between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise ArgumentTypeError(f"must be a number from {low} to {high}, not {text!r}")
        return int(text)

    return number


class Command(BaseCommand):
    help = "Start ChessHost, and print the addresses for this computer and for phones."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--host", default="0.0.0.0", help="the address to listen on (default: all of them)")
        add("--port", type=_between(0, 65535), default=8000, help="default 8000; 0 picks any")
        add("--workers", type=_between(1, 64), help="run this many processes, behind a proxy")
        add("--no-browser", action="store_true", help="do not open a browser")

    def handle(
        self, *, host: str, port: int, workers: int | None, no_browser: bool, **options: Any
    ) -> None:
        if workers and sys.platform == "win32":
            raise CommandError("--workers needs Linux or macOS. Leave it out on Windows.")
        settings.HAS_INSTALLATION_LINK = not (settings.PUBLIC_URL or workers)
        opens_browser = not no_browser and has_screen()
        self.serve(_listen(host.strip("[]"), port, opens_browser), opens_browser, workers)

    def serve(
        self, listener: socket.socket, opens_browser: bool, workers: int | None = None
    ) -> None:
        with listener, database.in_use():
            database.migrate()
            erase_expired()
            automatic_backups.tidy()
            settings.LISTEN_HOST, port = listener.getsockname()[:2]
            application = RepeatPolls(get_wsgi_application())
            here = self._announce(settings.LISTEN_HOST, port)
            if workers:
                server.run_gunicorn(application, listener, workers)
                return
            if settings.HAS_INSTALLATION_LINK:
                running.note(here)
                here = installation_link(here)
                if not opens_browser and sys.stdout.isatty():  # Never into a log.
                    self.stdout.write(f"This secret link opens every tournament here: {here}")
            if opens_browser:
                threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
            server.run_waitress(application, listener)

    def _announce(self, host: str, port: int) -> str:
        """Print where to go, and return the address to open here."""
        everywhere = ip_address(host).is_unspecified
        here = address.origin("127.0.0.1" if everywhere else host, port) + "/"
        if settings.PUBLIC_URL:
            phones = settings.PUBLIC_URL + "/"
        elif address.listens_locally_only():
            phones = "cannot connect. Leave out --host to let them in."
        elif lan := address.lan_address() if everywhere else host:
            phones = f"{address.origin(lan, port)}/  (on the same Wi-Fi)"
        else:
            phones = "no network yet. Join a Wi-Fi or a hotspot, and the QR code will appear."
        self.stdout.write(
            "ChessHost is running.\n"
            f"  On this computer:  {here}\n"
            f"  Phones:            {phones}\n"
            f"  Data folder:       {settings.DATA_DIR}\n"
            "Keep this window open. Press Ctrl+C to stop."
        )
        self.stdout.flush()
        return settings.PUBLIC_URL or here


def _listen(host: str, port: int, opens_browser: bool) -> socket.socket:
    """Starting ChessHost a second time leads back into the one that is running."""
    other = running.find() if settings.HAS_INSTALLATION_LINK else None
    try:
        return server.listen(host, port)
    except CommandError:
        if not other or (urlsplit(other.address).port or 80) != port:
            raise
    if opens_browser:
        webbrowser.open(installation_link(other.address))
    raise CommandError(f"Port {port} is already in use: ChessHost is running at {other.address}")


def installation_link(here: str) -> str:
    return urljoin(here, reverse("key", args=[browsers.installation_secret()]))


def has_screen() -> bool:
    """Without one, Python would start a text browser over our own output."""
    if sys.platform in ("win32", "darwin"):
        return True
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
