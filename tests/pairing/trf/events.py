"""Files and reports for the tests to read and write."""

import random
from dataclasses import replace
from datetime import date
from pathlib import Path

from pairing.berger import berger_schedule
from pairing.history import History, Player, Record, TeamRules
from pairing.scoring import Colour, Outcome, Scoring
from pairing.trf import Event, Report, Team

FILES = Path(__file__).with_name("files")
MIRROR = {
    Outcome.WIN: Outcome.LOSS,
    Outcome.DRAW: Outcome.DRAW,
    Outcome.LOSS: Outcome.WIN,
    Outcome.FORFEIT_WIN: Outcome.FORFEIT_LOSS,
    Outcome.FORFEIT_LOSS: Outcome.FORFEIT_WIN,
}


def player(number, *cells, points="", name=None, rating=""):
    """A 001 line; a cell is written as in the file, without its leading blanks."""
    name = f"Player {number}" if name is None else name
    start = f"001 {number:4}      {name:33} {rating:>4}{'':28}{points:>4}     "
    return start + "".join(f"{cell:>10}" for cell in cells)


def trf(*lines):
    return "\n".join(lines) + "\n"


def four(*lines, points=("", "", "", "")):
    """Four players after one round of three: 1 beat 3, and 4 drew with 2."""
    cells = ("3 w 1", "4 b =", "1 b 0", "2 w =")
    players = (player(n + 1, cells[n], points=points[n]) for n in range(4))
    return trf(*players, "XXR 3", *lines)


def league(seed, teams=5, boards=4, win=20, games_first=False):
    """A team round robin with reserves, changed line-ups, empty boards and forfeits."""
    lots = random.Random(seed)
    size = boards + 1
    rosters = {t: tuple(range((t - 1) * size + 1, t * size + 1)) for t in range(1, teams + 1)}
    games = {number: [] for roster in rosters.values() for number in roster}
    matches = {team: [] for team in rosters}
    lineups = {team: [] for team in rosters}
    schedule = berger_schedule(teams)
    for pairing in schedule:
        for records in games.values():
            records.append(Record(Outcome.ZERO_BYE))
        for bye in pairing.byes:
            matches[bye.player].append(Record(Outcome.REST, boards=(Outcome.REST,) * boards))
            lineups[bye.player].append(())
        for pair in pairing.pairs:
            white, black = (_lineup(lots, rosters[t], boards) for t in (pair.white, pair.black))
            ours, theirs = zip(*_play(lots, white, black, games), strict=True)
            outcome = _match_outcome(ours, theirs)
            matches[pair.white].append(Record(outcome, pair.black, Colour.WHITE, ours))
            matches[pair.black].append(Record(MIRROR[outcome], pair.white, Colour.BLACK, theirs))
            lineups[pair.white].append(white)
            lineups[pair.black].append(black)
    unused_bye = 0 if teams % 2 else 5  # in an odd field the file's bye is the rest
    people = (Player(n, f"Player {n}", 2400 - 7 * n, tuple(own)) for n, own in games.items())
    return Report(
        History(tuple(people), len(schedule)),
        Event("League", start=date(2026, 6, 1), system="BERGER_TEAM_ROUNDROBIN"),
        teams=tuple(Team(t, f"Team {t}", rosters[t], tuple(lineups[t])) for t in rosters),
        team_history=History(
            tuple(Player(t, f"Team {t}", None, tuple(matches[t])) for t in rosters),
            len(schedule),
            Scoring(win=win, draw=10, bye=unused_bye * 2),
            fixed_schedule=True,
            teams=TeamRules(boards, Scoring(bye=unused_bye), games_first),
        ),
    )


def with_history(report, **changes):
    return replace(report, history=replace(report.history, **changes))


def _lineup(lots, roster, boards):
    chosen = lots.sample(roster, boards)
    lineup = chosen if lots.random() < 0.3 else sorted(chosen)
    if lots.random() < 0.2:
        lineup[-1] = None
    return tuple(lineup)


def _play(lots, white, black, games):
    for board, (one, other) in enumerate(zip(white, black, strict=True)):
        if one and other:
            ours = lots.choices(list(MIRROR), [4, 4, 4, 1, 1] if board else [1, 1, 1, 0, 0])[0]
            theirs = MIRROR[ours]
        else:
            ours, theirs = (
                Outcome.FORFEIT_WIN if seated else Outcome.FORFEIT_LOSS for seated in (one, other)
            )
        colour = Colour.BLACK if board % 2 else Colour.WHITE
        if one:
            games[one][-1] = Record(ours, other, colour) if other else Record(ours)
        if other:
            games[other][-1] = Record(theirs, one, colour.other) if one else Record(theirs)
        yield ours, theirs


def _match_outcome(ours, theirs):
    lead = sum(map(Scoring().points, ours)) - sum(map(Scoring().points, theirs))
    return Outcome.WIN if lead > 0 else Outcome.LOSS if lead < 0 else Outcome.DRAW
