"""Why each match and the bye came about, as far as the bracket alone shows it."""

from __future__ import annotations

from collections.abc import Iterator

from pairing.matching import bits
from pairing.pairs import Reason, Why
from pairing.reasons import obstacle
from pairing.team_swiss.field import Field
from pairing.team_swiss.search import Bracket, bye_order
from pairing.team_swiss.teams import Team

Reasons = tuple[Reason, ...]


def explained_pairs(field: Field, bracket: Bracket) -> Iterator[tuple[Team, Team, Reasons]]:
    """Each pair, and how it departs from the bracket's very first pairing (art. 3.6)."""
    members = list(bits(bracket.residents | bracket.upfloaters))
    half = len(members) // 2
    natural = dict(zip(members, members[half:] + members[:half], strict=True))
    for top, bottom in bracket.pairs:
        one, other = field.teams[top], field.teams[bottom]
        departure = _departure(field, top, bottom, natural[top])
        if field.round == 1 and not (departure or bracket.upfloaters):
            reasons = (Reason(Why.FIRST_ROUND_HALVES), *_accelerated(one, other))
        else:
            reasons = _score_reasons(one, other) + departure
        if one.score != other.score:
            spared = (field.teams[index] for index in bits(bracket.spared))
            level = [team.number for team in spared if team.score == min(one.score, other.score)]
            reasons += tuple(Reason(Why.FLOAT_REPEAT_AVOIDED, (number,)) for number in level[:1])
        yield one, other, reasons


def bye_reasons(field: Field, receiver: int) -> Reasons:
    order, own = bye_order(field), field.teams[receiver]
    ahead = [field.teams[index] for index in order[: order.index(receiver)]]
    needed = tuple(team.number for team in ahead if team.may_have_bye)
    barred = tuple(
        team.number
        for team in ahead
        if not team.may_have_bye and (team.score < own.score or team.number > own.number)
    )
    reason = Reason(Why.BYE_MOVED_UP, needed) if needed else Reason(Why.BYE_LOWEST_TEAM)
    return (reason, Reason(Why.BYE_PASSED_OVER, barred)) if barred else (reason,)


def _score_reasons(one: Team, other: Team) -> Reasons:
    accelerated = _accelerated(one, other)
    if one.score != other.score:
        lower, higher = sorted((one, other), key=lambda team: team.score)
        return (Reason(Why.UPFLOAT, (lower.number, higher.number)), *accelerated)
    if one.primary != other.primary:
        return accelerated  # level only thanks to virtual points
    return (Reason(Why.SAME_SCORE), *accelerated)


def _accelerated(one: Team, other: Team) -> Reasons:
    numbers = tuple(team.number for team in (one, other) if team.score != team.primary)
    return (Reason(Why.ACCELERATED, numbers),) if numbers else ()


def _departure(field: Field, top: int, opponent: int, natural: int) -> Reasons:
    if opponent == natural:
        return ()
    ours, theirs, naturals = (field.teams[i].preference.colour for i in (top, opponent, natural))
    return obstacle(
        field.teams[top].number,
        field.teams[natural].number,
        met=bool(field.met[top] >> natural & 1),
        forbidden=bool(field.forbidden[top] >> natural & 1),
        same_colour=ours is not None and ours is naturals and ours is not theirs,
    ) or (Reason(Why.REST_OF_FIELD),)
