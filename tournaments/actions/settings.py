"""Changing a tournament's details and its stage's settings."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from tournaments.actions.write import Actor, RefusedError, writing
from tournaments.event import Phase
from tournaments.formats import FORMATS


def change_settings(actor: Actor, details: Mapping[str, Any], rules: Mapping[str, Any]) -> None:
    """`details` are columns of the tournament, `rules` those of its first stage."""
    with writing(actor, "settings", even_if_finished=True) as write:
        phase = write.event.phases[0]
        stage = phase.stage
        changed = {name: value for name, value in rules.items() if getattr(stage, name) != value}
        _check(phase, changed)
        if "system" in changed:
            old, new = phase.format, FORMATS[changed["system"]]
            if old.family != new.family or stage.tiebreaks == old.default_tiebreaks(
                write.tournament
            ):
                changed["tiebreaks"] = new.default_tiebreaks(write.tournament)
            if old.family != new.family:
                write.delete(phase.rounds.values())  # a draft, and byes booked ahead
        write.update(write.tournament, **details)
        write.update(stage, **changed)
        write.summary = _("The settings are saved.")


def fixed_settings(phase: Phase) -> set[str]:
    """The stage's columns that the published rounds rest on."""
    if not phase.published:
        return set()
    fixed = {"order", "legs", "baku", "groups"}
    if phase.format.locks_field:
        fixed.add("system")
    if not phase.format.has_more_rounds(phase):
        fixed.add("third_place")
    return fixed


def _check(phase: Phase, changed: Mapping[str, Any]) -> None:
    system = FORMATS[changed.get("system", phase.stage.system)]
    other_family = bool(phase.published) and system.family != phase.format.family
    if other_family or changed.keys() & fixed_settings(phase):
        raise RefusedError(_("The format cannot change once a round has been published."))
    played = len(phase.published)
    if not system.locks_field and (changed.get("planned_rounds", played) or 0) < played:
        raise RefusedError(
            _("Round %(number)d has been published, so there cannot be fewer rounds than that.")
            % {"number": played}
        )
    if (
        "cycles" in changed
        and played > phase.planned_rounds * changed["cycles"] // phase.stage.cycles
    ):
        raise RefusedError(_("More cycles than that have been drawn already."))
