"""The generators' forms."""

from collections.abc import Iterable, Mapping
from random import SystemRandom
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from pairing.planning import suggested_rounds
from tournaments.forms.player_list import PlayerListForm
from tournaments.playerlist import MAX_PLAYERS, name_key
from tournaments.text.names import fold, tidy
from tournaments.tools.draws import MAX_CYCLES, MAX_ROUNDS, Draw, Entrant, System


class TitleField(forms.CharField):
    def to_python(self, value: object) -> str:
        return tidy(super().to_python(value) or "")


def _entrants(form: PlayerListForm) -> tuple[Entrant, ...]:
    return tuple(Entrant(entry.name, entry.rating) for entry in form.checked_entries())


def _check_size(system: System, players: int) -> None:
    sizes = system.field_sizes
    numbers = {"count": players, "fewest": sizes[0], "most": sizes[-1]}
    if players < sizes[0]:
        raise forms.ValidationError(gettext("List at least %(fewest)d players.") % numbers)
    if players > sizes[-1]:
        message = gettext(
            "That makes %(count)d players, and this tool takes up to %(most)d. "
            "For more, start a real tournament from the first page."
        )
        raise forms.ValidationError(message % numbers)


def _check_distinct(here: Iterable[Entrant], newcomers: Iterable[Entrant]) -> None:
    taken = {name_key(entrant.name) for entrant in here}
    for entrant in newcomers:
        key = name_key(entrant.name)
        if key in taken:
            message = gettext("%(name)s is in the list twice. Add an initial to tell them apart.")
            raise forms.ValidationError(message % {"name": entrant.name})
        taken.add(key)


class DrawForm(PlayerListForm):
    default_system: ClassVar[System]

    players = forms.CharField(
        label=_("Players"),
        help_text=_("One a line, with a rating after the name if you like."),
        strip=False,
        error_messages={"required": _("Type or paste the players' names.")},
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "autocapitalize": "words"}),
    )
    order = forms.ChoiceField(
        label=_("Number the players"),
        choices=[("listed", _("As listed")), ("rating", _("By rating")), ("lot", _("By lot"))],
        initial="listed",
        required=False,
        widget=forms.RadioSelect,
    )
    title = TitleField(label=_("Heading for the page (optional)"), max_length=100, required=False)

    @staticmethod
    def initial_for(draw: Draw) -> dict[str, object]:
        lines = (f"{e.name} {e.rating}" if e.rating else e.name for e in draw.entrants)
        return {
            "players": "\n".join(lines),
            "title": draw.title,
            "system": draw.system,
            "length": draw.length,
            "third_place": draw.third_place,
        }

    def clean_players(self) -> tuple[Entrant, ...]:
        entrants = _entrants(self)
        _check_size(self.default_system, len(entrants))
        return entrants

    def draw(self) -> Draw:
        data = self.cleaned_data
        entrants = list(data["players"])
        if data["order"] == "rating":
            entrants.sort(key=lambda entrant: (-(entrant.rating or 0), fold(entrant.name)))
        elif data["order"] == "lot":
            SystemRandom().shuffle(entrants)
        return Draw(
            System(data.get("system", self.default_system)),
            tuple(entrants),
            data["title"],
            length=data.get("length", 1) or suggested_rounds(len(entrants)),
            third_place=data.get("third_place", False),
        )


class RoundRobinForm(DrawForm):
    default_system = System.ROUND_ROBIN
    field_order = ["players", "length"]

    length = forms.TypedChoiceField(
        label=_("Everyone plays everyone"),
        coerce=int,
        choices=[
            (1, _("Once")),
            (2, _("Twice (double round robin)")),
            (3, _("Three times")),
            (4, _("Four times")),
            (5, _("Five times")),
            (MAX_CYCLES, _("Six times")),
        ],
        initial=1,
    )


class SwissForm(DrawForm):
    default_system = System.DUTCH
    field_order = ["players", "system", "length"]

    system = forms.ChoiceField(
        label=_("Pairing system"),
        choices=[
            (System.DUTCH, _("Dutch: top half meets bottom half")),
            (System.MONRAD, _("Monrad: 1 meets 2, 3 meets 4")),
        ],
        initial=System.DUTCH,
        widget=forms.RadioSelect,
    )
    length = forms.IntegerField(
        label=_("Rounds"),
        help_text=_("Leave it empty for enough to find a winner. You can always play more."),
        min_value=1,
        max_value=MAX_ROUNDS,
        required=False,
    )


class BracketForm(DrawForm):
    default_system = System.KNOCKOUT
    field_order = ["players", "order", "third_place"]

    third_place = forms.BooleanField(label=_("Play a match for third place"), required=False)


class LatecomersForm(PlayerListForm):
    players = forms.CharField(
        label=_("Add latecomers"),
        help_text=_("One a line. They join the next round with no points."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 2, "spellcheck": "false", "autocapitalize": "words"}),
    )

    def __init__(self, draw: Draw, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        self._draw = draw

    def clean_players(self) -> tuple[Entrant, ...]:
        if not self.cleaned_data["players"].strip():
            return ()
        latecomers = _entrants(self)
        _check_size(self._draw.system, len(self._draw.entrants) + len(latecomers))
        _check_distinct(self._draw.entrants, latecomers)
        return latecomers


class KeepForm(forms.Form):
    name = TitleField(label=_("Tournament name"), max_length=100, required=False)

    def __init__(self, draw: Draw, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, initial={"name": draw.title})
        self._draw = draw

    def clean(self) -> None:
        _check_distinct((), self._draw.entrants)  # a link may have been edited to repeat a name


def _minutes(label: Any, *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=600, required=required)


def _increment(label: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=180, required=False)


class RoundsForm(forms.Form):
    players = forms.IntegerField(label=_("Players"), min_value=2, max_value=MAX_PLAYERS)
    minutes = _minutes(_("Minutes each"))
    increment = _increment(_("Seconds a move"))
    rounds = forms.IntegerField(
        label=_("Swiss rounds"),
        min_value=1,
        max_value=MAX_ROUNDS,
        required=False,
        widget=forms.NumberInput({"placeholder": _("Suggested")}),
    )


class ClockForm(forms.Form):
    minutes = _minutes(_("Minutes each"))
    increment = _increment(_("Seconds a move"))
    other_minutes = _minutes(_("Minutes for the second player"), required=False)
