"""Why one entrant stands above another who has the same score, in whole sentences."""

from __future__ import annotations

from django.utils.translation import gettext as _

from pairing.scoring import Outcome
from pairing.tiebreaks import parse
from tournaments.event import Group, StandingsLine
from tournaments.formats.columns import OTHER_SCORE
from tournaments.text.figures import figure
from tournaments.text.tiebreak_names import tiebreak_name

ENCOUNTERS = ("DE", "EDE", "EDEBT", "EDEBB", "EDET", "EDEB")
_BY_BOARDS = ("TBR", "BBE")


def tiebreak_names(group: Group) -> list[str]:
    """In the order that they apply. A team's second score goes by its own name."""
    codes = group.phase.columns
    if not group.event.tournament.for_teams:
        return [tiebreak_name(code) for code in codes]
    other = _("Match points") if group.phase.stage.game_points_first else _("Game points")
    return [other if parse(code).name == OTHER_SCORE else tiebreak_name(code) for code in codes]


class PlaceReasons:
    def __init__(self, group: Group) -> None:
        self._group = group
        self._lines = group.lines
        self._codes = list(group.phase.columns)
        self._names = tiebreak_names(group)
        self._kinds = [parse(code).name for code in self._codes]
        self._sentences: dict[int, str] = {}
        # Translated once: a long table needs each of these hundreds of times.
        self._shared = _("The place is shared: no tie-break separates those who have it.")
        # Translators: %(tiebreak)s is a name such as "Buchholz", and then come the two values.
        self._figures = _("%(above)s is ahead of %(below)s on %(tiebreak)s, %(own)s to %(other)s.")

    def of(self, index: int) -> list[str]:
        """What separates a line from the one above, and from the one below. Empty if points do."""
        shared = self._shared if self._lines[index].shared and self._codes else ""
        return list(filter(None, (self._ahead(index - 1), shared, self._ahead(index))))

    def _ahead(self, index: int) -> str:
        if index not in self._sentences:
            self._sentences[index] = self._sentence(index)
        return self._sentences[index]

    def _decider(self, index: int) -> int:
        """The tie-break that separates a line from the next. -1: points; past the last: none."""
        if not 0 <= index < len(self._lines) - 1 or self._lines[index + 1].place is None:
            return -1
        code = self._lines[index].standing.decided_by
        if code is None:
            return len(self._codes)
        return self._codes.index(code) if code in self._codes else -1

    def _sentence(self, index: int) -> str:
        rule = self._decider(index)
        if not 0 <= rule < len(self._codes):
            return ""
        upper, lower = self._lines[index], self._lines[index + 1]
        told = {"above": upper.competitor.name, "below": lower.competitor.name}
        if self._kinds[rule] in ENCOUNTERS:
            if max(self._decider(index - 1), self._decider(index + 1)) < rule:
                return self._encounter(upper, lower) % told
            return _("%(above)s is ahead of %(below)s on the results among those level.") % told
        own, other = figure(upper.standing.values[rule]), figure(lower.standing.values[rule])
        told |= {"tiebreak": self._names[rule], "own": own, "other": other}
        if self._kinds[rule] in _BY_BOARDS or own == other or not other:
            return _("%(above)s is ahead of %(below)s on %(tiebreak)s.") % told
        return self._figures % told

    def _encounter(self, upper: StandingsLine, lower: StandingsLine) -> str:
        history = self._group.history
        records = history.by_number[upper.standing.player].records
        met = [r.outcome for r in records if r.opponent == lower.standing.player]
        met = [outcome for outcome in met if outcome is not Outcome.PENDING]
        if met in ([Outcome.WIN], [Outcome.UNRATED_WIN]):
            if history.boards:
                return _("%(above)s is ahead of %(below)s after winning their match.")
            return _("%(above)s is ahead of %(below)s after winning their game.")
        if met == [Outcome.FORFEIT_WIN] and not history.boards:
            return _("%(above)s is ahead of %(below)s after winning their game by forfeit.")
        return _("%(above)s is ahead of %(below)s after doing better when they met.")
