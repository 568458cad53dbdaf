"""Drawing teams, naming one, and its line-ups."""

from __future__ import annotations

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from tournaments.actions.entrants.teams import TeamDraw
from tournaments.actions.rounds.line_ups import LineUps
from tournaments.event import Board, Side, Table
from tournaments.forms.base import RowForm
from tournaments.forms.details import boards_choices
from tournaments.models import Entrant

_FIXED = gettext_lazy(
    "Teams are drawn once, and then stay fixed: a schedule made in advance needs that. "
    "Players left over become reserves."
)


class TeamDrawForm(forms.Form):
    """On the first page: whether the list is in teams already."""

    team_draw = forms.ChoiceField(
        label=gettext_lazy("The list above"),
        choices=[("", gettext_lazy("Has each team’s name, then its players")), *TeamDraw.choices],
        help_text=_FIXED,
        required=False,
    )

    @property
    def method(self) -> str:
        return str(self.cleaned_data["team_draw"]) if self.is_valid() else ""


class MakeTeamsForm(forms.Form):
    boards = forms.TypedChoiceField(
        label=pgettext_lazy("of a team", "Size"), choices=boards_choices, coerce=int, initial=4
    )
    method = forms.ChoiceField(
        label=pgettext_lazy("teams are drawn", "How"),
        choices=TeamDraw.choices,
        initial=TeamDraw.BALANCED,
        help_text=_FIXED,
        widget=forms.RadioSelect,
    )


class TeamForm(RowForm[Entrant]):
    class Meta:
        model = Entrant
        fields = ("name", "fixed_board")
        labels = {"fixed_board": gettext_lazy("Fixed table")}

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        if typed.get("name") == "":
            self.add_error("name", _("A team needs a name."))
        return typed


class LineUpForm(forms.Form):
    def __init__(self, data: Any, table: Table) -> None:
        super().__init__(data)
        self.table = table
        for side in table.sides:
            roster = [(player.pk, player.label) for player in side.competitor.players]
            for board in table.boards:
                player = side.player_on(board)
                colour = _("White") if board.white_side is side else _("Black")
                self.fields[_name(side, board)] = forms.TypedChoiceField(
                    label=_("Board %(board)s, %(colour)s")
                    % {"board": board.label, "colour": colour},
                    choices=[*roster, ("", _("Nobody: forfeit"))],
                    initial=player.pk if player else "",
                    coerce=int,
                    empty_value=None,
                    required=False,
                )

    def teams(self) -> list[tuple[Side, list[forms.BoundField]]]:
        boards = self.table.boards
        return [(side, [self[_name(side, b)] for b in boards]) for side in self.table.sides]

    def line_ups(self) -> LineUps:
        typed, (first, second) = self.cleaned_data, self.table.sides
        return {
            b.game.pk: (typed[_name(first, b)], typed[_name(second, b)]) for b in self.table.boards
        }


def _name(side: Side, board: Board) -> str:
    return f"{side.seat.kind}{board.game.pk}"
