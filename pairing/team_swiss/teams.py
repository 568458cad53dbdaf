"""What the system needs to know of one team before a round (C.04.6 art. 1)."""

from __future__ import annotations

from typing import NamedTuple

from pairing.fide.field import virtual_points
from pairing.history import ColourType, History, Player, TeamSwissRules
from pairing.scoring import Colour, Outcome

_BAR_THE_BYE = frozenset({Outcome.ALLOCATED_BYE, Outcome.FORFEIT_WIN, Outcome.FULL_BYE})


class Preference(NamedTuple):
    colour: Colour | None = None
    strong: bool = False  # under type A, every preference is


class Team(NamedTuple):
    number: int
    primary: int
    secondary: int  # 0 if the event does not use it
    score: int  # the primary score, with this round's virtual points
    colours: tuple[Colour, ...]  # of played matches, oldest first
    preference: Preference
    opponents: tuple[int, ...]  # in played matches
    may_have_bye: bool  # C2
    floated: bool  # in the round just before (art. 1.5)

    @property
    def colour_difference(self) -> int:
        return _difference(self.colours)


def teams_of(history: History) -> dict[int, Team]:
    """By pairing number, absent teams included."""
    rules = (history.teams and history.teams.swiss) or TeamSwissRules()
    games_first = rules.game_points_first
    if games_first is None:
        games_first = bool(history.teams and history.teams.game_points_first)
    scores = {player.number: _scores(history, player, games_first) for player in history.players}
    last_round = history.rounds + 1 >= history.total_rounds

    def score_before_last(number: int) -> int:
        points = scores[number][0]
        return sum(points[:-1]) + virtual_points(history.by_number[number], history.rounds)

    def team(player: Player) -> Team:
        primary, secondary = map(sum, scores[player.number])
        played = [record for record in player.records if record.played]
        colours = tuple(record.colour for record in played if record.colour)
        latest = played[-1].opponent if played and player.records[-1].played else None
        return Team(
            player.number,
            primary,
            secondary if rules.second_score else 0,
            primary + virtual_points(player, history.rounds + 1),
            colours,
            preference(colours, rules.colours, last_round=last_round),
            tuple(record.opponent for record in played if record.opponent),
            _BAR_THE_BYE.isdisjoint(record.outcome for record in player.records),
            latest in scores and score_before_last(latest) != score_before_last(player.number),
        )

    return {player.number: team(player) for player in history.players}


def preference(colours: tuple[Colour, ...], kind: ColourType, *, last_round: bool) -> Preference:
    """Art. 1.7."""
    if kind is ColourType.NONE or not colours:
        return Preference()
    difference, last = _difference(colours), colours[-1]
    evening_out = Colour.BLACK if difference > 0 else Colour.WHITE
    if abs(difference) > 1:
        return Preference(evening_out, strong=True)
    if colours[-2:] == (last, last) and (not difference or evening_out is last.other):
        return Preference(last.other, strong=True)
    if kind is ColourType.A or (last_round and not difference):
        return Preference()
    return Preference(evening_out if difference else last.other)


def _difference(colours: tuple[Colour, ...]) -> int:
    return 2 * colours.count(Colour.WHITE) - len(colours)


def _scores(history: History, player: Player, games_first: bool) -> tuple[list[int], list[int]]:
    """The primary and the secondary points of each round (art. 1.2)."""
    matches = [history.scoring.points(record.outcome) for record in player.records]
    games = [history.game_points(record) for record in player.records]
    return (games, matches) if games_first else (matches, games)
