"""Why each pair and the bye came about, as far as the bracket alone shows it."""

from collections.abc import Iterator

from pairing.colours import clash
from pairing.fide.bracket import Bracket, Candidate
from pairing.fide.field import Field, virtual_points
from pairing.matching import bits, lowest
from pairing.pairs import Reason, Why
from pairing.reasons import obstacle, score_reasons

Reasons = tuple[Reason, ...]

_HALVES = (Reason(Why.FIRST_ROUND_HALVES),)
_REST_OF_FIELD = (Reason(Why.REST_OF_FIELD),)


def explained_pairs(bracket: Bracket, candidate: Candidate) -> Iterator[tuple[int, int, Reasons]]:
    """Each pair, and how it departs from the bracket's very first candidate (art. 3.3)."""
    field = bracket.field
    free = bracket.residents
    for higher, lower in candidate.moved_down_pairs:
        departure = _departure(field, higher, lower, lowest(free), moved_down=True)
        yield higher, lower, _score_group_reasons(field, higher, lower) + departure
        free ^= 1 << lower
    remainder = list(bits(candidate.remainder))
    pairs = len(candidate.remainder_pairs)
    natural = dict(zip(remainder[:pairs], remainder[pairs:], strict=False))
    kept_from_floating = _repeat_downfloats_avoided(field, remainder[2 * pairs :], candidate)
    for higher, lower in candidate.remainder_pairs:
        departure = _departure(field, higher, lower, natural.get(higher), moved_down=False)
        if lower in kept_from_floating:
            departure += (Reason(Why.FLOAT_REPEAT_AVOIDED, (field.players[lower].number,)),)
        if field.round == 1 and not departure:
            yield higher, lower, _HALVES + _accelerated(field, higher, lower)
        else:
            yield higher, lower, _score_group_reasons(field, higher, lower) + departure


def bye_reasons(field: Field, receiver: int) -> Reasons:
    lower = field.everyone & -(2 << receiver)
    same_score = field.scoregroups[field.scores[receiver]]
    rivals = lower & field.may_have_bye
    reasons = [Reason(Why.BYE_BY_CRITERIA)] if rivals & same_score else []
    if not rivals:
        reasons.append(Reason(Why.BYE_LOWEST))
    named = (Why.BYE_PASSED_OVER, lower ^ rivals), (Why.BYE_MOVED_UP, rivals & ~same_score)
    for why, players in named:
        if players:
            reasons.append(Reason(why, tuple(field.players[p].number for p in bits(players))))
    return tuple(reasons)


def _score_group_reasons(field: Field, higher: int, lower: int) -> Reasons:
    first, second = field.players[higher], field.players[lower]
    scores = field.scores[higher], field.scores[lower]
    accelerated = _accelerated(field, higher, lower)
    if (
        accelerated
        and scores[0] == scores[1]
        and virtual_points(first, field.round) != virtual_points(second, field.round)
    ):
        return accelerated  # level only thanks to virtual points
    return score_reasons(first.number, second.number, scores) + accelerated


def _accelerated(field: Field, higher: int, lower: int) -> Reasons:
    first, second = field.players[higher], field.players[lower]
    if not (first.virtual_points or second.virtual_points):
        return ()
    with_points = tuple(p.number for p in (first, second) if virtual_points(p, field.round))
    return (Reason(Why.ACCELERATED, with_points),) if with_points else ()


def _departure(
    field: Field, player: int, opponent: int, natural: int | None, *, moved_down: bool
) -> Reasons:
    if opponent == natural:
        return ()
    if natural is None:
        return _REST_OF_FIELD
    pref, natural_pref = field.preferences[player], field.preferences[natural]
    suits_better = pref.colour is not field.preferences[opponent].colour or (
        clash(pref, natural_pref) and not clash(pref, field.preferences[opponent])
    )
    reasons = obstacle(
        field.players[player].number,
        field.players[natural].number,
        met=bool(field.met[player] >> natural & 1),
        forbidden=bool(field.forbidden[player] >> natural & 1),
        same_colour=pref.colour is not None and pref.colour is natural_pref.colour and suits_better,
    )
    if reasons:
        return reasons
    upfloats = field.last_round.up, field.round_before.up
    if moved_down and _recency(upfloats, natural) > _recency(upfloats, opponent):
        return (Reason(Why.FLOAT_REPEAT_AVOIDED, (field.players[natural].number,)),)
    return _REST_OF_FIELD


def _repeat_downfloats_avoided(
    field: Field, natural_floaters: list[int], candidate: Candidate
) -> set[int]:
    """The natural floaters who floated down more recently than all who now float instead."""
    downfloats = field.last_round.down, field.round_before.down
    floaters = bits(candidate.downfloaters & candidate.remainder)
    latest = max((_recency(downfloats, player) for player in floaters), default=0)
    return {player for player in natural_floaters if _recency(downfloats, player) > latest}


def _recency(floats: tuple[int, int], player: int) -> int:
    return 2 * (floats[0] >> player & 1) + (floats[1] >> player & 1)
