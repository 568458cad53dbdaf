"""Keeps the gettext catalogues in step with the source. See docs/languages.md.

python scripts/catalogues.py           extract, merge and compile, and list what is wrong
python scripts/catalogues.py --check   change nothing, and fail if anything is wrong
"""

from __future__ import annotations

import gettext
import re
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.plurals import get_plural
from babel.messages.pofile import PoFileError, read_po, write_po
from django.utils.translation import templatize

ROOT = Path(__file__).resolve().parent.parent
_PACKAGES = ("chesshost", "tournaments", "containers", "festivals", "clubs", "pairing")
_KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
    "gettext_noop": None,
    "Cause": None,  # `pairing` hands its sentences over as data
}
# Python's and the scripts' placeholders, then any other percent sign, which would break them.
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[+\d.]*[sdr]|%%|\{\w*\}|%")
# A template trusts a translation as HTML, in an attribute too.
_MARKUP = re.compile(r"<[^<>]*>|<")
_MOST_LISTED = 20


def source_messages(root: Path) -> Catalog:
    """Each entry names its files but no line, so that editing one leaves the catalogues alone."""
    found = Catalog()
    code = (path for package in _PACKAGES for path in (root / package).rglob("*.py"))
    for path in sorted([*code, *(root / "templates").rglob("*.html")], key=Path.as_posix):
        name, text = path.relative_to(root).as_posix(), path.read_text(encoding="utf-8")
        if path.suffix == ".html":  # Its indentation would mean something to Python.
            text = re.sub(r"(?m)^[ \t]+", "", templatize(text, origin=name))
        source = BytesIO(text.encode())
        for _line, id, comments, context in extract("python", source, _KEYWORDS, ["Translators"]):
            known = found.get(id, context)
            if known and known.pluralizable and isinstance(id, tuple) and known.id != id:
                raise ValueError(f"{name}: {id[0]!r} has another plural elsewhere.")
            found.add(id, locations=[(name, None)], auto_comments=comments, context=context)
    return found


def catalogue_files(root: Path) -> list[Path]:
    folders = sorted(path for path in (root / "chesshost" / "locale").iterdir() if path.is_dir())
    return [folder / "LC_MESSAGES" / "django.po" for folder in folders]


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def save(path: Path, catalogue: Catalog) -> None:
    """Writes the catalogue, and the compiled file beside it."""
    text = BytesIO()
    write_po(text, catalogue, 100, ignore_obsolete=True, include_lineno=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.getvalue())
    path.with_suffix(".mo").write_bytes(_compiled(catalogue))


def update(path: Path, source: Catalog) -> None:
    """A reworded entry keeps its old translation, marked fuzzy. A removed one is dropped."""
    catalogue = read(path) if path.exists() else _new_catalogue(path.parent.parent.name)
    catalogue.update(source, update_creation_date=False, keep_user_comments=True)
    for entry in _by_key(catalogue).values():  # It may have taken another entry's flags.
        is_fuzzy = entry.fuzzy and any(_forms(entry.string))
        entry.flags = source.get(entry.id, entry.context).flags | ({"fuzzy"} if is_fuzzy else set())
    save(path, catalogue)


def faults(path: Path, source: Catalog) -> Iterator[str]:
    if not path.exists():
        yield "The catalogue is missing."
        return
    try:
        catalogue = read(path)
    except PoFileError as error:
        yield f"Unreadable: {error}"
        return
    usual = get_plural(path.parent.parent.name)
    used = _forms_in_use(catalogue.plural_expr)
    if len(used) != len(_forms_in_use(usual.plural_expr)) or max(used) >= catalogue.num_plurals:
        yield f"Plural-Forms does not suit the language, whose usual one is: {usual.plural_forms}"
    wanted, held = _by_key(source), _by_key(catalogue)
    yield from (f"Stale: {_name(held[key])}" for key in held if key not in wanted)
    for key, english in wanted.items():
        fault = fault_in(held[key], catalogue.num_plurals) if key in held else "Missing"
        if fault:
            yield f"{fault}: {_name(english)}"
    compiled = path.with_suffix(".mo")
    if not compiled.exists() or _contents(compiled.read_bytes()) != _contents(_compiled(catalogue)):
        yield "The compiled file is out of date."


def fault_in(entry: Message, plurals: int) -> str:
    english, forms = _forms(entry.id), _forms(entry.string)
    if not any(form.strip() for form in forms):
        return "Missing"
    if entry.fuzzy:
        return "Fuzzy"
    if len(forms) != (plurals if entry.pluralizable else 1) or not all(map(str.strip, forms)):
        return "Wrong number of plurals"
    for index, form in enumerate(forms):
        # Where English says "one game", another language may need the number.
        models = english if index == 0 and len(forms) > 1 else english[-1:]
        if not any(_placeholders(form) == _placeholders(model) for model in models):
            return "Changed placeholder"
        if not any(_markup(form) == _markup(model) for model in models):
            return "Changed HTML"
        if any(form.count(mark) > max(text.count(mark) for text in english) for mark in "\"'"):
            return "Straight quotation mark"
    return ""


def _new_catalogue(locale: str) -> Catalog:
    return Catalog(
        locale,
        header_comment="# ChessHost's words in this language. See docs/languages.md.",
        project="ChessHost",
        version=" ",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        fuzzy=False,
    )


def _forms_in_use(expression: str) -> set[int]:
    """Some languages have another form for millions, which nothing here counts to."""
    return set(map(gettext.c2py(expression), range(1000)))


def _by_key(catalogue: Catalog) -> dict[object, Message]:
    return {(entry.context, _forms(entry.id)): entry for entry in catalogue if entry.id}


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ())


def _name(entry: Message) -> str:
    return repr(_forms(entry.id)[0][:80])


def _placeholders(text: str) -> tuple[set[str], list[str]]:
    """Named ones may move or be repeated. The others are filled in order."""
    found = _PLACEHOLDER.findall(text)
    named = {each for each in found if re.match(r"%\(|\{\w", each)}
    return named, [each for each in found if each not in named and each != "%%"]


def _markup(text: str) -> Counter[str]:
    return Counter(_MARKUP.findall(text))


def _compiled(catalogue: Catalog) -> bytes:
    """Without what is at fault, so that a page shows English there and does not fail."""
    sound = Catalog(catalogue.locale, fuzzy=False)
    sound.mime_headers = catalogue.mime_headers
    for entry in _by_key(catalogue).values():
        if not fault_in(entry, catalogue.num_plurals):
            sound.add(entry.id, entry.string, context=entry.context)
    file = BytesIO()
    write_mo(file, sound)
    return file.getvalue()


def _contents(compiled: bytes) -> object:
    """Not the header's dates, nor the version of Babel that wrote it."""
    loaded = gettext.GNUTranslations(BytesIO(compiled))
    return {**loaded._catalog, "": loaded.info().get("plural-forms")}


def main(arguments: list[str], root: Path = ROOT) -> int:
    parser = ArgumentParser(description="Extract, merge and compile the catalogues.")
    parser.add_argument("--check", action="store_true", help="change nothing")
    parser.add_argument("languages", nargs="*", help="such as de (default: all)")
    options = parser.parse_args(arguments)
    files = {path.parent.parent.name: path for path in catalogue_files(root)}
    unknown = set(options.languages) - files.keys()
    if unknown:
        parser.error(f"chesshost/locale has no folder {min(unknown)}")
    source, failed = source_messages(root), False
    for path in (files[language] for language in options.languages or files):
        if not options.check:
            update(path, source)
        found = list(faults(path, source))
        print(f"{path.relative_to(root).as_posix()}: {len(source)} entries, {len(found)} faults")
        print("".join(f"  {fault}\n" for fault in found[:_MOST_LISTED]), end="")
        failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
