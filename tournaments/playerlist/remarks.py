"""Telling titles, totals and clubs from players."""

import re

from django.utils.translation import gettext as _

from tournaments.playerlist.headings import exact_role
from tournaments.playerlist.ratings import looks_like_rating
from tournaments.playerlist.reading import ReadingState, excerpt
from tournaments.text.names import fold

# A _HEADING_WORD is never part of a name. A _HEADING_HINT can be: Paul List, Joe Friday.
_HEADING_WORD = re.compile(
    r"tournaments?|championships?|congress|players|participants|entries|entrants|attendees|roster"
    r"|members|registrations?|signups?|reserves|standings|\w*turnier|\w*meisterschaft|teilnehmer\w*"
    r"|\w{4,}liste|anmeldungen|tournoi|championnat|joueurs|inscrits|torneo|campeonato|jugadores"
    r"|participantes|inscritos|\w*toernooi|\w*kampioenschap|deelnemers\w*|spelers\w*|\w+abend"
    r"|\w+avond|exported|generated|printed|updated|export|report|confidential"
)
_HEADING_HINT = re.compile(
    r"chess|club|night|evening|blitz|rapid|rapidplay|swiss|open|cup|league|list|liste|lista|entry"
    r"|sign|up|waiting|round|section|group|juniors?|seniors|adults|tonight|today|spring|summer"
    r"|autumn|winter|christmas|(mon|tues|wednes|thurs|fri|satur|sun)day|schach|echecs|ajedrez"
)
_CLUB_WORD = re.compile(
    r"\b(\w*club|\w*klub|cc|sc|sk|sv|sf|chess|school|primary|academy|college|high|university"
    r"|juniors|knights|kings|rooks|bishops|team|schach\w+|\w*verein|\w*schule|gymnasium|echecs"
    r"|echiquier|cercle|ecole|lycee|ajedrez|colegio|escuela|schaak\w+)\b"
)
_TOTAL = re.compile(
    r"((grand |sub)?totals?|sum|summe|gesamt|totaal|average|avg|mean|durchschnitt|moyenne|promedio"
    r"|gemiddeld|count|anzahl)( (players|entries|rating|elo))?\b[\W\d]*(players|entries|rows)?"
    r"|\(?\d+ (players|entries|rows|participants|teilnehmer|joueurs|jugadores|deelnemers)\W*"
    r"|page \d+( of \d+)?|end of (list|report)"
)
# "Not Coming" has the shape of a name, and "Reserves" that of a team, so structure misses them.
_STATUS = re.compile(
    r"((not|can['’]t|cannot|nicht|niet) [^\d:]+|absents?|maybe|out|withdrawn|wait(ing )?list"
    r"|warteliste|reserves?|subs|substitutes?|ersatz\w*|rempla[cç]ants?|suplentes?)(\W+\d+\))?\W*",
    re.IGNORECASE,
)
_NOTE = re.compile(
    r"(#+ |//)(?! ?\d)|(note|notes|nb|source|date|venue|time|organiser|arbiter|stand) ?:"
    r"|(last updated|updated|exported|generated|printed|created)\b",
    re.IGNORECASE,
)
# Words of titles and totals that people are also called: Summer Winter, Junior Friday, Sum.
_ALSO_A_NAME = re.compile(
    r"spring|summer|autumn|winter|christmas|(mon|tues|wednes|thurs|fri|satur|sun)day|junior|senior"
    r"|list|lista|round|chess|swiss|sum|mean|count|\w+abend|nom|tag|fed|born|last|nick"
)
_YEAR = re.compile(r"\b20[1-4]\d\b")


def looks_like_club(text: str) -> bool:
    return bool(_CLUB_WORD.search(fold(text)))


def is_remark(text: str) -> bool:
    """A total, a note or a sentence, which is never a player, wherever it is in the list."""
    words = text.split()
    sentence = len(words) >= 3 and text.endswith(("!", "?")) and not re.search(r"\d{3}", text)
    sentence = sentence and sum(word.islower() for word in words) * 2 > len(words)
    return bool(sentence or _NOTE.match(text)) or is_status(text) or is_total_or_note(text)


def is_status(text: str) -> bool:
    """Whether a line says only that those below it do not play, or may not."""
    return bool(_STATUS.fullmatch(text[:100].lstrip("([")))


def is_total_or_note(text: str) -> bool:
    """Unlike other remarks, these say nothing about the lines below them."""
    return bool((_NOTE.match(text) and text[0] != "#") or _TOTAL.fullmatch(fold(text)))


def is_heading(text: str) -> bool:
    """Whether a line at the top names the list or its columns."""
    words = text.split()
    if any(looks_like_rating(word) and not _YEAR.search(word) for word in words):
        return False
    if _names_columns(text):
        return True
    # What follows a comma or a number may be a player's club.
    start = re.split(r"[,;(\t]| [-–—] |(?<=\s)\d", text)[0]
    keys = re.findall(r"[^\W\d]+", fold(start))
    hints = sum(bool(_HEADING_HINT.fullmatch(key)) for key in keys)
    dated = (bool(_YEAR.search(text)) and not start.istitle()) or _has_date(text)
    return any(map(_HEADING_WORD.fullmatch, keys)) or hints + (dated and hints > 0) >= 2


def could_be_name(text: str) -> bool:
    """Whether every word that suggests a title or a total is also used as a name."""
    name = re.fullmatch(r"((?:[^\W\d]+[ ,.'’-]{0,2}){1,4})(?:\s\(?\d{3,4}\)?)?", text[:100])
    words = fold(name[1]).split() if name else []
    signs = [
        word
        for word in words
        if any(sign.fullmatch(word) for sign in (_HEADING_WORD, _HEADING_HINT, _TOTAL))
        or exact_role(word)
    ]
    return bool(signs) and all(map(_ALSO_A_NAME.fullmatch, signs))


def confirm_heading(line: int, text: str, reading: ReadingState) -> bool:
    """Whether to skip a line that looks like a title or a note. The organiser can overrule it."""
    return ask_if_heading(line, text, reading, "" if could_be_name(text) else "heading")


def ask_if_heading(line: int, text: str, reading: ReadingState, default: str = "") -> bool:
    """`default` is "heading", "player", or empty if the organiser has to say."""
    question = _("is “%(text)s” a player? If it is a heading, you can also delete the line.")
    choices = {"heading": _("A heading"), "player": _("A player")}
    asked = question % {"text": excerpt(text)}
    return reading.ask(f"line-{line}", line, asked, choices, default) != "player"


def may_be_heading(text: str, *, set_apart: bool) -> bool:
    """Whether a first line that reads as a player is odd enough to ask about."""
    words = fold(text).split()
    if _YEAR.search(text):
        return set_apart or any(map(_HEADING_HINT.fullmatch, words[:-1]))
    return set_apart and len(words) >= 3 and not any(map(looks_like_rating, text.split()))


def _names_columns(text: str) -> bool:
    words = re.findall(r"[^\W\d]+", text)
    if re.search(r"\d", text) or fold(text) in {"elo", "cat", "n", "no", "fin", "tel", "ne"}:
        return False
    known = {"name", "names", "player", "rating", "naam", "nom", "nombre", "spieler"}
    if len(words) > 1 and not known & set(map(fold, words)):
        return bool(exact_role(text))
    return bool(exact_role(text)) or (bool(words) and all(map(exact_role, words)))


def _has_date(text: str) -> bool:
    return bool(re.search(r"\d[-./]\d\d?[-./]\d|\b\d\d?(st|nd|rd|th)? [A-Z][a-z]{2}", text))
