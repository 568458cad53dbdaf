"""A made-up language without Latin letters, so that any on a page are text that was not marked.

It stands in for Ukrainian, which gives it dates, Django's own messages and a decimal comma.
"""

import re
from contextlib import contextmanager
from html.parser import HTMLParser
from string import ascii_letters
from unittest.mock import patch

from django.test import override_settings
from django.utils import translation
from django.utils.translation import trans_real

from pairing.tiebreaks.catalogue import CATALOGUE
from tests.translation.messages import all_messages

CODE = "uk"
_SMALL = "абцдефгхійклмнопщрстувшжиз"
_LETTERS = str.maketrans(ascii_letters, _SMALL + _SMALL.upper())
_NOT_WORDS = re.compile(r"(%\(\w+\)\+?[sd]|\{\w+\}|<[^>]*>|&\w+;)")

_CODE_TAGS = {"script", "style", "code", "kbd"}
_SHOWN = {"title", "aria-label", "aria-description", "placeholder", "alt", "label"}
_NUMERIC = {"x", "y", "cx", "cy", "r", "width", "height", "min", "max", "step", "colspan"}
# Scripts show every data attribute but these, which hold keys, selectors and addresses.
_DATA_NAMES = """
    address ask club club-script column copy-from draw find home key list moved next occasion origin
    phase previous roster roster-version say script section settings slug step suggested-settings
    then tick to token unasked when who
    """
_DATA_FOR_PROGRAMS = frozenset(_DATA_NAMES.split())
# An address, a blank that a script fills, or the cut in a tie-break’s code.
_NO_TEXT = re.compile(r"\S*(?:testserver|://|(?<!\w)/\w+/)\S*|\{\w+\}|-[CM]\d")
# The same in every language.
_TITLES = ("GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM")
_CODES = {"ChessHost", "FIDE", "PGN", "CSV", "TRF", "JSON", *CATALOGUE, *_TITLES}


def spelt(message):
    parts = _NOT_WORDS.split(message)
    return "".join(part if n % 2 else part.translate(_LETTERS) for n, part in enumerate(parts))


@contextmanager
def made_up_language():
    """Only a message that can be extracted is translated."""
    catalogue = trans_real.translation(CODE)
    known = {
        f"{each.context}\x04{each.forms[0]}" if each.context else each.forms[0]
        for each in all_messages()
    }
    djangos, djangos_plural = catalogue.gettext, catalogue.ngettext

    def gettext(key):
        return spelt(key.rpartition("\x04")[2]) if key in known else djangos(key)

    def ngettext(one, many, n):
        if one not in known:
            return djangos_plural(one, many, n)
        return spelt((one if n == 1 else many).rpartition("\x04")[2])

    with (
        override_settings(LANGUAGE_CODE=CODE, LANGUAGES=[(CODE, spelt("Made up"))]),
        patch.object(trans_real, "_translations", {CODE: catalogue}),
        patch.multiple(catalogue, gettext=gettext, ngettext=ngettext),
        translation.override(CODE),
    ):
        yield


def words_in(text):
    """Those that could be English. A file read in a wrong encoding gives private-use letters."""
    return set(filter(str.isascii, re.findall(r"(?:[^\W\d_½¼¾⅓⅔⅙⅚]|[\ue000-\uf8ff])+", text)))


class Shown(HTMLParser):
    """All that a page shows or says, but for code and what is marked as English."""

    def __init__(self, html):
        super().__init__()
        self.texts = set()
        self.bad_values = []  # localised, although a browser or a script reads them
        self._exempt = []  # the element that is, and those of its kind that are open inside it
        self._in_datalist = self._in_box = False
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        given = {name: value or "" for name, value in attrs}
        self._in_datalist |= tag == "datalist"
        self._in_box = tag == "textarea"  # what it holds is typed, or is code to be copied
        if self._exempt[:1] == [tag] or (not self._exempt and _is_exempt(tag, given)):
            self._exempt.append(tag)
        for name, value in given.items():
            if not self._exempt and (
                _is_said(name, given) or (self._in_datalist and name == "value")
            ):
                self.texts.add(value)
            if _is_localised(tag, name, given):
                self.bad_values.append(f"<{tag} {name}={value!r}>")

    def handle_endtag(self, tag):
        self._in_datalist &= tag != "datalist"
        self._in_box = False
        if self._exempt[:1] == [tag]:
            self._exempt.pop()

    def handle_data(self, data):
        if not self._exempt and not self._in_box:
            self.texts.add(data)


def _is_exempt(tag, given):
    return tag in _CODE_TAGS or given.get("lang", "").startswith("en")


def _is_said(name, given):
    if name.startswith("data-"):
        return name.removeprefix("data-") not in _DATA_FOR_PROGRAMS
    if name == "value":
        return given.get("type") in ("submit", "button")
    return name in _SHOWN or (name == "content" and given.get("name") == "description")


def _is_localised(tag, name, given):
    if name in ("value", "min", "max") and given.get("type") in ("date", "time", "datetime-local"):
        return not re.fullmatch(r"(\d{4}-\d\d-\d\d)?T?(\d\d:\d\d)?", given[name])
    if name == "value":
        is_number = tag == "progress" or given.get("type") in ("number", "range")
    else:
        is_number = name in _NUMERIC or name.startswith("data-")
    return is_number and re.fullmatch(r"-?\d+[,\xa0]\d+", given[name])


def unmarked(texts, users_words=frozenset()):
    """Each Latin word that is neither a code nor a user's own, with the text that it is in."""
    return {
        word: " ".join(text.split())[:100]
        for text in texts
        for word in words_in(_NO_TEXT.sub("", text)) - _CODES - users_words
    }
