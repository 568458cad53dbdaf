"""An event's timetable, fees and sign-up. Each section stores its own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from festivals.models import Festival
from festivals.overview import Overview, Part
from tournaments.display.timetable import rounds_planned
from tournaments.forms.base import RowForm
from tournaments.forms.entries import EntryForm
from tournaments.forms.timetable import TimetableForm
from tournaments.text.fees import validate_fee
from tournaments.text.localised import with_time
from tournaments.text.names import tidy
from tournaments.text.timetables import starts_of


class NotesForm(RowForm[Festival]):
    class Meta:
        model = Festival
        fields = ("notes",)
        widgets = {"notes": forms.Textarea({"rows": 5})}
        help_texts = {"notes": _("Anyone can read them: how to get there, parking, lunch, prizes.")}

    def clean_notes(self) -> str:
        notes = "\n".join(map(tidy, self.cleaned_data["notes"].splitlines()))
        self.fields["notes"].run_validators(notes)  # tidying can lengthen a text
        return notes


class HallCapForm(RowForm[Festival]):
    class Meta:
        model = Festival
        fields = ("most_entries_in_all",)
        help_texts = {"most_entries_in_all": _("For a hall that seats only so many.")}


class EventTimetableForm(TimetableForm):
    """It opens with the timetable that most sections have. Those with another are not ticked."""

    def __init__(self, data: Any, overview: Overview, rows: int) -> None:
        timetables = [tuple(part.tournament.timetable) for part in overview.parts]
        usual = next((each for each, _count in Counter(timetables).most_common() if each), ())
        rounds = max((rounds_planned(part.event) for part in overview.parts), default=0)
        super().__init__(data, starts_of(usual), overview.festival.starts_on, rows or rounds)
        if not overview.has_rounds:
            self.keep_only_the_start()
        self._parts = overview.parts
        for part, timetable in zip(overview.parts, timetables, strict=True):
            keeps_to_it = timetable in (usual, ())
            self.fields[f"for_{part.slug}"] = forms.BooleanField(
                label=part.name,
                help_text="" if keeps_to_it else gettext("It has a timetable of its own."),
                initial=keeps_to_it,
                required=False,
            )

    @property
    def section_fields(self) -> list[forms.BoundField]:
        return [self[f"for_{part.slug}"] for part in self._parts]

    @property
    def sections(self) -> list[Part]:
        return [part for part in self._parts if self.cleaned_data[f"for_{part.slug}"]]

    def clean(self) -> None:
        super().clean()
        if not self.sections:
            self.add_error(None, gettext("Tick the sections that keep to this timetable."))


class FeesForm(forms.Form):
    def __init__(self, data: Any, overview: Overview) -> None:
        super().__init__(data)
        self._parts = overview.parts
        for part in overview.parts:
            self.fields[f"fee_{part.slug}"] = forms.CharField(
                label=part.name,
                initial=part.tournament.fee,
                max_length=20,
                required=False,
                validators=[validate_fee],
            )

    def changed_fees(self, *, for_all: bool) -> list[tuple[Part, str]]:
        """`for_all` gives every section the first fee that is filled in."""
        typed = [(part, tidy(self.cleaned_data[f"fee_{part.slug}"])) for part in self._parts]
        if for_all:
            first = next((fee for _part, fee in typed if fee), "")
            return [(part, first) for part in self._parts]
        return [(part, fee) for part, fee in typed if f"fee_{part.slug}" in self.changed_data]


class SectionEntryForm(EntryForm):
    section = forms.ChoiceField(label=_("Section"), widget=forms.RadioSelect)

    def __init__(self, data: Any, overview: Overview, closed: Mapping[str, str]) -> None:
        """`closed` says why each section is, by its slug."""
        self.open = [part for part in overview.parts if not closed[part.slug]]
        slug = data.get("section", "") if data else ""
        chosen = next((part.event for part in self.open if part.slug == slug), None)
        super().__init__(data, [part.event for part in self.open], chosen)
        field = self.choices("section")
        field.choices = [(part.slug, _described(part)) for part in self.open]
        field.error_messages["required"] = gettext("Choose a section.")
        field.error_messages["invalid_choice"] = gettext("That section takes no more sign-ups.")
        if len(self.open) == 1:
            self.initial["section"] = self.open[0].slug


def _described(part: Part) -> str:
    section, tournament = part.section, part.tournament
    limits = (
        (gettext("age %(n)d and over"), section.min_age),
        (gettext("up to age %(n)d"), section.max_age),
        (gettext("rated from %(n)d"), section.min_rating),
        (gettext("rated up to %(n)d"), section.max_rating),
    )
    facts = [part.name, *(words % {"n": n} for words, n in limits if n)]
    if tournament.fee:
        facts.append(gettext("fee %(fee)s") % {"fee": tournament.fee})
    if closes := tournament.sign_up_closes_at:
        when = with_time(timezone.localtime(closes), "MMMEd")
        facts.append(gettext("closes %(when)s") % {"when": when})
    return " · ".join(facts)
