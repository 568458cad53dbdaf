"""The club rules by brute force: list every round, and take the first by the stated order."""

from collections import Counter
from functools import cache
from itertools import combinations

import networkx

from pairing.places import standings
from pairing.scoring import FORFEITS, Outcome

BYE = 0


def table(a, b):
    return (a, b) if a < b else (b, a)


def all_rounds(waiting, candidates=lambda first, others: others):
    if not waiting:
        yield ()
        return
    first, *others = waiting
    for opponent in candidates(first, others):
        for rest in all_rounds([n for n in others if n != opponent], candidates):
            yield (table(first, opponent), *rest)


def most_rounds(rounds, limit):
    """How many of these rounds, up to `limit`, can be played with no table twice."""

    @cache
    def longest(options, limit):
        best = 0
        for index, chosen in enumerate(options):
            if best == limit:
                break
            rest = tuple(other for other in options[index + 1 :] if not other & chosen)
            best = max(best, 1 + longest(rest, limit - 1))
        return best

    return longest(tuple(map(frozenset, rounds)), limit)


class Position:
    def __init__(self, history):
        self.history = history
        present = {player.number: player for player in history.present}
        self.score = {n: history.score(player) for n, player in present.items()}
        self.ranked = sorted(present, key=lambda n: (-self.score[n], n))
        records = [(n, record) for n, player in present.items() for record in player.records]
        self.met = Counter((n, r.opponent) for n, r in records if r.played)
        self.forfeited = {(n, r.opponent) for n, r in records if r.outcome in FORFEITS}
        self.byes = Counter(dict.fromkeys(present, 0))
        self.byes.update(n for n, r in records if r.outcome is Outcome.ALLOCATED_BYE)
        self.colours = {
            n: "".join(r.colour.value for r in player.records if r.played)
            for n, player in present.items()
        }
        place = {row.player: row.place for row in standings(history)}
        self.bye_order = sorted(present, key=lambda n: (self.byes[n], -place[n], -n))
        self.seats = [BYE] * (len(present) % 2) + self.ranked

    def rematches(self, tables):
        return {t for t in tables if self.met[t]}

    def second_byes(self, tables):
        return {(a, b) for a, b in tables if a == BYE and self.byes[b] > min(self.byes.values())}

    def not_apart(self, tables):
        rules = [r for r in self.history.forbidden if r.holds_in(self.history.rounds + 1)]
        return {t for t in tables if any(set(t) <= rule.players for rule in rules)}

    def bending(self, tables):
        """What a round gives up, the gravest first."""
        worn = [sum(self.met[t] >= times for t in tables) for times in range(2, 12)]
        counts = len(self.rematches(tables)), len(self.second_byes(tables))
        return (*counts, *worn, len(self.not_apart(tables)))

    def least_bending(self):
        """By networkx, for fields that are too large to list."""
        graph = networkx.Graph()
        for a, b in combinations(sorted(self.seats), 2):
            digits = self.bending([(a, b)])
            graph.add_edge(a, b, weight=int("".join(f"{digit:03}" for digit in digits)))
        return self.bending([table(*two) for two in networkx.min_weight_matching(graph)])

    def legal_rounds(self):
        return [r for r in all_rounds(self.seats) if not self.rematches(r) | self.second_byes(r)]

    def monrad(self):
        def candidates(first, others):
            if first == BYE:
                return self.bye_order
            return sorted(others, key=lambda n: (-self.score[n], (first, n) in self.forfeited))

        return set(min(all_rounds(self.seats, candidates), key=self.bending))

    def dutch(self):
        """For a position in which no rule has to give way."""
        rounds = [r for r in all_rounds(self.seats, self._halves) if not any(self.bending(r))]
        rounds = [r for r in rounds if BYE not in self.seats or r[0] == rounds[0][0]]
        settled = {n for t in rounds[0] if BYE in t for n in t}
        for score in sorted(set(self.score.values()), reverse=True):
            bracket = [n for n in self.ranked if self.score[n] >= score and n not in settled]
            options = {frozenset(t for t in r if set(t) <= set(bracket)) for r in rounds}
            chosen = min(options, key=lambda games: self._merit(games, bracket, score))
            rounds = [r for r in rounds if chosen <= set(r)]
            settled |= {n for t in chosen for n in t}
        return set(rounds[0])

    def _halves(self, first, others):
        if first == BYE:
            return self.bye_order
        group = [first] + [n for n in others if self.score[n] == self.score[first]]
        half = max(len(group) // 2, 1)
        return group[half:] + group[1:half][::-1] + others[len(group) - 1 :]

    def _merit(self, games, bracket, score):
        opponent = dict(games) | {b: a for a, b in games}
        choices, waiting = [], list(bracket)
        while waiting:
            first = waiting.pop(0)
            choices.append([*self._halves(first, waiting), None].index(opponent.get(first)))
            waiting = [n for n in waiting if n != opponent.get(first)]
        return (
            -len(games),
            -sum(
                self.score[a] != self.score[b] and score in (self.score[a], self.score[b])
                for a, b in games
            ),
            sum(self._needs(a) is not None and self._needs(a) == self._needs(b) for a, b in games),
            len(games & self.forfeited),
            choices,
        )

    def _needs(self, number):
        colours = self.colours[number]
        lead = colours.count("w") - colours.count("b")
        if abs(lead) > 1:
            return "b" if lead > 0 else "w"
        return {"ww": "b", "bb": "w"}.get(colours[-2:])
