"""Standings, pairings and crosstable as the rows of a spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.display.standings import columns_of
from tournaments.event import Board, Competitor, Event, Group, Sheet, SittingOut, StandingsLine
from tournaments.files.crosstable import by_opponents, by_rounds
from tournaments.models import Player
from tournaments.text.spreadsheet import Cell, csv_text
from tournaments.text.tiebreak_names import tiebreak_name

Row = list[Cell]


def standings_csv(event: Event) -> str:
    return csv_text(standings_rows(event))


def standings_rows(event: Event) -> list[Row]:
    """Group after group; once a playoff has begun, everyone in the order of the final places."""
    first = event.phases[0]
    grouped, playoff = len(first.groups) > 1, event.phase.is_playoff
    header: Row = [_("Place"), *_who_headings(event), *[_("Group")] * grouped]
    header += [*[_("Place before the playoff")] * playoff, _("Points")]
    header += map(tiebreak_name, first.columns)
    header += (column.name for column in columns_of(first.groups[0], []) if column.figures == [])
    rows: dict[int, Row] = {}
    for group in first.groups:
        further = [column.figures for column in columns_of(group, group.lines) if column.figures]
        for index, line in enumerate(group.lines):
            rows[line.competitor.id] = [
                *_who(line.competitor),
                *[group.title] * grouped,
                *[line.place] * playoff,
                *_scores(line),
                *(_number(figures[index]) for figures in further),
            ]
    lines = event.final_lines if playoff else [line for g in first.groups for line in g.lines]
    return [header, *([line.place, *rows[line.competitor.id]] for line in lines)]


def crosstable_rows(event: Event) -> list[Row]:
    """A table for each group of each stage, with an empty row between them."""
    groups = begun_groups(event)
    rows: list[Row] = []
    for group in groups:
        if len(groups) > 1:
            rows += [*[[]] * bool(rows), [group_heading(group)]]
        rows += _crosstable(group)
    return rows


def pairings_rows(event: Event, sheets: Iterable[Sheet]) -> list[Row]:
    """A row for each game and each bye. Columns that this event has no use for are left out."""
    headings = {
        "round": _("Round"),
        "group": _("Group"),
        "table": pgettext("where two teams meet", "Table")
        if event.tournament.for_teams
        else _("Board"),
        "board": _("Board"),
        "leg": _("Game"),
        "white": _("White"),
        "white_rating": _("White’s rating"),
        "white_team": _("White’s team"),
        "result": _("Result"),
        "black": _("Black"),
        "black_rating": _("Black’s rating"),
        "black_team": _("Black’s team"),
        "match": _("Match (White’s side first)"),
    }
    games = [cells for sheet in sheets for cells in _games(sheet)]
    unused: set[str] = set() if event.has_rounds else {"round"}
    if not event.tournament.for_teams:
        unused |= {"board", "white_team", "black_team"}
    unused |= {key for key in ("group", "match") if not any(cells.get(key) for cells in games)}
    if all(cells.get("leg", 1) == 1 for cells in games):
        unused.add("leg")
    keys = [key for key in headings if key not in unused]
    header: Row = [headings[key] for key in keys]
    return [header, *([cells.get(key) for key in keys] for cells in games)]


def begun_groups(event: Event) -> list[Group]:
    return [group for phase in event.phases if phase.begun for group in phase.groups]


def group_heading(group: Group) -> str:
    """What tells a group's table from the others of the event."""
    if group.phase.is_playoff:
        return _("Playoff")
    return group.title or (_("Before the playoff") if group.event.phase.is_playoff else "")


def _crosstable(group: Group) -> Iterator[Row]:
    table = by_opponents(group) if group.phase.format.has_schedule else by_rounds(group)
    yield [
        _("No."),
        _("Place"),
        *_who_headings(group.event),
        *table.headings,
        _("Points"),
        *map(tiebreak_name, group.phase.columns),
    ]
    for number, (line, cells) in enumerate(table.rows, 1):
        yield [number, line.place, *_who(line.competitor), *cells, *_scores(line)]


def _games(sheet: Sheet) -> Iterator[dict[str, Cell]]:
    for board in sheet.boards:
        yield _round_cells(sheet, board.white_side.competitor) | _game_cells(board)
    for bye in sheet.byes:
        yield _round_cells(sheet, bye.competitor) | _bye_cells(bye)


def _round_cells(sheet: Sheet, competitor: Competitor) -> dict[str, Cell]:
    group = sheet.phase.group_of(competitor.id)
    return {"round": sheet.number, "group": group.title if group else ""}


def _game_cells(board: Board) -> dict[str, Cell]:
    table = board.table
    return {
        "table": table.number,
        "board": board.game.board,
        "leg": board.game.leg,
        "result": board.result,
        "match": "" if table.is_one_game else board.white_side.score_text,
        **_seat_cells("white", board.white, board.white_side.competitor),
        **_seat_cells("black", board.black, board.black_side.competitor),
    }


def _bye_cells(bye: SittingOut) -> dict[str, Cell]:
    player = None if bye.sheet.event.tournament.for_teams else bye.competitor.player
    return {"result": bye.label, **_seat_cells("white", player, bye.competitor)}


def _seat_cells(colour: str, player: Player | None, team: Competitor) -> dict[str, Cell]:
    return {
        colour: player.name if player else "",
        f"{colour}_rating": player.rating if player else None,
        f"{colour}_team": team.name,
    }


def _who_headings(event: Event) -> Sequence[str]:
    if event.tournament.for_teams:
        return _("Team"), _("Rating")
    return _("Name"), _("Rating"), _("Club")


def _who(competitor: Competitor) -> Row:
    club = [competitor.player.club] if competitor.boards == 1 else []
    return [competitor.name, competitor.rating, *club]


def _scores(line: StandingsLine) -> Row:
    return [_number(value) for value in (line.points, *line.standing.values)]


def _number(value: Fraction | int | None) -> Cell:
    if value is None:
        return None
    if value.denominator == 1:
        return value.numerator
    return Decimal(f"{float(value):.4f}".rstrip("0").rstrip("."))
