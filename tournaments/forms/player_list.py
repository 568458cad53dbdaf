"""The box that players are pasted into."""

from __future__ import annotations

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.actions.players import Roster
from tournaments.models import Entrant, Player
from tournaments.playerlist import Entry, PlayerList, read_players

_MOST_PROBLEMS_SHOWN = 12


class PlayerListForm(forms.Form):
    players = forms.CharField(
        label=gettext_lazy("Players"),
        help_text=gettext_lazy("One a line. A rating after the name is optional."),
        required=False,
        strip=False,  # so that problems name the lines as the organiser counts them
        widget=forms.Textarea(
            {
                "rows": 8,
                "spellcheck": "false",
                "placeholder": "Ana Ruiz 1650\nBen Okafor\nMei Lin 1420",
            }
        ),
    )

    def __init__(self, *args: Any, teams: bool = False, **options: Any) -> None:
        super().__init__(*args, **options)
        self.teams = teams
        self.read = PlayerList()

    def clean_players(self) -> str:
        text: str = self.cleaned_data["players"]
        if text.strip():
            self.read = read_players(text, teams=self.teams)
        problems = [problem.message for problem in self.read.problems]
        if more := len(problems[_MOST_PROBLEMS_SHOWN:]):
            problems[_MOST_PROBLEMS_SHOWN:] = [_("And %(count)d more.") % {"count": more}]
        if problems:
            raise forms.ValidationError(problems)
        return text

    def rosters(self) -> list[Roster]:
        if not self.teams:
            return [Roster(Entrant(), [new_player(entry)]) for entry in self.read.entries]
        teams: dict[str, list[Player]] = {}
        for entry in self.read.entries:
            teams.setdefault(entry.team, []).append(new_player(entry))
        return [Roster(Entrant(name=name), players) for name, players in teams.items()]


def new_player(entry: Entry) -> Player:
    return Player(
        name=entry.name,
        rating=entry.rating,
        club=entry.club,
        tag=entry.tag,
        title=entry.title,
        federation=entry.federation,
        fide_id=entry.fide_id,
        sex=entry.sex,
        birth_date=entry.birth_date,
    )
