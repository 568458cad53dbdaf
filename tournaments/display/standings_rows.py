"""The rows of a table of standings, as HTML.

Not a template, which is too slow for a hall where each phone asks for its own rows and language.
"""

from html import escape

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.display.facts import NameColumn
from tournaments.display.standings import Ranking, Row


def starting_rows(table: Ranking, names: NameColumn) -> SafeString:
    rows = (
        f'\n<tr data-find="{escape(row.search)}">\n<td class="number">{row.number}</td>'
        f"\n{names.cell(row.line.competitor)}</tr>"
        for row in table.rows
    )
    return SafeString("".join(rows))


def ranked_rows(table: Ranking, names: NameColumn) -> SafeString:
    """A place that a tie-break decided opens the row under it."""
    why, rows = _("Why this place?"), []
    for row in table.rows:
        kind = ' class="last-qualifier"' if row.line.is_last_qualifier else ""
        points = escape(row.points)
        if table.score.page:
            points = f'<a href="{names.home}{row.page}{table.score.page}">{points}</a>'
        rows.append(
            f'\n<tr data-find="{escape(row.search)}"{kind}>'
            f'\n<td class="number">{_place(row, why)}</td>'
            f"\n{names.cell(row.line.competitor, qualifies=row.line.qualifies)}"
            f'\n<td class="number points">{points}</td>\n{tiebreak_cells(row, names.home)}</tr>'
        )
        if row.reason:
            cell = f'<td colspan="{len(table.columns) + 2}"><p>{escape(row.reason)}</p></td>'
            rows.append(f'\n<tr class="reason"><td></td>{cell}</tr>')
    return SafeString("".join(rows))


def tiebreak_cells(row: Row, home: str) -> SafeString:
    """Thousands of cells, holding only our own figures and paths, so nothing needs escaping.

    They stay out of the tab order: the keyboard reaches the same working through the name.
    """
    link = f'<a tabindex="-1" href="{home}{row.page}'
    cells = (
        f'{link}{page}">{value}</a>' if page and value else value for page, value in row.values
    )
    return SafeString("".join(f'<td class="number tiebreak">{cell}</td>' for cell in cells))


def _place(row: Row, why: str) -> str:
    place = escape(row.place)
    if row.reason:
        summary = f'<summary title="{escape(why)}">{place}</summary>'
        place = f'<details id="why-{row.id}">{summary}</details>\n'
    return f"{place} {_moved(row.movement)}" if row.movement else place


def _moved(places: int) -> str:
    """Movement on a ladder: an arrow and a number, with words for a screen reader."""
    count = abs(places)
    up = ngettext("up %(count)d place", "up %(count)d places", count)
    down = ngettext("down %(count)d place", "down %(count)d places", count)
    way, words, arrow = ("up", up, "▲") if places > 0 else ("down", down, "▼")
    label = escape(words % {"count": count})
    return f'<small class="moved {way}" role="img" aria-label="{label}">{arrow}{count}</small>'
