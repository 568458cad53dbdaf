"""From a text file's bytes to its letters."""

import codecs
import re
import unicodedata

from charset_normalizer import from_bytes

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY = [
    *("cp1250", "mac_roman", "cp1251", "cp1254", "cp850", "cp1257", "cp1253", "cp1255"),
    *("cp1256", "gb18030", "cp932", "cp949", "big5"),
]
_MOST_READINGS = 6
_SAMPLE = 20_000
# What other code pages look like when read as Windows-1252: Dvoøák, Petroviæ, Yýlmaz, Garc’a.
_FOREIGN = re.compile(
    r"ø[áí]|iæ\b|\bÈ[a-df-uw-z]|[a-z][ìù][a-z]|[a-z]è[aeiouí]|iè\b|ñsk|Yý|ý[a-z]+ý|\bÞa|[ao]ðl"
    r"|[a-z]{3}’[a-rt-z]|[a-z]–[a-z]|[B-DF-HJ-NP-TV-Z]š[b-df-hj-np-tv-z]|[À-ÿ]{4}|ƒ"
)
_DOUBLY_ENCODED = re.compile("[Â-ß][^\x00-\x7fÀ-ÿ]|[à-ï][^\x00-\x7fÀ-ÿ]{2}")
_WINDOWS_BYTES = {
    ord(bytes([byte]).decode("cp1252", "ignore") or chr(byte)): byte for byte in range(128, 160)
}


def decodings(data: bytes) -> dict[str, str]:
    """The text by encoding: one if it is certain, else the likeliest first."""
    wide = _wide_encoding(data)
    if wide:
        return {wide: data.decode(wide, "replace")}
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return {"utf-8": data.decode()}
    except UnicodeDecodeError:
        western = "".join(map(_western, data.splitlines(keepends=True)))
    if _is_plausible(western) and not _FOREIGN.search(western[:_SAMPLE]):
        return {"cp1252": western}
    detected = [match.encoding for match in from_bytes(data, cp_isolation=_LEGACY)]
    readings: dict[str, str] = {}
    for encoding in dict.fromkeys(detected[:2] + _LEGACY):
        text = data.decode(encoding, "replace")
        if text != western and text not in readings.values() and _is_plausible(text):
            readings[encoding] = text
    return dict(list(readings.items())[:_MOST_READINGS]) | {"cp1252": western}


def repaired(line: str) -> str:
    """Undo UTF-8 that was once opened as Windows-1252 and saved: NÃºÃ±ez is Núñez."""
    if not _DOUBLY_ENCODED.search(line):
        return line
    try:
        return line.translate(_WINDOWS_BYTES).encode("latin-1").decode()
    except UnicodeError:
        return line


def _wide_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:2000].rstrip(b"\0")
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) * 40 > len(start) and max(even, odd) > 3 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return ""


def _western(line: bytes) -> str:
    """A line at a time, since a list joined from two files may mix both."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def _is_plausible(text: str) -> bool:
    """Whether every letter beyond ASCII sits in something that could be a word."""
    sample = text[:_SAMPLE]
    if "\ufffd" in sample:
        return False
    return not any(_clash(sample[at - 1], sample[at]) for at in range(1, len(sample)))


def _clash(one: str, other: str) -> bool:
    pair = one + other
    if pair.isascii():
        return False
    if pair.isalpha() and not set(pair) & set("ºª"):
        latin = [unicodedata.name(letter, "").startswith("LATIN") for letter in pair]
        return latin[0] != latin[1] or (one.islower() and other.isupper() and one != "ß")
    sign = other if one.isalpha() else one if other.isalpha() else " "
    return not (sign.isascii() or sign.isspace() or sign in "’‘“”«»–—´°ºª…•·、，・")
