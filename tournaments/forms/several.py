"""What is asked before something is done to several players."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from pairing.scoring import Outcome
from tournaments.actions.entrants import several
from tournaments.actions.entrants.byes import rounds_to_come
from tournaments.display.player_table import ListedEntrant
from tournaments.event import Competitor
from tournaments.formats.absences import BYES, Absences
from tournaments.forms.base import without_email
from tournaments.forms.player import PlayerForm
from tournaments.text.names import tidy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

ASKED = "asked"  # the hidden field of the page that asks


class SeveralForm(forms.Form):
    """It stays unbound until its own page sends it, unless it has nothing to ask."""

    title: StrOrPromise
    button: StrOrPromise
    column = ""  # of the players, if it replaces one

    def __init__(self, posted: QueryDict, chosen: Sequence[ListedEntrant]) -> None:
        super().__init__(posted if ASKED in posted or not self.base_fields else None)
        self.chosen = chosen

    def operation(self) -> several.Operation:
        """Until the form is valid, this serves only to find who is ruled out."""
        raise NotImplementedError

    def replaced(self, competitor: Competitor) -> str:
        """What it would replace of theirs."""
        values = (getattr(player, self.column) for player in competitor.players if self.column)
        return ", ".join(dict.fromkeys(filter(None, values)))

    def seen(self, competitor: Competitor) -> str:
        """Posted back, so that nothing is replaced that the page did not show."""
        shown = f"{competitor.id} {self.replaced(competitor)}"
        return hashlib.sha256(shown.encode()).hexdigest()[:8]


class _Withdraw(SeveralForm):
    title = button = pgettext_lazy("a player", "Withdraw")

    def operation(self) -> several.Operation:
        return several.Withdraw()


class _BringBack(SeveralForm):
    title = button = pgettext_lazy("a player who had left", "Bring back")

    def operation(self) -> several.Operation:
        return several.BringBack()


class _Remove(SeveralForm):
    title = button = gettext_lazy("Remove")

    def operation(self) -> several.Operation:
        return several.Remove()


class _Paid(SeveralForm):
    title = button = gettext_lazy("Mark as paid")

    def operation(self) -> several.Operation:
        return several.MarkPaid(paid=True)


class _NotPaid(SeveralForm):
    title = button = gettext_lazy("Mark as not paid")

    def operation(self) -> several.Operation:
        return several.MarkPaid(paid=False)


class _Bye(SeveralForm):
    round = forms.TypedChoiceField(label=gettext_lazy("Round"), coerce=int)
    kind = forms.ChoiceField(label=gettext_lazy("It counts as"), widget=forms.RadioSelect)

    def __init__(self, posted: QueryDict, chosen: Sequence[ListedEntrant]) -> None:
        super().__init__(posted, chosen)
        self._words = absences_of(chosen)
        self.title = self.button = self._words.book
        phases = {entry.event.phase for entry in chosen}
        coming = list(filter(None, map(rounds_to_come, phases)))
        rounds: Any = self.fields["round"]
        rounds.choices = [(n, n) for n in sorted({number for own in coming for number in own})]
        rounds.initial = max((own[0] for own in coming), default=None)
        rounds.error_messages["invalid_choice"] = _(
            "That round has been published meanwhile. Choose another."
        )
        kinds: Any = self.fields["kind"]
        kinds.choices = [(letter, kind.choice) for letter, kind in self._words.kinds.items()]
        kinds.initial = Outcome.HALF_BYE.value

    def operation(self) -> several.Operation:
        if not self.is_valid():
            return several.BookBye(None, Outcome.HALF_BYE)
        chosen = self.cleaned_data
        return several.BookBye(chosen["round"], Outcome(chosen["kind"]), self._words)


class _Detail(SeveralForm):
    button = gettext_lazy("Save")
    value = forms.CharField(
        required=False,
        help_text=gettext_lazy("Leave it empty to clear it."),
        max_length=100,
        widget=forms.TextInput({"list": "in-use", "autocomplete": "off", "autofocus": True}),
    )

    def __init__(self, posted: QueryDict, chosen: Sequence[ListedEntrant]) -> None:
        super().__init__(posted, chosen)
        self.fields["value"].label = PlayerForm.base_fields[self.column].label

    def clean_value(self) -> str:
        return without_email(tidy(self.cleaned_data["value"]))

    def operation(self) -> several.Operation:
        return several.SetDetail(self.column, self.cleaned_data["value"] if self.is_valid() else "")


class _Club(_Detail):
    title, column = gettext_lazy("Set the club or school"), "club"


class _Tag(_Detail):
    title, column = gettext_lazy("Set the tag"), "tag"


# By the name of the button.
FORMS: dict[str, type[SeveralForm]] = {
    "withdraw": _Withdraw,
    "bring_back": _BringBack,
    "remove": _Remove,
    "paid": _Paid,
    "unpaid": _NotPaid,
    "bye": _Bye,
    "club": _Club,
    "tag": _Tag,
}


def absences_of(entries: Sequence[ListedEntrant]) -> Absences:
    """The words of their formats, or plain byes where those differ."""
    formats = {entry.event.phase.format for entry in entries}
    own = [each.absences for each in formats if each.takes_requested_byes]
    return own[0] if own and all(words is own[0] for words in own) else BYES
