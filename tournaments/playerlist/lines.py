"""Typed lines without their numbering, bullets and chat prefixes."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.playerlist.details import TITLES
from tournaments.playerlist.limits import MAX_PLAYERS
from tournaments.playerlist.reading import ReadingState, check_size
from tournaments.playerlist.results import UnreadableListError
from tournaments.playerlist.rows import without_strike
from tournaments.text.encodings import repaired
from tournaments.text.localised import grouped
from tournaments.text.names import tidy
from tournaments.text.spreadsheet import unescape_cell

_LONGEST_LIST = 250 * MAX_PLAYERS
_LONGEST_LINE = 60_000  # a whole list may be on one
_EMOJI = "\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\ufe0f\u200d\U0001f000-\U0001faff"
_BULLET = re.compile(
    rf"(?:[-–—•·‣⁃・\uf0b7\uf0a7①-⑳{_EMOJI}]+(?!\w*[(+=])|[*+>]+(?=\s)|\[[ xX]?\]|\*(?!.*\*))\s*"
)
_NUMBER = re.compile(
    r"(?:(?:#|no\.? ?|nr\.? ?|board |bd\.? ?)\d{1,4}\b[.):]?|\(\d{1,3}\)|\[\d{1,3}\]"
    r"|\d{1,2}\ufe0f?\u20e3|\d{1,4}(?:\.-|\.\)|\.(?!\d)|[)、）．º°])|[a-z]\)"
    r"|(?:reserve|res|captain|sub)\.? ?\d?:)[\s,;|-]*",
    re.IGNORECASE,
)
_BARE_NUMBER = re.compile(r"(\d{1,4})(?:$|(?!,\d{3}\b)[\s,;:|/–-]+(?=[^\d\s]))")
_CHAT = re.compile(
    r"(?:\[(?=[^]]*\d:\d\d)[\d/.,: apm-]{4,30}\]|[\d/.]{6,10},? \d\d?:\d\d(?: ?[ap]m)? -) "
    r"([^:]{1,60}): ?",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(r"(\*\*?|_)([^*_]+)\1(?!\w)")
_RULED = re.compile(
    r"([-=—–]{2,40}+|#{1,40}+) ?([^\W\d_][^=—–_#]{1,60}?):? ?[-=—–#]{2,40}"
)  # --- Reserves ---
_CROSS = re.compile("[❌❎✖✗✘🚫⛔👎❓❔]")
_MENTION = re.compile(r"^@(?=[^\W\d]+ [^\W\d]{2})")  # "@ana" alone is a user name
_TRAILING_EMOJI = re.compile(rf"(?<![{_EMOJI}])(?!\u200d)[{_EMOJI}]+(?=\s|$)")


@dataclass
class TypedLine:
    number: int
    text: str  # tidy, but with its tabs
    indent: int = 0
    marker: str = ""  # "bullet", "number" or "bold"
    after_blank: bool = False  # a blank line comes before it
    count: int | None = None  # its number in the list
    struck: bool = False  # it is struck through
    crossed: bool = False  # it has a sign such as ❌
    is_several: bool = False  # it is known to be names with commas between

    @property
    def is_listed(self) -> bool:
        return self.marker in {"number", "bullet"}


def typed_lines(text: str, reading: ReadingState) -> list[TypedLine]:
    lines: list[TypedLine] = []
    after_blank, count, length = False, 0, 0
    for number, raw in enumerate(text.split("\n"), 1):
        length += len(raw.strip())
        if length > _LONGEST_LIST:
            message = _("This is too much text for %(limit)s players. Paste just their lines.")
            raise UnreadableListError(message % {"limit": grouped(MAX_PLAYERS)})
        if len(raw.strip()) > _LONGEST_LINE:
            reading.add_problem(number, _("this line is too long. Put each player on a line."))
            continue
        indent = len(raw) - len(raw.lstrip())
        cells = map(tidy, repaired(raw).strip().split("\t"))
        line = TypedLine(
            number, _unquoted("\t".join(filter(None, cells))), indent, after_blank=after_blank
        )
        _strip_chat(line, reading)
        line.text, line.struck = without_strike(line.text)
        line.crossed = bool(_CROSS.search(line.text))
        count = _strip_marker(line, count)
        line.text = _MENTION.sub("", line.text)
        line.text = _TRAILING_EMOJI.sub("", line.text).strip(" \t,;|")
        if re.search(r"[^\W_]", line.text):
            lines.append(line)
            check_size(len(lines) // 2)  # every other line may be a team's name
            after_blank = False
        elif not line.marker or not line.text:
            after_blank = after_blank or line.marker != "number"
    return lines


def split_title(name: str) -> tuple[str, str]:
    """ "GM Ana Ruiz" has a title. In "CM Ruiz" the letters may be initials."""
    title, _space, rest = name.partition(" ")
    if title.strip("()") in TITLES and (" " in rest or len(title) > 2) and rest:
        return title.strip("()"), rest
    return "", name


def _unquoted(text: str) -> str:
    """A one-column CSV quotes the names that have commas."""
    text = text.strip(",;")
    if re.fullmatch(r'"(?:[^"]|"")*+"', text):
        text = text[1:-1].replace('""', '"').strip()
    return text


def _strip_chat(line: TypedLine, reading: ReadingState) -> None:
    found = _CHAT.match(line.text)
    if not found:
        return
    line.text = line.text[found.end() :]
    if not (_NUMBER.match(line.text) or line.text.endswith(":")):
        question = _("these are chat messages. Are the players their senders, or named in them?")
        choices = {"senders": _("The senders"), "messages": _("Named in the messages")}
        if reading.ask("chat", line.number, question, choices) != "messages":
            line.text = found[1]


def _strip_marker(line: TypedLine, count: int) -> int:
    """Takes and returns the count that the list's bare numbering has reached."""
    if (plain := unescape_cell(line.text)) != line.text:
        line.text = plain
        return count
    if ruled := _RULED.fullmatch(line.text):
        line.text, line.marker = ruled[2] + ":", "bold"
        return count
    if bullet := _BULLET.match(line.text):
        line.text, line.marker = line.text[bullet.end() :], "bullet"
    bare = _BARE_NUMBER.match(line.text)
    if number := _NUMBER.match(line.text):
        line.text, line.marker = line.text[number.end() :], "number"
        digits = re.search(r"[0-9]+", number[0])
        line.count = int(digits[0]) if digits else None
    # A larger number is a rating, unless the numbering has run up to it.
    elif bare and (0 < int(bare[1]) < 100 or int(bare[1]) == count + 1):
        line.text, line.marker, count = line.text[bare.end() :], "number", int(bare[1])
        line.count = count
    if bold := _EMPHASIS.match(line.text):
        line.text, line.marker = bold[2] + line.text[bold.end() :], line.marker or "bold"
    return count
