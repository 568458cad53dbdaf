"""What is withheld from the public: draft rounds, coming start positions, personal details."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from django.db.models import Model

from tournaments.event.name_caches import remembered
from tournaments.event.rows import Rows
from tournaments.formats import FORMATS
from tournaments.models import Game, KeepApart, KeptApart, Match, Player, Round, Seat, SignUp, Stage
from tournaments.text.names import fold, short_name, surname_words
from tournaments.text.results import PENDING, POSTPONED, is_forfeit

_MOST_LETTERS = 3


def public_rows(rows: Rows, players: Mapping[int, Player] | None = None) -> Rows:
    """`players` are the public ones, if those are known already."""
    rounds = {pk: row for pk, row in rows.of(Round).items() if row.state == Round.State.PUBLISHED}
    matches = {pk: row for pk, row in rows.of(Match).items() if row.round_id in rounds}
    # That a round was taken back is news for the hall; what replaces it is not, yet.
    withdrawn = {
        pk: Round(pk=pk, stage_id=row.stage_id, number=row.number, version=row.version)
        for pk, row in rows.of(Round).items()
        if row.version and pk not in rounds
    }
    withheld: dict[type[Model], Mapping[int, Any]] = {
        Player: players or _public_players(rows),
        Round: rounds | _without_coming_positions(rows, rounds) | withdrawn,
        Match: matches,
        Seat: {pk: row for pk, row in rows.of(Seat).items() if row.round_id in rounds},
        Game: {pk: row for pk, row in rows.of(Game).items() if row.match_id in matches},
        KeepApart: {},
        KeptApart: {},
        SignUp: {},
    }
    return Rows(rows.tournament, {**rows.tables, **withheld})


def _without_coming_positions(rows: Rows, rounds: Mapping[int, Round]) -> dict[int, Round]:
    """A schedule is public in advance, but nobody may prepare its Chess960 positions."""
    scheduled = {pk for pk, stage in rows.of(Stage).items() if FORMATS[stage.system].fixed_schedule}
    drawn = [r for r in rounds.values() if r.stage_id in scheduled and r.start_position is not None]
    if not drawn:
        return {}
    matches = rows.of(Match)
    results = defaultdict(set)
    for game in rows.of(Game).values():
        results[matches[game.match_id].round_id].add(game.result)
    unfinished = [row.number for row in drawn if PENDING in results[row.pk]]
    current = min(unfinished, default=max(row.number for row in drawn))
    hidden = {}
    for row in drawn:
        # A forfeit or a postponement can be known days ahead.
        begun = not all(map(is_forfeit, results[row.pk] - {PENDING, POSTPONED}))
        if row.number > current and not begun:
            hidden[row.pk] = copy(row)
            hidden[row.pk].start_position = None
    return hidden


def _public_players(rows: Rows) -> dict[int, Player]:
    players = sorted(rows.of(Player).values(), key=lambda player: player.pk)
    if not rows.tournament.short_names:
        return {player.pk: _public_player(player, None) for player in players}
    names = distinct_short_names(tuple(player.name for player in players))
    return {p.pk: _public_player(p, name) for p, name in zip(players, names, strict=True)}


def _public_player(player: Player, short: str | None) -> Player:
    if short is None and not player.birth_date:
        return player
    public = copy(player)
    public.birth_date = ""
    if short is not None:
        public.name = short
        public.fide_id = ""  # it leads straight to the full name
    return public


@remembered(16)
def distinct_short_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """First name and initial. Two who would read alike get more letters, or else numbers."""
    shown = [short_name(name) for name in names]
    for alike in _alike(shown):
        for letters in range(2, _MOST_LETTERS + 1):
            longer = [_with_letters(names[index], letters) for index in alike]
            if not _alike(longer):
                for index, name in zip(alike, longer, strict=True):
                    shown[index] = name
                break
    for alike in _alike(shown):
        for number, index in enumerate(alike, 1):
            shown[index] += f" ({number})"
    return tuple(shown)


def _alike(names: Sequence[str]) -> list[list[int]]:
    places = defaultdict(list)
    for index, name in enumerate(names):
        places[fold(name)].append(index)
    return [indexes for indexes in places.values() if len(indexes) > 1]


def _with_letters(name: str, letters: int) -> str:
    """Such as "Ana Ru.". It always stops short of the whole surname."""
    short = short_name(name)
    first, _space, initial = short.removesuffix(".").rpartition(" ")
    surname, comma, _given = name.partition(",")
    words = surname_words(surname) if comma else surname_words(name)[::-1]
    word = next((w for w in words if w.isalpha() and w[0].upper() == initial.upper()), "")
    if not (word and short.endswith(".")):
        return short
    return f"{first} {initial}{word[1 : min(letters, len(word) - 1)]}."
