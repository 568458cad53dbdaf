"""What a round's pairings show for each table and board."""

from django.utils.translation import gettext as _

from tournaments.display.shared import search_key
from tournaments.event import Board, Event, Sheet, Table
from tournaments.text.figures import figure
from tournaments.text.results import result_text


def seats(board: Board) -> list[tuple[str, str, str, str, str]]:
    """White, then Black: colour, player id, title, name, and then team, rating and score."""
    sides = (("white", board.white, board.white_side), ("black", board.black, board.black_side))
    shows_scores = board.table.shows_scores
    found = []
    for colour, player, side in sides:
        if player is None:
            found.append((colour, "", "", "", ""))
            continue
        score = f" ({figure(side.score_before)})" if shows_scores else ""
        facts = (side.competitor.entrant.name, f"{player.rating or ''}{score}")
        figures = " · ".join(filter(None, facts))
        found.append((colour, str(player.pk), player.title, player.label, figures))
    return found


def table_search_key(table: Table) -> str:
    """For `data-find`. Individuals' names are on the page, where a phone searches them too."""
    if table.sheet.event.tournament.for_teams:
        return table.search_text
    return " ".join(filter(None, (search_key(side.competitor) for side in table.sides)))


def first_side_result(board: Board) -> str:
    """As a match card reads, with the first-named side on the left whatever its colour."""
    return result_text(board.game.result[:: -1 if board.game.swapped else 1])


def table_notes(table: Table) -> list[str]:
    if table.sheet.phase.format.needs_winner and table.winner and table.settled_by:
        names = {"name": table.winner.competitor.name, "decider": table.settled_by}
        return [*table.labels, _("%(name)s wins: %(decider)s") % names]
    return table.labels


def shows_position(event: Event, sheet: Sheet) -> bool:
    public = event.public.sheet(sheet.number)
    return bool(public and public.back_rank)
