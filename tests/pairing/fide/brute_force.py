"""The Dutch system by listing every candidate of every bracket. For a dozen players at most.

It shares nothing with the engine but the allocation of colours, and it generates candidates in
the very order of article 4, which the engine never does.
"""

from functools import cache
from itertools import combinations, permutations

from pairing.colours import Strength, clash, colour_of_higher, colours_by_number, preference
from pairing.scoring import Colour, Outcome


def brute_force(history):
    """Sorted (white, black) pairs, the bye as (player, 0). Empty if there is no pairing."""
    return Round(history).pair()


class Round:
    def __init__(self, history):
        self.history = history
        self.number = history.rounds + 1
        self.score = {p.number: self.score_before(p.number, self.number) for p in history.present}
        self.ranked = sorted(self.score, key=lambda p: (-self.score[p], p))
        self.wish = {p.number: preference(p) for p in history.present}
        self.by_number = colours_by_number(history)
        self.compatible = cache(self.compatible)
        self.completes = cache(self.completes)
        self.look_ahead = cache(self.look_ahead)
        self.bye_score = None

    def records(self, player):
        return self.history.by_number[player].records

    def score_before(self, player, number):
        virtual = self.history.by_number[player].virtual_points[number - 1 : number]
        return sum(map(self.history.points, self.records(player)[: number - 1])) + sum(virtual)

    def floated(self, player, ago):
        """1 for a downfloat, -1 for an upfloat."""
        number = self.number - ago
        if number < 1:
            return 0
        record = self.records(player)[number - 1]
        if not record.played:
            gained = self.history.points(record) > self.history.scoring.loss
            return int(gained or record.outcome is Outcome.ALLOCATED_BYE)
        gap = self.score_before(player, number) - self.score_before(record.opponent, number)
        return (gap > 0) - (gap < 0)

    def topscorer(self, player):
        half = self.history.rounds * self.history.scoring.win / 2
        return self.number == self.history.total_rounds and self.score[player] > half

    def may_have_bye(self, player):
        return not any(
            r.outcome is Outcome.ALLOCATED_BYE or self.history.points(r) >= self.history.scoring.win
            for r in self.records(player)
            if not r.played
        )

    def compatible(self, a, b):
        return not (
            any(r.played and r.opponent == b for r in self.records(a))
            or any(f.holds_in(self.number) and {a, b} <= f.players for f in self.history.forbidden)
            or (clash(self.wish[a], self.wish[b]) and not (self.topscorer(a) or self.topscorer(b)))
        )

    def completes(self, players, bye_score):
        if len(players) % 2:
            takers = [p for p in players if self.score[p] == bye_score and self.may_have_bye(p)]
            return any(self.completes(without(players, [p]), None) for p in takers)
        return not players or any(
            self.compatible(players[0], p) and self.completes(without(players[1:], [p]), None)
            for p in players[1:]
        )

    def pair(self):
        scores = sorted(set(self.score.values()))
        self.bye_score = next((s for s in scores if self.completes(tuple(self.ranked), s)), None)
        if self.bye_score is None:
            return []
        boards, moved = [], ()
        for score in reversed(scores):
            candidates = self.admissible(moved, score)
            pairs, moved = min(candidates, key=lambda c: self.quality(moved, score, *c))
            boards += [(a, b) if self.colour(a, b) is Colour.WHITE else (b, a) for a, b in pairs]
        return sorted(boards + [(player, 0) for player in moved])

    def colour(self, higher, lower):
        return colour_of_higher(self.wish[higher], self.wish[lower]) or self.by_number[higher]

    def admissible(self, moved, score):
        """The candidates that keep C1-C5 and have the most pairs (C6), in order of generation."""
        residents = tuple(p for p in self.ranked if self.score[p] == score)
        lower = tuple(p for p in self.ranked if self.score[p] < score)
        for count in range(min(len(residents), (len(moved) + len(residents)) // 2), -1, -1):
            found = [
                (pairs, floaters)
                for pairs in self.candidates(moved, residents, count)
                for floaters in [without(moved + residents, [p for pair in pairs for p in pair])]
                if self.completes(floaters + lower, self.bye_score)
            ]
            if found:
                return found
        raise AssertionError("C4 held for the bracket above, so some candidate must do")

    def candidates(self, moved, residents, count):
        for paired in range(min(len(moved), count), -1, -1):
            for s1 in combinations(moved, paired):
                for pairs in self.transpositions(s1, residents):
                    remainder = without(residents, [b for _, b in pairs])
                    for s1r, s2r in exchanges(remainder, count - paired):
                        yield from (pairs + rest for rest in self.transpositions(s1r, s2r))

    def transpositions(self, s1, s2):
        for order in permutations(s2, len(s1)):
            if all(map(self.compatible, s1, order)):
                yield [
                    tuple(sorted(pair, key=self.ranked.index))
                    for pair in zip(s1, order, strict=True)
                ]

    def scores(self, players):
        return sorted((self.score[p] for p in players), reverse=True)

    def look_ahead(self, floaters, score):
        following = max((s for s in self.score.values() if s < score), default=None)
        if following is None:
            return ()
        return min((len(d), self.scores(d)) for _, d in self.admissible(floaters, following))

    def quality(self, moved, score, pairs, floaters):
        """C7 to C21."""
        gets_bye = len(floaters) == 1 and len(self.ranked) % 2 and self.bye_score >= score
        unplayed = sum(not r.played for r in self.records(floaters[0])) if gets_bye else 0
        key = [self.scores(floaters), self.look_ahead(floaters, score), unplayed]
        key += self.colour_faults(pairs)
        gaps = []
        for ago in 1, 2:
            down = [p for p in floaters if self.floated(p, ago) == 1]
            up = [a for a, b in pairs if a in moved and self.floated(b, ago) == -1]
            key += [len(without(down, moved)), len(up)]
            gaps += [self.scores(p for p in down if p in moved), self.scores(up)]
        return key + gaps

    def colour_faults(self, pairs):
        """C10 to C13."""
        given = [
            (self.wish[player], colour)
            for a, b in pairs
            for player, colour in [(a, self.colour(a, b)), (b, self.colour(a, b).other)]
        ]
        at_top = [
            entry
            for place, entry in enumerate(given)
            if any(map(self.topscorer, pairs[place // 2]))
        ]
        denied = [wish.strength for wish, colour in given if wish.colour is colour.other]
        return [
            sum(wish.unbalanced_by(colour) for wish, colour in at_top),
            sum(wish.third_running(colour) for wish, colour in at_top),
            len(denied),
            denied.count(Strength.STRONG),
        ]


def without(players, gone):
    return tuple(player for player in players if player not in gone)


def exchanges(players, size):
    """S1 and S2 after each exchange, in the order of art. 4.3."""
    s1, s2 = range(size), range(size, len(players))
    for count in range(size + 1 if 2 * size <= len(players) else 0):
        swaps = [(out, into) for out in combinations(s1, count) for into in combinations(s2, count)]
        swaps.sort(key=lambda s: (sum(s[1]) - sum(s[0]), [-n for n in reversed(s[0])], s[1]))
        for out, into in swaps:
            top = tuple(players[n] for n in sorted(without(s1, out) + into))
            yield top, without(players, top)
