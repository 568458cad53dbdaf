"""From an event to the JSON format."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Model

from tournaments.event import Competitor, Event, Phase, Table
from tournaments.files.json.layout import FORMAT, KEYS, VERSION
from tournaments.models import (
    AbsenceRequest,
    Friendly,
    Game,
    KeepApart,
    KeptApart,
    Prize,
    PrizeRuling,
    Report,
    Round,
    SignUp,
)

_Object = dict[str, Any]
# Each item of these lists is written on one line.
_ONE_A_LINE = {
    "entrants",
    "keep_apart",
    "sign_ups",
    "prizes",
    "seeds",
    "tables",
    "byes",
    "friendlies",
}
_encode = json.JSONEncoder(ensure_ascii=False).encode


def write_json(event: Event) -> str:
    """The whole tournament, a draft included. It holds no link, no address and no history."""
    return _laid_out(_Writer(event).document()) + "\n"


class _Writer:
    def __init__(self, event: Event) -> None:
        self.event = event
        self.entries = {pk: c.entrant.entry for pk, c in event.competitors.items()}
        self.entered = set(self.entries.values())
        people = (player for c in event.competitors.values() for player in c.players)
        self.player_ids = {player.pk: number for number, player in enumerate(people, 1)}
        self.not_coming = defaultdict(list)
        for request in _in_order(event.rows.of(AbsenceRequest)):
            self.not_coming[request.entrant_id].append(_keys(request))
        self.reports = defaultdict(list)
        for report in _in_order(event.rows.of(Report)):
            self.reports[report.game_id].append(_keys(report))

    def document(self) -> _Object:
        event = self.event
        members = defaultdict(list)
        for member in event.rows.of(KeptApart).values():
            members[member.group_id].append(self.entries[member.entrant_id])
        return {
            "format": FORMAT,
            "version": VERSION,
            "tournament": _keys(event.tournament),
            "entrants": [self._entrant(competitor) for competitor in event.competitors.values()],
            "keep_apart": [
                _keys(group) | {"entrants": sorted(members[group.pk])}
                for group in _in_order(event.rows.of(KeepApart))
            ],
            "sign_ups": [_keys(sign_up) for sign_up in _in_order(event.rows.of(SignUp))],
            **({"prizes": list(map(self._prize, event.prizes))} if event.prizes else {}),
            "stages": [self._stage(phase) for phase in event.phases],
        }

    def _entrant(self, competitor: Competitor) -> _Object:
        players = [{"id": self.player_ids[p.pk]} | _keys(p) for p in competitor.players]
        asked = self.not_coming[competitor.id]
        written = _keys(competitor.entrant) | {"players": players}
        return written | {"not_coming": asked} if asked else written

    def _prize(self, prize: Prize) -> _Object:
        rulings = [
            _keys(ruling) | {"entrant": self.entries.get(ruling.entrant_id or 0)}
            for ruling in _in_order(self.event.rows.of(PrizeRuling))
            if ruling.prize_id == prize.pk
        ]
        return _keys(prize) | ({"rulings": rulings} if rulings else {})

    def _stage(self, phase: Phase) -> _Object:
        tables = {sheet.number: sheet.tables for sheet in phase.sheets}
        qualification = self.event.qualification if phase.is_playoff else None
        return _keys(phase.stage) | {
            **({"seeds_out_of_date": qualification.is_outdated} if qualification else {}),
            "order_at_the_line": [e for e in phase.stage.line_order if e in self.entered],
            "passed_over_at_the_line": [e for e in phase.stage.passed_over if e in self.entered],
            "seeds": [
                {"entrant": self.entries[seed.entrant_id]} | _keys(seed)
                for seed in phase.stored_seeds
            ],
            "rounds": [self._round(phase, r, tables.get(n, [])) for n, r in phase.rounds.items()],
        }

    def _round(self, phase: Phase, row: Round, tables: Iterable[Table]) -> _Object:
        seats = [seat for seat in self.event.seats_by_round.get(row.pk, []) if not seat.match_id]
        byes = [{"entrant": self.entries[s.entrant_id]} | self._keys_with_reasons(s) for s in seats]
        stale = {"out_of_date": phase.draft_is_stale} if row.state == Round.State.DRAFT else {}
        friendlies = [
            {"white": self.player_ids[f.white_id], "black": self.player_ids[f.black_id]} | _keys(f)
            for f in _in_order(self.event.rows.of(Friendly))
            if f.round_id == row.pk
        ]
        return {
            **_keys(row),
            **stale,
            "tables": [self._table(table) for table in tables],
            "byes": sorted(byes, key=lambda bye: bye["entrant"]),
            **({"friendlies": friendlies} if friendlies else {}),
        }

    def _table(self, table: Table) -> _Object:
        return {
            "table": table.number,
            "white": table.white.competitor.entrant.entry,
            "black": table.black.competitor.entrant.entry,
            "games": [self._game(game) for game in table.games],
        } | self._keys_with_reasons(table.match)

    def _game(self, game: Game) -> _Object:
        written = {
            "white": self.player_ids.get(game.white_id or 0),
            "black": self.player_ids.get(game.black_id or 0),
        } | _keys(game)
        return written | {"reports": self.reports[game.pk]} if game.pk in self.reports else written

    def _keys_with_reasons(self, row: Model) -> _Object:
        """Without the reasons that name someone who has since been removed."""
        written = _keys(row)
        kept = [r for r in written.pop("reasons", []) if self.entered.issuperset(r[1:])]
        return written | {"reasons": kept} if kept else written


def _keys(row: Model) -> _Object:
    return {
        name: key.kind.write(value)
        for name, key in KEYS[type(row)].items()
        if (value := getattr(row, key.column)) != key.usual
    }


def _in_order(rows: Mapping[int, Any]) -> list[Any]:
    return [rows[pk] for pk in sorted(rows)]


def _laid_out(value: Any, name: str = "", margin: str = "") -> str:
    """A line for each setting, entrant and table: easy to read, and half the size of `indent`."""
    inner = margin + "  "
    if isinstance(value, dict):
        lines = [f"{_encode(key)}: {_laid_out(each, key, inner)}" for key, each in value.items()]
    elif value and name in _ONE_A_LINE:
        lines = [_encode(each) for each in value]
    elif value and name in ("stages", "rounds"):
        lines = [_laid_out(each, margin=inner) for each in value]
    else:
        return _encode(value)
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    return f"{opening}\n{inner}" + f",\n{inner}".join(lines) + f"\n{margin}{closing}"
