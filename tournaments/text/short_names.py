"""First name and initial, for junior events."""

import re
import unicodedata

from tournaments.text.names import SUFFIXES, fold, surname_words, tidy

# Between words, besides spaces: "J.Smithers", "ana_ruiz", "アナ・ルイス".
_WORD_BREAK = re.compile(r"(?<=\.)(?=[^\W\d_]{2})|[_・·]")
_SMALL_PREFIX = re.compile(r"^(Ma?c|[dl]['’])")
# "AJ" and "JP" are initials, while "LI", "WU" and "NG" are surnames.
_INITIALS = re.compile(r"[A-Z]J|(?!NG)[B-DF-HJ-NP-TV-XZ]{2,3}")
_SURNAME_FIRST_SCRIPTS = ("CJK", "IDEOGRAPHIC", "HANGUL")
_KANA = ("HIRAGANA", "KATAKANA")


def short_name(name: str, *, surname_first: bool = False, letters: int = 1) -> str:
    """Such as "Ana R.", from "Ana Ruiz", "Ruiz, Ana" or "RUIZ Ana".

    `surname_first` decides only where the name does not show its order. With more `letters` it is
    "Ana Ru.", which always stops short of the whole surname.
    """
    name = tidy(re.sub(r"\([^()]*\)", " ", name)) or tidy(name)
    given, family = _given_and_family(tidy(_WORD_BREAK.sub(" ", name)), surname_first)
    word = next((word for word in family if any(map(str.isalpha, word))), "")
    if not word:
        return name if family or not given else given
    if _is_in(word[0], _SURNAME_FIRST_SCRIPTS):
        return given  # here one character is the whole surname
    initial = next(filter(str.isalpha, word))
    rest = word[1 : min(letters, len(word) - 1)].lower() if word.isalpha() else ""
    return f"{given} {initial.upper() if initial.isascii() else initial}{rest}."


def _given_and_family(name: str, surname_first: bool) -> tuple[str, list[str]]:
    """The first name, and the words of the surname, of which the first gives the initial."""
    surname, _comma, given = name.replace("，", ",").partition(",")
    if surname.strip() and given.strip(", ") and fold(given) not in SUFFIXES:
        return given.replace(",", " ").split()[0], surname_words(surname)
    first, *rest = f"{surname} {given}".replace(",", " ").split() or [""]
    rest = [word for word in rest if fold(word) not in SUFFIXES]
    if first and _is_in(first[0], _SURNAME_FIRST_SCRIPTS):
        spaced = rest and _is_in(rest[0][0], _SURNAME_FIRST_SCRIPTS + _KANA)
        return rest[0] if spaced else _unspaced_given_name(first), []
    if not rest:
        return _unspaced_given_name(first) if len(first) > 4 and _is_kana(first) else first, []
    words = [first, *rest]
    capitals = [word for word in words if _is_in_capitals(word)]
    others = [w for w in surname_words(" ".join(words)) if w not in capitals and w[0].isalpha()]
    if capitals and others:
        return others[0], surname_words(" ".join(capitals))
    if surname_first and len(named := surname_words(" ".join(words))) > 1 and named[1][0].isalpha():
        return named[1], named[:1]
    return first, surname_words(" ".join(rest))[::-1]


def _unspaced_given_name(name: str) -> str:
    """Chinese, Japanese and Korean names end in a given name, mostly of one or two characters."""
    for start in range(1, len(name)):
        if _is_kana(name[start:]) and not _is_kana(name[0]):
            return name[start:]
    return name[-2:] if len(name) > 2 else name[-1:]


def _is_in_capitals(word: str) -> bool:
    word = _SMALL_PREFIX.sub("", word)
    is_word = sum(map(str.isalpha, word)) > 1 and "." not in word
    return is_word and word.isupper() and not _INITIALS.fullmatch(word)


def _is_kana(text: str) -> bool:
    return all(_is_in(character, _KANA) for character in text)


def _is_in(character: str, scripts: tuple[str, ...]) -> bool:
    return unicodedata.name(character, "").startswith(scripts)
