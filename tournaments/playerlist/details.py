"""Titles, federations, FIDE IDs and sexes. Each reader raises ValueError for anything else."""

import re

from tournaments.playerlist.dates import looks_like_date
from tournaments.playerlist.results import Role
from tournaments.text.names import fold

EMAIL = re.compile(r"<?(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+>?")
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
    "w": "w f v g female woman girl weiblich madchen frau femme feminin fille mujer femenino "
    "vrouw meisje vrouwelijk",
    "": "x d o u other divers diverse autre otro anders nonbinary nb",
}


def read_title(text: str) -> str:
    key = fold(text).replace(" ", "").upper()
    if key in TITLES or key in _OTHER_TITLES:
        return _OTHER_TITLES.get(key, key)
    if key.lower() in _HONORIFICS:
        return ""
    raise ValueError(text)


def read_federation(text: str) -> str:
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


def m_means_woman(sexes: set[str]) -> bool:
    """Spanish lists have H and M for hombre and mujer; Dutch ones J and M for jongen and meisje."""
    return {fold(text) for text in sexes} - {""} in ({"h", "m"}, {"j", "m"})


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
    if re.fullmatch(r"[Uu]-?\d{1,4}", text):
        return Role.TAG
    if text.lower() in {"m", "f", "w", "male", "female"}:
        return Role.SEX
    return Role.FEDERATION if re.fullmatch(r"[A-Z]{3}", text) else None
