"""A date and a time for each round."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date, timedelta
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.text import format_lazy
from django.utils.translation import gettext, ngettext_lazy, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from tournaments.forms.base import DateInput
from tournaments.forms.desk import numbers
from tournaments.text.timetables import FIRST_DAY, LAST_DAY, MAX_TIMETABLED_ROUNDS, Start

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_DAY = 24 * 60
_MINUTES = (10, 15, 20, 25, 30, 40, 45, 50, 60, 75, 90, 120, 180, 240, 300)
_LEAST_ROWS = 3
_MORE_ROWS = 5
_TIME_FORMATS = ("%H:%M", "%H:%M:%S", "%H.%M", "%I:%M %p", "%I:%M%p", "%I %p", "%I%p")


def _every(minutes: int) -> StrOrPromise:
    if minutes == 60:
        return _("Every hour")
    hours, rest = divmod(minutes, 60)
    if rest:
        wording = ngettext_lazy("Every {count} minute", "Every {count} minutes", minutes)
    else:
        wording = ngettext_lazy("Every {count} hour", "Every {count} hours", hours)
    return format_lazy(wording, count=minutes if rest else hours)


class _TimeInput(forms.TimeInput):
    input_type = "time"


class TimetableForm(forms.Form):
    every = forms.TypedChoiceField(
        label=_("Fill in the rounds after the last one given"),
        choices=[
            ("", _("No, leave them empty")),
            *((minutes, _every(minutes)) for minutes in _MINUTES),
            (_DAY, _("Every day")),
            (7 * _DAY, _("Every week")),
            (14 * _DAY, _("Every two weeks")),
        ],
        coerce=lambda minutes: timedelta(minutes=int(minutes)),
        required=False,
    )

    def __init__(
        self, data: Any, starts: Mapping[int, Start], first_day: date | None, rounds: int
    ) -> None:
        super().__init__(data)
        self._first_day = first_day
        self.starts: dict[int, Start] = {}
        self.count = min(max([rounds, _LEAST_ROWS, *starts]), MAX_TIMETABLED_ROUNDS)
        for number in range(1, self.count + 1):
            start = starts.get(number)
            self.fields[f"day_{number}"] = forms.DateField(
                label=gettext("Round %(number)d, date") % {"number": number},
                initial=start and start.day,
                required=False,
                validators=[MinValueValidator(FIRST_DAY), MaxValueValidator(LAST_DAY)],
                widget=DateInput(),
            )
            self.fields[f"time_{number}"] = forms.TimeField(
                label=gettext("Round %(number)d, time") % {"number": number},
                initial=start and start.time,
                required=False,
                input_formats=_TIME_FORMATS,
                widget=_TimeInput(format="%H:%M"),
            )

    def keep_only_the_start(self) -> None:
        self.count = 1
        self.fields = {name: self.fields[name] for name in ("day_1", "time_1")}
        self.fields["day_1"].label = _("Date")
        self.fields["time_1"].label = pgettext_lazy("of day", "Time")

    @property
    def rows(self) -> list[tuple[int, forms.BoundField, forms.BoundField]]:
        return [(n, self[f"day_{n}"], self[f"time_{n}"]) for n in range(1, self.count + 1)]

    @property
    def more_rows(self) -> int | None:
        more = min(self.count + _MORE_ROWS, MAX_TIMETABLED_ROUNDS)
        return more if more > self.count else None

    def clean(self) -> None:
        if not self.errors:
            self._read()
        if not self.errors and self.cleaned_data.get("every"):
            self._fill(self.cleaned_data["every"])
        for (earlier, before), (number, start) in pairwise(self.starts.items()):
            both_timed = before.time is not None and start.time is not None
            if start.day < before.day or (both_timed and start.moment <= before.moment):
                sentence = gettext("Round %(number)d must start after round %(earlier)d.")
                field = "day" if start.day < before.day else "time"
                self.add_error(
                    f"{field}_{number}", sentence % {"number": number, "earlier": earlier}
                )

    def _read(self) -> None:
        """A time without a date is on the day of the round before."""
        day = self._first_day
        for number in range(1, self.count + 1):
            typed, time = self.cleaned_data[f"day_{number}"], self.cleaned_data[f"time_{number}"]
            if typed is None and time is None:
                continue
            day = typed or day
            if day is None or not FIRST_DAY <= day <= LAST_DAY:
                self.add_error(f"day_{number}", gettext("Give the date too."))
                return
            self.starts[number] = Start(day, time and time.replace(second=0))

    def _fill(self, interval: timedelta) -> None:
        last = max(self.starts, default=0)
        if not last or (interval < timedelta(days=1) and self.starts[last].time is None):
            self.add_error("every", gettext("Give a round its time first, to count on from."))
        elif (self.starts[last] + interval * (self.count - last)).day > LAST_DAY:
            self.add_error("every", gettext("That is too far ahead."))
        else:
            for number in range(last + 1, self.count + 1):
                self.starts[number] = self.starts[number - 1] + interval


class StartForm(TimetableForm):
    """For an arena, which has only its start."""

    def __init__(self, data: Any, starts: Mapping[int, Start], first_day: date | None) -> None:
        super().__init__(data, starts, first_day, 1)
        self.keep_only_the_start()


def rows_asked(data: Any) -> int:
    """A page posts how many rounds it shows, and its button for more says how many it wants."""
    return max(numbers(data.getlist("rounds") + data.getlist("more")), default=0)
