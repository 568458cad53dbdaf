"""Short ways to read a list in tests."""

from pathlib import Path

from tournaments.playerlist import Answers, read_players


def read(source, teams=False, **answers):
    values = {key.replace("_", "-"): value for key, value in answers.items()}
    return read_players(source, teams=teams, answers=Answers(values))


def players(source, fields="name rating", **options):
    """The given fields of each player, from a list that must have no problem."""
    result = read(source, **options)
    assert not result.problems
    rows = [tuple(getattr(entry, field) for field in fields.split()) for entry in result.entries]
    return rows if " " in fields else [value for (value,) in rows]


def problem(source, **options):
    """The one problem that a list has."""
    (only,) = read(source, **options).problems
    return only


def sample(name):
    return (Path(__file__).parent / "samples" / name).read_bytes()
