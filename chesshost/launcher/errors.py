"""Reasons not to start that only the launcher has. `failures.py` words them."""


class OtherVersionError(Exception):
    """Another version of ChessHost serves this data folder."""


class InUseError(Exception):
    """Some other program has the database open."""
