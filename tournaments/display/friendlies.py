"""A round's games that do not count, and who is free to play one."""

from dataclasses import dataclass

from pairing.scoring import Outcome
from tournaments.event import Sheet
from tournaments.models import Friendly, Player
from tournaments.text.results import is_forfeit, outcomes, result_text


@dataclass(frozen=True)
class FriendlyGame:
    row: Friendly
    white: Player
    black: Player

    @property
    def result(self) -> str:
        return result_text(self.row.result)


def friendlies_of(sheet: Sheet) -> list[FriendlyGame]:
    players = sheet.event.players
    return [
        FriendlyGame(row, players[row.white_id], players[row.black_id])
        for _pk, row in sorted(sheet.event.rows.of(Friendly).items())
        if row.round_id == sheet.round.pk
    ]


def idle_players(sheet: Sheet) -> list[Player]:
    """Those of a round robin who rest, have won by forfeit, or are a team's reserves."""
    if not sheet.phase.format.has_schedule:
        return []
    busy: set[int | None] = set()
    for game in (game for table in sheet.tables for game in table.games):
        if not is_forfeit(game.result):
            busy |= {game.white_id, game.black_id}
        else:
            seats = zip((game.white_id, game.black_id), outcomes(game.result), strict=True)
            busy |= {pk for pk, outcome in seats if outcome is Outcome.FORFEIT_LOSS}
    here = (c for c in sheet.event.alphabetical if c.is_here)
    return [player for competitor in here for player in competitor.players if player.pk not in busy]
