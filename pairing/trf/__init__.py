"""FIDE's Tournament Report File: TRF-16, TRF-2026 and the engines' extensions."""

from pairing.trf.causes import Cause
from pairing.trf.gaps import Gap, Missing, rating_gaps
from pairing.trf.reader import as_round_robin, read_trf
from pairing.trf.report import (
    Details,
    Event,
    Notice,
    Report,
    RequestedBye,
    Team,
    TooLargeError,
    TrfError,
    TrfWarning,
)
from pairing.trf.writer import write_trf

__all__ = [
    "Cause",
    "Details",
    "Event",
    "Gap",
    "Missing",
    "Notice",
    "Report",
    "RequestedBye",
    "Team",
    "TooLargeError",
    "TrfError",
    "TrfWarning",
    "as_round_robin",
    "rating_gaps",
    "read_trf",
    "write_trf",
]
