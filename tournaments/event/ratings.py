"""What the first stage's games would do to a player's FIDE rating."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pairing.ratings.fide import LAST_JUNIOR_AGE, Estimate, estimate
from tournaments.event.table import Side
from tournaments.models import Player
from tournaments.text.results import outcomes
from tournaments.text.time_controls import is_standard

if TYPE_CHECKING:
    from tournaments.event.event import Event


@dataclass(frozen=True)
class RatingEstimate:
    estimate: Estimate
    opponents: list[tuple[int, Player]]  # for each of its games: the round, and whom


def rating_estimate(event: Event, player: Player) -> RatingEstimate:
    """A playoff is left out, as it has a rating report of its own."""
    met, games = [], []
    for sheet in event.phases[0].published:
        place = sheet.place_of(player.entrant_id)
        for board in place.table.boards if isinstance(place, Side) else ():
            if board.white and board.black and player.pk in (board.white.pk, board.black.pk):
                is_black = player.pk == board.black.pk
                opponent = board.white if is_black else board.black
                met.append((sheet.number, opponent))
                games.append((opponent.rating, outcomes(board.game.result)[is_black]))
    tournament = event.tournament
    found = estimate(
        player.rating,
        games,
        listed_k=player.k_factor,
        # The age group is public, so K gives away no more of a date of birth.
        junior=f"U{LAST_JUNIOR_AGE}" in event.age_groups.get(player.pk, ()),
        standard=is_standard(tournament.minutes, tournament.increment, tournament.category),
    )
    return RatingEstimate(found, [met[game.index] for game in found.games])
