"""An upload as text that a form can carry from one request to the next.

Where there is a choice, of sheet or of encoding, the text holds every candidate, each under a
line such as `=== sheet: Juniors ===`.
"""

import re

from django.utils.translation import gettext as _

from tournaments.playerlist.charsets import decodings
from tournaments.playerlist.limits import MAX_BYTES
from tournaments.playerlist.reading import Reading, excerpt
from tournaments.playerlist.results import UnreadableListError
from tournaments.playerlist.workbooks import is_workbook, read_sheets
from tournaments.text.names import fold, tidy

_PART = re.compile(r"^=== (sheet|encoding): (.{0,100}) ===$\n?", re.MULTILINE)
_LINE_END = re.compile("\r\r\n|\r\n|[\r\v\f\x85\u2028\u2029]")
# A chat's code fences and a terminal's colours.
_TRIMMINGS = re.compile(r"^```\w{0,10}$|```|\x1b\[[\d;]{0,20}m", re.MULTILINE)
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_OTHER_FILES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"SQLite format")
_MARKUP = re.compile(r'\s*(<(\?xml|!doctype|html|table|meta)|\{\\rtf|(\[\s*)?\{\s*"|\[\s*")', re.I)
_NOTES = re.compile(r"(notes?|read ?me|instructions?|info|about|cover|help|notizen|notas)")


def upload_text(data: bytes) -> str:
    """Text that `read_players` reads just as it reads the upload, line numbers included.

    Raises UnreadableListError for a file that holds no text or table.
    """
    _check_length(len(data))
    if is_workbook(data):
        return _joined("sheet", read_sheets(data))
    if data.startswith(_OTHER_FILES):
        raise _not_a_list()
    readings = [(name, text.rstrip("\0\x1a")) for name, text in decodings(data).items()]
    start = readings[0][1][:2000]
    if len(_BINARY.findall(start)) * 50 > len(start):
        raise _not_a_list()
    return _joined("encoding", [(name, text.replace("\0", "")) for name, text in readings])


def chosen_text(source: str | bytes, reading: Reading) -> str:
    """The text to read, its lines ended by line feeds; none while a choice is open."""
    text = source if isinstance(source, str) else upload_text(source)
    _check_length(len(text))
    text = _LINE_END.sub("\n", text.replace("\ufeff", ""))
    text = _TRIMMINGS.sub("", text)
    if _MARKUP.match(text):
        raise _not_a_list()
    if not _PART.match(text):
        return text
    pieces = _PART.split(text, maxsplit=200)
    names, texts = pieces[2::3], pieces[3::3]
    if pieces[1] == "sheet":
        return _chosen_sheet(names, texts, reading)
    choices = {name: _accented_words(text) for name, text in zip(names, texts, strict=True)}
    question = _("This file does not say how its letters are encoded. Which spelling is right?")
    answer = reading.ask("encoding", None, question, choices)
    return texts[names.index(answer)] if answer else ""


def _chosen_sheet(names: list[str], texts: list[str], reading: Reading) -> str:
    choices = {str(number): name for number, name in enumerate(names, 1)}
    lists = [number for number, name in choices.items() if not _NOTES.fullmatch(fold(name))]
    question = _("This workbook has several sheets. Which one lists the players?")
    answer = reading.ask("sheet", None, question, choices, lists[0] if len(lists) == 1 else "")
    return texts[int(answer) - 1] if answer else ""


def _accented_words(text: str) -> str:
    words = (word for word in re.split(r"[\s,;]", text[:20_000]) if not word.isascii())
    return excerpt(" ".join(dict.fromkeys(words)))


def _joined(kind: str, parts: list[tuple[str, str]]) -> str:
    if len(parts) == 1:
        return parts[0][1]
    return "\n".join(f"=== {kind}: {tidy(name)[:100]} ===\n{text}" for name, text in parts)


def _check_length(length: int) -> None:
    if length > MAX_BYTES:
        message = _("This list is larger than %(limit)d MB. Keep just the players' columns.")
        raise UnreadableListError(message % {"limit": MAX_BYTES >> 20})


def _not_a_list() -> UnreadableListError:
    return UnreadableListError(
        _(
            "This is not plain text, CSV or an XLSX, XLS or ODS workbook. "
            "Save it as one of those, or open it and paste the players."
        )
    )
