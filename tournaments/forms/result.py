"""Taps on a table's buttons: a result, tie-break games, a decider, an undo."""

from django import forms

from pairing.scoring import Colour
from tournaments.actions.results.entering import SubmittedResult
from tournaments.models import Link, Match
from tournaments.text.results import validate_result


class ResultForm(forms.Form):
    game = forms.IntegerField()
    white = forms.IntegerField(required=False)
    black = forms.IntegerField(required=False)
    expected = forms.CharField(validators=[validate_result])
    result = forms.CharField(validators=[validate_result])
    confirmed = forms.BooleanField(required=False)
    overrules = forms.BooleanField(required=False)
    link = forms.IntegerField(required=False)  # the id of the link that it was entered with
    pair_again = forms.IntegerField(required=False)  # a round's number
    shown = forms.IntegerField(required=False)  # the round on the sender's screen

    def entry(self, link: Link) -> SubmittedResult:
        typed = self.cleaned_data
        return SubmittedResult(
            typed["game"],
            typed["white"],
            typed["black"],
            typed["expected"],
            typed["result"],
            overrules=typed["overrules"],
            from_old_link=typed["link"] not in (None, link.pk),
        )


class TiebreakGamesForm(forms.Form):
    legs = forms.IntegerField()  # the length of the match as the page showed it
    count = forms.IntegerField(min_value=1, max_value=2)


class DeciderForm(forms.Form):
    """Without a `decider`, it corrects the one recorded."""

    decider = forms.TypedChoiceField(choices=Match.Decider, coerce=Match.Decider, required=False)
    winner = forms.ChoiceField(choices=[(c.value, c.name) for c in Colour], required=False)
    confirmed = forms.BooleanField(required=False)


class UndoForm(forms.Form):
    revisions = forms.RegexField(r"^[0-9]{1,9}( [0-9]{1,9}){0,19}$")
    shown = forms.IntegerField(required=False)

    def clean_revisions(self) -> list[int]:
        return sorted(map(int, self.cleaned_data["revisions"].split()), reverse=True)
