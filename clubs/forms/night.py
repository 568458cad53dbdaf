"""The club night: who is here, and what they play."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from clubs.actions.nights import moved_on
from clubs.attendance import Attendance
from clubs.entering import Entering
from clubs.models import Club, Tie
from clubs.people import Person
from clubs.programme import NextRound, Programme, Usual, first_button
from tournaments.actions.checks import require_new_players
from tournaments.actions.entrants.players import Roster
from tournaments.actions.entrants.teams import TeamDraw, drawn_teams
from tournaments.actions.setup.next_week import copy_of
from tournaments.actions.write import RefusedError
from tournaments.display.absences import absence_note
from tournaments.formats import FORMATS, Format
from tournaments.forms.base import DateInput
from tournaments.forms.desk import numbers
from tournaments.forms.details import default_name
from tournaments.forms.player_list import PlayerListForm
from tournaments.forms.rules import FormatChoice
from tournaments.forms.setup import SetupForms
from tournaments.forms.teams import TeamDrawForm
from tournaments.models import Entrant, Player, Stage, Tournament
from tournaments.playerlist import MAX_PLAYERS
from tournaments.text.localised import name_order
from tournaments.text.names import fold, tidy

OTHER = "other"
_GUEST = "guest-"


@dataclass(frozen=True)
class Tick:
    person: Person
    value: str
    is_ticked: bool
    came_last: bool
    note: str


@dataclass(frozen=True)
class NewNight:
    """Rows that are not yet saved."""

    tournament: Tournament
    stages: list[Stage]
    rosters: list[Roster]
    rated: bool
    by_club_rating: bool


class _NightFormatChoice(FormatChoice):
    """Tells club_night.js each format's button and default name."""

    language = ""

    def create_option(self, name: str, value: Any, *args: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **options)
        is_ladder = FORMATS[value].is_open_ended
        option["attrs"]["data-button"] = first_button(value)
        option["attrs"]["data-default-name"] = default_name(
            None, self.language, is_ladder=is_ladder
        )
        return option


class OptionsForm(forms.Form):
    """For a new tournament, however it is set up."""

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data, prefix="night")
        name = default_name(language=club.language)
        self.fields["name"] = forms.CharField(
            label=_("Tournament name"),
            max_length=100,
            required=False,
            widget=forms.TextInput({"placeholder": name, "data-default-name": name}),
        )
        self.fields["day"] = forms.DateField(
            label=_("Date"), help_text=_("If empty: today."), required=False, widget=DateInput()
        )
        self.fields["seeding"] = forms.ChoiceField(
            label=_("Seed by"), choices=Club.Seeding.choices, initial=club.seeding, required=False
        )
        self.fields["unrated"] = forms.BooleanField(
            label=_("Leave it out of the club ratings"), required=False
        )


class NightForm:
    def __init__(self, data: QueryDict | None, club: Club) -> None:
        self.club, self.programme = club, Programme(club)
        self.problem = ""
        self._data = data if data is not None else QueryDict()
        choices = self.programme.choices
        self.choice = self._data.get("what", choices[0].value if choices else OTHER)
        self.chosen = next((each for each in choices if each.value == self.choice), None)
        self._is_stale = self.chosen is None and self.choice != OTHER
        if self._is_stale:  # the same tournament stays chosen, if it is still offered
            slug = self.choice.partition(":")[0]
            same = (each for each in self.programme.next_rounds if each.event.slug == slug)
            self.chosen = next(same, choices[0] if choices else None)
            self.choice = self.chosen.value if self.chosen else OTHER
        own = data if self.choice == OTHER and not self._is_stale else None
        self.options = OptionsForm(data, club)
        self.setup = SetupForms(own, given={"venue": club.venue, "short_names": club.short_names})
        system = self.setup.rules.fields["system"]
        system.widget = _NightFormatChoice(system.widget.attrs, system.widget.choices)
        system.widget.language, system.widget.is_required = club.language, system.required
        self.team_draw = TeamDrawForm(own, initial={"team_draw": TeamDraw.BALANCED})
        self.team_draw.fields["team_draw"].label = _("The players")
        in_teams = own is not None and self.setup.tournament.for_teams and not self.team_draw.method
        self.guests = PlayerListForm(data, teams=in_teams)
        box = self.guests.fields["players"]
        box.label, box.widget.attrs["rows"] = _("Guests"), 3
        box.widget.attrs["placeholder"] = ""
        if not in_teams:
            box.help_text = _("One a line, with a rating after the name if you like.")

    @property
    def button(self) -> str:
        return self.chosen.button if self.chosen else first_button(self.setup.rules.instance.system)

    @property
    def format(self) -> Format:
        """Of a tournament that is set up afresh."""
        return FORMATS[self.setup.rules.instance.system]

    @property
    def seen_tie(self) -> int | None:
        return next(iter(numbers(self._data.getlist("after"))), None)

    @cached_property
    def by_club_rating(self) -> bool:
        """FIDE's estimated changes need official ratings, so a night that shows them has those."""
        if isinstance(self.chosen, NextRound):
            return Tie.objects.filter(
                tournament__slug=self.chosen.event.slug, by_club_rating=True
            ).exists()
        stage = self.chosen.stages[0] if self.chosen else self.setup.rules.instance
        seeding = self._data.get("night-seeding") or self.club.seeding
        return seeding == Club.Seeding.CLUB and not stage.shows_rating_changes

    @cached_property
    def _entering(self) -> Entering:
        return Entering(self.club, by_club_rating=self.by_club_rating)

    @cached_property
    def groups(self) -> dict[str, list[Tick]]:
        """The regulars, the other members, and the rest: retired members and earlier guests."""
        directory, attendance = self._entering.directory, Attendance(self.club)
        ticked = {person.key for person in self._ticked if person}
        names = Counter(fold(person.name) for person in directory.by_key.values())
        notes = self._absences
        groups: dict[str, list[Tick]] = {"regulars": [], "others": [], "rest": []}
        for key, person in sorted(
            directory.by_key.items(), key=lambda each: name_order(each[1].name)
        ):
            note = [
                _("guest") * person.is_guest,
                person.details * (names[fold(person.name)] > 1),
                notes.get(key, ""),
            ]
            value = f"{_GUEST}{key}" if person.is_guest else str(person.row.pk)
            came = key in attendance.last_time
            group = "regulars" if key in attendance.regulars else "others"
            if person.is_retired or (person.is_guest and group == "others"):
                group = "rest"
            groups[group].append(
                Tick(person, value, key in ticked, came, " · ".join(filter(None, note)))
            )
        return groups

    @property
    def has_ticked_the_rest(self) -> bool:
        return any(tick.is_ticked for tick in self.groups["rest"])

    @property
    def _absences(self) -> dict[str, str]:
        if not isinstance(self.chosen, NextRound):
            return {}
        event = self.chosen.event
        return {c.player.member_key: absence_note(event, c) for c in event.competitors.values()}

    @cached_property
    def _ticked(self) -> list[Person | None]:
        """None for someone who has been erased since the page was shown."""
        directory, values = self._entering.directory, self._data.getlist("here")
        guests = [each.removeprefix(_GUEST) for each in values if each.startswith(_GUEST)]
        return [*map(directory.with_id, numbers(values)), *map(directory.by_key.get, guests)]

    def is_valid(self) -> bool:
        parts: list[Any] = [self.guests, self.options]
        parts += [self.setup, self.team_draw] if self.choice == OTHER else []
        is_valid = all([part.is_valid() for part in parts])  # noqa: C419  # each shows its errors
        if self._is_stale:
            self.problem = moved_on()
        elif None in self._ticked:
            self.problem = _(
                "Someone whom you ticked is no longer in the list. Check the ticks, and press the "
                "button again."
            )
        elif not is_valid:
            self.problem = _("Nothing was paired yet. See what is marked below.")
        return not self.problem

    def here(self) -> list[Player]:
        """Those who are ticked, then those who are typed."""
        players = [roster.players[0] for roster in self._rosters()]
        if len(players) < 2:
            raise RefusedError(_("It takes at least two to play. Tick who is here."))
        return players

    def _rosters(self) -> list[Roster]:
        people = {person.key: person for person in self._ticked if person}
        rosters = [Roster(Entrant(), [self._entering.player(each)]) for each in people.values()]
        typed = self.guests.rosters()
        players = [player for roster in typed for player in roster.players]
        if len(rosters) + len(players) > MAX_PLAYERS:
            raise RefusedError(
                _("A tournament has at most %(most)d players.") % {"most": MAX_PLAYERS}
            )
        require_new_players(players, (roster.players[0] for roster in rosters))
        self._entering.identify_all(players, people)
        return [*rosters, *typed]

    def new_night(self) -> NewNight:
        typed = self.options.cleaned_data
        if isinstance(self.chosen, Usual):
            day, name = typed["day"] or timezone.localdate(), self.chosen.name
            tournament = copy_of(self.chosen.tournament, starts_on=day, timetable=[])
            if hasattr(self.chosen.tournament, "section"):
                tournament.first_board = 1
            stages = [copy_of(stage) for stage in self.chosen.stages]
            method = str(TeamDraw.BALANCED)
        else:
            tournament, stages, name = self.setup.tournament, self.setup.stages, ""
            tournament.starts_on = typed["day"] or tournament.starts_on or timezone.localdate()
            method = self.team_draw.method
            if tournament.ends_on and tournament.ends_on < tournament.starts_on:
                raise RefusedError(_("The last day is before the first."))
        is_ladder = FORMATS[stages[0].system].is_open_ended
        dated = default_name(tournament.starts_on, self.club.language, is_ladder=is_ladder)
        tournament.name = tidy(typed["name"]) or name or dated
        rosters = self._in_teams(tournament, stages[0], method) if tournament.for_teams else None
        rosters = rosters or [Roster(Entrant(), [player]) for player in self.here()]
        rated = not typed["unrated"] and (not isinstance(self.chosen, Usual) or self.chosen.rated)
        return NewNight(tournament, stages, rosters, rated, self.by_club_rating)

    def _in_teams(self, tournament: Tournament, stage: Stage, method: str) -> list[Roster]:
        if method:
            return drawn_teams(self.here(), tournament.boards, method, stage)
        if self._ticked or not self.guests.entries:
            raise RefusedError(
                _(
                    "For teams of your own choosing, tick nobody, and type under “Guests” each "
                    "team’s name and a colon, then its players. Members are recognised."
                )
            )
        return self._rosters()

    def warnings(self, night: NewNight) -> list[str]:
        stage = night.stages[0]
        said = FORMATS[stage.system].warnings(stage, len(night.rosters))
        wanted = self._data.get("night-seeding") or self.club.seeding
        if wanted == Club.Seeding.CLUB and not night.by_club_rating:
            said = [*said, _("It shows FIDE rating changes, so it is seeded by official rating.")]
        return said
