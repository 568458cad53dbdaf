"""The timetable, notes, fees and sign-up of a whole event, each as one change."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from containers.write import ContainerActor, writing
from festivals.models import Festival
from festivals.overview import Part, load_overview
from tournaments.actions.entrants import fees, sign_ups
from tournaments.actions.setup import timetable
from tournaments.actions.write import RefusedError
from tournaments.text.phrases import Phrase, sentences, some_of
from tournaments.text.timetables import Start

_Actor = ContainerActor[Festival]


def save_timetable(actor: _Actor, starts: Mapping[int, Start], parts: Sequence[Part]) -> None:
    with writing(actor, "timetable") as write:
        for part in parts:
            timetable.save_timetable(write.within(part.tournament), starts)
        if starts and write.parts:
            dated = [each.tournament for each in load_overview(write.container).parts]
            days = [day for t in dated if t.timetable for day in (t.starts_on, t.ends_on) if day]
            first, last = min(days), max(days)
            write.update(write.container, starts_on=first, ends_on=last if last > first else None)
        write.summary = Phrase("timetable-saved")


def save_notes(actor: _Actor, notes: str) -> None:
    with writing(actor, "settings") as write:
        write.update(write.container, notes=notes)
        write.summary = Phrase("event-notes-saved")


def save_fees(actor: _Actor, changed: Sequence[tuple[Part, str]]) -> None:
    with writing(actor, "settings") as write:
        for part, fee in changed:
            fees.save_fee(write.within(part.tournament), fee)
        write.summary = Phrase("event-fees-saved")


def mark_paid(actor: _Actor, part: Part, entrant_id: int, *, paid: bool) -> None:
    with writing(actor, "paid") as write:
        within = write.within(part.tournament)
        fees.mark_paid(within, entrant_id, paid=paid)
        write.summary = sentences(*(change.summary for change in within.changes))


def allow_sign_ups(actor: _Actor, *, allowed: bool) -> None:
    """Names the sections that cannot take any."""
    with writing(actor, "sign-ups") as write:
        parts = load_overview(write.container).parts
        able = [part for part in parts if sign_ups.can_take_sign_ups(part.event)]
        if allowed and not able:
            raise RefusedError(
                _("Only single players can sign up, and only while the field is open.")
            )
        for part in able if allowed else (p for p in parts if not p.tournament.finished):
            sign_ups.allow_sign_ups(write.within(part.tournament), allowed=allowed)
        write.summary = Phrase("sign-up-opened" if allowed else "sign-up-closed")
        if allowed and (others := [part for part in parts if part not in able]):
            write.summary += Phrase("event-sign-up-not-in", names=some_of(others))


def save_sign_up_form(actor: _Actor, settings: Mapping[str, Any], own: Mapping[str, Any]) -> None:
    """`settings` are columns of every section's tournament, and `own` are the event's."""
    with writing(actor, "settings") as write:
        write.update(write.container, **own)
        for part in load_overview(write.container).parts:
            if not part.tournament.finished:
                sign_ups.save_form(write.within(part.tournament), settings)
        write.summary = Phrase("sign-up-form-saved")
