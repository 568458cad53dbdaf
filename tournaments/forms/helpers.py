"""A helper's name, and a result that a player reports."""

from django import forms
from django.utils.translation import gettext_lazy as _

from pairing.scoring import Colour
from tournaments.text.names import tidy
from tournaments.text.results import BLACK_WINS, DRAWN, WHITE_WINS


class HelperForm(forms.Form):
    name = forms.CharField(
        label=_("Helper’s name"),
        help_text=_("The history shows it beside each result that they enter."),
        max_length=40,
    )

    def clean_name(self) -> str:
        if name := tidy(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError(self.fields["name"].error_messages["required"])


class ReportForm(forms.Form):
    player = forms.IntegerField()
    colour = forms.TypedChoiceField(choices=[(c.value, c.name) for c in Colour], coerce=Colour)
    result = forms.ChoiceField(choices=[(code, code) for code in (WHITE_WINS, DRAWN, BLACK_WINS)])
