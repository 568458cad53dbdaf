"""What the organiser chooses for the club's public page."""

from datetime import date
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from clubs.logos import MOST_MEGABYTES, stored_logo
from clubs.models import Club
from tournaments.forms.base import DateInput, RowForm
from tournaments.text.names import tidy

_MOST_LINES = 5


class PageForm(RowForm[Club]):
    class Meta:
        model = Club
        fields = ("text", "weekday", "starts_at", "next_date", "short_names", "surname_first")
        widgets = {
            "text": forms.Textarea(attrs={"rows": 4}),
            "starts_at": forms.TimeInput(attrs={"type": "time"}, format="%H:%M"),
            "next_date": DateInput(),
        }
        help_texts = {
            "text": _("Shown on the club’s page, its poster and its sheets."),
            "next_date": _("Only if it is not the next club night: after a holiday, say."),
            "short_names": _(
                "On every public page, sheet and download of the club and of all its tournaments. "
                "Taking the tick away shows full names in all of them."
            ),
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.choices("weekday").choices = [("", _("No fixed night")), *WEEKDAYS.items()]

    def clean_text(self) -> str:
        lines = list(filter(None, map(tidy, self.cleaned_data["text"].splitlines())))
        if len(lines) > _MOST_LINES:
            sentence = _("Write at most %(most)d lines: they are printed on every sheet.")
            raise forms.ValidationError(sentence % {"most": _MOST_LINES})
        return "\n".join(lines)

    def clean_next_date(self) -> date | None:
        day: date | None = self.cleaned_data["next_date"]
        if day and day < timezone.localdate() and "next_date" in self.changed_data:
            raise forms.ValidationError(_("That day has passed."))
        return day


class LogoForm(forms.Form):
    logo = forms.FileField(
        label=_("Logo"),
        required=False,
        widget=forms.FileInput(attrs={"accept": ".png,.jpg,.jpeg,.gif,.webp,.bmp"}),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        sentence = _("PNG, JPEG, GIF, WebP or BMP, up to %(most)d MB. It is made small for phones.")
        self.fields["logo"].help_text = sentence % {"most": MOST_MEGABYTES}

    def clean_logo(self) -> bytes:
        upload = self.cleaned_data["logo"]
        return stored_logo(upload.read()) if upload else b""
