"""The desk's controls for an arena."""

from django import forms


class EndForm(forms.Form):
    ends = forms.TimeField()


class CancelForm(forms.Form):
    pausing = forms.IntegerField()  # an entrant
