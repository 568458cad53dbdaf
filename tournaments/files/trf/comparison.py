"""After an import: the tournament's games and points against those of the file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from pairing import trf
from pairing.history import History, Player
from pairing.scoring import Outcome, in_points
from tournaments.event import Event
from tournaments.files.assembly import BadFileError
from tournaments.models import Game
from tournaments.text.figures import figure
from tournaments.text.results import outcomes

_MOST_GAMES_NAMED = 5


def require_same_games(report: trf.Report, event: Event, ids: Mapping[int | None, int]) -> None:
    """Refuses if a game was lost, doubled or changed. `ids` are the players' by starting rank."""
    stored = Counter[tuple[int | None, int | None, Outcome]]()
    for game in event.rows.of(Game).values():
        white, black = outcomes(game.result)
        stored.update(
            [(game.white_id, game.black_id, white), (game.black_id, game.white_id, black)]
        )
    people, faults = report.history.by_number, []
    for person in people.values():
        for number, record in enumerate(person.records, 1):
            if record.opponent:
                key = ids.get(person.number), ids.get(record.opponent), record.outcome
                stored[key] -= 1
                if stored[key] < 0 and person.number < record.opponent:
                    names = {"one": person.name, "other": people[record.opponent].name}
                    faults.append(_("%(one)s – %(other)s in round %(n)d") % (names | {"n": number}))
    faults += [
        f"{event.players[one]} – {event.players[other]}"
        for (one, other, outcome), count in stored.items()
        # The rosters stand in for a match that has not begun.
        if count > 0 and one and other and one < other and outcome is not Outcome.PENDING
    ]
    if faults:
        sentence = _("Nothing is imported, as these games would not be as in the file: %(games)s.")
        raise BadFileError(sentence % {"games": "; ".join(faults[:_MOST_GAMES_NAMED])})


def score_differences(report: trf.Report, event: Event) -> Iterator[str]:
    """Names each entrant who scores differently here than by the file's own results."""
    history, phase = report.entrants, event.phase
    if not (history.rounds and phase.format.shows_points):
        return
    ours = phase.groups[0].history
    for theirs, entrant in zip(history.players, ours.players, strict=True):
        stated, found = _scores(history, theirs), _scores(ours, entrant)
        if history.teams and stated != found:
            yield _(
                "%(name)s scores differently here: games count 1, ½ and 0, the games "
                "decide a match, and each board of a bye has the match’s share of a win."
            ) % {"name": entrant.name}
        elif (there := _total(stated)) != (here := _total(found)):
            sentence = _("%(name)s scores %(here)s here, and %(there)s in the file.")
            yield sentence % {"name": entrant.name, "here": here, "there": there}


def _scores(history: History, entrant: Player) -> list[tuple[int, int]]:
    if not history.teams:
        return [(history.points(record), 0) for record in entrant.records]
    return [(history.scoring.points(r.outcome), history.game_points(r)) for r in entrant.records]


def _total(scores: list[tuple[int, int]]) -> str:
    return figure(in_points(sum(points for points, _games in scores)))
