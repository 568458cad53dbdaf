"""What a revision that only brought results, or a draw, can take over from the one before.

Deriving everything again would cost a large hall more than its results do, most of it in garbage.
"""

from collections.abc import Collection
from typing import Any

from django.db.models import Model

from tournaments.event.event import Event, copy_cached
from tournaments.event.privacy import public_rows
from tournaments.models import Game, Match, Report, Round, Seat, Seed


def carry_over(old: Event, new: Event) -> None:
    """Nothing that is taken refers to `old`, so it can be freed."""
    edited = {model for model, rows in new.rows.tables.items() if rows is not old.rows.of(model)}
    if not edited <= {Game, Report, Round, Match, Seat, Seed} or _settings(old) != _settings(new):
        return
    was, now = old.rows.of(Game), new.rows.of(Game)
    if not edited <= {Game, Report} or was.keys() != now.keys():
        _take_untouched_rounds(old, new)
        return
    games = [game for pk, game in now.items() if game is not was[pk]]
    copy_cached(old, new, "age_groups", "prize_ages")
    _take(old, new, games)
    if "public" in vars(old):
        new.public = new.made_public(public_rows(new.rows, old.public.players))
        _take(old.public, new.public, [g for g in games if g.pk in new.public.rows.of(Game)])


def _settings(event: Event) -> list[object]:
    row = event.tournament
    return [f.value_from_object(row) for f in row._meta.concrete_fields if f.name != "revision"]


def _take(old: Event, new: Event, changed: Collection[Game]) -> None:
    copy_cached(old, new, "players")
    copy_cached(old, new, "competitors", "matches_by_round", "seats_by_round")
    games = new.rows.of(Game)
    new.games_by_match = dict(old.games_by_match) | {
        game.match_id: [games[each.pk] for each in old.games_by_match[game.match_id]]
        for game in changed
    }
    for phases in zip(old.phases, new.phases, strict=True):
        copy_cached(*phases, "stored_seeds", "seeds", "numbers")
        if "groups" in vars(phases[0]):
            for was, now in zip(*(phase.groups for phase in phases), strict=True):
                now.previous_lines = vars(was).get("lines", was.previous_lines)
    rounds = {new.rows.of(Match)[game.match_id].round_id for game in changed}
    reached = False
    for before, after in zip(old.sheets, new.sheets, strict=True):
        copy_cached(before, after, "_seat_of", "_seat_at")
        if not reached:
            copy_cached(before, after, "scores_before")
        if after.round.pk in rounds:
            reached = True
        else:
            copy_cached(before, after, "records")


def _take_untouched_rounds(old: Event, new: Event) -> None:
    """Records hold pairing numbers, and in a knockout they also depend on the round after."""
    matches = {**old.rows.of(Match), **new.rows.of(Match)}
    touched = {matches[game.match_id].round_id for game in _differing(old, new, Game)}
    touched |= {row.round_id for model in (Match, Seat) for row in _differing(old, new, model)}
    for was, now in zip(old.phases, new.phases, strict=True):
        known = {sheet.round.pk: sheet for sheet in was.sheets if "records" in vars(sheet)}
        if known and not now.format.needs_winner and was.numbers == now.numbers:
            for sheet in now.sheets:
                if sheet.round.pk in known and sheet.round.pk not in touched:
                    copy_cached(known[sheet.round.pk], sheet, "records")


def _differing(old: Event, new: Event, model: type[Model]) -> list[Any]:
    """The rows that were added, removed or changed, as they were and as they are."""
    was, now = old.rows.of(model), new.rows.of(model)
    return [
        row
        for one, other in ((was, now), (now, was))
        for pk, row in one.items()
        if other.get(pk) is not row
    ]
