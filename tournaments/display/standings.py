"""The standings as a page shows them, with the tie-breaks that decided each place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from pairing.scoring import Outcome
from pairing.tiebreaks import dropped, parse
from tournaments.display import waiting
from tournaments.display.ratings import rating_columns
from tournaments.display.shared import line_indexes, page_of
from tournaments.event import Event, Group, Phase, StandingsLine
from tournaments.formats.columns import OTHER_SCORE, Column, before_tiebreaks
from tournaments.models import Stage
from tournaments.text.figures import figure
from tournaments.text.tiebreak_names import tiebreak_name

_ENCOUNTERS = ("DE", "EDE", "EDEBT", "EDEBB", "EDET", "EDEB")
_BY_BOARDS = ("TBR", "BBE")


@dataclass(frozen=True)
class Row:
    line: StandingsLine
    name: str
    search: str
    page: str
    place: str
    rating: str
    points: str
    values: list[tuple[str, str]]  # each figure, after the page of its working if it has one
    reason: str
    movement: int = 0  # places gained in the latest round


@dataclass(frozen=True)
class Ranking:
    title: str
    score: Column
    columns: list[Column]
    rows: list[Row]


def columns_of(group: Group, lines: Sequence[StandingsLine]) -> list[Column]:
    """The format's, of which the first is the score, and those that any format can have."""
    own = group.phase.format.columns(group, lines)
    return before_tiebreaks(group, own, rating_columns(group, lines))


def ranking(group: Group, in_view: range | None = None) -> Ranking:
    first = in_view.start if in_view else 0
    lines = group.lines[first : in_view.stop if in_view else None]
    score, *columns = columns_of(group, lines)
    reasons, movements = TiebreakReasons(group), group.phase.format.movements(group)
    rows = [
        Row(
            line=line,
            name=line.competitor.name,
            search=line.competitor.sort_name,
            page=page_of(line.competitor),
            place=line.place_text,
            rating=str(line.competitor.rating or ""),
            points=score.cells[index],
            values=[(_working(column), column.cells[index]) for column in columns],
            reason=reasons.ahead(first + index),
            movement=movements.get(line.standing.player, 0),
        )
        for index, line in enumerate(lines)
    ]
    return Ranking(group.title, score, columns, rows)


def further_figures(group: Group, line: StandingsLine) -> list[tuple[str, str, str]]:
    """For a player's page, as a phone's table lacks room: each name, value and page of working."""
    columns = group.phase.format.columns(group, [line])
    shown = (c for c in columns if (c.figures or c.page) and c.cells[0])
    return [(column.name, column.cells[0], column.page) for column in shown]


def podiums(event: Event) -> list[tuple[str, list[StandingsLine]]]:
    """Groups that no playoff brings together each have their own."""
    if event.phase.is_playoff:
        return [("", [line for line in event.final_lines if line.place and line.place <= 3])]
    return [(group.title, group.podium) for group in event.phase.groups]


def screen_standings(event: Event) -> list[tuple[str, list[tuple[str, str, str, bool]]]]:
    """For each group: place, name, score, and whether the qualification line comes next."""
    if event.phase.is_playoff and event.tournament.finished:
        return [("", [(n.place_text, n.competitor.name, "", False) for n in event.final_lines])]
    phase = event.current.phase if event.current else event.phase
    tables = []
    for table in map(ranking, phase.groups):
        both = event.tournament.has_game_points and table.columns
        by_percentage = phase.stage.percentage == Stage.Percentage.RANKS
        rows = []
        for row in table.rows:
            score = row.points
            if both:
                score += f" {table.score.heading} · {row.values[0][1]} {table.columns[0].heading}"
            if by_percentage:
                score = " · ".join([score, *_percentage(table, row)])
            rows.append((row.place, row.name, score, row.line.is_last_qualifier))
        tables.append((table.title, rows))
    return tables


def _percentage(table: Ranking, row: Row) -> list[str]:
    cells = zip(table.columns, row.values, strict=True)
    return [f"{value}%" for column, (_page, value) in cells if column.heading == "%" and value]


def _working(column: Column) -> str:
    return column.page if column.index is None else f"tiebreaks/#t{column.index + 1}"


class TiebreakReasons:
    """One sentence for each pair of neighbours who have the same score."""

    def __init__(self, group: Group) -> None:
        self._group = group
        self._lines = group.lines
        self._codes = list(group.phase.columns)
        self._names = [tiebreak_name(code) for code in self._codes]
        if group.event.tournament.for_teams:
            other = _("Match points") if group.phase.stage.game_points_first else _("Game points")
            named = zip(self._codes, self._names, strict=True)
            self._names = [other if parse(c).name == OTHER_SCORE else name for c, name in named]
        self._kinds = [parse(code).name for code in self._codes]
        self._ahead = _("Ahead of %(name)s: %(reason)s")
        self._figures = _("%(tiebreak)s, %(own)s to %(other)s")

    def ahead(self, index: int) -> str:
        """Why this line is above the next. Empty unless a tie-break separates them."""
        reason = self._reason(index)
        if not reason:
            return ""
        return self._ahead % {"name": self._lines[index + 1].competitor.name, "reason": reason}

    def around(self, line: StandingsLine) -> list[str]:
        """What separates a line from both of its neighbours."""
        index = line_indexes(self._group)[line.competitor.id]
        sentences = []
        if index and self._reason(index - 1):
            above = self._lines[index - 1].competitor.name
            told = {"above": above, "name": line.competitor.name, "reason": self._reason(index - 1)}
            sentences.append(_("%(above)s is ahead of %(name)s: %(reason)s") % told)
        if line.shared and self._codes:
            sentences.append(_("The place is shared: no tie-break parts those who have it"))
        return [*sentences, *filter(None, [self.ahead(index)])]

    def _decider(self, index: int) -> int:
        """The tie-break that separates a line from the next. -1: points; past the last: none."""
        if not 0 <= index < len(self._lines) - 1 or self._lines[index + 1].place is None:
            return -1
        code = self._lines[index].standing.decided_by
        if code is None:
            return len(self._codes)
        return self._codes.index(code) if code in self._codes else -1

    def _reason(self, index: int) -> str:
        rule = self._decider(index)
        if not 0 <= rule < len(self._codes):
            return ""
        upper, lower = self._lines[index], self._lines[index + 1]
        if self._kinds[rule] in _ENCOUNTERS:
            only_two = max(self._decider(index - 1), self._decider(index + 1)) < rule
            return self._encounter(upper, lower) if only_two else _("results among those level")
        own, other = (figure(line.standing.values[rule]) for line in (upper, lower))
        if self._kinds[rule] in _BY_BOARDS or own == other or not other:
            return self._names[rule]
        return self._figures % {"tiebreak": self._names[rule], "own": own, "other": other}

    def _encounter(self, upper: StandingsLine, lower: StandingsLine) -> str:
        history = self._group.history
        records = history.by_number[upper.standing.player].records
        met = [r.outcome for r in records if r.opponent == lower.standing.player]
        met = [outcome for outcome in met if outcome is not Outcome.PENDING]
        won = met in ([Outcome.WIN], [Outcome.UNRATED_WIN])
        if history.boards:
            return _("won their match") if won else _("did better when they met")
        if met == [Outcome.FORFEIT_WIN]:
            return _("won their game by forfeit")
        return _("won their game") if won else _("did better when they met")


def caveats(phase: Phase) -> list[str]:
    """Notes under the standings: postponed games, unused tie-breaks, dropped players."""
    if not phase.format.shows_points:
        return []
    return [*_postponed(phase), *_dropped(phase.groups), *_left_out(phase.groups)]


def _postponed(phase: Phase) -> Iterator[str]:
    sentence = _(
        "Round %(number)d, %(white)s – %(black)s: "
        "a postponed game counts as a draw until its result is in."
    )
    if not phase.format.postponed_is_draw:
        sentence = _(
            "Round %(number)d, %(white)s – %(black)s: "
            "a postponed game counts for nothing until its result is in."
        )
    tables = {board.table for board in waiting.postponed(phase.event)}
    for table in sorted(tables, key=lambda table: (table.sheet.number, table.number)):
        if table.sheet in phase.published:
            yield sentence % {
                "number": table.sheet.number,
                "white": table.white.competitor.name,
                "black": table.black.competitor.name,
            }


def _dropped(groups: Sequence[Group]) -> Iterator[str]:
    for group in groups:
        if codes := dropped(group.counted_history):
            note = _("Not used, because not everyone has a rating: %(tiebreaks)s.")
            text = note % {"tiebreaks": ", ".join(map(tiebreak_name, codes))}
            yield f"{group.title}. {text}" if group.title else text


def _left_out(groups: Sequence[Group]) -> Iterator[str]:
    gone = [c.name for g in groups for c in g.competitors.values() if c.id not in line_indexes(g)]
    if gone:
        note = _("Left before playing half their games, which count for nobody: %(names)s.")
        yield note % {"names": ", ".join(gone)}


def standings_title(event: Event) -> str:
    if event.tournament.finished:
        return _("Final standings")
    sheet = event.current
    if sheet is None:
        return _("Starting list")
    return sheet.phase.flow.standings_title(sheet)
