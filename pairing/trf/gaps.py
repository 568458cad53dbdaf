"""The details that a rating officer needs and a report lacks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from enum import Enum

from pairing.history import Player
from pairing.scoring import Outcome
from pairing.trf.fields import to_ascii
from pairing.trf.report import Details, Report

_RATED = frozenset({Outcome.WIN, Outcome.DRAW, Outcome.LOSS})
_UNFINISHED = frozenset({Outcome.PENDING, Outcome.POSTPONED})


class Missing(Enum):
    EVENT_NAME = "event-name"
    CITY = "city"
    FEDERATION = "federation"
    START_DATE = "start-date"
    END_DATE = "end-date"
    ROUND_DATES = "round-dates"
    CHIEF_ARBITER = "chief-arbiter"
    TIME_CONTROL = "time-control"
    ROUNDS = "rounds"  # some are still to be paired
    # These name the players concerned.
    RESULT = "result"
    FIDE_ID = "fide-id"
    OWN_FIDE_ID = "own-fide-id"  # two players have the same one
    PLAYER_FEDERATION = "player-federation"
    BIRTH_DATE = "birth-date"
    SEX = "sex"
    LATIN_NAME = "latin-name"  # the name is empty, or has letters that would be written as ?


@dataclass(frozen=True, slots=True)
class Gap:
    missing: Missing
    players: tuple[int, ...] = ()


def rating_gaps(report: Report) -> tuple[Gap, ...]:
    """The event's gaps, then the players'. Details are asked only of those with a rated game."""
    event, history = report.event, report.history
    dated = sum(isinstance(when, date) for when in event.round_dates[: history.rounds])
    present = {
        Missing.EVENT_NAME: event.name.strip(),
        Missing.CITY: event.city.strip(),
        Missing.FEDERATION: len(event.federation) == 3 and event.federation.isalpha(),
        Missing.START_DATE: isinstance(event.start, date),
        Missing.END_DATE: isinstance(event.end, date),
        Missing.ROUND_DATES: dated == history.rounds,
        Missing.CHIEF_ARBITER: event.chief_arbiter.strip(),
        Missing.TIME_CONTROL: event.time_control.strip() or event.time_control_code,
        Missing.ROUNDS: history.rounds >= report.entrants.total_rounds,
    }
    gaps = [Gap(missing) for missing, value in present.items() if not value]
    return (*gaps, *(gap for gap in _players_gaps(report) if gap.players))


def _players_gaps(report: Report) -> list[Gap]:
    def having(outcomes: frozenset[Outcome]) -> list[Player]:
        return [p for p in report.history.players if any(r.outcome in outcomes for r in p.records)]

    def those(lacks: Callable[[Details], bool]) -> tuple[int, ...]:
        return tuple(p.number for p in rated if lacks(report.details.get(p.number, Details())))

    rated = having(_RATED)
    ids = Counter(details.fide_id for details in report.details.values() if details.fide_id)
    unnamed = (p.number for p in rated if not to_ascii(p.name) or "?" in to_ascii(p.name))
    return [
        Gap(Missing.RESULT, tuple(player.number for player in having(_UNFINISHED))),
        Gap(Missing.FIDE_ID, those(lambda details: not details.fide_id)),
        Gap(Missing.OWN_FIDE_ID, those(lambda details: ids[details.fide_id or 0] > 1)),
        Gap(Missing.PLAYER_FEDERATION, those(lambda details: not details.federation)),
        Gap(Missing.BIRTH_DATE, those(lambda details: not details.birth)),
        Gap(Missing.SEX, those(lambda details: not details.sex)),
        Gap(Missing.LATIN_NAME, tuple(unnamed)),
    ]
