"""A knockout laid out as the tree that parts/bracket.html draws."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

from django.utils.translation import gettext as _

from pairing.knockout import Bracket, BracketRound, RoundKind, Tie
from tournaments.text.knockout_rounds import round_title

Scores = Mapping[tuple[int, int], str]
"""What to write beside a name, by round number and player."""


@dataclass(frozen=True)
class TieSide:
    """One side of a tie. It has no name while its player is not known."""

    name: str = ""
    seed: int | None = None
    score: str = ""
    won: bool = False
    out: bool = False
    pick: str = ""  # "ROUND-PLAYER", if the line is a button


@dataclass(frozen=True)
class Branch:
    """A tie, with the ties whose winners meet in it."""

    column: int
    title: str
    tie: Tie
    lines: tuple[TieSide, ...]
    upper: Branch | None = None
    lower: Branch | None = None

    @property
    def rows(self) -> float:
        """How many ties tall the branch is when its rounds stand side by side."""
        return sum(feeder.rows if feeder else 0.5 for feeder in (self.upper, self.lower))


@dataclass(frozen=True)
class Drawing:
    titles: tuple[str, ...]
    branches: tuple[Branch, ...]  # the final; in a random draw, every tie with no next one yet
    third_place: Branch | None
    undrawn: tuple[str, ...]  # the rounds of a random draw that are still to come
    winner: str

    @property
    def density(self) -> str:
        """How tightly it must be spaced to fit one sheet of paper."""
        rows = sum(branch.rows for branch in self.branches)
        return "roomy" if rows <= 8 else "close" if rows <= 16 else "dense"


def draw_bracket(
    bracket: Bracket,
    names: Mapping[int, str],
    scores: Scores = MappingProxyType({}),
    picks: Container[tuple[int, int]] = (),
) -> Drawing:
    """The `bracket` of parts/bracket.html.

    `picks`, by round number and player, become buttons of the form around the bracket.
    """
    shown = [each for each in bracket.rounds if bracket.seeded or each.paired]
    branches: list[Branch] = []
    unconnected: list[Branch] = []
    third_place = None
    for column, each in enumerate(shown):
        before, branches = branches, []
        by_winner = {branch.tie.winner: branch for branch in before if branch.tie.winner}
        for index, tie in enumerate(each.ties):
            lines = _sides(tie, each.number, bracket.seeded, names, scores, picks)
            if tie.third_place:
                third_place = Branch(column, _("Third place"), tie, lines)
                continue
            if bracket.seeded:
                feeders = _visible(before[2 * index : 2 * index + 2], shown[column - 1])
            else:
                feeders = [by_winner.get(player or 0) for player in tie.players]
            branches.append(Branch(column, round_title(each), tie, lines, *feeders))
        if not bracket.seeded:
            drawn = {player for tie in each.ties for player in tie.known}
            unconnected += [branch for branch in before if branch.tie.winner not in drawn]
    winner = next(iter(bracket.still_in)) if len(bracket.still_in) == 1 else None
    return Drawing(
        titles=tuple(map(round_title, shown)),
        branches=(*branches, *unconnected),
        third_place=third_place,
        undrawn=tuple(map(round_title, bracket.rounds[len(shown) :])),
        winner=names[winner] if winner and shown else "",
    )


def _visible(feeders: Sequence[Branch], their_round: BracketRound) -> list[Branch | None]:
    """A play-in shows only its matches: everyone else starts in the bracket proper."""
    play_in = their_round.kind is RoundKind.PLAY_IN
    return [None if play_in and feeder.tie.bye else feeder for feeder in feeders]


def _sides(
    tie: Tie,
    number: int,
    seeded: bool,
    names: Mapping[int, str],
    scores: Scores,
    picks: Container[tuple[int, int]],
) -> tuple[TieSide, ...]:
    return tuple(
        TieSide()
        if player is None
        else TieSide(
            name=names[player],
            seed=player if seeded else None,
            score=scores.get((number, player), ""),
            won=player == tie.winner and not tie.bye,
            out=tie.settled and player != tie.winner,
            pick=f"{number}-{player}" if (number, player) in picks else "",
        )
        for player in tie.players[: tie.seats]
    )
