"""Doing one thing to several entrants at once: one change, for all of them or for none."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Sequence
from copy import copy
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pairing.scoring import Outcome
from tournaments.actions.checks import not_told_apart
from tournaments.actions.entrants import byes, fees, players
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.display.fees import has_paid, owes
from tournaments.event import Competitor, Event
from tournaments.formats.absences import BYES, Absences
from tournaments.text.identity import People
from tournaments.text.phrases import Phrase, sentences, some_of

MAX_AT_ONCE = 200
_MOST_NAMED = 10


class Operation(ABC):
    kind: str  # of its Change
    even_if_finished = False

    def obstacle(self, event: Event, competitor: Competitor) -> str:
        """Why it cannot be done to them: a sentence that lists `%(names)s`."""
        return ""

    def is_done(self, event: Event, competitor: Competitor) -> bool:
        return False

    @abstractmethod
    def carry_out(self, write: Write, competitors: Sequence[Competitor]) -> list[Phrase]:
        """Returns what to say after the headline."""

    @abstractmethod
    def headline(self, competitors: Sequence[Competitor]) -> Phrase: ...


class Withdraw(Operation):
    kind = "status"

    def is_done(self, event: Event, competitor: Competitor) -> bool:
        return competitor.has_left

    def carry_out(self, write: Write, competitors: Sequence[Competitor]) -> list[Phrase]:
        return players.withdraw(write, competitors)

    def headline(self, competitors: Sequence[Competitor]) -> Phrase:
        return _about_all("several-left", competitors)


class BringBack(Operation):
    """Those who have left, and those who are marked as not here."""

    kind = "status"

    def obstacle(self, event: Event, competitor: Competitor) -> str:
        missed_draw = event.phase.field_is_locked and competitor.id not in event.phases[0].numbers
        if missed_draw and not competitor.is_here:
            return _("The field closed with the draw, which was made without: %(names)s.")
        return ""

    def is_done(self, event: Event, competitor: Competitor) -> bool:
        return competitor.is_here

    def carry_out(self, write: Write, competitors: Sequence[Competitor]) -> list[Phrase]:
        return players.bring_back(write, competitors)

    def headline(self, competitors: Sequence[Competitor]) -> Phrase:
        had_left = any(competitor.has_left for competitor in competitors)
        return _about_all("several-back" if had_left else "several-here", competitors)


class Remove(Operation):
    kind = "remove-player"

    def obstacle(self, event: Event, competitor: Competitor) -> str:
        if event.has_paired(competitor):
            return _("Whoever has been paired can be withdrawn, but not removed: %(names)s.")
        return ""

    def carry_out(self, write: Write, competitors: Sequence[Competitor]) -> list[Phrase]:
        return [Phrase("draft-to-pair-again")] if players.take_out(write, competitors) else []

    def headline(self, competitors: Sequence[Competitor]) -> Phrase:
        return _about_all("several-removed", competitors)


@dataclass(frozen=True)
class MarkPaid(Operation):
    paid: bool
    kind = "paid"
    even_if_finished = True

    def obstacle(self, event: Event, competitor: Competitor) -> str:
        if self.paid and not (has_paid(competitor) or owes(competitor)):
            return _("There is no fee to pay for: %(names)s.")
        return ""

    def is_done(self, event: Event, competitor: Competitor) -> bool:
        return has_paid(competitor) == self.paid

    def carry_out(self, write: Write, competitors: Sequence[Competitor]) -> list[Phrase]:
        for competitor in competitors:
            fees.set_paid(write, competitor, paid=self.paid)
        return []

    def headline(self, competitors: Sequence[Competitor]) -> Phrase:
        return _about_all("several-paid" if self.paid else "several-not-paid", competitors)


@dataclass(frozen=True)
class BookBye(Operation):
    number: int | None  # of the round. None asks only whether they could have a bye in any
    bye: Outcome
    words: Absences = BYES
    kind = "book-bye"

    def obstacle(self, event: Event, competitor: Competitor) -> str:
        if not event.phase.format.takes_requested_byes:
            return _("Their format has no byes to book: %(names)s.")
        if competitor.has_left:
            return _("Whoever has left must be brought back first: %(names)s.")
        if not (rounds := byes.rounds_to_come(event.phase)):
            return _("No round is left to be paired for: %(names)s.")
        if self.number is not None and self.number not in rounds:
            return _("That round is already published, or is not planned, for: %(names)s.")
        return ""

    def carry_out(self, write: Write, competitors: Sequence[Competitor]) -> list[Phrase]:
        assert self.number is not None
        byes.book_for_all(write, competitors, self.number, self.bye)
        is_outdated = write.event.phase.draft and write.reread().phase.draft_is_stale
        return [Phrase("draft-to-pair-again")] if is_outdated else []

    def headline(self, competitors: Sequence[Competitor]) -> Phrase:
        bye = self.words.kinds[self.bye.value].name
        return Phrase("bye-booked", name=some_of(competitors), number=self.number, bye=bye)


@dataclass(frozen=True)
class SetDetail(Operation):
    """For a team, of each of its players."""

    column: str  # "club" or "tag"
    value: str
    kind = "edit-player"
    even_if_finished = True

    def is_done(self, event: Event, competitor: Competitor) -> bool:
        return all(getattr(player, self.column) == self.value for player in competitor.players)

    def carry_out(self, write: Write, competitors: Sequence[Competitor]) -> list[Phrase]:
        everyone = write.event.players
        edited = {player.pk: player for each in competitors for player in each.players}
        people = People(player for pk, player in everyone.items() if pk not in edited)
        for player in edited.values():
            now = copy(player)
            setattr(now, self.column, self.value)
            # Namesakes whom nothing told apart before, as a file may bring, are no worse off.
            if (twin := people.twin(now)) and not People([everyone[twin.pk]]).twin(player):
                raise RefusedError(not_told_apart(twin))
            people.add(now)
            write.update(player, **{self.column: self.value})
        return []

    def headline(self, competitors: Sequence[Competitor]) -> Phrase:
        names, is_club = some_of(competitors), self.column == "club"
        if self.value:
            return Phrase("club-set" if is_club else "tag-set", names=names, value=self.value)
        return Phrase("club-cleared" if is_club else "tag-cleared", names=names)


def apply(
    actor: Actor, operation: Operation, entrant_ids: Collection[int]
) -> tuple[list[Competitor], list[Phrase]]:
    """Returns those whom it changed, and what it said after the headline."""
    with writing(actor, operation.kind, even_if_finished=operation.even_if_finished) as write:
        event = write.event
        require_listed(entrant_ids, event.competitors)
        chosen = [competitor for competitor in event.alphabetical if competitor.id in entrant_ids]
        if reasons := refusals((obstacle_to(operation, event, c), c) for c in chosen):
            raise RefusedError(" ".join(reasons))
        due = [competitor for competitor in chosen if not operation.is_done(event, competitor)]
        said = operation.carry_out(write, due) if due else []
        write.summary = sentences(operation.headline(due), *said)
    return due, said


def require_listed(entrant_ids: Collection[int], listed: Container[int]) -> None:
    require_few_enough(entrant_ids)
    if missing := sum(pk not in listed for pk in entrant_ids):
        if len(entrant_ids) == 1:
            raise RefusedError(_("That player is no longer in the list."))
        sentence = ngettext(
            "Nothing was changed: %(count)d of those ticked is no longer in the list.",
            "Nothing was changed: %(count)d of those ticked are no longer in the list.",
            missing,
        )
        raise RefusedError(sentence % {"count": missing})


def require_few_enough(entrant_ids: Collection[int]) -> None:
    if len(entrant_ids) > MAX_AT_ONCE:
        raise RefusedError(_("Tick at most %(most)d at a time.") % {"most": MAX_AT_ONCE})


def obstacle_to(operation: Operation, event: Event, competitor: Competitor) -> str:
    if event.tournament.finished and not operation.even_if_finished:
        return _("Their tournament is finished, and must be reopened first: %(names)s.")
    return operation.obstacle(event, competitor)


def refusals(obstacles: Iterable[tuple[str, Competitor]]) -> list[str]:
    """A sentence for each kind of obstacle, which names those whom it stops."""
    stopped = defaultdict(list)
    for sentence, competitor in obstacles:
        if sentence:
            stopped[sentence].append(competitor)
    return [each % {"names": some_of(names, _MOST_NAMED)} for each, names in stopped.items()]


def _about_all(key: str, competitors: Sequence[Competitor]) -> Phrase:
    return Phrase(key, names=some_of(competitors), count=len(competitors))
