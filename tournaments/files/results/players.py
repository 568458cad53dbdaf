"""The players as the rows of a spreadsheet that `playerlist` reads back."""

from tournaments.event import Event
from tournaments.files.tables import Row

# Not translated: the reader knows these whatever language the file is opened in.
HEADINGS = ("Name", "Rating", "Club", "Title", "FIDE ID", "Tag")


def players_rows(event: Event) -> list[Row]:
    """In the order entered, and a team's players in board order."""
    teams = event.tournament.for_teams
    rows: list[Row] = [[*["Team"] * teams, *HEADINGS]]
    for competitor in event.competitors.values():
        for player in competitor.players:
            # Namesakes of different clubs or IDs are told apart by those columns.
            has_column = player.distinction in (player.club, f"FIDE {player.fide_id}")
            name = player.name if has_column else player.label
            details = (player.rating, player.club, player.title, player.fide_id, player.tag)
            rows.append([*[competitor.name] * teams, name, *details])
    return rows
