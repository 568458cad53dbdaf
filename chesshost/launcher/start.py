"""Starts the server, or leads to the one that is running. Django must be set up first."""

import socket
import sys
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from chesshost import database, recovery, running, server, sqlite
from chesshost.launcher import language, window
from chesshost.launcher.errors import InUseError, OtherVersionError
from chesshost.management.commands import serve
from tournaments.web import address

_PORTS_TRIED = 20  # In order, so that the address on a poster is the same next week.


def start(arguments: list[str]) -> None:
    if settings.PUBLIC_URL:
        raise CommandError("CHESSHOST_PUBLIC_URL is set. Start a server with the command `serve`.")
    command = _Command()
    options = command.create_parser("ChessHost", "").parse_args(arguments)
    if options.workers:
        raise CommandError("--workers needs the command `serve`.")
    settings.HAS_INSTALLATION_LINK = True
    opens_browser = not options.no_browser and serve.has_screen()
    with _only_start() as other:
        if other:
            _lead_to(other, opens_browser)
            return
        _refuse_if_in_use()
        with window.serving():
            command.serve(listen(options.host.strip("[]"), options.port), opens_browser)


@contextmanager
def _only_start() -> Iterator[running.Running | None]:
    """Gives the running server, or the turn to start one. It waits for one that is starting."""
    lock = FileLock(settings.DATA_DIR / "launcher.lock", timeout=0.2)
    while not (other := running.find()) and not lock.is_locked:
        with suppress(Timeout):
            lock.acquire()
    try:
        yield other
    finally:
        lock.release()


def _lead_to(other: running.Running, opens_browser: bool) -> None:
    if opens_browser:
        webbrowser.open(serve.installation_link(other.address))
    if other.build != settings.BUILD:
        raise OtherVersionError
    with language.of_the_system():
        print(_("ChessHost is already running, at %(address)s") % {"address": other.address})


def _refuse_if_in_use() -> None:
    """The first release leaves no note that it runs, and its tables must not change under it."""
    if connection.vendor == "sqlite" and (path := database.sqlite_path()).exists():
        recovery.refuse_if_lost(path)
        if sqlite.is_open_elsewhere(path):
            raise InUseError


def listen(host: str, first_port: int) -> socket.socket:
    """On the first free port."""
    last_port = min(first_port + _PORTS_TRIED, 65536) if first_port else 0
    for port in range(first_port, last_port):
        with suppress(CommandError):
            # Windows and macOS would let us share a port with a program that listens on this
            # computer only, and the browser would then take the secret link to that program.
            server.listen("127.0.0.1", port).close()
            return server.listen(host, port)
    return server.listen(host, 0)


class _Command(serve.Command):
    def _announce(self, host: str, port: int) -> str:
        everywhere = ip_address(host).is_unspecified
        here = address.origin("127.0.0.1" if everywhere else host, port) + "/"
        with language.of_the_system():
            print(greeting(here, address.lan_address() if everywhere else host, port))
        return here


def greeting(here: str, lan: str | None, port: int) -> str:
    paragraphs = [
        _("ChessHost is running. If no browser opens, go to %(address)s") % {"address": here},
        *_about_phones(lan, port),
        _("Your tournaments are saved as you go, in this folder:"),
    ]
    stopping = _("Keep this window open while you play. To stop ChessHost, close this window.")
    text = "\n\n".join(map(window.wrap, paragraphs))
    return f"{text}\n{settings.DATA_DIR}\n\n{window.wrap(stopping)}"


def _about_phones(lan: str | None, port: int) -> Iterator[str]:
    if address.listens_locally_only():
        yield _(
            "Phones cannot connect: ChessHost was started for this computer only. "
            "Start it without --host."
        )
        return
    if lan:
        phones = address.origin(lan, port) + "/"
        yield _("Phones on the same Wi-Fi go to %(address)s") % {"address": phones}
    else:
        yield _("This computer is on no network. For phones, join a Wi-Fi or a hotspot.")
    if sys.platform == "win32":
        yield _(
            "If Windows asks about its firewall, tick both private and public networks and choose "
            "“Allow”. Otherwise phones cannot connect."
        )
    else:
        yield _(
            "If a firewall asks about incoming connections, choose “Allow”. "
            "Otherwise phones cannot connect."
        )
