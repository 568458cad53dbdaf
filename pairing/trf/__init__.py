"""FIDE's Tournament Report File: TRF-16, TRF-2026 and the engines' extensions."""

from pairing.trf.reader import read_trf
from pairing.trf.report import (
    Details,
    Event,
    Notice,
    Report,
    RequestedBye,
    Team,
    TrfError,
    TrfWarning,
)
from pairing.trf.writer import write_trf

__all__ = [
    "Details",
    "Event",
    "Notice",
    "Report",
    "RequestedBye",
    "Team",
    "TrfError",
    "TrfWarning",
    "read_trf",
    "write_trf",
]
