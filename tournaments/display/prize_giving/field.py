"""Those who can win prizes, in the order of the standings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from pairing.categories import club_table
from pairing.places import Standing
from pairing.prizes import RatingLimits
from tournaments.event import Event
from tournaments.models import Player
from tournaments.models.prize_terms import PrizeTerms
from tournaments.text.clubs import club_key
from tournaments.text.figures import figure
from tournaments.text.names import fold


@dataclass(frozen=True, eq=False)
class Contender:
    """An entrant, or a club with the players who count for it."""

    id: int  # an entrant's, or a club's row in its table
    name: str
    detail: str
    players: tuple[Player, ...]
    points: Fraction | None  # None where points do not give the place
    score: Hashable  # equal for those who share cash
    place: Hashable  # equal for those whom no tie-break separates
    is_club: bool = False
    is_team: bool = False
    has_left: bool = False
    takes_no_prize: bool = False

    @property
    def key(self) -> str:
        """What a form calls it."""
        return club_key(self.name) if self.is_club else str(self.id)


def contenders(event: Event) -> list[Contender]:
    """Not house players, nor those who were never paired. Nobody, until there is a result."""
    if not any(sheet.has_results for sheet in event.published):
        return []
    first, last = event.phases[0], event.phase
    in_playoff = last.groups[0].numbers if last.is_playoff else {}
    found = []
    for line in event.final_lines:
        competitor = line.competitor
        if line.place and event.has_paired(competitor):
            has_points = first.format.shows_points
            in_one_table = len(first.groups) == 1 and competitor.id not in in_playoff
            by_points = in_one_table and first.format.ranks_by_score(first.stage)
            found.append(
                Contender(
                    id=competitor.id,
                    name=competitor.name,
                    detail="" if event.tournament.for_teams else competitor.player.club,
                    players=competitor.players,
                    points=line.points if has_points else None,
                    score=(by_points, line.points if by_points else line.place),
                    place=line.place,
                    is_team=event.tournament.for_teams,
                    has_left=competitor.has_left,
                    takes_no_prize=competitor.entrant.takes_no_prize,
                )
            )
    return found


def meets(prize: PrizeTerms, players: Sequence[Player], of_age: Collection[int] | None) -> bool:
    """A team meets the conditions if all its players do. `of_age` is None if any age will do."""
    ratings = RatingLimits(prize.rating_from, prize.rating_under)

    def fits(player: Player) -> bool:
        barred = PrizeTerms.Unrated.ONLY if player.rating else PrizeTerms.Unrated.NEVER
        return (
            prize.unrated != barred
            and ratings.admit(player.rating)
            and (of_age is None or player.pk in of_age)
            and prize.sex in ("", player.sex)
            and (not prize.tag or fold(prize.tag) in map(fold, player.tag.split(",")))
            and (not prize.club or club_key(prize.club) == club_key(player.club))
        )

    return all(map(fits, players))


def clubs(members: Sequence[Contender], counted: int) -> list[Contender]:
    """By the points of each one's best members. No tie-break separates clubs."""
    scoring = sorted((m for m in members if m.points is not None), key=lambda m: -(m.points or 0))
    typed = [member.players[0].club for member in scoring]
    usual = {club_key(club): club for club, _count in reversed(Counter(typed).most_common())}
    table = club_table(
        [Standing(n, n + 1, m.points or Fraction(0), (), None) for n, m in enumerate(scoring)],
        {n: usual[club_key(club)] for n, club in enumerate(typed) if club_key(club)},
        counted,
    )
    found = []
    for number, row in enumerate(table):
        best = [scoring[line.player] for line in row.counted]
        detail = ", ".join(f"{member.name} {figure(member.points)}" for member in best)
        players = tuple(player for member in best for player in member.players)
        found.append(
            Contender(
                number, row.club, detail, players, row.points, row.points, row.place, is_club=True
            )
        )
    return found


def score_groups(field: Sequence[Contender]) -> list[list[list[int]]]:
    return [
        [[each.id for each in level] for _place, level in groupby(group, lambda each: each.place)]
        for _score, group in groupby(field, lambda each: each.score)
    ]
