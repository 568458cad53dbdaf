"""A player's "not coming"."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from pairing.scoring import Outcome
from tournaments.text.timetables import Start


class NotComingForm(forms.Form):
    rounds = forms.TypedMultipleChoiceField(
        label=_("I will miss"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": _("Tick the rounds that you will miss."),
            "invalid_choice": _(
                "Not sent: a round that you ticked is no longer open. Tell the organiser."
            ),
        },
    )
    kind = forms.TypedChoiceField(
        label=_("Because"),
        coerce=Outcome,
        choices=[
            (Outcome.HALF_BYE.value, _("I cannot come")),
            (Outcome.FULL_BYE.value, _("I am away for the club: a team match or a duty")),
        ],
        initial=Outcome.HALF_BYE.value,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, rounds: range, starts: Mapping[int, Start]) -> None:
        super().__init__(data, initial={"rounds": list(rounds[:1])})
        field = self.fields["rounds"]
        assert isinstance(field, forms.ChoiceField)
        first, later = _("Round %(number)d, the next"), _("Round %(number)d")
        titles = {n: (first if n == rounds[0] else later) % {"number": n} for n in rounds}
        field.choices = [(n, f"{t} · {starts[n]}" if n in starts else t) for n, t in titles.items()]
