"""What an organiser may be running, and the settings that each of these suggests."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import product
from statistics import median
from typing import TYPE_CHECKING, Any

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.formats import DEFAULT, FORMATS, RATED, Format
from tournaments.forms.details import default_name
from tournaments.models import Tournament
from tournaments.models.tournament import MAX_BOARDS
from tournaments.playerlist import ListedPlayer
from tournaments.text.clubs import club_key
from tournaments.text.languages import active_language, speaking
from tournaments.text.localised import written
from tournaments.text.names import fold

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

USUAL_BOARDS = 4
DatedName = Callable[[date | None, str], str]  # from a day and a language


@dataclass(frozen=True)
class Occasion:
    label: StrOrPromise
    name: StrOrPromise  # of a tournament that is not given one
    about: StrOrPromise  # what it picks for a usual list
    system: str = DEFAULT
    team_system: str = ""  # if that one cannot pair teams
    has_teams: bool = False
    short_names: bool = False
    shows_rating_changes: bool = False
    clubs_apart_rounds: int = 0
    split: str = ""  # how it is usually divided into sections, if it is

    def name_on(self, day: date | None, language: str = "") -> str:
        with speaking(language or active_language()):
            return self.name % {"date": written(day or timezone.localdate(), "MMMMd")}

    def rules(
        self, tournament: Tournament, chosen: str, entries: Sequence[ListedPlayer]
    ) -> dict[str, Any]:
        """Only what goes with the `chosen` format, if there is one, and with the list."""
        system = (tournament.for_teams and self.team_system) or self.system
        keeps_apart = _can_keep_apart(FORMATS.get(chosen, FORMATS[system]), entries)
        is_standard = tournament.variant == Tournament.Variant.STANDARD
        return {
            "system": system,
            "shows_rating_changes": self.shows_rating_changes and is_standard,
            "clubs_apart_rounds": self.clubs_apart_rounds if keeps_apart else 0,
        }


OCCASIONS = {
    "club": Occasion(_("Club night"), _("Club night, %(date)s"), _("A Swiss.")),
    "school": Occasion(
        _("School event"),
        _("School event, %(date)s"),
        _("A Swiss, with no surnames in public and schoolmates apart at first."),
        short_names=True,
        clubs_apart_rounds=2,
        split="ages",
    ),
    "open": Occasion(
        _("Rated open"),
        # Translators: the name of an open tournament.
        _("Open, %(date)s"),
        _("FIDE Dutch, with rating changes shown."),
        RATED,
        "team-swiss",
        shows_rating_changes=True,
        split="ratings",
    ),
    "league": Occasion(
        _("League"),
        _("League, %(date)s"),
        _("A round robin, of teams if the list names them."),
        "round-robin",
        has_teams=True,
    ),
    "cup": Occasion(_("Cup"), _("Cup, %(date)s"), _("A seeded knockout."), "knockout"),
}
USUAL = "club"


def dated_name_like(name: str, days: Sequence[date]) -> DatedName | None:
    """What gave this default name, on one of these days and in whichever language."""
    kinds: list[DatedName] = [occasion.name_on for occasion in OCCASIONS.values()]
    kinds.append(partial(default_name, is_ladder=True))
    for name_on, day, code in product(kinds, days, dict(settings.LANGUAGES)):
        if name == name_on(day, code):
            return name_on
    return None


class OccasionForm(forms.Form):
    running = forms.ChoiceField(
        label=_("What are you running?"),
        choices=[(key, occasion.label) for key, occasion in OCCASIONS.items()],
        widget=forms.RadioSelect,
    )
    use_required_attribute = False


def boards_for(entries: Sequence[ListedPlayer]) -> int:
    """Of a list read as teams: as many as every team can fill, or 1 if they are hardly teams."""
    sizes = Counter(fold(entry.team) for entry in entries if entry.team).values()
    if len(sizes) < 2 or median(sizes) < 2:
        return 1
    return min(max(min(sizes), 2), MAX_BOARDS)


def _can_keep_apart(system: Format, entries: Sequence[ListedPlayer]) -> bool:
    """Not under FIDE's rules, which would rather leave a round unpaired, nor with over half of
    the field from one school."""
    if "clubs_apart_rounds" not in system.settings or system.records_departures:
        return False
    schools = Counter(club_key(entry.club) for entry in entries if entry.club)
    return not entries or 0 < 2 * max(schools.values(), default=0) <= len(entries)
