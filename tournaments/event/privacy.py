"""The rows of the public event: no drafts, no coming start positions, and short names if asked."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Model

from pairing.by_hand import BREACHES
from tournaments.event.name_caches import name_cache
from tournaments.event.namesakes import distinctions
from tournaments.event.public_columns import PUBLIC, M, public_row
from tournaments.event.rows import TABLES, Rows
from tournaments.formats import FORMATS
from tournaments.models import Game, Match, Player, Report, Round, Seat, Stage
from tournaments.text.identity import name_key
from tournaments.text.names import fold
from tournaments.text.results import PENDING, POSTPONED, is_forfeit
from tournaments.text.short_names import short_name

_MOST_LETTERS = 3
_PUBLIC_REASONS = {why.value for why in BREACHES}


def public_rows(
    rows: Rows, players: Mapping[int, Player] | None = None, *, full: bool = False
) -> Rows:
    """`players` are the public ones, if those are known already. `full` leaves names whole."""
    tables = {model: _copies(rows, model) if model in PUBLIC else {} for model in TABLES}
    rounds = {pk: row for pk, row in tables[Round].items() if row.state == Round.State.PUBLISHED}
    if len(rounds) < len(tables[Round]):
        tables[Match] = _children(tables[Match], "round_id", rounds)
        tables[Seat] = _children(tables[Seat], "round_id", rounds)
        tables[Game] = _children(tables[Game], "match_id", tables[Match])
        tables[Report] = _children(tables[Report], "game_id", tables[Game])
    # Players are told that a round was taken back, but nothing of the draft that replaces it.
    withdrawn = {
        pk: public_row(Round(pk=pk, stage_id=row.stage_id, number=row.number, version=row.version))
        for pk, row in rows.of(Round).items()
        if row.version and pk not in rounds
    }
    tables[Round] = rounds | _without_coming_positions(rows) | withdrawn
    tables[Player] = players or _named_players(rows, tables[Player], full=full)
    return Rows(public_row(rows.tournament), tables)


def _copies(rows: Rows, model: type[Model]) -> Mapping[int, Any]:
    """A whole table as public rows. Only those that are new in this revision are copied."""
    table, known = rows.of(model), rows.public_copies.get(model, {})
    if len(known) < len(table):
        known = rows.public_copies[model] = {
            pk: known.get(pk) or _copy(row) for pk, row in table.items()
        }
    return known


def _copy(row: M) -> M:
    if isinstance(row, Match | Seat):
        # Other reasons, and the entrants that they name, could tell who is kept apart.
        reasons = [reason[:1] for reason in row.reasons if reason[0] in _PUBLIC_REASONS]
        return public_row(row, reasons=reasons)
    return public_row(row)


def _children(table: Mapping[int, M], column: str, parents: Mapping[int, Any]) -> dict[int, M]:
    return {pk: row for pk, row in table.items() if getattr(row, column) in parents}


def _without_coming_positions(rows: Rows) -> dict[int, Round]:
    """A schedule is public in advance, but nobody may prepare its Chess960 positions."""
    scheduled = {pk for pk, stage in rows.of(Stage).items() if FORMATS[stage.system].has_schedule}
    rounds = (row for row in rows.of(Round).values() if row.state == Round.State.PUBLISHED)
    drawn = [r for r in rounds if r.stage_id in scheduled and r.start_position is not None]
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
            hidden[row.pk] = public_row(row, start_position=None)
    return hidden


def _named_players(rows: Rows, copies: Mapping[int, Player], *, full: bool) -> Mapping[int, Player]:
    players, apart = rows.of(Player), distinctions(rows, public=True)
    if full or not rows.tournament.short_names:
        namesakes = {pk: public_row(players[pk], distinction=text) for pk, text in apart.items()}
        return {**copies, **namesakes} if apart else copies
    return {
        # The ID would give the full name, and a federation can single out a child.
        pk: public_row(
            players[pk], name=name, fide_id="", federation="", distinction=apart.get(pk, "")
        )
        for pk, name in short_names_of(rows).items()
    }


def short_names_of(rows: Rows) -> dict[int, str]:
    """By player id. Namesakes share one, as their distinction tells them apart."""
    apart = distinctions(rows, public=True)
    spelt: dict[str, str] = {}
    people = {
        pk: (spelt.setdefault(name_key(p.name), p.name) if pk in apart else p.name, p.public_name)
        for pk, p in sorted(rows.of(Player).items())
    }
    different = list(dict.fromkeys(people.values()))
    shown = distinct_short_names(
        tuple(name for name, _chosen in different),
        tuple(chosen for _name, chosen in different),
        rows.tournament.surname_first,
    )
    short = dict(zip(different, shown, strict=True))
    return {pk: short[person] for pk, person in people.items()}


@name_cache(16)
def distinct_short_names(
    names: tuple[str, ...], chosen: tuple[str, ...] = (), surname_first: bool = False
) -> tuple[str, ...]:
    """First name and initial, unless the organiser has `chosen` another name in that place.

    Two who would read alike get more letters, or else numbers.
    """

    def shortened(index: int, letters: int = 1) -> str:
        if chosen and chosen[index]:
            return chosen[index]
        return short_name(names[index], surname_first=surname_first, letters=letters)

    shown = [shortened(index) for index in range(len(names))]
    for alike in _alike(shown):
        for letters in range(2, _MOST_LETTERS + 1):
            longer = [shortened(index, letters) for index in alike]
            if not _alike(longer):
                for index, name in zip(alike, longer, strict=True):
                    shown[index] = name
                break
    for alike in _alike(shown):
        for number, index in enumerate(alike, 1):
            shown[index] += f" ({number})"
    return tuple(shown)


def _alike(names: Sequence[str]) -> list[list[int]]:
    """The indexes of each set of names that read the same."""
    places = defaultdict(list)
    for index, name in enumerate(names):
        places[fold(name)].append(index)
    return [indexes for indexes in places.values() if len(indexes) > 1]
