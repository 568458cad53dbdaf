"""One part-played tournament of every format, with invented names."""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import product

from django.utils import timezone

from pairing.scoring import MATCH_POINTS, Outcome
from tournaments.actions.entrants.byes import book_bye
from tournaments.actions.entrants.players import Roster
from tournaments.actions.results.entering import SubmittedResult, enter_result
from tournaments.actions.rounds.draws import draw, publish
from tournaments.actions.rounds.playoff import rule_on_tie, start_playoff
from tournaments.actions.setup.create import create
from tournaments.actions.write import Actor
from tournaments.event import Board, Event, load_event
from tournaments.formats import FORMATS, PLAYOFF, Sample
from tournaments.management.demo_prizes import add_demo_prizes
from tournaments.models import Entrant, Link, Player, Stage, Tournament
from tournaments.text.results import BLACK_WINS, DRAWN, PENDING, WHITE_WINS

_WOMEN = ("Ana", "Cleo", "Elif", "Gita", "Inès", "Kira", "Mei", "Noor", "Pia", "Rosa", "Tove")
_MEN = ("Ben", "Dev", "Finn", "Hugo", "Jon", "Łukasz", "Otto", "Sami", "Umar", "Yusuf", "Zeno")
_SURNAMES = (
    "Alderby", "Brightwater", "Corvane", "Dunmarrow", "Elstow", "Fairlock", "Galloren",
    "Hollowmere", "Iverleigh", "Juniper", "Kestrel", "Larkspur", "Marrowby", "Northcote",
    "Oakhollow", "Pellwick", "Quillon", "Rookwood", "Stonemere", "Thistledown", "Underhay",
    "Varrow", "Wrenfield", "Yarrowby",
)  # fmt: skip
_CLUBS = ("Riverside", "Old Mill", "Harbour Street", "Beacon Hill", "Castle Green")
_TEAMS = (*_CLUBS, "North Quay", "Market Cross")
_ENTRANTS_FOR_PRIZES = 20


# Beyond each format's own sample: teams, and a playoff.
_COMBINATIONS = (
    ("round-robin", Sample("Team League", 5, 2, tournament={"boards": 4})),
    (
        "round-robin",
        Sample(
            "Groups and Playoff",
            8,
            3,
            {"groups": 2},
            playoff={"qualifiers": 2, "minutes": 5, "increment": 3},
        ),
    ),
)


def create_demos() -> Iterator[Link]:
    for system, sample in [*((key, each.sample) for key, each in FORMATS.items()), *_COMBINATIONS]:
        lots = random.Random(sample.name)
        details = {"minutes": 15, "increment": 10, "venue": "The Old Library", **sample.tournament}
        tournament = Tournament(name=sample.name, starts_on=timezone.localdate(), **details)
        scoring = vars(MATCH_POINTS) if tournament.for_teams else {}
        settings = {f"{outcome}_points": value for outcome, value in scoring.items()}
        stages = [Stage(system=system, random_seed=1, **settings | dict(sample.stage))]
        if sample.playoff:
            stages.append(Stage(system=PLAYOFF, random_seed=1, **sample.playoff))
        link = create(
            tournament, stages, invented_rosters(sample.entrants, tournament.boards, lots)
        )
        actor = Actor.of(link)
        if sample.entrants >= _ENTRANTS_FOR_PRIZES:
            add_demo_prizes(actor)
        if sample.absent_each_round:
            _book_absences(actor, sample, lots)
        for number in range(1, sample.rounds_played + 1):
            play_round(actor, number, lots, share=1)
        if sample.playoff:
            _qualify(actor)
        play_round(actor, sample.rounds_played + 1, lots, share=0.5)
        yield link


def invented_rosters(entrants: int, boards: int, lots: random.Random) -> list[Roster]:
    first_names = lots.sample([*product(_WOMEN, "w"), *product(_MEN, "m")] * 2, entrants * boards)
    clubs = _CLUBS if boards == 1 else _TEAMS[:entrants]
    players = [
        Player(
            name=f"{first} {surname}",
            sex=sex,
            rating=lots.randrange(1100, 2250),
            club=clubs[number % len(clubs)],
            birth_date=str(timezone.localdate().year - lots.choice((9, 11, 13, 17, 30, 44, 68))),
        )
        for number, ((first, sex), surname) in enumerate(
            zip(first_names, lots.sample(_SURNAMES, entrants * boards), strict=True)
        )
    ]
    if boards == 1:
        return [Roster(Entrant(), [player]) for player in players]
    teams = (sorted(players[n::entrants], key=lambda p: -(p.rating or 0)) for n in range(entrants))
    return [Roster(Entrant(name=team[0].club), team) for team in teams]


def _book_absences(actor: Actor, sample: Sample, lots: random.Random) -> None:
    entrants = list(_event(actor).competitors)
    for number in range(1, sample.rounds_played + 3):
        for entrant_id in lots.sample(entrants, sample.absent_each_round):
            kind = Outcome.HALF_BYE if lots.random() < 0.75 else Outcome.FULL_BYE
            book_bye(actor, entrant_id, number, kind)


def play_round(actor: Actor, number: int, lots: random.Random, share: float) -> None:
    draw(actor, number)
    publish(actor, number)
    boards = _event(actor).published[number - 1].boards
    for board in boards[: int(len(boards) * share)]:
        game = board.game
        entry = SubmittedResult(
            game.pk, game.white_id, game.black_id, PENDING, _result(board, lots)
        )
        enter_result(actor, entry)


def _result(board: Board, lots: random.Random) -> str:
    if lots.random() < 0.25 and not board.table.sheet.phase.format.needs_winner:
        return DRAWN
    white, black = ((p and p.rating) or 0 for p in (board.white, board.black))
    return WHITE_WINS if white + lots.gauss(0, 300) > black else BLACK_WINS


def _qualify(actor: Actor) -> None:
    while (qualification := _event(actor).qualification) and (tie := qualification.tie):
        rule_on_tie(actor, [competitor.id for competitor in tie.competitors[: tie.places]])
    start_playoff(actor)


def _event(actor: Actor) -> Event:
    return load_event(Tournament.objects.get(pk=actor.tournament.pk))
