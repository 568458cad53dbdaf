"""From a file's bytes to text, and the choice of encoding for a file that is not Unicode."""

import re
from dataclasses import dataclass

import chardet
import ftfy
from django.utils.translation import gettext_lazy as _

from tournaments.text.localised import colon
from tournaments.text.names import tidy

ENCODING_QUESTION = _(
    "This file does not say how its letters are encoded. Which spelling is right?"
)
# The keys are public: the commands take them.
ENCODINGS = {
    "cp1252": _("Western European"),
    "mac_roman": _("Western European, Mac"),
    "cp850": _("Western European, DOS"),
    "cp1250": _("Central European"),
    "cp1257": _("Baltic"),
    "cp1254": _("Turkish"),
    "cp1251": _("Cyrillic"),
    "cp1253": _("Greek"),
    "cp1255": _("Hebrew"),
    "cp1256": _("Arabic"),
    "gb18030": _("Chinese, simplified"),
    "big5": _("Chinese, traditional"),
    "cp932": _("Japanese"),
    "cp949": _("Korean"),
}
_UNICODE = {"ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"}
# With more candidates, chardet guesses a short list wrong far more often.
GUESSED = {"cp1252", "cp1250", "cp1251"}
_DOS_END = b"\x1a"  # the end-of-file mark
_REPAIRS = ftfy.TextFixerConfig(restore_byte_a0=False, decode_inconsistent_utf8=False)


@dataclass(frozen=True)
class Decoded:
    """A file's text. A guessed encoding loses no byte, so that another can be chosen later.

    ftfy's “sloppy” codecs see to that: a byte without a letter becomes a control character.
    """

    text: str
    encoding: str = ""  # one of GUESSED, or "" for Unicode

    def read_as(self, encoding: str) -> str:
        """The text that the same bytes give in one of ENCODINGS. Unicode stays as it is."""
        if not self.encoding:
            return self.text
        return "\n".join(self._line_as(line, encoding) for line in self.text.split("\n"))

    def choices(self) -> dict[str, str]:
        """A label for each of ENCODINGS, with the first accented words as it spells them."""
        lines = [line[:1000] for line in self.text.split("\n") if not line.isascii()]
        sample = Decoded("\n".join(lines[:10]), self.encoding)
        return {
            key: f"{name}{colon()} {_accented_words(sample.read_as(key))}"
            for key, name in ENCODINGS.items()
        }

    def _line_as(self, line: str, encoding: str) -> str:
        try:
            return line.encode(f"sloppy-{self.encoding}").decode(encoding, "replace")
        except UnicodeEncodeError:
            return line  # typed in the preview, with letters that the file could not hold


def decode(data: bytes) -> Decoded:
    guess = chardet.detect(
        data.rstrip(_DOS_END),
        max_bytes=len(data) + 1,
        include_encodings=_UNICODE | GUESSED,
        compat_names=False,
    )
    encoding = guess["encoding"] or "utf-8"  # it names none for text with control characters
    if encoding in GUESSED:
        return Decoded(data.replace(_DOS_END, b"").decode(f"sloppy-{encoding}"), encoding)
    return Decoded(data.decode(encoding, "replace"))


def repaired(text: str) -> str:
    """Undoes the garbling of UTF-8 by another program: NÃºÃ±ez is Núñez."""
    return text if text.isascii() else ftfy.fix_encoding(text, _REPAIRS)


def _accented_words(text: str) -> str:
    words = dict.fromkeys(word for word in re.split(r"[ \t\r\n,;]", text) if not word.isascii())
    return tidy(" ".join(list(words)[:5]))[:60]
