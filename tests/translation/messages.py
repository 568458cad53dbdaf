"""Every marked message, as a translator is given it."""

import io
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from babel.messages.extract import extract
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[2]
APPS = ("chesshost", "clubs", "containers", "festivals", "tournaments")
_KEYWORDS = {
    **dict.fromkeys(("_", "gettext", "gettext_lazy", "gettext_noop", "Cause"), (1,)),
    **dict.fromkeys(("ngettext", "ngettext_lazy"), (1, 2)),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), ((1, "c"), 2)),
    **dict.fromkeys(("npgettext", "npgettext_lazy"), ((1, "c"), 2, 3)),
}


@dataclass(frozen=True)
class Message:
    forms: tuple[str, ...]  # the text, and its plural if it has one
    context: str | None
    place: str


def modules():
    return [path for package in (*APPS, "pairing/trf") for path in (ROOT / package).rglob("*.py")]


def templates():
    return [path for path in (ROOT / "templates").rglob("*") if path.is_file()]


def messages_in(path):
    source = path.read_text(encoding="utf-8")
    if path.suffix != ".py":  # Django turns a template into calls, with their lines indented.
        source = "\n".join(line.strip() for line in templatize(source).splitlines())
    for line, text, _comments, context in extract("python", io.BytesIO(source.encode()), _KEYWORDS):
        forms = (text,) if isinstance(text, str) else tuple(text)
        yield Message(forms, context, f"{path.relative_to(ROOT)}:{line}")


@cache
def all_messages():
    return [message for path in (*modules(), *templates()) for message in messages_in(path)]
