"""The setup of a new tournament, in which the occasion decides what is left blank.

A suggestion is never written into a field. So whatever a field holds was chosen by the organiser,
and outlasts a preview, a refusal and a change of occasion.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tournaments.formats import FORMATS, Format
from tournaments.forms.base import RowForm
from tournaments.forms.occasions import OCCASIONS, USUAL, OccasionForm
from tournaments.forms.rules import FormatChoice
from tournaments.forms.setup import SetupForms
from tournaments.playerlist import ListedPlayer
from tournaments.text.names import tidy
from tournaments.text.tiebreak_names import tiebreak_name

_AS_SUITS = gettext_lazy("Choose for me")


class YesNoOrBlank(forms.Select):
    """In place of a tick box, which cannot tell "no" from "left alone"."""

    def __init__(self) -> None:
        super().__init__(choices=[("", _AS_SUITS), ("on", _("Yes")), ("false", _("No"))])

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        if not data.get(name):
            return ""
        return "on" if forms.CheckboxInput().value_from_datadict(data, files, name) else "false"


class _FormatOrBlank(FormatChoice):
    suggested_settings = ""

    def create_option(self, name: str, value: Any, *args: Any, **options: Any) -> dict[str, Any]:
        if value:
            return super().create_option(name, value, *args, **options)
        option = forms.RadioSelect.create_option(self, name, value, *args, **options)
        option["attrs"]["data-settings"] = self.suggested_settings
        about = _("Whichever suits what you are running.")
        option["label"] = format_html("<b>{}</b><small>{}</small>", _AS_SUITS, about)
        return option


class SuggestedSetup(SetupForms):
    """Call `suggest_rules` once the list has been read."""

    asks_occasion = True

    def __init__(
        self, data: Any, given: Mapping[str, Any], *, boards: int = 1, short_names: bool = True
    ) -> None:
        """`boards` are those suggested. Without `short_names`, none are suggested."""
        self._typed = given if data is None else data
        running = self._typed.get("running", USUAL)
        self.running = OccasionForm({"running": running})
        self.occasion_key = running if running in OCCASIONS else USUAL
        self.occasion = OCCASIONS[self.occasion_key]
        self._details = {"boards": boards, "short_names": short_names and self.occasion.short_names}
        self.misfits: list[str] = []
        super().__init__(data, given=given)
        if not tidy(self.details["name"].data or ""):
            self.tournament.name = self.default_name
        self.details.fields["name"].widget.attrs["placeholder"] = self.default_name

    def prepare_details(self) -> None:
        self.details.fields["short_names"].widget = YesNoOrBlank()
        boards = self.details.choices("boards")
        boards.choices = [("", _AS_SUITS), *boards.choices]  # type: ignore[misc]
        boards.widget.attrs["data-suggested"] = self._details["boards"]
        self._suggest(self.details, self._details)

    def suggest_rules(self, entries: Sequence[ListedPlayer]) -> None:
        fields, chosen = self.rules.fields, self._typed.get("system", "")
        suggested = self.occasion.rules(self.tournament, chosen, entries)
        fields["shows_rating_changes"].widget = YesNoOrBlank()
        fields["clubs_apart_rounds"].widget.attrs["placeholder"] = _AS_SUITS
        formats = _FormatOrBlank(choices=[("", ""), *((key, key) for key in FORMATS)])
        fields["system"].widget = formats
        # A form that names no occasion has to name its format.
        fields["system"].required = self.rules.is_bound and "running" not in self._typed
        self._suggest(self.rules, suggested)
        self._suggested_format = FORMATS[suggested["system"]]
        if self.rules.is_bound and not chosen:
            self._refuse_misfits()
        formats.suggested_settings = self.suggested_settings

    def _suggest(self, form: RowForm[Any], values: Mapping[str, Any]) -> None:
        form.suggested = values
        if not form.is_bound:
            form.initial.update({name: self._typed.get(name, "") for name in values})

    def _refuse_misfits(self) -> None:
        """A number or a tick that the suggested format would ignore is not dropped unsaid."""
        system = self._suggested_format
        others = {name for each in FORMATS.values() for name in each.settings}
        fields = [*self.rules, self.playoff["qualifiers"]]
        sentence = _("“%(setting)s” does not apply to %(format)s. Clear it, or change the format.")
        for field in fields:
            is_foreign = field.name in others and field.name not in system.settings
            can_be_cleared = field.widget_type in ("number", "checkbox")
            is_set = field.data not in (None, "", "0", False) and not field.errors
            if is_foreign and can_be_cleared and is_set and field.name in field.form.changed_data:
                words = {"setting": field.label, "format": system.label}
                field.form.add_error(field.name, sentence % words)
                self.misfits.append(field.name)

    def is_valid(self) -> bool:
        return super().is_valid() and self.running.is_valid()

    @property
    def misfit_warnings(self) -> list[str]:
        errors = {**self.rules.errors, **self.playoff.errors}
        return [str(errors[name][0]) for name in self.misfits]

    @property
    def default_name(self) -> str:
        return self.occasion.name_on(self.tournament.starts_on)

    @property
    def suggested_settings(self) -> str:
        """The settings to show while the format is left blank."""
        return " ".join([*self._suggested_format.settings, *self.misfits])

    @property
    def suggested_boards(self) -> int:
        return self._details["boards"]

    @property
    def format(self) -> Format:
        return FORMATS.get(self._typed.get("system", ""), self._suggested_format)

    @property
    def other_occasions(self) -> list[tuple[str, str]]:
        return [(k, str(each.about)) for k, each in OCCASIONS.items() if k != self.occasion_key]

    @property
    def picked(self) -> list[str]:
        """What is set besides the format, whether it was suggested or chosen."""
        self.rules.is_valid()
        tournament, stage, system = self.tournament, self.rules.instance, self.format
        facts = []
        if tournament.for_teams:
            count = tournament.boards
            teams = ngettext("teams on %(count)d board", "teams on %(count)d boards", count)
            facts.append(teams % {"count": count})
        if system.records_departures and (tiebreaks := system.default_tiebreaks(tournament)):
            facts.append(_("ties by %(tiebreak)s") % {"tiebreak": tiebreak_name(tiebreaks[0])})
        if tournament.short_names and not self.names_in_preview:
            facts.append(_("no surnames in public"))
        if (count := stage.clubs_apart_rounds) and "clubs_apart_rounds" in system.settings:
            facts.append(self._kept_apart(count) % {"count": count})
        if stage.shows_rating_changes:
            facts.append(_("rating changes shown"))
        return facts

    def _kept_apart(self, rounds: int) -> str:
        if self.occasion.clubs_apart_rounds:
            return ngettext(
                "schoolmates apart for %(count)d round",
                "schoolmates apart for %(count)d rounds",
                rounds,
            )
        return ngettext(
            "club-mates apart for %(count)d round", "club-mates apart for %(count)d rounds", rounds
        )
