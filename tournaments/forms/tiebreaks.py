"""A list of tie-breaks while it is being chosen. It lives in the form until it is saved."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy

from pairing.tiebreaks import CATALOGUE, PRESETS, Code, Modifier, TiebreakError, parse, parse_list
from tournaments.actions.setup.tiebreaks import MOST_TIEBREAKS, offered
from tournaments.event import Phase
from tournaments.text.tiebreak_meanings import MEANINGS
from tournaments.text.tiebreak_names import tiebreak_name

_PRESET_NAMES = {
    "club": pgettext_lazy("list of tie-breaks", "Club"),
    "fide-swiss": gettext_lazy("FIDE Swiss"),
    "round-robin": gettext_lazy("Round robin"),
    "us-chess": gettext_lazy("US Chess"),
    "team-swiss": gettext_lazy("Team Swiss"),
    "team-round-robin": gettext_lazy("Team round robin"),
}


@dataclass(frozen=True)
class Setting:
    """One modifier. A choice's value is its piece of the code, such as "/C1"."""

    label: str
    current: str
    choices: dict[str, str]


@dataclass(frozen=True)
class Item:
    code: str
    name: str
    meaning: str
    notes: list[str]
    settings: list[Setting]


class TiebreakChoice:
    def __init__(self, phase: Phase, data: QueryDict | None = None) -> None:
        self.phase = phase
        self.teams = phase.event.tournament.has_game_points
        self.error = ""
        self.codes = self._saved = [parse(text) for text in phase.stage.tiebreaks]
        if data is not None:
            self._read(data)

    def _read(self, data: QueryDict) -> None:
        names = data.getlist("tiebreak")[: 2 * MOST_TIEBREAKS]
        texts = [name + "".join(data.getlist(f"options-{n}")) for n, name in enumerate(names, 1)]
        try:
            teams = self.phase.event.tournament.for_teams
            self.codes = list(parse_list(self._edited(texts, data), teams=teams))
        except TiebreakError as error:
            self.error = _("“%(code)s” is not a tie-break for this event.") % {
                "code": error.code[:40]
            }

    def _edited(self, texts: list[str], data: QueryDict) -> list[str]:
        """After the button that was pressed."""
        places = {str(number): number - 1 for number in range(1, len(texts) + 1)}
        for key, _label, codes in self.presets:
            if data.get("preset") == key:
                return codes
        if (at := places.get(data.get("remove", ""))) is not None:
            del texts[at]
        elif at := places.get(data.get("up", "")):
            texts[at - 1], texts[at] = texts[at], texts[at - 1]
        return texts + data.getlist("add")[:1]

    @property
    def is_saved(self) -> bool:
        return self.codes == self._saved

    @property
    def texts(self) -> list[str]:
        return list(map(str, self.codes))

    @property
    def presets(self) -> list[tuple[str, object, list[str]]]:
        if self.phase.format.needs_winner:
            return [("usual", _("The usual three"), offered(self.phase))]
        return [
            (key, label, list(PRESETS[key]))
            for key, label in _PRESET_NAMES.items()
            if any(parse(text).tiebreak.teams_only for text in PRESETS[key]) == self.teams
            and not any(
                parse(text).name in self.phase.format.barred_tiebreaks for text in PRESETS[key]
            )
        ]

    @property
    def chosen(self) -> list[Item]:
        return [self._item(code) for code in self.codes]

    @property
    def others(self) -> list[Item]:
        """One that takes modifiers may be listed again with others, as Buchholz often is."""
        if len(self.codes) >= MOST_TIEBREAKS:
            return []
        listed = {code.name for code in self.codes if not code.tiebreak.modifiers}
        names = [name for name in offered(self.phase) if name not in listed]
        names.sort(key=lambda name: not CATALOGUE[name].teams_only)
        return [self._item(Code(name)) for name in names]

    def _item(self, code: Code) -> Item:
        name, meaning = tiebreak_name(str(code)), str(MEANINGS[code.name])
        settings = list(_settings(code, self.teams))
        return Item(code.name, name, meaning, list(self._notes(code)), settings)

    def _notes(self, code: Code) -> Iterator[str]:
        all_play_all = self.phase.format.has_schedule
        if all_play_all and code.name == "BH":
            yield _("It separates nobody in a finished round robin, and FIDE disallows it there.")
        elif all_play_all and code.tiebreak.swiss_only:
            yield _("It is made for a Swiss: FIDE disallows it in a round robin.")
        if not code.tiebreak.needs_ratings:
            return
        field = [c for group in self.phase.groups for c in group.competitors.values()]
        if unrated := [competitor for competitor in field if not competitor.rating]:
            yield ngettext(
                "It is dropped for everyone while %(name)s has no rating.",
                "It is dropped for everyone while %(count)d have no rating, such as %(name)s.",
                len(unrated),
            ) % {"name": unrated[0], "count": len(unrated)}
        else:
            yield _("It will be dropped for everyone if someone without a rating joins.")


def _settings(code: Code, teams: bool) -> Iterator[Setting]:
    takes = code.tiebreak.modifiers
    if Modifier.CUT in takes:
        yield _cut(code)
    if Modifier.LIMIT in takes:
        steps = sorted({*range(-4, 5), code.limit})
        lines = {
            f"/L{n:+}" * bool(n): ngettext("%(n)+d half point", "%(n)+d half points", abs(n))
            % {"n": n}
            for n in steps
        }
        current = f"/L{code.limit:+}" * bool(code.limit)
        yield Setting(_("Move the line"), current, lines | {"": _("No: half the points")})
    if Modifier.DIVISOR in takes:
        divisors = {f"/K{n}": str(n) for n in sorted({*range(1, 21), code.divisor} - {0})}
        current = f"/K{code.divisor}" * bool(code.divisor)
        yield Setting(_("Divide Buchholz by"), current, {"": _("FIDE’s divisor")} | divisors)
    if Modifier.BASIS in takes and teams:
        scores = {"": _("The score that ranks"), ":MP": _("Match points"), ":GP": _("Game points")}
        yield Setting(_("Count by"), f":{code.basis.value}" if code.basis else "", scores)
    if Modifier.FORFEITS in takes:
        forfeits = {"": _("As the rules say"), "/P": _("As games played")}
        yield Setting(_("Forfeits count"), "/P" * code.forfeits, forfeits)
    if Modifier.FORE in takes:
        last = {"": _("As played"), "/F": _("As all draws (Fore)")}
        yield Setting(_("The last round counts"), "/F" * code.fore, last)
    if Modifier.REVERSE in takes:
        yield Setting(
            pgettext("of a tie-break", "Order"),
            "/R" * code.reverse,
            {"": _("Usual"), "/R": _("Reversed")},
        )


def _cut(code: Code) -> Setting:
    counts = sorted({1, 2, 3, code.cut_low} - {0})
    choices = {"": pgettext("leave out no score", "Nothing")}
    choices |= {f"/C{n}": _("The lowest %(n)d (Cut-%(n)d)") % {"n": n} for n in counts}
    if Modifier.MEDIAN in code.tiebreak.modifiers:
        choices |= {f"/M{n}": _("%(n)d at each end (Median-%(n)d)") % {"n": n} for n in counts}
    current = f"/{'M' if code.cut_high else 'C'}{code.cut_low}" if code.cut_low else ""
    return Setting(pgettext("scores from a tie-break", "Leave out"), current, choices)
