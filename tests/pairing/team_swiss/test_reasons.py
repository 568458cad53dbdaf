"""Every reason that the engine gives is checked against the position."""

from itertools import islice

from pairing.pairs import Why
from pairing.team_swiss import pair_by_hand, pair_team_swiss
from tests.pairing.team_swiss.brute_force import Round
from tests.pairing.team_swiss.events import our_answer, random_positions


def holds_for_pair(at, pair, why, named):
    white, black = seated = pair.white, pair.black
    match why:
        case Why.FIRST_ROUND_HALVES:
            return at.number == 1
        case Why.SAME_SCORE:
            return at.score[white] == at.score[black]
        case Why.UPFLOAT:
            return set(named) == set(seated) and at.score[named[0]] < at.score[named[1]]
        case Why.ACCELERATED:
            return all(n in seated and at.teams[n].virtual_points[at.number - 1] for n in named)
        case Why.REMATCH_AVOIDED | Why.KEPT_APART:
            return named[0] in seated and not at.may_meet(*named)
        case Why.COLOUR_CLASH_AVOIDED:
            return named[1] not in seated and at.wish(named[0]) * at.wish(named[1]) > 0
        case Why.FLOAT_REPEAT_AVOIDED:
            return named[0] not in seated and at.floated(named[0])
    return why is Why.REST_OF_FIELD or holds_for_colours(at, white, black, why, named)


def holds_for_colours(at, white, black, why, named):
    colour = {white: 1, black: -1}
    match why:
        case Why.COLOUR_BY_NUMBER:
            return not (at.colours[white] or at.colours[black])
        case Why.COLOUR_DUE:
            return all(at.wish(n) * colour[n] > 0 for n in named)
        case Why.COLOUR_YIELDED:
            return all(at.wish(n) * colour[named[0]] > 0 for n in named)
        case Why.COLOUR_DIFFERENCE:
            return named == (white,) and sum(at.colours[white]) < sum(at.colours[black])
        case Why.COLOURS_EXCHANGED:
            past = zip(at.colours[white][::-1], at.colours[black][::-1], strict=False)
            return next(both for both in past if sum(both) == 0) == (-1, 1)
        case Why.COLOUR_ALTERNATED:
            return at.colours[named[0]][-1] == -colour[named[0]]
    return False


def holds_for_bye(at, team, why, named):
    def order(n):
        return at.score[n], -len(at.played[n]), -n

    ahead = {t.number for t in at.history.present if order(t.number) < order(team)}
    able = set(filter(at.may_have_bye, ahead))
    return {
        Why.BYE_LOWEST_TEAM: not able,
        Why.BYE_MOVED_UP: set(named) == able,
        Why.BYE_PASSED_OVER: set(named) <= ahead - able,
    }[why]


def test_every_reason_is_true_and_colours_by_hand_are_the_engines():
    seen = set()
    for name, report in islice(random_positions(0, 5, 16), 400):
        history = report.entrants
        if not our_answer(history):
            continue
        at, pairing = Round(history), pair_team_swiss(history)
        for pair in pairing.pairs:
            assert all(holds_for_pair(at, pair, r.why, r.players) for r in pair.reasons), name
        for bye in pairing.byes:
            assert all(holds_for_bye(at, bye.player, r.why, r.players) for r in bye.reasons), name
        seen |= {r.why for each in (*pairing.pairs, *pairing.byes) for r in each.reasons}
        last = pairing.pairs[-1]
        by_hand = pair_by_hand(history, last.black, last.white, due_colours=True)
        assert (by_hand.white, by_hand.reasons) == (last.white, last.reasons[-1:])
    assert len(seen) == 18
