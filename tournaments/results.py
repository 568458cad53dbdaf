"""The first migration imports this name from here, and a released migration is never edited."""

from tournaments.text.results import validate_result

__all__ = ["validate_result"]
