"""Titles, IDs, sexes, ages and the like. Each reader raises ValueError for anything else."""

import re
import unicodedata
from collections.abc import Callable

from tournaments.playerlist.dates import looks_like_date, whole_number
from tournaments.playerlist.results import Role
from tournaments.text.names import fold

EMAIL = re.compile(r"<?(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+>?")
PHONE = re.compile(r"(?<!\S)(?:\+\d|0\d)[\d ]{7,14}\d\b")
# With brackets, dots or dashes: too like ratings and dates to look for on a typed line.
_PUNCTUATED_PHONE = re.compile(
    r"(?<!\S)(?=[+(0]|\d{3}[-. ]\d{3}[-. ])\+?(?:[ ()./-]{,3}\d){9,15}\b"
)
TITLES = frozenset(
    {"GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM", "NM", "AGM", "AIM", "AFM", "ACM"}
)
_OTHER_TITLES = {
    **{"G": "GM", "M": "IM", "F": "FM", "C": "CM", "WG": "WGM", "WM": "WIM", "WF": "WFM"},
    **{"WC": "WCM", "MI": "IM", "MF": "FM", "GMI": "GM", "GRANDMASTER": "GM"},
}
_HONORIFICS = frozenset({"mr", "mrs", "ms", "miss", "mx", "master", "dr", "prof", "herr", "frau"})
_SEXES = {
    "m": "m male man boy b h j mannlich junge herr homme masculin garcon hombre masculino varon "
    "jongen mannelijk",
    "w": "w f v g k female woman girl weiblich madchen frau femme feminin fille mujer femenino "
    "vrouw meisje vrouwelijk",
    "": "x d o u other divers diverse autre otro anders nonbinary nb",
}
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_ADULT = frozenset(
    {"adult", "adults", "18+", "over 18", "erwachsen", "adulte", "adulto", "volwassen"}
)
_YES_OR_NO = frozenset(
    {"yes", "no", "y", "n", "x", "true", "false", "paid", "unpaid", "ja", "nein"}
)
_NO = frozenset(
    {"no", "n", "false", "unpaid", "not paid", "not yet", "owes", "nein", "non", "nee", "✗", "❌"}
    | {"unbezahlt", "sin pagar", "non paye", "niet betaald"}
)
_YES = (_YES_OR_NO - _NO) | {"cash", "card", "j", "oui", "si", "bezahlt", "✓", "✔", "✅"}
_YES |= {"pagado", "paye", "betaald"}


def read_title(text: str) -> str:
    key = fold(text).replace(" ", "").upper()
    if key in TITLES or key in _OTHER_TITLES:
        return _OTHER_TITLES.get(key, key)
    if key.lower() in _HONORIFICS:
        return ""
    raise ValueError(text)


def read_federation(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).removesuffix(".")
    if not re.fullmatch(r"[A-Za-z]{3}", text):
        raise ValueError(text)
    return text.upper()


def read_fide_id(text: str) -> str:
    digits = re.sub(r"[,. '’]", "", re.sub(r"[.,]00?$", "", text))
    if not re.fullmatch(r"[0-9]{4,11}|0", digits):
        raise ValueError(text)
    return digits.lstrip("0")


def read_sex(text: str) -> str:
    key = fold(text).replace(" ", "")
    for sex, words in _SEXES.items():
        if key in words.split():
            return sex
    if key.startswith(("prefer", "rather", "keineangabe")):
        return ""
    raise ValueError(text)


def read_age(text: str) -> str:
    """Whole years, or "adult"."""
    text = whole_number(text).lower()
    if found := re.fullmatch(r"(?:aged? ?)?([1-9][0-9]?)(?:[.,]\d+|½)? ?[^\W\d]*[ .a-z]*", text):
        return found[1]
    if fold(text) in _ADULT:
        return "adult"
    raise ValueError(text)


def read_paid(text: str) -> str:
    """ "yes" or "no". An amount says that it was paid."""
    key = fold(text).strip("\ufe0f")
    if key in _NO or re.fullmatch(r"\W{0,2}0[\W0]*", key):
        return "no"
    if key in _YES or re.fullmatch(r"\W{0,2}\d[\d\W]*", key):
        return "yes"
    raise ValueError(text)


def read_national_id(text: str) -> str:
    plain = re.sub(r"[.,]00?$", "", unicodedata.normalize("NFKC", text))
    if re.fullmatch(r"[0-9]{1,3}([,. '’])[0-9]{3}(\1[0-9]{3})*", plain):
        plain = re.sub(r"\D", "", plain)
    elif found := re.fullmatch(r"([0-9])[.,]([0-9]+)E\+([0-9]{2})", plain):
        if len(found[2]) != int(found[3]):  # a spreadsheet has rounded digits away
            raise ValueError(text)
        plain = found[1] + found[2]
    if len(plain) > 20 or not re.search(r"\d", plain):
        raise ValueError(text)
    return plain if plain.strip("0") else ""


def board_number(text: str) -> int | None:
    """From "2", "Bd 2", "2nd" or "II". None for a reserve."""
    if found := re.fullmatch(r"(?i)(?:b[a-z]*\.? ?|#)?([0-9]{1,3})\D*0?", whole_number(text)):
        return int(found[1])
    numeral = text.upper().rstrip(".")
    return _ROMAN.index(numeral) + 1 if numeral in _ROMAN else None


def is_yes_or_no(text: str) -> bool:
    return fold(text) in _YES_OR_NO


def reads_as(read: Callable[[str], str]) -> Callable[[str], bool]:
    def test(text: str) -> bool:
        try:
            read(text)
        except ValueError:
            return False
        return True

    return test


def without_contacts(text: str) -> str:
    """Without e-mail addresses and phone numbers, which must never be published."""
    plain = PHONE.sub("", _PUNCTUATED_PHONE.sub("", EMAIL.sub("", text)))
    return text if plain == text else " ".join(plain.replace("()", "").split()).strip(" ,;/-")


def role_from_format(text: str) -> Role | None:
    """What a value is when its form alone says so. E-mail and phone are to be left out."""
    if looks_like_date(text):
        return Role.BIRTH_DATE
    if EMAIL.fullmatch(text) or re.fullmatch(r"[+0(][\d ()/-]{8,}", text):
        return Role.IGNORE
    if text in TITLES:
        return Role.TITLE
    if re.fullmatch(r"[0-9]{6,10}", text):
        return Role.FIDE_ID
    if re.fullmatch(r"(?i)(?:u|sub)-?\d{1,4}", text):
        return Role.TAG
    if text.lower() in {"m", "f", "w", "male", "female"}:
        return Role.SEX
    return Role.FEDERATION if re.fullmatch(r"[A-Z]{3}", text) else None
