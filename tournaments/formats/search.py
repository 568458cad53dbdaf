"""Runs a long search for a pairing in a process of its own.

There it cannot take the interpreter from other requests, and it can be stopped at any moment.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import BoundedSemaphore, Thread
from typing import Any

from pairing.errors import PairingError
from pairing.history import History
from pairing.pairs import Pairing
from tournaments.formats import search_process

LARGEST_QUICK_FIELD = 100  # up to here, a search is about as quick as starting a process
_CHECK_SECONDS = 0.1
_processes = BoundedSemaphore(4)
_is_cancelled: ContextVar[Callable[[], bool] | None] = ContextVar("is_cancelled", default=None)

if sys.platform == "win32":
    _FLAGS = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
else:
    _FLAGS = 0


class SearchCancelledError(Exception):
    pass


@contextmanager
def cancellable(is_cancelled: Callable[[], bool]) -> Iterator[None]:
    """Inside, a large search runs apart, and raises `SearchCancelledError` once this says so."""
    token = _is_cancelled.set(is_cancelled)
    try:
        yield
    finally:
        _is_cancelled.reset(token)


def stop_if_cancelled() -> None:
    if (is_cancelled := _is_cancelled.get()) and is_cancelled():
        raise SearchCancelledError


def search(system: Callable[..., Pairing], history: History, *arguments: Any) -> Pairing:
    """Gives what `system(history, *arguments)` gives, or raises what it raises."""
    if _is_cancelled.get() is None or len(history.present) <= LARGEST_QUICK_FIELD:
        return system(history, *arguments)
    request = pickle.dumps(sys.path) + pickle.dumps((system, (history, *arguments)))
    while not _processes.acquire(timeout=_CHECK_SECONDS):
        stop_if_cancelled()
    try:
        answer = _ask_process(request)
    finally:
        _processes.release()
    stop_if_cancelled()
    outcome: Pairing | PairingError = pickle.loads(answer)
    if isinstance(outcome, PairingError):
        raise outcome
    return outcome


def _ask_process(request: bytes) -> bytes:
    command = [sys.executable, "-P", search_process.__file__]
    process = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=_FLAGS
    )
    answer = bytearray()

    def exchange() -> None:
        assert process.stdin
        assert process.stdout
        # Its input stays open until it has answered: it stops when that is closed.
        with suppress(OSError), process.stdin, process.stdout:
            process.stdin.write(request)
            process.stdin.flush()
            answer.extend(process.stdout.read())

    thread = Thread(target=exchange, name="search", daemon=True)
    thread.start()
    try:
        while thread.is_alive():
            stop_if_cancelled()
            thread.join(_CHECK_SECONDS)
    finally:
        process.kill()
        process.wait()
    if not answer:
        raise RuntimeError(f"the search's process ended with status {process.returncode}")
    return bytes(answer)
