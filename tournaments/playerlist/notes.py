"""Notes beside a typed name, such as "(late)": they are neither the name nor a club."""

import re

from django.utils.translation import gettext as _

from tournaments.playerlist.phrases import PlayerPhrase, parse_phrase
from tournaments.playerlist.reading import ReadingState, excerpt, key_of
from tournaments.playerlist.remarks import looks_like_club
from tournaments.text.names import fold

_NOTE_WORD = re.compile(
    r"\b(late|later|early|paid|unpaid|owes|cash|maybe|probably|possibly|confirmed|unconfirmed"
    r"|arriv\w+|leav(es|ing)|coming|absent|sick|reserve|captain|guest|visitor|withdrawn|cancell?ed"
    r"|needs|only|half point bye|bye in|round \d+|r\d|\d\d?([: ]\d\d)? ?[ap]m|\d\d?:\d\d|spater"
    r"|bezahlt|vielleicht|retard|paye|tarde|pagado|betaald|misschien)\b"
)
# After these a number is a time, a year, a room or a sum, whatever its size.
_BEFORE_A_NUMBER = (
    r"(?:at|from|until|till|by|after|before|born|b\.|room|paid|owes|arriv\w+|leav\w+)"
)
_NUMBER_IN_A_NOTE = re.compile(rf"\b{_BEFORE_A_NUMBER} \d+\b", re.IGNORECASE)
# Words of a remark that a club or a name may have too.
_NOTE_HINT = re.compile(
    r"\b(back|away|at|until|till|from|after|before|not(?! rated)|can ?t|cannot|won ?t|will be"
    r"|bringing|please|sorry)\b|^(yes|no|ok|new|in|out|here|present)$"
)
_TRAILING = re.compile(rf"(?<=\S) ((?:[a-z'’]+ ){{0,7}}(?:{_BEFORE_A_NUMBER} \d+|[a-z'’]+))$")
_BRACKETED = re.compile(r"(?<=\S) ?[(\[]([^()\[\]]{1,60})[)\]]")


def phrase_without_notes(line: int, text: str, reading: ReadingState) -> PlayerPhrase:
    def kept(brackets: re.Match[str]) -> str:
        return "" if is_note(brackets[1].strip()) else brackets[0]

    def is_note(piece: str, *, ambiguous: bool = False) -> bool:
        known = _is_known_note(piece)
        asked = known or ambiguous or _may_be_note(piece)
        return asked and _confirm_note(line, piece, reading, default=known)

    text = _BRACKETED.sub(kept, text)
    # As in "Ana Ruiz back at 2000". Without capitals, nothing shows where the name ends.
    trailing = None if text.islower() else _TRAILING.search(text)
    if trailing and _may_be_note(trailing[1]) and is_note(trailing[1]):
        text = text[: trailing.start()].rstrip(" -–—,:;")
    phrase = parse_phrase(text)
    # After a lone surname and a comma, "Early" is a first name.
    first_name = phrase.commas and " " not in "".join(phrase.texts[:1])
    phrase.texts[1:] = [
        piece
        for piece in phrase.texts[1:]
        if (first_name and piece.istitle()) or not is_note(piece)
    ]
    # If the names have capitals, a club would have them too.
    capitals = not "".join(phrase.texts).islower()
    phrase.after = [
        piece
        for piece in phrase.after
        if not is_note(piece, ambiguous=capitals and piece.islower() and not looks_like_club(piece))
    ]
    return phrase


def _is_known_note(text: str) -> bool:
    rated = re.search(r"\d{3}", text)
    return bool(_NOTE_WORD.search(fold(text))) and not rated and not looks_like_club(text)


def _may_be_note(text: str) -> bool:
    rated = re.search(r"\d{3}", _NUMBER_IN_A_NOTE.sub("", text))
    hinted = _NUMBER_IN_A_NOTE.search(text) or _NOTE_HINT.search(fold(text))
    return bool(hinted) and not rated and not looks_like_club(text)


def _confirm_note(line: int, text: str, reading: ReadingState, *, default: bool) -> bool:
    """Asks once for each wording, however many lines have it."""
    key = key_of("note", text)
    question = _("is “%(text)s” only a note?") % {"text": excerpt(text)}
    choices = {"note": _("A note: leave it out"), "keep": _("A club, or part of the name")}
    if reading.ask(key, line, question, choices, "note" if default else "") == "keep":
        return False
    reading.skip(line, _("the note “%(text)s”") % {"text": text})
    return True
