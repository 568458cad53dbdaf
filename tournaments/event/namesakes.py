"""What pages show after a name that two players share: "David Wren (Harbour)"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy

from pairing.categories import age_groups
from tournaments.event.name_caches import name_cache
from tournaments.event.rows import Rows
from tournaments.models import Entrant, Player
from tournaments.text.identity import name_key
from tournaments.text.names import fold


def labelled_players(rows: Rows) -> Mapping[int, Player]:
    """The players by id. Rows are shared, so a namesake is a copy that has its `distinction`."""
    players = rows.of(Player)
    if not isinstance(next(iter(players.values()), None), Player):
        return players  # public rows come with theirs
    copies = {}
    for pk, distinction in distinctions(rows, public=False).items():
        copies[pk] = copy(players[pk])
        copies[pk].distinction = distinction
    return {**players, **copies} if copies else players


def distinctions(rows: Rows, *, public: bool) -> dict[int, str]:
    """By player id, for namesakes only. Where only a private detail differs, the public is given
    a number, and the desk both."""
    players = sorted(rows.of(Player).values(), key=lambda player: player.pk)
    found: dict[int, str] = {}
    for places in _shared_names(tuple(player.name for player in players)):
        group = [players[at] for at in places]
        texts = next(filter(_all_differ, _public_details(group, rows)), None)
        if texts is None:
            private = [[] if public else [p.birth_date or p.age, p.national_id] for p in group]
            texts = [", ".join(filter(None, [str(n), *own])) for n, own in enumerate(private, 1)]
        found |= {player.pk: text for player, text in zip(group, texts, strict=True)}
    return found


@name_cache(16)
def _shared_names(names: tuple[str, ...]) -> list[list[int]]:
    places = defaultdict(list)
    for at, name in enumerate(names):
        places[name_key(name)].append(at)
    return [group for group in places.values() if len(group) > 1]


def _public_details(group: Sequence[Player], rows: Rows) -> Iterator[list[str]]:
    """The most telling first."""
    tournament = rows.tournament
    year = (tournament.starts_on or tournament.created_at).year
    yield [player.club for player in group]
    yield [rows.of(Entrant)[player.entrant_id].name for player in group]
    yield [_age_group(player, year) for player in group]
    yield [str(player.rating or "") for player in group]
    if not tournament.short_names:  # the ID would give the full name
        yield [player.fide_id and f"FIDE {player.fide_id}" for player in group]
    yield [player.tag for player in group]


def _age_group(player: Player, year: int) -> str:
    if player.birth_date[:4].isdecimal():
        born = int(player.birth_date[:4])
    elif player.age.isdecimal():
        born = year - int(player.age)
    else:
        return ""
    return next((group for group in age_groups(born, year) if group[-1].isdecimal()), "")


def _all_differ(texts: Sequence[str]) -> bool:
    return all(texts) and len(set(map(fold, texts))) == len(texts)
