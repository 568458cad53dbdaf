"""Pairing, publishing or finishing every section that is ready, all in one transaction."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.utils.translation import gettext as _

from containers.write import ContainerActor, writing
from festivals.actions.boards import lay_out
from festivals.models import Festival
from festivals.overview import Part, load_overview
from festivals.progress import Progress
from tournaments.actions.rounds import draws, ending, runs
from tournaments.actions.write import RefusedError
from tournaments.formats.search import stop_if_cancelled
from tournaments.text.phrases import Phrase, some_of

Actor = ContainerActor[Festival]
Due = Mapping[str, int]  # by a section's slug, the round that the page showed as its next
LeftOut = dict[str, list[Part]]  # the sections that were not ready, by the reason
_MOST_NAMED = 8


def pair_all(actor: Actor, due: Due) -> LeftOut:
    """A section that has moved on since the page was shown is left alone."""
    left: LeftOut = defaultdict(list)
    with writing(actor, "boards") as write:
        lay_out(write)
        write.summary = Phrase("boards-laid-out")
    prepared = []
    for each in _due(actor.container, due, left):  # the slow part, with nothing locked
        if each.can_pair:
            with _noting_refusal(each.part, left):
                prepared.append((each, draws.prepare(each.part.event.phase)))
            stop_if_cancelled()
        elif each.hindrance:
            left[each.hindrance].append(each.part)
    with writing(actor, "draw") as write:
        paired = []
        for each, pairing in prepared:
            with _noting_refusal(each.part, left):
                draws.store_prepared(write.within(each.part.tournament), each.number, pairing)
                paired.append(each.part)
        write.summary = Phrase("sections-paired", names=some_of(paired, _MOST_NAMED))
    return left


def publish_all(actor: Actor, due: Due) -> LeftOut:
    left: LeftOut = defaultdict(list)
    with writing(actor, "publish") as write:
        published = []
        for each in _due(write.container, due, left):
            if each.can_publish:
                with _noting_refusal(each.part, left):
                    draws.publish(write.within(each.part.tournament), each.number)
                    published.append(each.part)
            elif each.part.event.phase.draft:
                left[_("its draft is out of date")].append(each.part)
            elif each.part.event.current and not each.part.event.has_rounds:
                continue  # an arena's games are public as soon as they are paired
            elif each.part.event.phase.has_more_rounds and not each.part.tournament.finished:
                left[each.hindrance or _("it is not paired yet")].append(each.part)
        write.summary = Phrase("sections-published", names=some_of(published, _MOST_NAMED))
    return left


def finish_all(actor: Actor, due: Due) -> LeftOut:
    """Those that have played all their rounds."""
    left: LeftOut = defaultdict(list)
    with writing(actor, "finish") as write:
        finished = []
        for each in _due(write.container, due, left):
            if each.can_finish:
                with _noting_refusal(each.part, left):
                    ending.finish(write.within(each.part.tournament))
                    finished.append(each.part)
            elif not each.part.tournament.finished:
                left[_("it has games still to play")].append(each.part)
        write.summary = Phrase("sections-finished", names=some_of(finished, _MOST_NAMED))
    return left


def _due(festival: Festival, due: Due, left: LeftOut) -> Iterator[Progress]:
    for each in map(Progress, load_overview(festival).parts):
        if (run := runs.latest(each.part.slug)) and run.under_way:
            left[_("it is being paired at its own desk")].append(each.part)
        elif due.get(each.part.slug) == each.number:
            yield each


@contextmanager
def _noting_refusal(part: Part, left: LeftOut) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        left[str(refusal).removesuffix(".")].append(part)
