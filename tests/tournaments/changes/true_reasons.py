"""Every reason stored with a current draft is checked against the earlier rounds."""

from pairing.places import standings
from tests.tournaments.changes import keizer_reasons
from tournaments.display.why import explain
from tournaments.event import Side
from tournaments.models import KeepApart, KeptApart


def assert_reasons_are_true(draft):
    """Returns the reasons checked. A rematch, or a pair to be kept apart, must also be marked."""
    position, checked = Position(draft), []
    is_keizer = draft.phase.stage.system == "keizer"
    holds = keizer_reasons.holds if is_keizer else Position.holds
    have_met = keizer_reasons.met_lately if is_keizer else Position.have_met
    rematch = "early-rematch" if is_keizer else "rematch"
    allocated = [bye for bye in draft.byes if bye.seat.kind == "U"]
    rows = [(t.white, t.match, [side.competitor for side in t.sides]) for t in draft.tables]
    for place, row, seated in rows + [(bye, bye.seat, [bye.competitor]) for bye in allocated]:
        assert "No reasons" not in explain(place)
        for why, *entries in row.reasons:
            named = [position.by_entry[entry] for entry in entries]
            assert holds(position, why, seated, named), f"{explain(place)} {position}"
            checked.append(why)
        if len(seated) == 2:
            assert ([rematch] in row.reasons) == have_met(position, *seated)
            assert (["not-kept-apart"] in row.reasons) == position.are_apart(*seated)
    return checked


def assert_arena_reasons_are_true(before, after):
    """For the games that are new. Returns the reasons checked."""
    checked = []
    for table in (t for t in after.phase.floor.tables if before.table(t.match.pk) is None):
        one, other = (side.competitor for side in table.sides)
        ours, theirs = (after.phase.floor.games_of(each)[:-1] for each in (one, other))
        met = any(s.opponent.competitor is other and s.outcome.value not in "+-" for s in ours)
        level = len({table.sheet.scores_before[each.id] for each in (one, other)}) == 1
        whys = [reason[0] for reason in table.match.reasons]
        assert "No reasons" not in explain(table.white)
        assert ("met-before" in whys, "first-meeting" in whys) == (met, not met)
        assert ("same-score" in whys) == level
        assert one.is_here and other.is_here and all(s.table.finished for s in ours + theirs)
        assert not {s.opponent.competitor for s in ours[-1:] + theirs[-1:]} & {one, other}
        checked += whys
    return checked


class Position:
    def __init__(self, draft):
        self.draft, self.event = draft, draft.event
        self.by_entry = {c.entrant.entry: c for c in self.event.competitors.values()}
        group = draft.phase.groups[0]
        present = [group.competitors[player.number] for player in group.history.present]
        self.order = sorted(present, key=lambda c: (-self.score(c), group.numbers[c.id]))
        self.placed = self.order
        if draft.phase.stage.system == "team-swiss":  # the order in which the bye is refused
            self.placed = sorted(self.order, key=lambda c: (-self.score(c), len(self.games(c))))
        elif draft.phase.stage.system != "dutch":  # the club systems go by tie-breaks too
            place = {group.competitors[s.player]: s.place for s in standings(group.history)}
            self.placed = sorted(self.order, key=place.get)

    def __repr__(self):
        rounds = (" ".join(p.outcome.value for p in self.places(c)) for c in self.order)
        return str(
            [(c.name, str(self.score(c)), r) for c, r in zip(self.order, rounds, strict=True)]
        )

    def holds(self, why, seated, named):
        one, other = seated[0], seated[-1]
        if "bye" in why:
            return self.holds_for_bye(why, one, named)
        match why:
            case "first-round-halves":
                playing = [c for c in self.order if c not in self.drawn_byes()]
                first, second = sorted(map(self.order.index, seated))
                return self.draft.index == 1 and first <= len(playing) // 2 <= second
            case "neighbours":  # perhaps with the bye of the first draw between them
                first, second = sorted(map(self.order.index, seated))
                return second - first <= 1 + len(self.order) % 2
            case "same-score":
                return self.score(one) == self.score(other)
            case "float" | "upfloat":
                high, low = named if why == "float" else named[::-1]
                return set(named) == set(seated) and self.score(high) > self.score(low)
            case "rematch-avoided":
                return named[0] in seated and self.have_met(*named)
            case "kept-apart":
                return named[0] in seated and self.are_apart(*named)
            case "colour-due" | "colour-yielded" | "colour-breach":
                return set(named) <= set(seated) and bool(self.games(named[0]))
            case "both-colours":
                table = self.draft.places[one.id].table
                return [board.white_side.competitor for board in table.boards] == seated
            case "starts-with-black":
                return named == [other] and self.white_starts(other) > self.white_starts(one)
            case "colour-by-number":
                return not (self.games(one) or self.games(other))
        return True  # the rest are about the search, which tests/pairing checks

    def holds_for_bye(self, why, one, named):
        below = self.placed[self.placed.index(one) + 1 :]
        match why:
            case "bye-lowest" | "bye-lowest-team":
                return len(self.order) % 2 and all(map(self.has_had_bye, below))
            case "bye-passed-over":
                return set(named) <= set(below) and all(map(self.has_had_bye, named))
            case "bye-moved-up":
                return len(self.order) % 2 and set(named) <= set(below)
            case "bye-by-criteria":
                return any(self.score(c) == self.score(one) for c in below)
        return why == "second-bye" and self.has_had_bye(one)

    def drawn_byes(self):
        return [bye.competitor for bye in self.draft.byes if bye.seat.kind == "U"][:1]

    def score(self, competitor):
        return self.draft.scores_before[competitor.id]

    def places(self, competitor):
        places = (sheet.places.get(competitor.id) for sheet in self.draft.phase.published)
        return [place for place in places if place]

    def games(self, competitor):
        sides = (place for place in self.places(competitor) if isinstance(place, Side))
        return [side for side in sides if side.outcome.value not in "+-"]

    def white_starts(self, competitor):
        rounds = [side.table.sheet.number for side in self.games(competitor) if side.is_first]
        return len(rounds), rounds[-1:]

    def have_met(self, one, other):
        return any(side.opponent.competitor is other for side in self.games(one))

    def has_had_bye(self, competitor):
        barring = "U+F" if self.draft.phase.stage.system in ("dutch", "team-swiss") else "U"
        return any(place.outcome.value in barring for place in self.places(competitor))

    def are_apart(self, one, other):
        members = self.event.rows.of(KeptApart).values()
        return any(
            {one.id, other.id} <= {m.entrant_id for m in members if m.group_id == pk}
            for pk, group in self.event.rows.of(KeepApart).items()
            if self.draft.number <= (group.last_round or self.draft.number)
        )
