"""A game that does not count: its players, and its result."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.display.friendlies import friendlies_of, idle_players
from tournaments.event import Sheet
from tournaments.text.results import BLACK_WINS, DRAWN, WHITE_WINS, result_text, validate_result


class FriendlyForm(forms.Form):
    def __init__(self, data: Any, sheet: Sheet) -> None:
        idle = {player.pk: player.label for player in idle_players(sheet)}
        everyone = (p for c in sheet.event.alphabetical if c.is_here for p in c.players)
        choices = [
            ("", "–"),
            (_("Without a game"), list(idle.items())),
            (_("Others"), [(p.pk, p.label) for p in everyone if p.pk not in idle]),
        ]
        paired = {pk for f in friendlies_of(sheet) for pk in (f.white.pk, f.black.pk)}
        waiting = (pk for pk in idle if pk not in paired)
        super().__init__(data, initial=dict(zip(("white", "black"), waiting, strict=False)))
        for name, label in (("white", _("White")), ("black", _("Black"))):
            self.fields[name] = forms.TypedChoiceField(label=label, choices=choices, coerce=int)


class FriendlyResultForm(forms.Form):
    """Without a result, it removes the game."""

    RESULTS = tuple((code, result_text(code)) for code in (WHITE_WINS, DRAWN, BLACK_WINS))

    game = forms.IntegerField()
    expected = forms.CharField(validators=[validate_result])
    result = forms.ChoiceField(choices=RESULTS, required=False)
    overrules = forms.BooleanField(required=False)
