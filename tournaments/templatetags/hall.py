"""What the templates of the hall derive from an event."""

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from tournaments.display.crosstable import crosstable, is_wide
from tournaments.display.games import games_table
from tournaments.display.knockout import deciders, drawing, knockout_phase
from tournaments.display.lists import details, scheduled_phase
from tournaments.display.news import draw_mark, own_page_pace, patience, withdrawn_round
from tournaments.display.shared import page_of
from tournaments.display.standings import Row, caveats, podiums, ranking, screen_standings
from tournaments.event import Board, Event, Sheet, Table
from tournaments.forms.announce import suggested_minutes
from tournaments.text.figures import figure
from tournaments.text.results import result_text

register = template.Library()
register.filter(caveats)
register.filter(crosstable)
register.filter(deciders)
register.filter(details)
register.filter(draw_mark)
register.filter(drawing)
register.filter(games_table)
register.filter(is_wide)
register.filter(knockout_phase)
register.filter(own_page_pace)
register.filter(page_of)
register.filter(patience)
register.filter(podiums)
register.filter(ranking)
register.filter(scheduled_phase)
register.filter(screen_standings)
register.filter(suggested_minutes)
register.filter(withdrawn_round)


@register.filter
def seats(board: Board) -> list[tuple[str, str, str, str]]:
    """White, then Black: colour, player id, name, and then team, rating and score so far."""
    sides = (("white", board.white, board.white_side), ("black", board.black, board.black_side))
    shows_scores = board.table.shows_scores
    found = []
    for colour, player, side in sides:
        if player is None:
            found.append((colour, "", "", ""))
            continue
        score = f" ({figure(side.score_before)})" if shows_scores else ""
        facts = (side.competitor.entrant.name, f"{player.rating or ''}{score}")
        found.append((colour, str(player.pk), player.name, " · ".join(filter(None, facts))))
    return found


@register.filter
def table_notes(table: Table) -> list[str]:
    if table.sheet.phase.format.needs_winner and table.winner and table.settled_by:
        names = {"name": table.winner.competitor.name, "decider": table.settled_by}
        return [*table.labels, _("%(name)s wins: %(decider)s") % names]
    return table.labels


@register.filter
def shows_position(event: Event, sheet: Sheet) -> bool:
    public = event.public.sheet(sheet.number)
    return bool(public and public.back_rank)


@register.filter
def first_side_result(board: Board) -> str:
    """As a match card reads, with the first-named side on the left whatever its colour."""
    return result_text(board.game.result[:: -1 if board.game.swapped else 1])


@register.filter
def tiebreak_cells(row: Row, home: str) -> SafeString:
    """Thousands of cells, holding only our own figures and paths, so nothing needs escaping.

    They stay out of the tab order: the keyboard reaches the same working through the name.
    """
    link = f'<a tabindex="-1" href="{home}{row.page}tiebreaks/#'
    cells = (
        f'{link}{anchor}">{value}</a>' if anchor and value else value
        for anchor, value in row.values
    )
    return SafeString("".join(f'<td class="number tiebreak">{cell}</td>' for cell in cells))
