"""The players as the rows of a spreadsheet that `playerlist` reads back."""

from collections.abc import Iterable, Iterator, Sequence

from tournaments.event import Competitor, Event
from tournaments.files.tables import Row

# Not translated: the reader knows these whatever language the file is opened in.
_HEADINGS = ("Name", "Rating", "Club", "Title", "FIDE ID", "Tag")


def players_rows(event: Event) -> list[Row]:
    """In the order entered, and a team's players in board order."""
    teams = event.tournament.for_teams
    return [[*["Team"] * teams, *_HEADINGS], *_rows(event.competitors.values(), teams=teams)]


def sections_rows(
    sections: Sequence[tuple[str, Sequence[Competitor]]], *, teams: bool
) -> list[Row]:
    """Each section's name and its entrants. `teams` says whether any of them has teams."""
    rows: list[Row] = [[*["Team"] * teams, *_HEADINGS, "Section"]]
    return rows + [[*row, name] for name, own in sections for row in _rows(own, teams=teams)]


def _rows(competitors: Iterable[Competitor], *, teams: bool) -> Iterator[Row]:
    for competitor in competitors:
        for player in competitor.players:
            # Namesakes of different clubs or IDs are told apart by those columns.
            has_column = player.distinction in (player.club, f"FIDE {player.fide_id}")
            name = player.name if has_column else player.label
            details = (player.rating, player.club, player.title, player.fide_id, player.tag)
            yield [*[competitor.entrant.name] * teams, name, *details]
