"""What a format calls a round without a game: the bye of an odd field, or one booked off."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from pairing.scoring import Outcome
from tournaments.text.phrases import Phrase

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class AllocatedBye:
    name: StrOrPromise
    word: StrOrPromise  # in a crosstable
    headline: StrOrPromise  # said to the player


@dataclass(frozen=True)
class AbsenceKind:
    name: Phrase
    choice: StrOrPromise  # on the button that chooses it
    mark: StrOrPromise  # in a cell of the grid
    word: StrOrPromise  # in a crosstable
    headline: StrOrPromise  # said to the player


@dataclass(frozen=True)
class Absences:
    kinds: Mapping[str, AbsenceKind]  # by the outcome's letter, in the order offered
    tab: StrOrPromise
    heading: StrOrPromise
    advice: StrOrPromise  # above the grid
    book: StrOrPromise  # a button
    missed: StrOrPromise  # asks what a latecomer gets for the rounds before
    reason: StrOrPromise  # why `name` was not paired
    at_sign_up: StrOrPromise  # labels the rounds that someone asks to miss
    # For the history.
    booked_at_sign_up: Callable[[str, Sequence[int]], Phrase]
    cancelled: Callable[[str, int], Phrase]
    credited: Phrase


# Translators: the bye of an odd field. Other byes have a context.
ODD_FIELD_BYE = AllocatedBye(_("Bye"), _("bye"), _("You have the bye"))
KNOCKOUT_BYE = AllocatedBye(
    pgettext_lazy("in a knockout", "Bye"),
    pgettext_lazy("in a knockout", "bye"),
    pgettext_lazy("in a knockout", "You have the bye"),
)

_REQUESTED = pgettext_lazy("requested", "bye")
BYES = Absences(
    {
        Outcome.HALF_BYE.value: AbsenceKind(
            Phrase("half-point-bye"), _("½ point"), "½", _REQUESTED, _("You have a half-point bye")
        ),
        Outcome.ZERO_BYE.value: AbsenceKind(
            Phrase("zero-point-bye"), _("0 points"), "0", _REQUESTED, _("You sit this round out")
        ),
        Outcome.FULL_BYE.value: AbsenceKind(
            Phrase("full-point-bye"), _("1 point"), "1", _REQUESTED, _("You have a full-point bye")
        ),
    },
    tab=pgettext_lazy("requested", "Byes"),
    heading=_("Requested byes"),
    advice=_(
        "Tap a round to book the bye, and again to cancel it. "
        "None of these counts as the bye of an odd field."
    ),
    book=_("Book a bye"),
    missed=_("Each round missed is worth"),
    reason=_("%(name)s asked for this bye, and was left out of the pairing."),
    at_sign_up=_("Half-point byes"),
    booked_at_sign_up=lambda name, rounds: Phrase(
        "sign-up-byes-booked", name=name, rounds=rounds, count=len(rounds)
    ),
    cancelled=lambda name, number: Phrase("bye-cancelled", name=name, number=number),
    credited=Phrase("missed-rounds-credited"),
)

CLUB_ABSENCES = Absences(
    {
        Outcome.HALF_BYE.value: AbsenceKind(
            Phrase("absent-with-notice"),
            _("Absent with notice"),
            pgettext_lazy("short for absent", "abs"),
            pgettext_lazy("short for absent", "abs"),
            _("You are absent with notice"),
        ),
        Outcome.FULL_BYE.value: AbsenceKind(
            Phrase("away-for-the-club"),
            _("Away for the club"),
            pgettext_lazy("short for away for the club", "club"),
            pgettext_lazy("short for away for the club", "club"),
            _("You are away for the club"),
        ),
        Outcome.ZERO_BYE.value: AbsenceKind(
            Phrase("absent-without-notice"),
            _("Absent without notice"),
            "✕",
            "–",
            _("You sit this round out"),
        ),
    },
    tab=_("Absences"),
    heading=_("Absences"),
    advice=_(
        "Tap a round to book the absence, and again to cancel it. Whoever has nothing booked, "
        "and is not ticked in the roll call, is absent without notice."
    ),
    book=_("Book an absence"),
    missed=_("Each round missed counts as"),
    reason=_("This absence of %(name)s was booked before the round was paired."),
    at_sign_up=_("Absent with notice"),
    booked_at_sign_up=lambda name, rounds: Phrase(
        "sign-up-absences-booked", name=name, rounds=rounds, count=len(rounds)
    ),
    cancelled=lambda name, number: Phrase("absence-cancelled", name=name, number=number),
    credited=Phrase("missed-rounds-excused"),
)
