"""Which tournaments are being paired, and how the last pairing of each ended.

This is kept in files, which every worker process sees. A run holds a lock on one of them, and the
system releases that if the server is killed, so a run never seems to go on for ever.
"""

from __future__ import annotations

import json
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout

from tournaments.text.languages import active_language


@dataclass(frozen=True)
class Run:
    """One press of a button that pairs. If it has ended with no outcome, it was cut off."""

    task: str  # what was asked for; a press that asks for the same joins it
    number: int
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    started: float = field(default_factory=time.time)
    under_way: bool = True
    cancelled: bool = False
    # The outcome: where to go or why not, and the changes that it made.
    location: str = ""
    language: str = field(default_factory=active_language)  # of the refusal and the warnings
    refusal: str = ""
    warnings: list[str] = field(default_factory=list)
    revisions: list[int] = field(default_factory=list)

    @property
    def seconds(self) -> int:
        return max(0, int(time.time() - self.started))


def begin(slug: str, run: Run) -> tuple[Run, BaseFileLock | None]:
    """This run and its lock, for `end`; or the run that is under way, and no lock."""
    with _guard():
        if (other := _read(slug)) and other.under_way:
            return other, None
        _write(slug, run)
        lock = _lock(slug)
        lock.acquire()
        return run, lock


def end(slug: str, run: Run, lock: BaseFileLock) -> None:
    with _guard():
        try:
            _write(slug, run)
        finally:
            lock.release()


def latest(slug: str) -> Run | None:
    if not _file(slug).exists():
        return None
    with _guard():
        return _read(slug)


def cancel(slug: str, run_id: str) -> None:
    """It names the run, so that a stale page cannot cancel a later one."""
    with _guard():
        if (run := _read(slug)) and run.under_way and run.id == run_id:
            _write(slug, replace(run, cancelled=True))


def forget_ended() -> None:
    """An outcome may name players, so it is not kept."""
    for file in _folder().glob("*.json"):
        with _guard():
            if not _is_locked(file.stem):
                file.unlink(missing_ok=True)
                Path(_lock(file.stem).lock_file).unlink(missing_ok=True)


def _folder() -> Path:
    return Path(settings.DATA_DIR, "pairing")


def _file(slug: str) -> Path:
    return _folder() / f"{slug}.json"


def _lock(slug: str) -> BaseFileLock:
    return FileLock(_folder() / f"{slug}.lock", timeout=0, thread_local=False)


@contextmanager
def _guard() -> Iterator[None]:
    """Held for a moment around every look at the files, as looking takes a run's lock too."""
    _folder().mkdir(mode=0o700, exist_ok=True)
    with FileLock(_folder() / "all.lock").acquire(poll_interval=0.002):
        yield


def _is_locked(slug: str) -> bool:
    with suppress(Timeout), _lock(slug):
        return False
    return True


def _read(slug: str) -> Run | None:
    try:
        stored = json.loads(_file(slug).read_bytes())
        return Run(**stored | {"under_way": _is_locked(slug)})
    except (FileNotFoundError, ValueError, TypeError):  # none yet, or cut short by a kill
        return None


def _write(slug: str, run: Run) -> None:
    _file(slug).write_text(json.dumps(asdict(run)))
