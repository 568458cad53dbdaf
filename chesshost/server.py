"""The two web servers: waitress faces phones directly, gunicorn sits behind a proxy."""

import errno
import gc
import os
import signal
import socket
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, connections
from waitress.server import create_server

from chesshost import sockets
from chesshost.lanes import Lanes
from tournaments.actions.upkeep import keep_sweeping

_CONNECTIONS = 5000
_BACKLOG = 2048
_SPARE_FILES = 100  # For the database, templates and uploads.
_THREADS = 32
# Each thread keeps a connection, and PostgreSQL allows 100 unless told: room for two servers.
_POSTGRESQL_CONNECTIONS = 40


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        both = address[0] == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, backlog=_BACKLOG, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        raise CommandError(_why_not(error, host, port)) from error


def _why_not(error: Exception, host: str, port: int) -> str:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        other = port + 1 if port < 65535 else 8000
        return (
            f"Port {port} is already in use. If ChessHost is running, open "
            f"http://localhost:{port}/; otherwise add --port {other}."
        )
    if isinstance(error, PermissionError):
        return f"This account may not use port {port}. Choose another, such as --port 8080."
    if code == errno.EADDRNOTAVAIL or isinstance(error, socket.gaierror | UnicodeError):
        return f"{host!r} is not an address of this computer. Leave out --host to use them all."
    return f"Cannot listen on {host} port {port}: {error}"


def _raise_open_file_limit() -> int:
    """Every phone holds a socket, and the usual limit is 256 or 1,024."""
    if sys.platform == "win32":
        return 512
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return sys.maxsize
    wanted = 10_000 if hard == resource.RLIM_INFINITY else min(10_000, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def tune_python() -> None:
    """A poll must get through while another thread pairs a round or renders a long page."""
    # It gives up the interpreter at every socket and database call, and waits this long for it.
    sys.setswitchinterval(0.0005)
    # A full collection stops every thread: leave out the program itself, and keep it short.
    import_module(settings.ROOT_URLCONF)
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 3, 2)


def _keep_to_one_core(turn: int) -> None:
    """Only one thread runs Python at a time, and handing over between cores is slow."""
    if sys.platform == "linux":
        cores = sorted(os.sched_getaffinity(0))
        with suppress(OSError):
            os.sched_setaffinity(0, {cores[turn % len(cores)]})
            # A thread that wakes must not displace one in a quick call: short turns then only cost.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
            sys.setswitchinterval(0.005)


def run_waitress(application: WSGIApplication, listener: socket.socket) -> None:
    files = _raise_open_file_limit()
    windows = sys.platform == "win32"  # Its select() takes 512 sockets, so they must turn over.
    # Waitress finishes the requests in hand on SystemExit. A background job starts deaf to SIGINT.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))
    tune_python()
    _keep_to_one_core(os.getpid())
    keep_sweeping()
    channels: dict[int, Any] = {}
    server = create_server(
        application,
        map=channels,
        sockets=[listener],
        _dispatcher=Lanes(),
        backlog=_BACKLOG,
        connection_limit=480 if windows else min(_CONNECTIONS, max(10, files - _SPARE_FILES)),
        channel_timeout=2 if windows else 20,
        cleanup_interval=1 if windows else 5,
        # Above our own limit, so that a file chosen by mistake gets our page.
        max_request_body_size=8 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        clear_untrusted_proxy_headers=not settings.PUBLIC_URL,
        log_socket_errors=False,
        ident="ChessHost",
    )
    if windows:
        server.run()
        return
    with suppress(SystemExit, KeyboardInterrupt):
        sockets.serve_forever(channels)
    server.task_dispatcher.shutdown()


def run_gunicorn(application: WSGIApplication, listener: socket.socket, workers: int) -> None:
    from gunicorn.app.base import BaseApplication

    _raise_open_file_limit()
    tune_python()
    threads = _THREADS
    if connection.vendor == "postgresql":
        threads = max(2, min(_THREADS, _POSTGRESQL_CONNECTIONS // workers))
    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": "gthread",
        "threads": threads,
        "worker_connections": _CONNECTIONS,
        "keepalive": 20,
        "graceful_timeout": 10,
        "limit_request_line": 0,  # A generator's link holds its names; the proxy sets the limit.
        "control_socket_disable": True,
        "post_worker_init": _start_worker,
        "loglevel": "warning",
        "logconfig_dict": {
            **settings.LOGGING,
            "loggers": {
                "gunicorn.error": {"handlers": [], "level": "WARNING", "propagate": True},
                "gunicorn.access": {"handlers": [], "level": "ERROR"},
            },
        },
    }

    class Gunicorn(BaseApplication):
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            return application

    connections.close_all()  # A connection must not cross a fork.
    # A worker told to stop before it has its own handlers would never hear of it.
    os.register_at_fork(
        before=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, _stop_signals()),
        after_in_parent=lambda: signal.pthread_sigmask(signal.SIG_UNBLOCK, _stop_signals()),
    )
    Gunicorn().run()


def _stop_signals() -> list[int]:
    return [signal.SIGINT, signal.SIGQUIT, signal.SIGTERM]  # Windows has no SIGQUIT to import.


def _start_worker(worker: Any) -> None:
    _keep_to_one_core(os.getppid() + worker.age)
    keep_sweeping()
    # Every stop finishes the requests in hand. The quick one can deadlock on the thread pool.
    for number in _stop_signals():
        signal.signal(number, worker.handle_exit)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _stop_signals())
