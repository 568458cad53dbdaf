"""The two web servers: waitress faces phones directly, gunicorn sits behind a proxy."""

import errno
import gc
import os
import signal
import socket
import sys
from contextlib import ExitStack, suppress
from typing import Any, cast
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, connections
from django.urls import reverse
from waitress import wasyncore
from waitress.server import create_server

from chesshost import sockets
from chesshost.automatic_backups import keep_backing_up
from chesshost.awake import keep_awake
from chesshost.thread_pools import ThreadPools
from tournaments.actions.upkeep import keep_sweeping
from tournaments.ratinglists import loading

_CONNECTIONS = 5000
_BACKLOG = 2048
_IDLE_SECONDS_WHEN_CROWDED = 2
_SPARE_FILES = 100  # For the database, templates and uploads.
_GUNICORN_THREADS = 32
# Each thread keeps a connection. PostgreSQL's default limit of 100 then suits two servers.
_POSTGRESQL_CONNECTIONS = 40


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        both = address[0] == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, backlog=_BACKLOG, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        raise CommandError(_listen_error_message(error, host, port)) from error


def _listen_error_message(error: Exception, host: str, port: int) -> str:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        other = port + 1 if port < 65535 else 8000
        return (
            f"Port {port} is already in use. If ChessHost is running, open "
            f"http://127.0.0.1:{port}/; otherwise add --port {other}."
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
    # A poll releases the GIL at every socket and database call, and waits this long to regain it.
    sys.setswitchinterval(0.0005)
    # A full garbage collection stops every thread: exclude what was imported, to keep it short.
    reverse("home")  # imports every view and compiles the routes, ahead of the first request
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 3, 2)


def _pin_to_one_core(index: int) -> None:
    """Only one thread runs Python at a time, and passing the GIL between cores is slow."""
    if sys.platform == "linux":
        cores = sorted(os.sched_getaffinity(0))
        with suppress(OSError):
            os.sched_setaffinity(0, {cores[index % len(cores)]})
            # A waking thread now preempts no other, so the default switch interval is cheaper.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
            sys.setswitchinterval(0.005)


def _largest_body() -> int:
    """Above our own limits, so that a file chosen by mistake gets our page."""
    rating_list = loading.MAX_BYTES if settings.HAS_INSTALLATION_LINK else 0
    return rating_list + 8 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE


class LaptopServer:
    """waitress, which reads a whole request before it gives it a thread."""

    def __init__(self, application: WSGIApplication, listener: socket.socket) -> None:
        connections = min(_CONNECTIONS, max(10, _raise_open_file_limit() - _SPARE_FILES))
        windows = sys.platform == "win32"  # Its select() takes 512 sockets.
        self._channels = cast(Any, sockets.Channels())  # waitress's stubs mistype the table
        self._server: Any = create_server(
            application,
            map=self._channels,
            sockets=[listener],
            _dispatcher=ThreadPools(),
            backlog=_BACKLOG,
            connection_limit=480 if windows else connections,
            channel_timeout=20,
            cleanup_interval=1 if windows else 5,
            max_request_body_size=_largest_body(),
            clear_untrusted_proxy_headers=not settings.PUBLIC_URL,
            log_socket_errors=False,
            ident="ChessHost",
        )
        server = cast(Any, self._server)
        self._close_timed_out, server.maintenance = server.maintenance, self._close_idle

    def _close_idle(self, now: float) -> None:
        """When connections run short, idle ones go early. One in mid-request keeps its time."""
        self._close_timed_out(now)
        channels = self._server.active_channels.values()
        if len(channels) > self._server.adj.connection_limit // 2:
            for channel in channels:
                busy = channel.request or channel.requests or channel.total_outbufs_len
                if not busy and channel.last_activity < now - _IDLE_SECONDS_WHEN_CROWDED:
                    channel.will_close = True

    def run(self) -> None:
        """Until `stop` or SystemExit. Requests in progress get five seconds to finish."""
        if sys.platform == "win32":
            self._server.run()
            return
        with suppress(SystemExit, KeyboardInterrupt):
            sockets.serve_forever(self._channels)
        self._server.task_dispatcher.shutdown()

    def stop(self) -> None:
        """From another thread."""
        self._server.task_dispatcher.shutdown()
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))


def run_waitress(application: WSGIApplication, listener: socket.socket) -> None:
    # SIGINT too, because a script's background job starts with it ignored.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))
    tune_python()
    _pin_to_one_core(os.getpid())  # Before any thread starts, as threads inherit it.
    keep_sweeping()
    with ExitStack() as stack:
        stack.callback(keep_backing_up())
        if not settings.PUBLIC_URL:
            stack.callback(keep_awake())
        LaptopServer(application, listener).run()


def run_gunicorn(application: WSGIApplication, listener: socket.socket, workers: int) -> None:
    from gunicorn.app.base import BaseApplication

    _raise_open_file_limit()
    tune_python()
    threads = _GUNICORN_THREADS
    if connection.vendor == "postgresql":
        threads = max(2, min(_GUNICORN_THREADS, _POSTGRESQL_CONNECTIONS // workers))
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
    # Block stop signals until the new worker has its own handlers, or it would miss them.
    os.register_at_fork(
        before=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, _stop_signals()),
        after_in_parent=lambda: signal.pthread_sigmask(signal.SIG_UNBLOCK, _stop_signals()),
    )
    Gunicorn().run()


def _stop_signals() -> list[int]:
    return [signal.SIGINT, signal.SIGQUIT, signal.SIGTERM]  # Windows has no SIGQUIT to import.


def _start_worker(worker: Any) -> None:
    _pin_to_one_core(os.getppid() + worker.age)
    keep_sweeping()
    keep_backing_up()
    # Always stop gracefully: gunicorn's quick shutdown can deadlock on the thread pool.
    for number in _stop_signals():
        signal.signal(number, worker.handle_exit)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _stop_signals())
