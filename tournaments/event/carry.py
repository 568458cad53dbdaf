"""What a revision that only brought results can take over from the one before.

Deriving everything again would cost a large hall more than its results do, most of it in garbage.
"""

from collections.abc import Collection

from tournaments.event.event import Event
from tournaments.event.privacy import public_rows
from tournaments.models import Game, Match, Report


def carry_over(old: Event, new: Event) -> None:
    """Nothing that is taken refers to `old`, so it can be freed."""
    edited = {model for model, rows in new.rows.tables.items() if rows is not old.rows.of(model)}
    was, now = old.rows.of(Game), new.rows.of(Game)
    if not edited <= {Game, Report} or was.keys() != now.keys() or _settings(old) != _settings(new):
        return
    games = [game for pk, game in now.items() if game is not was[pk]]
    _take(old, new, games)
    if "public" in vars(old):
        new.public = Event(public_rows(new.rows, old.public.players), whole=new)
        _take(old.public, new.public, [g for g in games if g.pk in new.public.rows.of(Game)])


def _settings(event: Event) -> list[object]:
    row = event.tournament
    return [f.value_from_object(row) for f in row._meta.concrete_fields if f.name != "revision"]


def _take(old: Event, new: Event, changed: Collection[Game]) -> None:
    _copy(old, new, "competitors", "alphabetical", "matches_by_round", "seats_by_round")
    games = new.rows.of(Game)
    new.games_by_match = dict(old.games_by_match) | {
        game.match_id: [games[each.pk] for each in old.games_by_match[game.match_id]]
        for game in changed
    }
    for phases in zip(old.phases, new.phases, strict=True):
        _copy(*phases, "stored_seeds", "seeds", "numbers")
        if "groups" in vars(phases[0]):
            for was, now in zip(*(phase.groups for phase in phases), strict=True):
                now.earlier_lines = vars(was).get("lines", was.earlier_lines)
    rounds = {new.rows.of(Match)[game.match_id].round_id for game in changed}
    reached = False
    for before, after in zip(old.sheets, new.sheets, strict=True):
        _copy(before, after, "_seat_of", "_seat_at")
        if not reached:
            _copy(before, after, "scores_before")
        if after.round.pk in rounds:
            reached = True
        else:
            _copy(before, after, "records")


def _copy(old: object, new: object, *properties: str) -> None:
    """Those of these cached properties that have been worked out."""
    vars(new).update({name: vars(old)[name] for name in properties if name in vars(old)})
