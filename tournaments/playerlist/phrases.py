"""One typed player, taken apart into text, rating and other details."""

import re
from dataclasses import dataclass, field

from tournaments.playerlist.dates import looks_like_date
from tournaments.playerlist.details import EMAIL, PHONE, TITLES, role_from_format
from tournaments.playerlist.ratings import RATING_LABEL, is_valid_rating, looks_like_rating
from tournaments.playerlist.results import Role
from tournaments.text.names import tidy

_MOST_CHARACTERS = 400  # more than any player needs, so a longer line is refused anyway
_COMMA = r"(?<!\b\d),|,(?!\d{3}\b)"  # but not the one in 1,650
_SEPARATOR = re.compile(
    rf"((?!(?<=\d{{3}}),\d\d?\b)(?:{_COMMA})|[，、]|[\t;|]| [-–—/=]+ |: |\.{{3,}}|…+"
    r"|(?:(?<=[^\W\d]{2})|(?<= ))[-–—:=/](?=\d{3,4}\b)|(?<=[\u3040-\ud7a3])(?=\d{3,4}\b))"
)
_BRACKETS = re.compile(r"[(\[（]([^()\[\]（）]*)[)\]）]")
_AGE = re.compile(r"aged? ?[1-9][0-9]?|[1-9][0-9]? ?(?:years?(?: old)?|yrs?|y/?o)", re.IGNORECASE)
_LABELLED = re.compile(
    rf"(?<=[ \t,])(?:{RATING_LABEL}[ :=]{{1,3}}){{1,2}}(?=\d|unrated)|(?<=\d) {RATING_LABEL}\b",
    re.IGNORECASE,
)
# "Player 101" and "Guest 12" are names.
_NUMBERED_NAME = re.compile(
    r"(?:(?:test )?player|p|guest|student|pupil|entrant|spieler|joueur|jugador|speler) \d+(?!\S)",
    re.IGNORECASE,
)
_MISTYPED_RATING = re.compile(
    r"[(\[~-]?(?:\d\d\S\S+|\d[.,]\d+|[^\WUu]?\d{3}\S*|\d[\dOoIl]{2,}\S*|\d\w\d\d)"
)


@dataclass
class PlayerPhrase:
    texts: list[str] = field(default_factory=list)  # before the rating: the name, perhaps a club
    commas: bool = True  # those texts are separated only by commas
    after: list[str] = field(default_factory=list)  # texts after the rating
    ratings: list[str] = field(default_factory=list)
    details: dict[Role, str] = field(default_factory=dict)
    bracketed: bool = False  # the rating is in brackets
    rating_is_doubtful: bool = False


def parse_phrase(text: str) -> PlayerPhrase:
    phrase = PlayerPhrase()
    text = text[:_MOST_CHARACTERS]
    if (bare := PHONE.sub("\t", EMAIL.sub("\t", text))).strip():
        text = bare
    if not re.search(r"\d", text):
        text = re.sub(r", ?,(?= ?\w)", ",0,", text, count=1)  # the rating's place, left empty
    unbracketed = _BRACKETS.sub(_unbracket_rating, text)
    phrase.bracketed = unbracketed != text
    pieces = _SEPARATOR.split(_LABELLED.sub("\t", unbracketed))
    for separator, piece in zip([",", *pieces[1::2]], pieces[::2], strict=True):
        count = len(phrase.texts)
        _add_piece(phrase, _unquoted(tidy(piece)))
        if count and len(phrase.texts) > count and separator not in {",", "，"}:
            phrase.commas = False
    return phrase


def split_players(text: str, *, names_only: bool) -> list[str]:
    """The players on a line that has several. `names_only` allows for ones without ratings."""
    separator = ";" if ";" in text else f"{_COMMA}|[，、]"
    pieces = [piece.strip() for piece in re.split(separator, text) if piece.strip()]
    players: list[str] = []
    for piece in pieces:
        if players and looks_like_rating(piece):
            players[-1] += "\t" + piece
        else:
            players.append(piece)
    if names_only or len(players) < 2:
        return players if names_only else [text]
    phrases = map(parse_phrase, pieces[:10])
    return players if sum(bool(p.texts and p.ratings) for p in phrases) >= 2 else [text]


def _unbracket_rating(brackets: re.Match[str]) -> str:
    """Brackets round a rating only set it off; round anything else they are part of the name."""
    inside = brackets[1].strip()
    words = re.split(r"[\s,]+", inside)
    rated = looks_like_rating(inside) or any(
        looks_like_rating(w) or _MISTYPED_RATING.fullmatch(w) for w in words
    )
    unrated = is_valid_rating(inside) and not inside.isdigit() and inside.lower() not in {"x", "u"}
    if unrated and not rated:
        return "\t0\t"
    if inside.lower() in {"p", "e", "prov", "provisional", "est"}:
        return "" if re.search(r"\d ?$", brackets.string[: brackets.start()]) else brackets[0]
    return f"\t{inside}\t" if rated or (inside in TITLES and brackets.start()) else brackets[0]


def _unquoted(text: str) -> str:
    return text[1:-1].strip() if re.fullmatch(r'"[^"]*"', text) else text


def _add_piece(phrase: PlayerPhrase, piece: str) -> None:
    if not piece or not piece.strip("-–—"):
        return
    role = role_from_format(piece) if phrase.texts else None
    # Straight after a surname, "ANA" or "M" is the first name.
    if role in {Role.FEDERATION, Role.SEX} and not phrase.ratings and len(phrase.texts) == 1:
        role = None
    if phrase.texts and _AGE.fullmatch(piece):
        phrase.details[Role.AGE] = piece.lower().replace("/", "")
    elif role and role not in phrase.details and (role is not Role.FIDE_ID or phrase.ratings):
        phrase.details[role] = piece
    elif looks_like_rating(piece) or _is_rating_placeholder(piece, phrase):
        phrase.ratings.append(piece)
    elif phrase.texts and phrase.ratings:
        # Whole: a club's name may end in a year.
        phrase.after.append(piece[1:-1] if _BRACKETS.fullmatch(piece) else piece)
    else:
        _add_words(phrase, piece)


def _is_rating_placeholder(piece: str, phrase: PlayerPhrase) -> bool:
    """Such as "NR" or "?". After a lone surname, a word such as "Na" or "Nan" is a first name."""
    if phrase.ratings or not phrase.texts:
        return False
    if not any(map(str.isalpha, piece)):
        return True
    return is_valid_rating(piece) and not (piece.istitle() and " " not in phrase.texts[0])


def _add_words(phrase: PlayerPhrase, piece: str) -> None:
    kept = _NUMBERED_NAME.match(piece)
    start = kept[0].split() if kept else []
    rest = re.sub(r"(?<!\S)([12]) (\d{3})$", r"\1\2", piece[kept.end() if kept else 0 :])
    rest = re.sub(r"(?i)\b(not rated|no rating|non classée?|sin elo|ohne dwz)$", "unrated", rest)
    words = rest.split()
    for at, word in enumerate(words):
        mistyped = (at or start) and _MISTYPED_RATING.fullmatch(word)
        if looks_like_date(word) and (at or start):
            phrase.details[Role.BIRTH_DATE] = words.pop(at)
            return _add_words(phrase, " ".join(start + words))
        if (
            looks_like_rating(word)
            or mistyped
            or (at and word in {"NR", "UR", "?"} and word == words[-1])
        ):
            _add_text(phrase, " ".join(start + words[:at]))
            phrase.ratings.append(word)
            return _add_rest(phrase, words[at + 1 :])
    return _add_text(phrase, " ".join(start + words))


def _add_rest(phrase: PlayerPhrase, words: list[str]) -> None:
    """What follows a rating with only a space between: another rating there is another player."""
    if any(map(looks_like_rating, words)):
        phrase.ratings += filter(looks_like_rating, words)
    elif words and not is_valid_rating(f"1000 {' '.join(words)}"):
        _add_piece(phrase, " ".join(words))


def _add_text(phrase: PlayerPhrase, text: str) -> None:
    if text:
        phrase.texts.append(text)
