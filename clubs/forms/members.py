"""A new club, its settings, and its members."""

from __future__ import annotations

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from clubs.member_lists import as_kept, plan_list
from clubs.models import Club, Member
from clubs.people import Directory, Person
from tournaments.actions.entrants.list_plan import Plan
from tournaments.forms.base import RowForm, without_email
from tournaments.forms.list_source import digest
from tournaments.forms.player import PlayerForm
from tournaments.forms.player_list import PlayerListForm
from tournaments.models import Tournament
from tournaments.playerlist import ListedPlayer


class NewClubForm(RowForm[Club]):
    class Meta:
        model = Club
        fields = ("name", "short_names")
        help_texts = {"short_names": _("For a junior club: on every public page and sheet.")}


class SettingsForm(RowForm[Club]):
    class Meta:
        model = Club
        fields = ("name", "venue", "seeding", "listed")
        help_texts = {
            "seeding": _("The rating that stands beside each name on a club night."),
            "listed": _("Otherwise only those with the link or QR code can find it."),
        }


class MemberListForm(PlayerListForm):
    """Gaps are filled from the rating lists, with standard ratings unless others are chosen."""

    def __init__(self, data: Any, files: Any) -> None:
        super().__init__(data, files, into=Tournament(), every_block=True)
        self.fields["players"].label = _("Members")

    @property
    def entries(self) -> list[ListedPlayer]:
        year = timezone.localdate().year
        return [as_kept(entry, year) for entry in super().entries]


class MemberImportForm(MemberListForm):
    def __init__(self, data: Any, files: Any, club: Club) -> None:
        super().__init__(data, files)
        self._directory = Directory(club)
        self.update_only = "update_only" in self.data
        self.same_people = {key: self.data[key] for key in self.data if key.startswith("same-")}

    @cached_property
    def plan(self) -> Plan | None:
        """None while the list itself has a problem."""
        if not self.entries or any(source.problems for source in self.sources):
            return None
        return plan_list(
            self._directory, self.entries, self.same_people, update_only=self.update_only
        )

    def find_problems(self) -> list[str]:
        return super().find_problems() or (self.plan.conflicts if self.plan else [])

    def preview_tokens(self) -> set[str]:
        """The preview must also have shown every update."""
        updates = self.plan.updates if self.plan else []
        return super().preview_tokens() | {digest(each.player.pk, each.values) for each in updates}


class MemberForm(RowForm[Member]):
    class Meta:
        model = Member
        fields = (
            *("name", "rating", "start_rating", "birth_date", "sex", "tag", "club_name"),
            *("title", "federation", "fide_id", "national_id", "note"),
        )
        help_texts = PlayerForm.Meta.help_texts | {
            "start_rating": _("Before their first game here. Every later rating follows from it."),
        }

    clean_name = PlayerForm.clean_name
    clean_federation = PlayerForm.clean_federation
    clean_fide_id = PlayerForm.clean_fide_id
    clean_birth_date = PlayerForm.clean_birth_date

    def clean_club_name(self) -> str:
        return without_email(self.cleaned_data["club_name"])


class MergeForm(forms.Form):
    def __init__(self, directory: Directory, person: Person) -> None:
        super().__init__()
        others = [each for each in directory.members if each.key != person.key]
        named = [(p.key, f"{p.name} ({p.details})" if p.details else p.name) for p in others]
        self.fields["into"] = forms.ChoiceField(
            label=_("The same person as"), choices=[("", _("Choose…")), *named]
        )
