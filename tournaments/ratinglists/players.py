"""A line of a rating list, and which of its ratings a tournament uses."""

import re
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from pairing.planning import time_category
from tournaments.models import Tournament
from tournaments.text.names import fold
from tournaments.text.time_controls import Category

_WORD = re.compile(r"[a-z0-9\x80-\U0010ffff]+")  # as SQLite's "ascii" tokenizer has it
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


class Kind(TextChoices):
    STANDARD = "standard", pgettext_lazy("rating list", "Standard")
    RAPID = "rapid", gettext_lazy("Rapid")
    BLITZ = "blitz", gettext_lazy("Blitz")


_KINDS: dict[str, Kind] = {
    Category.BULLET: Kind.BLITZ,
    Category.BLITZ: Kind.BLITZ,
    Category.RAPID: Kind.RAPID,
}


class RatedPlayer(NamedTuple):
    """The fields are the columns of a stored list, in order. A rating or K of 0 is none."""

    name: str
    fide_id: str = ""
    national_id: str = ""
    federation: str = ""
    sex: str = ""
    title: str = ""
    year: int = 0  # of birth
    club: str = ""
    standard: int = 0
    rapid: int = 0
    blitz: int = 0
    inactive: bool = False
    standard_k: int = 0
    rapid_k: int = 0
    blitz_k: int = 0

    @property
    def ratings(self) -> list[int]:
        return [rating for rating in (self.standard, self.rapid, self.blitz) if rating]

    def rating(self, kind: Kind) -> int | None:
        """Without a rapid or blitz rating, a player plays on their standard one."""
        own: int = getattr(self, kind.value)
        return own or self.standard or None

    def k_factor(self, kind: Kind) -> int | None:
        """Only that of their own rating of this kind."""
        k: int = getattr(self, f"{kind.value}_k")
        return k if k and getattr(self, kind.value) else None

    def facts(self, kind: Kind) -> str:
        """What tells namesakes apart: "1850 · FM · ESP · born 1990 · FIDE 2200001"."""
        rating = str(self.rating(kind) or pgettext("player", "unrated"))
        if self.standard and not getattr(self, kind.value):
            # Translators: a rating from the standard list, in place of a rapid or blitz one.
            rating = _("%(rating)s standard") % {"rating": rating}
        born = self.year and _("born %(year)d") % {"year": self.year}
        number = self.national_id or (self.fide_id and f"FIDE {self.fide_id}")
        inactive = self.inactive and _("inactive")
        facts = (rating, self.title, self.federation, self.club, born, number, inactive)
        return " · ".join(str(fact) for fact in facts if fact)


def kind_for(tournament: Tournament) -> Kind:
    """By the category that the organiser chose, or else by the clock."""
    category = tournament.category
    if not category and tournament.minutes:
        category = time_category(tournament.minutes, tournament.increment or 0).value
    return _KINDS.get(category, Kind.STANDARD)


def words_of(name: str) -> list[str]:
    """Sorted and without accents, so that "Núñez, Ana" and "ana nunez" have the same."""
    # `fold` gives the same for ASCII, but would double the time that FIDE's list takes to load.
    plain = name.lower().replace("'", "").replace("`", "") if name.isascii() else fold(name)
    return sorted(_WORD.findall(plain))


def spellings_of(name: str) -> list[list[str]]:
    """The words to look for. FIDE writes Müller as Muller or as Mueller."""
    plain, spelt_out = words_of(name), words_of(name.lower().translate(_SPELT_OUT))
    return [plain] if spelt_out == plain else [plain, spelt_out]
