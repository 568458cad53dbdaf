"""What is done to every section at once: settings, the roll call, an announcement, the timer."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.utils import timezone

from containers.write import ContainerActor, ContainerWrite, writing
from festivals.actions.create import days_of
from festivals.actions.finding import naming, part_of
from festivals.actions.sections import rename_tournament
from festivals.models import Festival
from festivals.overview import Part, load_overview
from tournaments.actions import write as tournaments
from tournaments.actions.entrants import attendance
from tournaments.actions.rounds import announce as announcing
from tournaments.actions.setup.settings import change_settings
from tournaments.actions.write import values_of
from tournaments.models import Stage
from tournaments.text.phrases import Phrase

Actor = ContainerActor[Festival]
_COPIED_DETAILS = ("minutes", "increment", "category", "variant")
# These say which stage it is or what has happened in it, and are no settings.
_NOT_SETTINGS = {
    *("tournament_id", "number", "random_seed", "initial_colour", "rules_edition"),
    *("line_order", "passed_over", "basis", "order"),
}


def change_event(
    actor: Actor, own: Mapping[str, Any], details: Mapping[str, Any], rounds: int | None
) -> None:
    """`own` are the event's columns, `details` every tournament's, `rounds` every Swiss's."""
    with writing(actor, "settings") as write:
        was = Festival(**values_of(write.container))
        write.update(write.container, **own)
        details = {**details, **({"venue": own["venue"]} if "venue" in own else {})}
        is_redated = "starts_on" in own or "ends_on" in own
        for part in load_overview(write.container).parts:
            first, *playoff = part.event.phases
            counted = rounds and "planned_rounds" in first.format.settings
            rules = {"planned_rounds": rounds} if counted else {}
            days = days_of(part.tournament, was, write.container) if is_redated else {}
            with naming(part):
                rename_tournament(write, part, was.name, part.name)
                stage = playoff[0].stage if playoff else None
                change_settings(write.within(part.tournament), {**details, **days}, rules, stage)
        write.summary = Phrase("settings-saved")


def copy_settings(actor: Actor, slug: str) -> None:
    """Gives the other sections this one's format, rounds, clock, points and tie-breaks."""
    with writing(actor, "settings") as write:
        overview = load_overview(write.container)
        model = part_of(overview, slug)
        details = {column: getattr(model.tournament, column) for column in _COPIED_DETAILS}
        first, *playoffs = (_settings(phase.stage) for phase in model.event.phases)
        tiebreaks = first.pop("tiebreaks")
        for part in overview.parts:
            if part is not model and part.tournament.boards == model.tournament.boards:
                rules = dict(first)
                if part.event.published and rules["planned_rounds"] is None:
                    del rules["planned_rounds"]  # "to suit the field" was settled by its round 1
                with naming(part):
                    playoff = Stage(**playoffs[0]) if playoffs else None
                    change_settings(write.within(part.tournament), details, rules, playoff)
                    _set_tiebreaks(write, part, tiebreaks)
        write.summary = Phrase("settings-copied", name=model)
        if any(part.tournament.boards != model.tournament.boards for part in overview.parts):
            write.summary += Phrase("settings-not-copied")


def _settings(stage: Stage) -> dict[str, Any]:
    return {name: value for name, value in values_of(stage).items() if name not in _NOT_SETTINGS}


def _set_tiebreaks(write: ContainerWrite[Festival], part: Part, tiebreaks: list[str]) -> None:
    actor = write.within(part.tournament)
    with tournaments.writing(actor, "settings", even_if_finished=True) as there:
        there.update(there.event.phases[0].stage, tiebreaks=tiebreaks)
        there.summary = Phrase("settings-saved")


def is_called(part: Part) -> bool:
    """Whether the roll call can change who plays in it."""
    return not (part.tournament.finished or part.event.phase.field_is_locked)


def mark_everyone(actor: Actor, *, here: bool) -> None:
    with writing(actor, "roll-call") as write:
        for part in filter(is_called, load_overview(write.container).parts):
            attendance.mark_everyone(write.within(part.tournament), here=here)
        write.summary = Phrase("everyone-here" if here else "nobody-here")


def announce(actor: Actor, text: str) -> None:
    with writing(actor, "announce") as write:
        write.update(write.container, announcement=text)
        for part in load_overview(write.container).parts:
            announcing.announce(write.within(part.tournament), text)
        write.summary = Phrase("announced", text=text) if text else Phrase("announcement-removed")


def set_timer(actor: Actor, minutes: int | None) -> None:
    """Every section's ends at the same second, but an arena keeps its own. None stops it."""
    with writing(actor, "timer") as write:
        end = timezone.now().replace(microsecond=0) + timedelta(minutes=minutes or 0)
        write.update(write.container, timer_ends_at=end if minutes else None)
        write.summary = Phrase("timer-stopped")
        if minutes:
            write.summary = Phrase("timer-started", minutes=minutes)
        for part in load_overview(write.container).parts:
            if part.event.phase.flow.has_free_timer and not part.tournament.finished:
                with tournaments.writing(write.within(part.tournament), "timer") as there:
                    there.update(there.tournament, timer_ends_at=write.container.timer_ends_at)
                    there.summary = write.summary
