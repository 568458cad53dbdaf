"""Checks that both players' lines tell of the same game."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from pairing.scoring import DRAWS, FORFEITS, WINS, Outcome
from pairing.trf.causes import Cause
from pairing.trf.report import Notice
from pairing.trf.source import TrfSource

if TYPE_CHECKING:
    from pairing.trf.players import TrfPlayer


def check_game(
    source: TrfSource, entries: dict[int, TrfPlayer], entry: TrfPlayer, index: int
) -> None:
    ours = entry.records[index]
    game = Cause(
        "round %(round)s: player %(player)s meets %(opponent)s",
        round=index + 1,
        player=entry.number,
        opponent=ours.opponent,
    )
    other = entries.get(ours.opponent or 0)
    if other is None:
        # Translators: %(game)s is such as "round 2: player 5 meets 9", here and below.
        raise entry.line.error(Cause("%(game)s, who is not in the file", game=game))
    if other is entry:
        raise entry.line.error(Cause("%(game)s, who is themself", game=game))
    theirs = other.record(index)
    line = other.line.number
    if not theirs.opponent:
        raise entry.line.error(
            Cause("%(game)s, but line %(line)s has no opponent", game=game, line=line)
        )
    if theirs.opponent != entry.number:
        raise entry.line.error(
            Cause(
                "%(game)s, but line %(line)s has %(opponent)s",
                game=game,
                line=line,
                opponent=theirs.opponent,
            )
        )
    status, their_status = _game_status(ours.outcome), _game_status(theirs.outcome)
    if status != their_status:
        # Translators: each status is "played", "forfeited" or "without a result".
        raise entry.line.error(
            Cause(
                "%(game)s in a game %(status)s, but line %(line)s has it %(their_status)s",
                game=game,
                status=status,
                line=line,
                their_status=their_status,
            )
        )
    if ours.colour and ours.colour is theirs.colour:
        raise entry.line.error(
            Cause("%(game)s, but line %(line)s has the same colour", game=game, line=line)
        )
    if not ours.colour and theirs.colour:
        entry.records[index] = replace(ours, colour=theirs.colour.other)
    elif not ours.colour and ours.outcome not in FORFEITS:
        raise entry.line.error(Cause("%(game)s, but neither has a colour", game=game))
    if (
        _half_points(ours.outcome) + _half_points(theirs.outcome) > 2
        and entry.number < other.number
    ):
        cause = Cause("%(game)s, and their results add up to more than a win", game=game)
        source.warn(Notice.ODD_RESULT, entry.line, cause, entry.number, other.number)


def _game_status(outcome: Outcome) -> Cause:
    if outcome in (Outcome.PENDING, Outcome.POSTPONED):
        return Cause("without a result")
    return Cause("forfeited") if outcome in FORFEITS else Cause("played")


def _half_points(outcome: Outcome) -> int:
    return 2 if outcome in WINS or outcome is Outcome.FORFEIT_WIN else int(outcome in DRAWS)
