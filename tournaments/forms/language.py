"""Choosing the language of the projector, paper and downloads."""

from django import forms
from django.conf import settings
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _


def _choices() -> list[tuple[str, str]]:
    label = '<span lang="{}">{}</span>'
    return [(code, format_html(label, code, name)) for code, name in settings.LANGUAGES]


class LanguageForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language of the projector, paper and downloads"),
        help_text=_(
            "Phones and desks each use their own language, which can be changed at the foot of "
            "any page."
        ),
        choices=_choices,
        widget=forms.RadioSelect,
    )
