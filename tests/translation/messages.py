"""Every marked message, as a translator is given it."""

from dataclasses import dataclass
from functools import cache

from scripts.catalogues import ROOT, source_messages

_PACKAGES = ("chesshost", "clubs", "containers", "festivals", "tournaments", "pairing")


@dataclass(frozen=True)
class Message:
    forms: tuple[str, ...]  # the text, and its plural if it has one
    context: str | None
    place: str  # the first file that has it


def modules():
    return [path for package in _PACKAGES for path in (ROOT / package).rglob("*.py")]


def templates():
    return [path for path in (ROOT / "templates").rglob("*") if path.is_file()]


@cache
def all_messages():
    return [
        Message(each.id if each.pluralizable else (each.id,), each.context, each.locations[0][0])
        for each in source_messages(ROOT)
        if each.id
    ]
