"""One pairing a tournament at a time. A slow one goes on in a thread, behind a progress page."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from threading import Thread
from typing import Any, Protocol, TypeVar, cast

from django.contrib import messages
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import translation
from django.utils.translation import gettext as _
from filelock import BaseFileLock

from tournaments.actions.rounds import draws, runs
from tournaments.actions.rounds.runs import Run
from tournaments.actions.write import Actor, RefusedError
from tournaments.formats import Leeway, search
from tournaments.models import Link
from tournaments.web.access import Desk

Job = Callable[[Desk], HttpResponse]  # it pairs, and answers with a redirect

_SECONDS_BEFORE_PROGRESS = 1.0
# Short, and only for a quick pairing: each press that waits takes one of the desks' six threads.
_SECONDS_TO_JOIN = 0.1
_CHECK_SECONDS = 0.02
_log = logging.getLogger(__name__)


class PairingDesk(Protocol):
    """A tournament's desk, or one that pairs several. A dataclass, with a route "pairing"."""

    @property
    def request(self) -> HttpRequest: ...
    @property
    def slug(self) -> str: ...
    @property
    def actor(self) -> Any: ...
    def go(self, name: str = "manage") -> HttpResponse: ...
    def page(self, template: str, status: int = 200, **context: Any) -> HttpResponse: ...


D = TypeVar("D", bound=PairingDesk)
Work = Callable[[D], tuple[str, list[str]]]  # it pairs, and gives where to go and any warnings


def pair(desk: Desk, number: int, task: str, job: Job) -> HttpResponse:
    run, field = Run(f"{number} {task}", number), len(desk.event.competitors)
    return start(desk, run, field, lambda desk: (job(desk)["Location"], []))


def start(desk: D, asked: Run, field: int, job: Work[D]) -> HttpResponse:
    """Runs the job, for `field` entrants, or joins the same task if it is under way."""
    # Another thread could not see what an open transaction has written.
    here = connection.in_atomic_block or field <= search.LARGEST_QUICK_FIELD
    try:
        run, lock = runs.begin(desk.slug, asked)
    except OSError as error:
        sentence = _("The pairing could not be started (%(cause)s). Nothing has changed.")
        raise RefusedError(sentence % {"cause": error.strerror}) from error
    if lock is None:
        if run.task == asked.task:
            return _follow(desk, _SECONDS_TO_JOIN if here else 0)
        sentence = _("Another pairing was under way. When it has ended, ask for yours again.")
        messages.warning(desk.request, sentence)
        return desk.go("pairing")
    if here:
        return outcome(desk, _carry_out(desk, run, lock, job))
    arguments = (desk, run, lock, job)
    Thread(target=_in_background, args=arguments, name="pairing", daemon=True).start()
    return _follow(desk, _SECONDS_BEFORE_PROGRESS)


def is_under_way(desk: PairingDesk) -> bool:
    run = runs.latest(desk.slug)
    return run is not None and run.under_way


def draw_task(leeway: Leeway, *options: object) -> str:
    return " ".join(["draw", repr(leeway), *(repr(option) for option in options if option)])


def pair_first_round(request: HttpRequest, link: Link) -> None:
    """Of a new tournament. Its desk shows the draft, the progress, or what is still missing."""

    def job(desk: Desk) -> HttpResponse:
        draws.draw(desk.actor, 1)
        return desk.go()

    with suppress(RefusedError):
        pair(Desk(request, link, Actor.of(link)), 1, draw_task(Leeway()), job)


def wait(desk: PairingDesk, seconds: float) -> Run | None:
    """The latest run, once it has ended or that time has passed."""
    deadline = time.monotonic() + seconds
    while (run := runs.latest(desk.slug)) and run.under_way:
        if time.monotonic() >= deadline:
            break
        time.sleep(_CHECK_SECONDS)
    return run


def _follow(desk: PairingDesk, seconds: float) -> HttpResponse:
    """Leads to the run's outcome if it comes within that time, and else to its progress."""
    run = wait(desk, seconds)
    return desk.go("pairing") if run and run.under_way else outcome(desk, run)


def outcome(desk: PairingDesk, run: Run | None) -> HttpResponse:
    """Answers as the press that began the run would have, had it waited."""
    if run is None:
        return desk.go()
    made = desk.actor.history().filter(revision__in=run.revisions)
    desk.actor.changes.extend(made.order_by("revision"))
    run = _for_this_reader(run)
    for warning in run.warnings:
        messages.warning(desk.request, warning)
    if run.location:
        return HttpResponseRedirect(run.location)
    raise RefusedError(run.refusal or _("The pairing was interrupted. Please pair again."))


def _for_this_reader(run: Run) -> Run:
    """Another desk may have begun it. Pairing again gives the reasons in this one's words."""
    if run.language == translation.get_language():
        return run
    left_out = _("Not everything could be paired. Pair again to see why.")
    refusal = _("Nothing was paired. Pair again to see why.")
    if run.cancelled:
        refusal = _("The pairing was cancelled.")
    return replace(
        run, warnings=[left_out] if run.warnings else [], refusal=run.refusal and refusal
    )


def _carry_out(desk: D, run: Run, lock: BaseFileLock, job: Work[D]) -> Run:
    slug, earlier = desk.slug, len(desk.actor.changes)
    # A copy: the request that began the run may be answered while it goes on.
    actor = replace(desk.actor, changes=list(desk.actor.changes))

    def is_cancelled() -> bool:
        now = runs.latest(slug)
        return now is not None and now.cancelled

    try:
        with search.cancellable(is_cancelled):
            location, warnings = job(replace(cast(Any, desk), actor=actor))
            run = replace(run, location=location, warnings=warnings)
    except search.SearchCancelledError:
        run = replace(run, cancelled=True, refusal=_("The pairing was cancelled."))
    except RefusedError as refusal:
        run = replace(run, refusal=str(refusal))
    finally:
        run = replace(run, revisions=[change.revision for change in actor.changes[earlier:]])
        runs.end(slug, run, lock)
    return run


def _in_background(desk: D, run: Run, lock: BaseFileLock, job: Work[D]) -> None:
    try:
        with translation.override(run.language):
            _carry_out(desk, run, lock, job)
    except Exception:
        _log.exception("A pairing failed")
    finally:
        connection.close()
