"""Checks that both players' lines tell of the same game."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from pairing.scoring import DRAWS, FORFEITS, WINS, Outcome
from pairing.trf.causes import Cause
from pairing.trf.report import Notice
from pairing.trf.source import TrfSource

if TYPE_CHECKING:
    from pairing.history import Record
    from pairing.trf.players import TrfPlayer


def check_game(
    source: TrfSource, entries: dict[int, TrfPlayer], entry: TrfPlayer, index: int
) -> None:
    ours = entry.records[index]
    game = {"round": index + 1, "player": entry.number, "opponent": ours.opponent}
    other = entries.get(ours.opponent or 0)
    if other is None:
        raise entry.line.error(
            Cause(
                "round %(round)s: player %(player)s meets %(opponent)s, who is not in the file",
                **game,
            )
        )
    if other is entry:
        raise entry.line.error(
            Cause("round %(round)s: player %(player)s meets %(opponent)s, who is themself", **game)
        )
    theirs = other.record(index)
    if cause := _disagreement(entry.number, ours, theirs, **game, line=other.line.number):
        raise entry.line.error(cause)
    if not ours.colour and theirs.colour:
        entry.records[index] = replace(ours, colour=theirs.colour.other)
    if (
        _half_points(ours.outcome) + _half_points(theirs.outcome) > 2
        and entry.number < other.number
    ):
        cause = Cause(
            "round %(round)s: player %(player)s meets %(opponent)s, "
            "and their results add up to more than a win",
            **game,
        )
        source.warn(Notice.ODD_RESULT, entry.line, cause, entry.number, other.number)


def _disagreement(number: int, ours: Record, theirs: Record, **game: object) -> Cause | None:
    """`number` is the player whose record is `ours`."""
    if not theirs.opponent:
        return Cause(
            "round %(round)s: player %(player)s meets %(opponent)s, "
            "but line %(line)s has no opponent",
            **game,
        )
    if theirs.opponent != number:
        return Cause(
            "round %(round)s: player %(player)s meets %(opponent)s, "
            "but line %(line)s has %(other)s",
            **game,
            other=theirs.opponent,
        )
    status, their_status = _game_status(ours.outcome), _game_status(theirs.outcome)
    if status != their_status:
        # Translators: each status is "played", "forfeited" or "without a result".
        return Cause(
            "round %(round)s: player %(player)s meets %(opponent)s "
            "in a game %(status)s, but line %(line)s has it %(their_status)s",
            **game,
            status=status,
            their_status=their_status,
        )
    if ours.colour and ours.colour is theirs.colour:
        return Cause(
            "round %(round)s: player %(player)s meets %(opponent)s, "
            "but line %(line)s has the same colour",
            **game,
        )
    if not (ours.colour or theirs.colour or ours.outcome in FORFEITS):
        return Cause(
            "round %(round)s: player %(player)s meets %(opponent)s, but neither has a colour",
            **game,
        )
    return None


def _game_status(outcome: Outcome) -> Cause:
    if outcome in (Outcome.PENDING, Outcome.POSTPONED):
        return Cause("without a result")
    return Cause("forfeited") if outcome in FORFEITS else Cause("played")


def _half_points(outcome: Outcome) -> int:
    return 2 if outcome in WINS or outcome is Outcome.FORFEIT_WIN else int(outcome in DRAWS)
