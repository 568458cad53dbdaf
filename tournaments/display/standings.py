"""The standings as a page shows them: its columns, its rows, and the notes around them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pairing.tiebreaks import dropped, parse
from tournaments.display import waiting
from tournaments.display.facts import Facts, facts_of
from tournaments.display.place_reasons import ENCOUNTERS, PlaceReasons, tiebreak_names
from tournaments.display.ratings import RATING_PAGE, rating_columns
from tournaments.display.shared import line_indexes, page_of, per_revision, search_key
from tournaments.event import Competitor, Event, Group, Phase, StandingsLine
from tournaments.formats.columns import OTHER_SCORE, Column, before_tiebreaks
from tournaments.models import Stage
from tournaments.text.names import join_names
from tournaments.text.tiebreak_names import tiebreak_name

_TIEBREAKS_ON_SCREEN = 2
_FEW_FIGURES = 2
_MOST_ON_A_PHONE = 3  # as in static/chesshost.css


@dataclass(frozen=True)
class Row:
    line: StandingsLine
    id: str  # the entrant's
    number: int  # from the top of the table
    name: str
    search: str
    page: str
    place: str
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
    legend: list[str]

    @property
    def fit_a_phone(self) -> int:
        """How many of `columns` a phone shows: what the organiser asked for, or one tie-break."""
        asked = [at for at, column in enumerate(self.columns, 1) if column.index is None]
        return min(max(asked, default=1), _MOST_ON_A_PHONE)

    @property
    def has_many_figures(self) -> bool:
        return len(self.columns) > _FEW_FIGURES

    @property
    def starts_with_performance(self) -> bool:
        """A phone leaves that out, to keep the names on one line. The player's page has it."""
        return bool(self.columns) and self.columns[0].page == RATING_PAGE


@dataclass(frozen=True)
class ScreenRow:
    place: str
    name: str
    facts: Facts
    score: str = ""
    is_last_qualifier: bool = False


def columns_of(group: Group, lines: Sequence[StandingsLine]) -> list[Column]:
    """The format's, of which the first is the score, and those that any format can have."""
    own = group.phase.format.columns(group, lines)
    return before_tiebreaks(group, own, rating_columns(group, lines))


def ranking(
    group: Group, in_view: range | None = None, *, brief: bool = False, reasons: bool = False
) -> Ranking:
    """`brief` keeps only the first tie-breaks. With `reasons`, each row says what placed it."""
    first = in_view.start if in_view else 0
    lines = group.lines[first : in_view.stop if in_view else None]
    score, *columns = columns_of(group, lines)
    shown = _tiebreaks_shown(group.phase, brief=brief)
    columns = [column for column in columns if column.index is None or column.index in shown]
    why, movements = PlaceReasons(group), group.phase.format.movements(group)
    workings = [(_working(column), column.cells) for column in columns]
    rows = [
        Row(
            line=line,
            id=str(line.competitor.id),
            number=first + index + 1,
            name=line.competitor.name,
            search=search_key(line.competitor),
            page=page_of(line.competitor),
            place=line.place_text,
            points=score.cells[index],
            values=[(page, cells[index]) for page, cells in workings],
            reason=" ".join(why.of(first + index)) if reasons else "",
            movement=movements.get(line.standing.player, 0),
        )
        for index, line in enumerate(lines)
    ]
    return Ranking(group.title, score, columns, rows, list(_legend(group, score, columns)))


def _tiebreaks_shown(phase: Phase, *, brief: bool) -> list[int]:
    """By index, and the same for all groups and rows, so that they share headings and a legend."""
    kinds = dict(enumerate(parse(code).name for code in phase.columns))
    has_two_scores = phase.event.tournament.has_game_points
    second_score = [at for at, kind in kinds.items() if kind == OTHER_SCORE and has_two_scores]
    filled = [at for at in _tiebreaks_with_values(phase) if at not in second_score]
    if brief:  # A direct encounter's figure means little without its sentence.
        filled = [at for at in filled if kinds[at] not in ENCOUNTERS][:_TIEBREAKS_ON_SCREEN]
    return second_score + filled


@per_revision
def _tiebreaks_with_values(phase: Phase) -> list[int]:
    values = [line.standing.values for group in phase.groups for line in group.lines]
    return [at for at in range(len(phase.columns)) if any(each[at] is not None for each in values)]


def _legend(group: Group, score: Column, columns: Sequence[Column]) -> Iterator[str]:
    if group.event.tournament.has_game_points and columns:
        for column in (score, columns[0]):
            yield _("%(heading)s: %(meaning)s.") % {
                "heading": column.heading,
                "meaning": column.name,
            }
    yield from filter(None, (column.note for column in (score, *columns)))
    headings = {column.index: column.heading for column in columns}
    names = [
        f"{name} ({headings[at]})" if at in headings else name
        for at, name in enumerate(tiebreak_names(group))
    ]
    if names:
        yield ngettext(
            "Ties are broken by: %(tiebreaks)s.",
            "Ties are broken in this order: %(tiebreaks)s.",
            len(names),
        ) % {"tiebreaks": "; ".join(names)}
    if group.phase is not group.event.phases[-1]:
        # Translators: begin with your one letter for "qualifies".
        yield _("Q: in a qualifying place.")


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


def screen_standings(event: Event) -> list[tuple[str, list[ScreenRow]]]:
    """For the projector: each group's title and rows."""
    if event.phase.is_playoff and event.tournament.finished:
        placed = ((line.place_text, line.competitor) for line in event.final_lines)
        return [("", [ScreenRow(place, each.name, facts_of(each)) for place, each in placed])]
    phase = event.current.phase if event.current else event.phase
    return [
        (table.title, [_screen_row(phase, table, row) for row in table.rows])
        for table in map(ranking, phase.groups)
    ]


def _screen_row(phase: Phase, table: Ranking, row: Row) -> ScreenRow:
    scores = [row.points]
    if phase.event.tournament.has_game_points and table.columns:
        both = ((row.points, table.score), (row.values[0][1], table.columns[0]))
        scores = [f"{value} {column.heading}" for value, column in both]
    if phase.stage.percentage == Stage.Percentage.RANKS:
        cells = zip(table.columns, row.values, strict=True)
        shares = (value for column, (_page, value) in cells if column.heading == "%" and value)
        scores += [_("%(share)s%%") % {"share": share} for share in shares]
    facts = facts_of(row.line.competitor)
    return ScreenRow(row.place, row.name, facts, " · ".join(scores), row.line.is_last_qualifier)


def _working(column: Column) -> str:
    return column.page if column.index is None else f"tiebreaks/#t{column.index + 1}"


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
            note = ngettext(
                "This tie-break is not used, because not everyone has a rating: %(tiebreaks)s.",
                "These tie-breaks are not used, because not everyone has a rating: %(tiebreaks)s.",
                len(codes),
            )
            if group.title:
                note = ngettext(
                    "%(group)s does not use this tie-break, "
                    "because not everyone has a rating: %(tiebreaks)s.",
                    "%(group)s does not use these tie-breaks, "
                    "because not everyone has a rating: %(tiebreaks)s.",
                    len(codes),
                )
            yield note % {"group": group.title, "tiebreaks": ", ".join(map(tiebreak_name, codes))}


def _left_out(groups: Sequence[Group]) -> Iterator[str]:
    if gone := [each.name for group in groups for each in _unranked(group)]:
        yield ngettext(
            "%(names)s left before playing half their games, which count for nobody.",
            "%(names)s left before playing half their games, which count for nobody.",
            len(gone),
        ) % {"names": join_names(gone)}


@per_revision
def _unranked(group: Group) -> list[Competitor]:
    ranked = line_indexes(group)
    return [each for each in group.competitors.values() if each.id not in ranked]


def standings_title(event: Event) -> str:
    if event.tournament.finished:
        return _("Final standings")
    sheet = event.current
    if sheet is None:
        return _("Starting list")
    return sheet.phase.flow.standings_title(sheet)
