"""C.04.6 as it is written: every set of upfloaters and every pairing is listed.

It shares no code with the engine.
"""

from functools import cache
from itertools import combinations

from pairing.history import ColourType
from pairing.scoring import Colour

WHITE, BLACK = 1, -1


def brute_force(history):
    return Round(history).answer()


class Round:
    def __init__(self, history):
        self.history, self.rules = history, history.teams.swiss
        self.number = history.rounds + 1
        self.teams = history.by_number
        self.score = {n: self.pairing_score(n, self.number) for n in self.teams}
        self.played = {n: [r for r in t.records if r.played] for n, t in self.teams.items()}
        self.colours = {
            n: [WHITE if record.colour is Colour.WHITE else BLACK for record in records]
            for n, records in self.played.items()
        }
        self.can_pair = cache(lambda teams: next(self.pairings(teams), None) is not None)

    def answer(self):
        left = frozenset(team.number for team in self.history.present)
        scores, byes, pairs = sorted({self.score[n] for n in left}, reverse=True), [], []
        if len(left) % 2:
            able = [n for n in left if self.may_have_bye(n) and self.can_pair(left - {n})]
            byes = sorted(able, key=lambda n: (self.score[n], -len(self.played[n]), -n))[:1]
            left -= set(byes)
        if not self.can_pair(left):
            return []
        for score, following in zip(scores, [*scores[1:], None], strict=True):
            if residents := frozenset(n for n in left if self.score[n] == score):
                up = self.upfloaters(residents, left, following)
                pairs += min(self.pairings(residents | up), key=lambda p, up=up: self.cost(p, up))
                left -= residents | up
        pairs.sort(key=lambda p: (sorted(-self.score[n] for n in p), min(p)))
        return [*map(self.with_colours, pairs), *((n, 0) for n in byes)]

    def points(self, team, rounds):
        records = self.teams[team].records[:rounds]
        both = (
            sum(self.history.scoring.points(record.outcome) for record in records),
            sum(map(self.history.game_points, records)),
        )
        return both[::-1] if self.history.teams.game_points_first else both

    def pairing_score(self, team, number):
        virtual = self.teams[team].virtual_points[number - 1 : number]
        return self.points(team, number - 1)[0] + sum(virtual)

    def may_have_bye(self, team):
        return not any(record.outcome.value in "U+F" for record in self.teams[team].records)

    def may_meet(self, one, other):
        rules = (rule for rule in self.history.forbidden if rule.holds_in(self.number))
        met = any(record.opponent == other for record in self.played[one])
        return not (met or any({one, other} <= rule.players for rule in rules))

    def floated(self, team):
        """As C7 and C10 see it."""
        if self.number == 1 or self.history.total_rounds - self.number < 2:
            return False
        last, before = self.teams[team].records[-1], self.number - 1
        return last.played and (
            self.pairing_score(team, before) != self.pairing_score(last.opponent, before)
        )

    def pairings(self, teams):
        if not teams:
            yield []
            return
        top = min(teams)
        for other in teams - {top}:
            if self.may_meet(top, other):
                yield from ([(top, other), *rest] for rest in self.pairings(teams - {top, other}))

    def legal_sets(self, residents, left, size):
        for chosen in map(frozenset, combinations(left - residents, size)):
            if self.can_pair(residents | chosen) and self.can_pair(left - residents - chosen):
                yield chosen

    def upfloaters(self, residents, left, following):
        def quality(chosen):
            rest = left - residents - chosen
            group = frozenset(n for n in rest if self.score[n] == following)
            passes = not group or bool(list(self.legal_sets(group, rest, len(group) % 2)))
            return (
                [-score for score in sorted(self.score[n] for n in chosen)],
                not passes,
                sum(map(self.floated, chosen)),
                sorted(chosen, key=lambda n: (-self.score[n], n)),
            )

        sizes = range(len(residents) % 2, len(left) + 1, 2)
        fewest = next(sets for n in sizes if (sets := list(self.legal_sets(residents, left, n))))
        return min(fewest, key=quality)

    def wish(self, team):
        """The colour, doubled if the preference is strong."""
        colours = self.colours[team]
        difference = sum(colours)
        if self.rules.colours is ColourType.NONE:
            return 0
        if difference <= -2 or (difference in (0, -1) and colours[-2:] == [BLACK, BLACK]):
            return 2 * WHITE
        if difference >= 2 or (difference in (0, 1) and colours[-2:] == [WHITE, WHITE]):
            return 2 * BLACK
        if self.rules.colours is ColourType.A:
            return 0
        if difference:
            return -difference
        return -colours[-1] if colours and self.number < self.history.total_rounds else 0

    def cost(self, pairs, upfloaters):
        clashes = [self.wish(one) * self.wish(other) for one, other in pairs]
        sides = [*pairs, *(pair[::-1] for pair in pairs)]
        return (
            sum(clash > 0 for clash in clashes),
            clashes.count(4) if self.rules.colours is ColourType.B else 0,
            sum(one in upfloaters and self.floated(other) for one, other in sides),
            [top for top, _ in pairs] + [bottom for _, bottom in pairs],
        )

    def with_colours(self, pair):
        def standing(team):
            primary, secondary = self.points(team, self.number - 1)
            return primary, secondary * self.rules.second_score, -team

        first, second = sorted(pair, key=standing, reverse=True)
        colour = next(filter(None, self.colour_rules(first, second)))
        return (first, second) if colour > 0 else (second, first)

    def colour_rules(self, first, second):
        """What 4.3.1 to 4.3.9 each give the first team; 0 if the rule does not decide."""
        ours, theirs = self.colours[first], self.colours[second]
        wish, other_wish = self.wish(first), self.wish(second)
        initial = WHITE if self.history.initial_colour is Colour.WHITE else BLACK
        yield 0 if ours or theirs else initial if first % 2 else -initial
        yield 0 if wish and other_wish else wish - other_wish
        yield wish if wish * other_wish < 0 else 0
        yield wish - other_wish
        yield sum(theirs) - sum(ours)
        yield from (b - a for a, b in zip(ours[::-1], theirs[::-1], strict=False))
        yield wish
        yield -ours[-1] if ours else 0
        yield theirs[-1]
