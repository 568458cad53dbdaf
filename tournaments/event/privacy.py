"""What is withheld from everything public: rounds not yet published, and personal details."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from django.db.models import Model

from tournaments.event.rows import Rows
from tournaments.models import Game, KeepApart, KeptApart, Match, Player, Round, Seat, SignUp
from tournaments.names import short_name


def public_rows(rows: Rows) -> Rows:
    rounds = {pk: row for pk, row in rows.of(Round).items() if row.state == Round.State.PUBLISHED}
    matches = {pk: row for pk, row in rows.of(Match).items() if row.round_id in rounds}
    shorten = rows.tournament.short_names
    withheld: dict[type[Model], Mapping[int, Any]] = {
        Player: {pk: _public_player(row, shorten) for pk, row in rows.of(Player).items()},
        Round: rounds,
        Match: matches,
        Seat: {pk: row for pk, row in rows.of(Seat).items() if row.round_id in rounds},
        Game: {pk: row for pk, row in rows.of(Game).items() if row.match_id in matches},
        KeepApart: {},
        KeptApart: {},
        SignUp: {},
    }
    return Rows(rows.tournament, {**rows.tables, **withheld})


def _public_player(player: Player, shorten: bool) -> Player:
    if not (shorten or player.birth_date):
        return player
    public = copy(player)
    public.birth_date = ""
    if shorten:
        public.name = short_name(player.name)
        public.fide_id = ""  # it leads straight to the full name
    return public
