"""Creating a tournament from a `pairing` history, such as one from the generators."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from pairing.history import History, Player
from pairing.pairs import Pair, Pairing
from pairing.scoring import Colour, Outcome
from tournaments import models
from tournaments.actions.entrants.players import Roster, enter
from tournaments.actions.rounds.seating import NewBye, NewTable, new_games, seat
from tournaments.actions.write import Write, creating
from tournaments.event import Competitor
from tournaments.formats import FORMATS
from tournaments.text.phrases import Phrase

_ByNumber = Mapping[int, Competitor]  # by pairing number


def adopt(
    tournament: models.Tournament,
    stage: models.Stage,
    history: History,
    pairings: Sequence[Pairing] = (),
) -> models.Link:
    """Keeps the history's numbers, rounds and results. `pairings` give each round's board order."""
    system = FORMATS[stage.system]
    rosters = [
        Roster(
            models.Entrant(status=models.Entrant.Status.HERE),
            [models.Player(name=player.name, rating=player.rating)],
        )
        for player in history.players
    ]
    with creating(tournament, "create") as (write, link):
        stage.tournament_id, stage.order = tournament.pk, models.Stage.Order.LISTED
        stage.set_scoring(history.scoring)
        stage.initial_colour = history.initial_colour.value
        stage.tiebreaks = list(history.tiebreaks) or system.default_tiebreaks(tournament)
        if "planned_rounds" in system.settings:
            stage.planned_rounds = history.total_rounds
        write.create(stage)
        enter(write, rosters)
        field = dict(zip(history.by_number, write.reread().competitors.values(), strict=True))
        write.create_all(
            [models.Seed(stage=stage, entrant_id=c.id, number=n) for n, c in field.items()]
        )
        for index in range(history.rounds):
            pairs = pairings[index].pairs if pairings else tuple(_pairs(history, index))
            _adopt_round(write, stage, history, field, index, pairs)
        if history.absent:  # for the next round only
            row = write.create(models.Round(stage=stage, number=history.rounds + 1))
            seat(
                write, row, [], [NewBye(field[n], Outcome.ZERO_BYE) for n in sorted(history.absent)]
            )
        write.summary = Phrase("created")
    return link


def _pairs(history: History, index: int) -> Iterator[Pair]:
    for player in history.players:
        record = player.records[index]
        if record.opponent and record.colour is Colour.WHITE:
            yield Pair(player.number, record.opponent)


def _adopt_round(
    write: Write,
    stage: models.Stage,
    history: History,
    field: _ByNumber,
    index: int,
    pairs: Sequence[Pair],
) -> None:
    def outcome(player: Player) -> Outcome:
        return player.records[index].outcome

    tables = []
    for number, pair in enumerate(pairs, 1):
        white, black = field[pair.white], field[pair.black]
        games = new_games(white, black, range(1, stage.legs + 1))
        both = history.by_number[pair.white], history.by_number[pair.black]
        games[0].result = "".join(outcome(player).value for player in both)
        tables.append(NewTable(number, white, black, games))
    byes = [
        NewBye(field[player.number], outcome(player))
        for player in history.players
        if not player.records[index].opponent and outcome(player) is not Outcome.ZERO_BYE
    ]
    published = models.Round.State.PUBLISHED
    row = write.create(models.Round(stage=stage, number=index + 1, state=published, version=1))
    seat(write, row, tables, byes)
