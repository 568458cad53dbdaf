"""A load that was started in the browser. It runs in a process of its own, so that results can be
entered meanwhile, and so that it can be cancelled at any moment.

Only the laptop's server has this page, and it is one process: the state is kept in memory.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Lock, Thread
from typing import Any

from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.playerlist import Choice, Question
from tournaments.ratinglists import job_process, store
from tournaments.ratinglists.loading import only_load
from tournaments.ratinglists.reading import ListError

if sys.platform == "win32":
    _FLAGS = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
else:
    _FLAGS = 0


@dataclass
class Job:
    file_name: str  # empty for a download from FIDE
    answers: Mapping[str, str]
    process: subprocess.Popen[str]
    language: str = field(default_factory=get_language)  # of the refusal, notes and questions
    is_running: bool = True
    is_downloading: bool = False
    percent: int = 0
    is_cancelled: bool = False
    is_loaded: bool = False
    refusal: str = ""
    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if not question.answer]

    def for_this_reader(self) -> Job:
        """What the process said cannot be worded again in another language."""
        if self.language == get_language():
            return self
        advice = _("The details are in another language. Load the file again to read them.")
        notes = [advice] if self.notes or self.questions else []
        return replace(self, refusal=self.refusal and advice, notes=notes, questions=[])

    def cancel(self) -> None:
        self.is_cancelled = True
        self.process.kill()


_latest: Job | None = None
_starting = Lock()


def latest() -> Job | None:
    return _latest


def forget() -> None:
    """Clears the report of a load that has ended."""
    global _latest
    with _starting:
        if _latest and not _latest.is_running:
            _latest = None
            _upload().unlink(missing_ok=True)


def start_download() -> None:
    with _starting:
        _require_idle()
        _start("", {})


def start_upload(file_name: str, chunks: Iterable[bytes]) -> None:
    with _starting:
        _require_idle()
        with only_load(store.folder()), _upload().open("wb") as file:
            file.writelines(chunks)
        _start(file_name, {})


def start_again(answers: Mapping[str, str]) -> None:
    """The last upload, with answers to the questions that it raised."""
    with _starting:
        _require_idle()
        if not (_latest and _latest.questions):
            raise ListError(_("Choose the file again."))
        _start(_latest.file_name, {**_latest.answers, **answers})


def _upload() -> Path:
    return store.folder() / "upload"


def _require_idle() -> None:
    if _latest and _latest.is_running:
        raise ListError(_("Another list is being loaded. Try again when it is done."))


def _start(file_name: str, answers: Mapping[str, str]) -> None:
    global _latest
    task = {
        "folder": str(store.folder()),
        "language": get_language(),
        "url": settings.FIDE_LIST_URL,
        "file": str(_upload()) if file_name else "",
        "file_name": file_name,
        "answers": answers,
    }
    process = subprocess.Popen(
        [sys.executable, "-P", job_process.__file__, json.dumps(task)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        encoding="ascii",
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=_FLAGS,
    )
    _latest = Job(file_name, answers, process, is_downloading=not file_name)
    failure = _("Loading stopped unexpectedly. The window that ChessHost runs in may say why.")
    arguments = (_latest, store.folder(), failure)
    Thread(target=_follow, args=arguments, name="rating list", daemon=True).start()


def _follow(job: Job, folder: Path, failure: str) -> None:
    with job.process as process:
        assert process.stdout
        for line in process.stdout:
            with suppress(ValueError):  # A cancel may cut a line short.
                _take(job, json.loads(line))
    if not (job.is_loaded or job.refusal or job.is_cancelled):
        job.refusal = failure
    with suppress(ListError), only_load(folder):  # which clears what a cancelled load has left
        if not job.questions:
            (folder / _upload().name).unlink(missing_ok=True)
    job.is_running = False


def _take(job: Job, news: dict[str, Any]) -> None:
    job.questions = [
        Question(**each | {"choices": tuple(Choice(**choice) for choice in each["choices"])})
        for each in news.pop("questions", ())
    ]
    vars(job).update(news)
