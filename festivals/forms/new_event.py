"""A new event: the first page's form, and how its list is divided."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from festivals import splits
from festivals.actions.create import NewSection
from festivals.limits import age_of, outside, section_named, year_of
from festivals.models import MAX_SECTIONS, Festival
from festivals.splits import LONGEST_NAME, Planned, rating_of
from pairing.sections import equal_sizes
from tournaments.actions.entrants.players import Roster
from tournaments.actions.write import RefusedError, values_of
from tournaments.formats import FORMATS
from tournaments.forms.list_source import digest
from tournaments.forms.new_tournament import NewTournament
from tournaments.forms.occasions import OCCASIONS
from tournaments.forms.player_list import PlayerListForm
from tournaments.models import Stage, Tournament
from tournaments.text.names import fold, tidy
from tournaments.text.phrases import some_of
from tournaments.text.under import UNDER


class SplitForm(forms.Form):
    """Each of the three boxes belongs to the way of its own name."""

    split = forms.ChoiceField(
        label=gettext_lazy("Divide the list"),
        choices=[
            ("list", gettext_lazy("By its Section column or its headings")),
            ("ages", gettext_lazy("By age")),
            ("ratings", gettext_lazy("By rating limits")),
            ("sizes", gettext_lazy("Into even sections, by rating")),
            ("quads", gettext_lazy("Into quads: round robins of four")),
        ],
        widget=forms.RadioSelect,
    )
    ages = forms.CharField(
        label=gettext_lazy("Age limits"),
        help_text=gettext_lazy("10 makes U10: those who are at most 10 at the end of the year."),
        max_length=400,
    )
    ratings = forms.CharField(
        label=gettext_lazy("Rating limits"),
        help_text=gettext_lazy("1600 makes U1600. The unrated play in the lowest section."),
        max_length=400,
    )
    sizes = forms.CharField(
        label=gettext_lazy("Number of sections"),
        help_text=gettext_lazy("Or the size of each, strongest first: 12, 10, 8."),
        max_length=400,
    )

    DEFAULTS = {"split": "list", "ages": "8, 10, 12", "ratings": "1200, 1600", "sizes": "2"}
    use_required_attribute = False

    def numbers(self, name: str, low: int, high: int) -> list[int]:
        """Raises `RefusedError` if the box holds anything else."""
        words = re.split(r"[\s,;]+", UNDER.sub(r"\1", self.data[name].strip(" ,;")[:400]))
        found = [re.fullmatch("[uU]?([0-9]{1,4})", word) for word in words]
        numbers = [int(each[1]) for each in found if each and low <= int(each[1]) <= high]
        if len(numbers) < len(words):
            sentence = _("%(box)s: write numbers from %(low)d to %(high)d, with commas between.")
            raise RefusedError(sentence % {"box": self[name].label, "low": low, "high": high})
        return numbers


@dataclass(frozen=True)
class PreviewSection:
    """A section in the preview, with the box that renames it."""

    planned: Planned
    box: str
    name: str
    is_made: bool
    joins_another: bool
    system: str  # empty for the format chosen
    misfits: str


class NewEvent:
    def __init__(self, request: HttpRequest) -> None:
        self._data = request.POST
        # From the first page, a tick box that is not posted has not been turned down.
        self._is_first_look = "sections_seen" not in self._data
        defaults = SplitForm.DEFAULTS | {"split": self._usual_split(request)}
        self.split = SplitForm({name: self._data.get(name, defaults[name]) for name in defaults})
        self._way = self.split.data["split"]
        self.new = NewTournament(
            request, every_block=self._way == "list", short_names=self._is_first_look
        )
        self.new.setup.details.fields["name"].widget.attrs["autofocus"] = not self._data
        self.new.setup.details["name"].label = _("Event name")
        self.new.setup.names_in_preview = True
        self.problem = ""

    def _usual_split(self, request: HttpRequest) -> str:
        """The occasion's, for a list from the first page that brings no sections of its own."""
        occasion = OCCASIONS.get(self._data.get("running", ""))
        if "split" in self._data or not (occasion and occasion.split):
            return "list"
        players = NewTournament(request, every_block=True).players
        has_own = any(entry.section or entry.block is not None for entry in players.entries)
        return "list" if has_own else occasion.split

    @cached_property
    def lines(self) -> list[PreviewSection]:
        """From as much of the form as can be read so far."""
        self.new.setup.is_valid()
        try:
            planned = self._planned(self.new.rosters())
        except RefusedError as refusal:
            self.problem = str(refusal)
            return []
        lines: list[PreviewSection] = []
        seen: set[str] = set()
        anyone = any(each.rosters for each in planned)
        for each in planned:
            box = f"rename-{digest(each.section.name)}"
            name = tidy(self._data.get(box, "")[:200])[:LONGEST_NAME].strip() or each.section.name
            system = str(FORMATS[str(each.rules["system"])].label) if each.rules else ""
            made = bool(each.rosters) or not anyone
            joins = made and fold(name) in seen
            lines.append(PreviewSection(each, box, name, made, joins, system, self._misfits(each)))
            seen |= {fold(name)} if made else set()
        if len(seen) > MAX_SECTIONS:
            sentence = _("That makes %(count)d sections. An event has at most %(most)d.")
            self.problem = sentence % {"count": len(seen), "most": MAX_SECTIONS}
            return []
        return lines

    @property
    def token(self) -> str:
        """The preview posts it back, which proves that these sizes were shown."""
        sizes = [(line.box, len(line.planned.rosters)) for line in self.lines]
        return digest(sizes, self.has_juniors)

    @property
    def has_juniors(self) -> bool:
        made = (line for line in self.lines if line.is_made)
        return any(
            line.planned.section.max_age or section_named(line.name).max_age for line in made
        )

    @property
    def offers_short_names(self) -> bool:
        """The first preview with a junior section ticks them. After that the user decides."""
        is_first = self.has_juniors and not self._has_decided_on_names
        return is_first or self.new.setup.tournament.short_names

    @property
    def has_offered_short_names(self) -> bool:
        return self.has_juniors or self._has_decided_on_names

    @property
    def _has_decided_on_names(self) -> bool:
        is_chosen = self._is_first_look and bool(self._data.get("short_names"))
        is_suggested = self.new.setup.occasion.short_names
        return is_chosen or is_suggested or "short_names_offered" in self._data

    @property
    def warnings(self) -> list[str]:
        if self._way != "ages" or not self.lines:
            return []
        last = self.lines[-1]
        unknown = [r for r in last.planned.rosters if age_of(r.players, self._year) is None]
        sentence = _("No age is given for %(names)s, so they are put in %(section)s.")
        return [sentence % {"names": some_of(unknown), "section": last.name}] if unknown else []

    def is_valid(self) -> bool:
        forms = (self.new.setup, self.new.team_draw, self.new.players, self.new.passcode)
        sound = all([form.is_valid() for form in forms])  # noqa: C419  # each shows its errors
        if not self.lines:
            self.problem = self.problem or _("Paste the list first, or divide by age or rating.")
        elif self._data.get("sections_seen") != self.token:
            self.problem = _("Check the sections. If they are right, press the button again.")
        return sound and not self.problem

    def festival(self) -> Festival:
        columns = ("name", "venue", "starts_on", "ends_on", "listed")
        return Festival(**{c: getattr(self.new.setup.tournament, c) for c in columns})

    def sections(self) -> list[NewSection]:
        """Those that were given one name are one section."""
        merged: dict[str, list[PreviewSection]] = {}
        for line in self.lines:
            if line.is_made:
                merged.setdefault(fold(line.name), []).append(line)
        return [self._section(lines) for lines in merged.values()]

    def _section(self, lines: list[PreviewSection]) -> NewSection:
        first, setup = lines[0].planned, self.new.setup
        keeps_limits = len(lines) == 1 and self._way != "list"
        section = first.section if keeps_limits else section_named(lines[0].name)
        section.name = lines[0].name
        details = _without(values_of(setup.tournament), "slug", "epoch", "listed")
        stages = [Stage(**_without(values_of(stage), "random_seed")) for stage in setup.stages]
        if first.rules:
            system = FORMATS[str(first.rules["system"])]
            kept = ["order", "shows_rating_changes", *{"clubs_apart_rounds"} & {*system.settings}]
            stages = [Stage(**first.rules, **{name: getattr(stages[0], name) for name in kept})]
            stages[0].set_scoring(setup.stages[0].scoring)
        rosters = [roster for line in lines for roster in line.planned.rosters]
        return NewSection(section, Tournament(**details), stages, rosters)

    @property
    def _year(self) -> int:
        return year_of(self.new.setup.tournament)

    def _planned(self, rosters: list[Roster]) -> list[Planned]:
        if self._way == "ages":
            return splits.by_age(rosters, self.split.numbers("ages", 4, 20), self._year)
        if self._way == "ratings":
            return splits.by_rating(rosters, self.split.numbers("ratings", 100, 3000))
        if self._way == "sizes":
            return splits.by_size(rosters, self._sizes(len(rosters)))
        if self._way == "quads":
            return splits.into_quads(rosters)
        names = [roster.players[0].section for roster in rosters]
        if not any(names) and not self.new.setup.tournament.for_teams:
            names = _block_names(self.new.players)
        if rosters and not any(names):
            raise RefusedError(
                _("This list has no Section column and no headings. Choose another way.")
            )
        return splits.by_name(rosters, names)

    def _sizes(self, players: int) -> list[int]:
        sizes = self.split.numbers("sizes", 1, 2000)
        if len(sizes) == 1:
            return equal_sizes(players, sizes[0])
        if sum(sizes) != players:
            sentence = _("The sizes add up to %(total)d, but the list has %(count)d.")
            raise RefusedError(sentence % {"total": sum(sizes), "count": players})
        return sizes

    def _misfits(self, planned: Planned) -> str:
        section, year = planned.section, self._year
        misfits = [r for r in planned.rosters if outside(section, rating_of(r), r.players, year)]
        return str(some_of(misfits)) if misfits else ""


def sections_named(players: PlayerListForm) -> list[str]:
    """Those of the list's Section column, if it has more than one."""
    names = {fold(entry.section): entry.section for entry in players.entries if entry.section}
    return list(names.values()) if len(names) > 1 else []


def _block_names(players: PlayerListForm) -> list[str]:
    return [
        ""
        if entry.block is None
        else source.read.blocks[entry.block].heading.strip(" :*_#")
        or _("Section %(number)d") % {"number": entry.block + 1}
        for source in players.sources
        for entry in source.entries
    ]


def _without(values: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name not in names}
