"""An event as one JSON file, which holds each section's own. docs/files.md describes it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from containers.files import (
    Keys,
    keys_of,
    one_a_line,
    root_of,
    row_from,
    tournament_in,
    with_written,
)
from festivals.models import MAX_SECTIONS, Festival, FestivalPrize, FestivalRuling, Section
from festivals.moved import records
from festivals.overview import Overview
from festivals.prize_list import read_prize_list
from tournaments.event.rows import Rows
from tournaments.files import BadFileError, Imported, write_json
from tournaments.files.json import layout
from tournaments.files.json.layout import ID, VERSION, Key
from tournaments.files.json.reader import Node
from tournaments.files.json.values import DAY, FLAG, LINES, MOMENT, TEXT, optional, whole
from tournaments.models import Entrant, Player, Prize, PrizeRuling, Tournament
from tournaments.models.prize_terms import PrizeRules, fault_in, fault_in_list
from tournaments.playerlist import MAX_PLAYERS

FORMAT = "chesshost-event"
_LIMIT = optional(whole(1))
KEYS: Keys = {
    Festival: {
        "name": Key("name", TEXT),
        "venue": Key("venue", TEXT, ""),
        "starts_on": Key("starts_on", optional(DAY), None),
        "ends_on": Key("ends_on", optional(DAY), None),
        "notes": Key("notes", LINES, ""),
        "listed": Key("listed", FLAG, False),
        "language": Key("language", TEXT, "en-gb"),
        "announcement": Key("announcement", TEXT, ""),
        "timer_ends_at": Key("timer_ends_at", optional(MOMENT), None),
        "sign_up_most_entries": Key("most_entries_in_all", _LIMIT, None),
        **{
            name: key
            for name, key in layout.KEYS[Tournament].items()
            if hasattr(PrizeRules, key.column)
        },
    },
    FestivalPrize: layout.KEYS[Prize],
    FestivalRuling: layout.KEYS[PrizeRuling],
    Section: {
        "name": Key("name", TEXT),
        "min_rating": Key("min_rating", _LIMIT, None),
        "max_rating": Key("max_rating", _LIMIT, None),
        "min_age": Key("min_age", _LIMIT, None),
        "max_age": Key("max_age", _LIMIT, None),
        "first_board_given": Key("first_board_given", whole(1), 1),
    },
}


@dataclass(frozen=True)
class ImportedEvent:
    """Checked rows that are not yet saved."""

    festival: Festival
    sections: list[tuple[Section, Rows]] = field(default_factory=list)
    prizes: list[FestivalPrize] = field(default_factory=list)
    # Each with its prize and its winner, which have no ids yet.
    rulings: list[tuple[FestivalRuling, FestivalPrize, Entrant | None]] = field(
        default_factory=list
    )
    moves: list[list[Entrant]] = field(default_factory=list)  # as `moved.records`
    warnings: list[str] = field(default_factory=list)


def write_event(overview: Overview) -> str:
    """It holds no link, no address and no history."""
    values, sections = event_values(overview)
    written = (
        with_written(section, tournament=write_json(part.event).rstrip())
        for section, part in zip(sections, overview.parts, strict=True)
    )
    head = {"format": FORMAT, "version": VERSION, **values}
    return with_written(head, sections=one_a_line(written)) + "\n"


def event_values(overview: Overview) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """Its own, and each section's without the tournament."""
    values: dict[str, Any] = {"event": keys_of(overview.festival, KEYS)}
    if prizes := _prizes(overview):
        values["prizes"] = prizes
    if moves := records(overview.festival.moves.all(), [part.event for part in overview.parts]):
        places = _places(overview)
        values["moves"] = [{"records": [places[c.id] for c in own]} for own in moves]
    return values, [keys_of(part.section, KEYS) for part in overview.parts]


def _places(overview: Overview) -> dict[int | None, dict[str, int]]:
    """How the file refers to each entrant, by id."""
    return {
        pk: {"section": number, "entrant": competitor.entrant.entry}
        for number, part in enumerate(overview.parts, 1)
        for pk, competitor in part.event.competitors.items()
    }


def _prizes(overview: Overview) -> list[dict[str, Any]]:
    """A ruling for someone since removed is saved as withheld, which is how it stands."""
    rows = read_prize_list(overview.festival, [part.event for part in overview.parts])
    winners = _places(overview)
    written = []
    for prize in rows.prizes:
        rulings = [
            keys_of(ruling, KEYS) | winners.get(ruling.entrant, {})
            for ruling in rows.rulings
            if ruling.prize_id == prize.pk
        ]
        written.append(keys_of(prize, KEYS) | ({"rulings": rulings} if rulings else {}))
    return written


def read_event(data: bytes) -> ImportedEvent | None:
    """None if the file is something else. Raises `BadFileError`, and nothing else."""
    root = root_of(data, FORMAT)
    return event_from(root, tournament_in) if root else None


def event_from(root: Node, tournament_of: Callable[[Node, str], Imported]) -> ImportedEvent:
    """`tournament_of` is given each section's object and name."""
    about = root.child("event")
    imported = ImportedEvent(row_from(about, Festival, KEYS))
    about.close()
    for node in root.each("sections"):
        if len(imported.sections) == MAX_SECTIONS:
            sentence = _("An event has at most %(most)d sections.")
            raise BadFileError(sentence % {"most": MAX_SECTIONS})
        section = row_from(node, Section, KEYS)
        _add_section(section, tournament_of(node, section.name), imported)
    for node in root.each("prizes", required=False):
        _read_prize(node, imported)
    moved: set[int] = set()
    for node in root.each("moves", required=False):
        _read_move(node, imported, moved)
    root.close()
    return imported


def _add_section(section: Section, read: Imported, imported: ImportedEvent) -> None:
    imported.sections.append((section, read.rows))
    imported.warnings.extend(read.warnings)
    if sum(len(rows.of(Player)) for _section, rows in imported.sections) > MAX_PLAYERS:
        raise BadFileError(_("An event has at most %(most)d players.") % {"most": MAX_PLAYERS})


def _read_prize(node: Node, imported: ImportedEvent) -> None:
    prize = row_from(node, FestivalPrize, KEYS)
    imported.prizes.append(prize)
    prize.position = len(imported.prizes)
    if fault := fault_in(prize) or fault_in_list(imported.prizes):
        raise node.error("", fault)
    ruled = set()
    for each in node.each("rulings", required=False):
        ruling = row_from(each, FestivalRuling, KEYS)
        if (ruling.place, ruling.part) in ruled:
            raise each.error("", _("One prize is overruled twice."))
        ruled.add((ruling.place, ruling.part))
        winner = _entrant(each, imported) if each.has("entrant") else None
        imported.rulings.append((ruling, prize, winner))


def _read_move(node: Node, imported: ImportedEvent, moved: set[int]) -> None:
    """`moved` has the `id()` of each entrant read so far: they have no key of their own yet."""
    own = []
    for each in node.each("records"):
        own.append(entrant := _entrant(each, imported))
        if id(entrant) in moved:
            raise each.error("entrant", _("One entrant is listed twice among the moves."))
        moved.add(id(entrant))
    imported.moves.append(own)


def _entrant(node: Node, imported: ImportedEvent) -> Entrant:
    number: int = node.take("section", whole(1, len(imported.sections)))
    _section, rows = imported.sections[number - 1]
    entry = node.take("entrant", ID)
    for entrant in rows.of(Entrant).values():
        if entrant.entry == entry:
            return entrant
    raise node.error("entrant", _("Nobody in the file has the id %(id)d.") % {"id": entry})
