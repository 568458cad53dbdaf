"""What each reason of a Keizer draft claims, checked against the ladder and the earlier rounds."""

from tournaments.event import Side


def met_lately(position, one, other):
    gap = position.draft.phase.stage.rematch_gap
    return any(
        game.opponent.competitor is other and position.draft.number - game.table.sheet.number <= gap
        for game in position.games(one)
    )


def holds(position, why, seated, named):
    draft, white, black = position.draft, seated[0], seated[-1]
    group = draft.phase.groups[0]
    scores = {line.competitor: line.points for line in group.lines}

    def colours(competitor, against=None):
        games = position.games(competitor)
        return "".join(g.seat.kind for g in games if against in (None, g.opponent.competitor))

    def balance(competitor):
        return colours(competitor).count("w") - colours(competitor).count("b")

    def byes(competitor):
        places = position.places(competitor)
        return sum(not isinstance(p, Side) and p.seat.kind == "U" for p in places)

    first, others = (named[0], named[1:]) if named else (None, [])
    claims = {
        "next-on-ladder": lambda: set(named) == set(seated) and scores[first] >= scores[others[0]],
        "passed-as-recent": lambda: all(met_lately(position, first, c) for c in others),
        "passed-as-apart": lambda: all(position.are_apart(first, c) for c in others),
        "passed-for-the-rest": lambda: not any(met_lately(position, first, c) for c in others),
        "white-by-reversal": lambda: first is white and colours(white, black).endswith("b"),
        "white-by-balance": lambda: first is white and balance(white) < balance(black),
        "white-after-black": lambda: colours(first)[-1:] == "b" != colours(black)[-1:],
        "white-as-lower": lambda: first is white and scores[white] <= scores[black],
        "bye-fewest": lambda: all(
            (byes(c), scores[c]) >= (byes(white), scores[white]) for c in position.order
        ),
        "bye-had-more": lambda: all(
            byes(c) > byes(white) and scores[c] <= scores[white] for c in named
        ),
        "second-bye": lambda: byes(white) > 0,
        "early-rematch": lambda: met_lately(position, white, black),
    }
    return claims[why]() if why in claims else position.holds(why, seated, named)
