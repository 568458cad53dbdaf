"""A tournament's name, place, dates and clock."""

from __future__ import annotations

from datetime import date
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tournaments.forms.base import DateInput, RowForm
from tournaments.models import Tournament
from tournaments.models.tournament import MAX_BOARDS
from tournaments.text.languages import active_language, speaking
from tournaments.text.localised import written
from tournaments.text.time_controls import Category


def default_name(day: date | None = None, language: str = "", *, is_ladder: bool = False) -> str:
    """A name is the same for every reader, so it is in the language of the tournament's paper."""
    with speaking(language or active_language()):
        name = _("Ladder from %(date)s") if is_ladder else _("Club night, %(date)s")
        return name % {"date": written(day or timezone.localdate(), "MMMMd")}


def check_clock(form: forms.BaseForm) -> None:
    typed = form.cleaned_data
    if typed.get("increment") and not typed.get("minutes") and "minutes" not in form.errors:
        form.add_error("minutes", _("Give the minutes too, or leave the increment empty."))


def boards_choices() -> list[tuple[int, str]]:
    return [
        (n, ngettext("Teams, %(boards)d board", "Teams, %(boards)d boards", n) % {"boards": n})
        for n in range(2, MAX_BOARDS + 1)
    ]


class DetailsForm(RowForm[Tournament]):
    boards = forms.TypedChoiceField(
        label=gettext_lazy("Who plays"),
        choices=lambda: [(1, _("Individuals")), *boards_choices()],
        coerce=int,
        empty_value=None,
        required=False,
    )

    class Meta:
        model = Tournament
        fields = (
            "name",
            "minutes",
            "increment",
            "category",
            "venue",
            "starts_on",
            "ends_on",
            "boards",
            "variant",
            "first_board",
            "short_names",
            "listed",
        )
        widgets = {"starts_on": DateInput(), "ends_on": DateInput()}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        fields = self.fields
        for name in ("name", "first_board", "variant"):
            fields[name].required = False
        fields["name"].widget.attrs["placeholder"] = default_name()
        fields["short_names"].help_text = _("For junior events: on every public page and sheet.")
        fields["listed"].help_text = _("Otherwise only those with the link or QR code can find it.")
        suggested = ("", _("As the time suggests"))
        self.choices("category").choices = [suggested, *Category.choices]

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        if "name" in typed:
            typed["name"] = typed["name"] or default_name(typed.get("starts_on"))
        self.keep_if_blank("first_board", "boards", "variant")
        if typed["variant"] == Tournament.Variant.BUGHOUSE and typed.get("boards") != 2:
            self.add_error(
                "variant", _("Bughouse is for teams on 2 boards. Choose that under Teams.")
            )
        check_clock(self)
        self.check_days()
        return typed
