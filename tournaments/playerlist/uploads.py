"""An upload as text that a form can carry from one request to the next.

A workbook's text holds every sheet, each under a line such as `=== sheet: Juniors ===`. The text
of a file that is not Unicode begins with its guessed encoding: `=== encoding: cp1252 ===`.
"""

import re

from django.utils.translation import gettext as _

from tournaments.playerlist.limits import MAX_BYTES
from tournaments.playerlist.reading import ReadingState
from tournaments.playerlist.results import UnreadableListError
from tournaments.playerlist.workbooks import is_workbook, read_sheets
from tournaments.text.encodings import ENCODING_QUESTION, GUESSED, Decoded, decode
from tournaments.text.names import fold, tidy

_SHEET = re.compile(r"^=== sheet: (.{0,100}) ===$\n?", re.MULTILINE)
_ENCODING = re.compile(rf"=== encoding: ({'|'.join(GUESSED)}) ===\r?\n")
_LINE_END = re.compile("\r\r\n|\r\n|[\r\v\f\x85\u2028\u2029]")
# A chat's code fences and a terminal's colours.
_FORMATTING = re.compile(r"^```\w{0,10}$|```|\x1b\[[\d;]{0,20}m", re.MULTILINE)
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_OTHER_FILES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"SQLite format")
_MARKUP = re.compile(r'\s*(<(\?xml|!doctype|html|table|meta)|\{\\rtf|(\[\s*)?\{\s*"|\[\s*")', re.I)
_NOTES = re.compile(r"(notes?|read ?me|instructions?|info|about|cover|help|notizen|notas)")


def upload_text(data: bytes, most_bytes: int = MAX_BYTES) -> str:
    """Text that `read_players` reads just as it reads the upload, line numbers included.

    Raises UnreadableListError for a file that holds no text or table.
    """
    _check_length(len(data), most_bytes)
    if is_workbook(data):
        return _joined_sheets(read_sheets(data))
    if data.startswith(_OTHER_FILES):
        raise _not_a_list()
    decoded = decode(data)
    text = decoded.text.rstrip("\0\x1a")
    if len(_BINARY.findall(text[:2000])) * 50 > len(text[:2000]):
        raise _not_a_list()
    mark = f"=== encoding: {decoded.encoding} ===\n" if decoded.encoding else ""
    return mark + text.replace("\0", "")


def chosen_text(source: str | bytes, reading: ReadingState, most_bytes: int = MAX_BYTES) -> str:
    """The text to read, its lines ended by line feeds; empty until a sheet is chosen."""
    text = source if isinstance(source, str) else upload_text(source, most_bytes)
    if marked := _ENCODING.match(text):
        text = text[marked.end() :]
    _check_length(len(text), most_bytes)
    if marked:
        text = _in_chosen_encoding(Decoded(text, marked[1]), reading)
    text = _LINE_END.sub("\n", text.replace("\ufeff", ""))
    text = _FORMATTING.sub("", text)
    if _MARKUP.match(text):
        raise _not_a_list()
    if not _SHEET.match(text):
        return text
    pieces = _SHEET.split(text, maxsplit=200)
    return _chosen_sheet(pieces[1::2], pieces[2::2], reading)


def _in_chosen_encoding(decoded: Decoded, reading: ReadingState) -> str:
    question, choices = str(ENCODING_QUESTION), decoded.choices()
    return decoded.read_as(reading.ask("encoding", None, question, choices, decoded.encoding))


def _chosen_sheet(names: list[str], texts: list[str], reading: ReadingState) -> str:
    choices = {str(number): name for number, name in enumerate(names, 1)}
    lists = [number for number, name in choices.items() if not _NOTES.fullmatch(fold(name))]
    question = _("This workbook has several sheets. Which one lists the players?")
    answer = reading.ask("sheet", None, question, choices, lists[0] if len(lists) == 1 else "")
    return texts[int(answer) - 1] if answer else ""


def _joined_sheets(sheets: list[tuple[str, str]]) -> str:
    if len(sheets) == 1:
        return sheets[0][1]
    return "\n".join(f"=== sheet: {tidy(name)[:100]} ===\n{text}" for name, text in sheets)


def _check_length(length: int, most_bytes: int) -> None:
    if length > most_bytes:
        message = _("This list is larger than %(limit)d MB. Keep just the players' columns.")
        raise UnreadableListError(message % {"limit": most_bytes >> 20})


def _not_a_list() -> UnreadableListError:
    return UnreadableListError(
        _(
            "This is not plain text, CSV or an XLSX, XLS or ODS workbook. "
            "Save it as one of those, or open it and paste the players."
        )
    )
