"""A season's rules, and lists of tournaments to tick."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.models import MAX_CATEGORIES, MAX_PLACES, MOST_POINTS, Member, Season
from clubs.seasons.categories import Category, category_code, tags_of
from pairing.scoring import POINT
from tournaments.actions.write import values_of
from tournaments.forms.base import DateInput, RowForm
from tournaments.forms.desk import numbers
from tournaments.text.localised import decimal
from tournaments.text.names import fold, tidy

USUAL_SCALE = (12, 10, 8, 7, 6, 5, 4, 3, 2, 1)
_NUMBER = re.compile(r"([0-9]{1,4})(?:[.,]([0-9])0?)?|([0-9]{0,4})½")
_LAST_YEAR = 9000


def _tenths(text: str) -> int:
    found = _NUMBER.fullmatch(text)
    if not found:
        sentence = _("“%(text)s” is not a number of points, such as 10 or 2.5.")
        raise forms.ValidationError(sentence % {"text": text[:20]})
    tenths = int(found[1] or found[3] or 0) * POINT + int(found[2] or (0 if found[1] else 5))
    if tenths > MOST_POINTS:
        raise forms.ValidationError(_("The most is %(most)d.") % {"most": MOST_POINTS // POINT})
    return tenths


def _text(tenths: int) -> str:
    return str(Decimal(tenths) / POINT)


def read_scale(text: str) -> list[int]:
    """In "10, 7,5, 5" and "10 7,5 5" a comma is decimal. In "10,7,5" it parts the places."""
    words = [word.strip(",") for word in re.split(r"[\s;/–-]+", text.strip()) if word.strip(",")]
    if text.lstrip().startswith("-") or re.search(r"[\s,;]-[0-9]", text):
        raise forms.ValidationError(_("A place cannot have less than no points."))
    has_decimal_commas = len(words) > 1 and all(map(_NUMBER.fullmatch, words))
    if not has_decimal_commas:
        words = [part for word in words for part in word.split(",") if part]
    if len(words) > MAX_PLACES:
        raise forms.ValidationError(_("At most %(most)d places get points.") % {"most": MAX_PLACES})
    scale = list(map(_tenths, words))
    for place in range(1, len(scale)):
        if scale[place] > scale[place - 1]:
            sentence = _("Place %(place)d would get %(points)s, which is more than the one above.")
            points = decimal(_text(scale[place]))
            raise forms.ValidationError(sentence % {"place": place + 1, "points": points})
    return scale


class SeasonForm(RowForm[Season]):
    scale = forms.CharField(
        label=gettext_lazy("Points for first place, second and so on"),
        help_text=gettext_lazy("Lower places get none. Not used when the season goes by score."),
        required=False,
        max_length=2000,
    )
    turning_up = forms.CharField(
        label=gettext_lazy("Points for turning up"),
        help_text=gettext_lazy("For every tournament played, whether or not its result counts."),
        required=False,
        max_length=10,
        widget=forms.TextInput({"inputmode": "decimal"}),
    )
    categories = forms.CharField(
        label=gettext_lazy("Categories with a table of their own"),
        help_text=gettext_lazy(
            # Translators: keep the codes U12, 50+ and U1400. For "Women", use your translation of
            # it.
            "With commas between them: U12 or 50+ by age, U1400 by club rating when the season "
            "begins, Women, or a tag that members have. Anyone can see who is in each."
        ),
        required=False,
        max_length=1000,
    )

    class Meta:
        model = Season
        fields = (
            *("name", "starts_on", "ends_on", "automatic", "scoring", "scale", "best"),
            *("turning_up", "categories"),
        )
        widgets = {"starts_on": DateInput, "ends_on": DateInput, "scoring": forms.RadioSelect}
        help_texts = {
            "best": gettext_lazy("Leave it empty, and all count."),
            "automatic": gettext_lazy("You can still add or leave out any tournament."),
        }

    def __init__(self, data: QueryDict | None, row: Season, members: Iterable[Member]) -> None:
        initial = {
            "scale": ", ".join(map(_text, row.scale)),
            "turning_up": _text(row.turning_up) if row.turning_up else "",
            "categories": ", ".join(Category(code).name for code in row.categories),
        }
        super().__init__(data, row, initial=initial)
        self._row, self._members = row, members

    def clean_name(self) -> str:
        if not (name := tidy(self.cleaned_data["name"])):
            raise forms.ValidationError(self.fields["name"].error_messages["required"])
        return name

    def clean_scale(self) -> list[int]:
        return read_scale(self.cleaned_data["scale"])

    def clean_turning_up(self) -> int:
        return _tenths(self.cleaned_data["turning_up"] or "0")

    def clean_categories(self) -> list[str]:
        typed = map(category_code, re.split("[,;]", self.cleaned_data["categories"]))
        codes = {fold(code): code for code in typed if code}
        if len(codes) > MAX_CATEGORIES:
            sentence = _("A season has at most %(most)d categories.")
            raise forms.ValidationError(sentence % {"most": MAX_CATEGORIES})
        known = {*map(fold, self._row.categories)}.union(*map(tags_of, self._members))
        for folded, code in codes.items():
            if Category(code).is_tag and not (folded and folded in known):
                sentence = _("No member has the tag “%(tag)s”. Give it to them first.")
                raise forms.ValidationError(sentence % {"tag": code[:40]})
        return list(codes.values())

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        first, last = typed.get("starts_on"), typed.get("ends_on")
        if first and last and last < first:
            self.add_error("ends_on", _("The last day is before the first."))
        if typed.get("scale") == [] and typed.get("scoring") != Season.Scoring.SCORE:
            self.add_error("scale", _("Give the points for first place at least."))
        return typed

    def values(self) -> dict[str, Any]:
        typed = self.cleaned_data.items()
        return {name: value for name, value in typed if value != getattr(self._row, name)}


def next_season(latest: Season | None, earliest: date | None) -> Season:
    """Not yet saved: a year from the end of the latest season, under the same rules.

    A first season begins with the `earliest` tournament of the past year, so that it has a table.
    """
    today = timezone.localdate()
    if latest is None:
        season, first = Season(scale=[POINT * each for each in USUAL_SCALE]), earliest or today
    else:
        season, last = Season(**values_of(latest)), latest.ends_on
        first = last + timedelta(days=1) if last and last.year < _LAST_YEAR else today
    season.starts_on = first
    season.ends_on = date(first.year + 1, first.month, 1) + timedelta(days=first.day - 2)
    years = first.year, season.ends_on.year
    season.name = f"{years[0]}/{years[1] % 100:02d}" if years[0] < years[1] else str(years[0])
    return season


def changed_ticks(posted: QueryDict) -> dict[int, bool]:
    """Only the boxes that were changed on this page, so a stale one takes nothing back."""
    was, now = set(numbers(posted.getlist("was"))), set(numbers(posted.getlist("ticked")))
    return {pk: pk in now for pk in sorted(was ^ now)}
