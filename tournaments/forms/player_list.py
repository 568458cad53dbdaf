"""The box that players are pasted into, and the file that may come with it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from tournaments.actions.entrants.list_import import rosters_of
from tournaments.actions.entrants.players import Roster
from tournaments.event import Event
from tournaments.forms.list_source import ListSource
from tournaments.forms.rating_matches import FillIn, ListChoice
from tournaments.models import Tournament
from tournaments.playerlist import (
    MAX_BYTES,
    MAX_NAME_LENGTH,
    MAX_PLAYERS,
    ListedPlayer,
    UnreadableListError,
    upload_text,
)
from tournaments.text.identity import People
from tournaments.text.localised import colon
from tournaments.text.names import fold, tidy
from tournaments.text.phrases import some_of

_MOST_PROBLEMS_SHOWN = 12


class PlayerListForm(forms.Form):
    """Show it with parts/player_list.html, which has the controls that are not form fields.

    A file input cannot be refilled, so after its first request an upload is posted as text.
    """

    most_bytes = MAX_BYTES

    players = forms.CharField(
        label=gettext_lazy("Players"),
        help_text=gettext_lazy(
            "One a line, with a rating after the name if you like. Or paste from a spreadsheet."
        ),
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

    def __init__(
        self,
        *args: Any,
        teams: bool = False,
        every_block: bool = False,
        into: Event | Tournament | None = None,
        **options: Any,
    ) -> None:
        """Given what the players go `into`, their gaps are filled from the rating lists."""
        super().__init__(*args, **options)
        self._tournament = into.tournament if isinstance(into, Event) else into
        self._entered = into.players.values() if isinstance(into, Event) else ()
        self.teams = teams
        self._brings_entrants = isinstance(into, Event) and teams == into.tournament.for_teams
        self.one_field = "one_field" in self.data
        self._source = partial(ListSource, teams=teams, every_block=every_block)
        if teams:
            box = self.fields["players"]
            box.help_text = _("Each team’s name and a colon, then its players in board order.")
            team = pgettext("example of a team’s name", "Lions")
            box.widget.attrs["placeholder"] = team + ":\nAna Ruiz 1650\nBen Okafor"
        self.club = tidy(self.data.get("latecomer_club", ""))  # of whoever is listed without one
        self.file_changed = "upload" in self.files or "drop_file" in self.data
        self.file_name = self.file_text = self._file_problem = ""
        if "drop_file" not in self.data and self.data.get("file_text", "").strip():
            self.file_text = self.data["file_text"]
            self.file_name = _shown_name(self.data.get("file_name", ""))
        if "upload" in self.files:
            self._read_upload(self.files["upload"])

    def _read_upload(self, upload: Any) -> None:
        name = _shown_name(upload.name)
        upload.seek(0)  # another form may have read it
        try:
            text = upload_text(upload.read(MAX_BYTES + 1))
        except UnreadableListError as error:
            self._file_problem = f"{name}{colon()} {error}"
            return
        if text.strip():
            self.file_name, self.file_text = name, text
        else:
            self._file_problem = _("%(file)s is empty.") % {"file": name}

    @cached_property
    def _ratings(self) -> ListChoice | None:
        choice = self._tournament and ListChoice(self.data, self._tournament, self._entered)
        return choice if choice and choice.lists else None

    @cached_property
    def sources(self) -> list[ListSource]:
        look_up_id = self._ratings.look_up_id if self._ratings else None
        source = partial(self._source, look_up_id=look_up_id)
        sources = []
        if self.file_text:
            answers = {} if "upload" in self.files else self.data
            sources.append(source(self.file_text, answers, prefix="file-", file=self.file_name))
        if (typed := self.data.get("players", "")).strip():
            sources.append(source(typed, self.data))
        return sources

    @cached_property
    def _as_read(self) -> list[ListedPlayer]:
        entries = [entry for source in self.sources for entry in source.entries]
        return [replace(e, club=e.club or self.club) for e in entries] if self.club else entries

    @cached_property
    def fill_in(self) -> FillIn | None:
        if not (self._ratings and self._as_read):
            return None
        last = self.sources[-1]
        being_typed = None if last.file or last.read.columns else self._as_read[-1]
        return FillIn(self._as_read, self.data, self._ratings, self._entered, being_typed)

    @property
    def entries(self) -> list[ListedPlayer]:
        return self.fill_in.entries if self.fill_in else self._as_read

    @property
    def newcomers(self) -> Sequence[ListedPlayer]:
        return self.entries

    @cached_property
    def mixed_sections(self) -> str:
        """Those that an existing tournament would pair as one field, if the list adds one."""
        if not self._brings_entrants:
            return ""
        known = {fold(player.section): player.section for player in self._entered if player.section}
        names = known | {
            fold(entry.section): entry.section for entry in self.newcomers if entry.section
        }
        return str(some_of(list(names.values()))) if len(names) > max(len(known), 1) else ""

    @cached_property
    def problems(self) -> list[str]:
        problems = list(self.find_problems())
        if more := len(problems[_MOST_PROBLEMS_SHOWN:]):
            wording = ngettext("And %(count)s more.", "And %(count)s more.", more)
            problems[_MOST_PROBLEMS_SHOWN:] = [wording % {"count": more}]
        return problems

    def find_problems(self) -> list[str]:
        problems = [self._file_problem] if self._file_problem else []
        if len(self.club) > MAX_NAME_LENGTH:
            too_long = _("A club’s name has at most %(limit)d characters.")
            problems.append(too_long % {"limit": MAX_NAME_LENGTH})
        problems += [problem for source in self.sources for problem in source.problems]
        problems += self._problems_across_sources()
        return problems or (self.fill_in.problems if self.fill_in else [])

    def _problems_across_sources(self) -> list[str]:
        if len(self.sources) < 2:
            return []
        if len(self.entries) > MAX_PLAYERS:
            return [_("A tournament has at most %(most)d players.") % {"most": MAX_PLAYERS}]
        file, typed = self.sources
        filed = People(file.entries)
        twice = _("Line %(line)d: “%(name)s” is also on line %(first)d of %(file)s. Remove one.")
        return [
            twice % {"line": entry.line, "name": entry.name, "first": first.line, "file": file.file}
            for entry in typed.entries
            if (first := filed.twin(entry) or filed.with_id(entry))
        ]

    def preview_tokens(self) -> set[str]:
        """The preview posts these back, which proves that it was shown."""
        tokens = {token for source in self.sources for token in source.preview_tokens}
        return tokens | self.fill_in.preview_tokens if self.fill_in else tokens

    @property
    def seen(self) -> str:
        return " ".join(sorted(self.preview_tokens()))

    def checked_entries(self) -> list[ListedPlayer]:
        """Raises ValidationError until the list is sound and its preview has been shown."""
        if self.problems:
            raise forms.ValidationError(self.problems)
        if not self.preview_tokens() <= set(self.data.get("list_seen", "").split()):
            message = _("Check how the list was read. If it is right, press the button again.")
            raise forms.ValidationError(message, code="unseen")
        if self.mixed_sections and not self.one_field:
            raise forms.ValidationError(
                _("Nobody is added yet. Answer the question about sections.")
            )
        return self.entries

    @property
    def only_needs_a_look(self) -> bool:
        return self.has_error("players", "unseen")

    def clean_players(self) -> object:
        return self.checked_entries()

    def rosters(self) -> list[Roster]:
        return rosters_of(self.entries, teams=self.teams)


def _shown_name(file_name: str) -> str:
    return tidy(file_name[:80]) or _("The file")
