"""A club as one JSON file, with its tournaments and events. docs/files.md describes it."""

from __future__ import annotations

from base64 import b64decode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import time
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from clubs import models
from clubs.logos import stored_logo
from clubs.models import Club, Logo, Member, Season, SeasonEntry, Tie
from clubs.records.loading import read_event
from clubs.seasons.categories import category_code
from containers.files import (
    Keys,
    encoded,
    keys_of,
    one_a_line,
    root_of,
    row_from,
    tournament_in,
    with_written,
)
from festivals.files import ImportedEvent, event_from, event_values
from festivals.models import Festival
from festivals.overview import Overview, Part, sections_of
from pairing.scoring import POINT
from tournaments.event import Event
from tournaments.event.rows import Rows
from tournaments.files import BadFileError, Imported, write_json
from tournaments.files.json import layout
from tournaments.files.json.layout import ID, VERSION, Key
from tournaments.files.json.reader import Node
from tournaments.files.json.values import (
    DAY,
    FLAG,
    LINES,
    MEMBER_KEY,
    MOMENT,
    TEXT,
    Kind,
    list_of,
    optional,
    points_up_to,
    whole,
    words,
)
from tournaments.models import Player

FORMAT = "chesshost-club"
_MOST_MEMBER_ROWS = 10 * models.MAX_MEMBERS  # with the erased and the merged
_POINTS = points_up_to(models.MOST_POINTS / POINT)
_TOURNAMENT_IDS = list_of(ID, models.MAX_TOURNAMENTS)


def _time(value: Any) -> time:
    try:
        if (found := time.fromisoformat(TEXT.read(value))).tzinfo is None:
            return found
    except ValueError:
        pass
    raise ValidationError(_("It must be a time of day such as 19:30."))


def _logo(value: Any) -> bytes:
    try:
        return stored_logo(b64decode(TEXT.read(value), validate=True))
    except ValueError:
        raise ValidationError(_("It must be a picture in base64.")) from None


def _category(value: Any) -> str:
    code = category_code(TEXT.read(value))
    if not 0 < len(code) <= 100 or set(code) & set(",;"):
        raise ValidationError(_("It must be one category, such as U12."))
    return code


_OF_A_PLAYER = {
    name: Key(column, key.kind, key.usual)
    for column in (*Member.DETAILS, "note")
    for name, key in layout.KEYS[Player].items()
    if key.column == models.player_column(column)
}
KEYS: Keys = {
    Club: {
        "name": Key("name", TEXT),
        "venue": Key("venue", TEXT, ""),
        "text": Key("text", LINES, ""),
        "listed": Key("listed", FLAG, False),
        "language": Key("language", TEXT, "en-gb"),
        "short_names": Key("short_names", FLAG, False),
        "surname_first": Key("surname_first", FLAG, False),
        "weekday": Key("weekday", optional(whole(0, 6)), None),
        "starts_at": Key("starts_at", optional(Kind(_time, time.isoformat)), None),
        "next_date": Key("next_date", optional(DAY), None),
        "seeding": Key("seeding", words("club", "official")),
        "starting_rating": Key("starting_rating", whole(1)),
    },
    Member: {
        "key": Key("key", MEMBER_KEY),
        **_OF_A_PLAYER,
        "status": Key("status", words("active", "retired", "erased", "merged"), "active"),
        "start_rating": Key("start_rating", optional(whole(1)), None),
    },
    Tie: {"rated": Key("rated", FLAG), "by_club_rating": Key("by_club_rating", FLAG, False)},
    Season: {
        "name": Key("name", TEXT),
        "starts_on": Key("starts_on", optional(DAY), None),
        "ends_on": Key("ends_on", optional(DAY), None),
        "by_date": Key("automatic", FLAG),
        "scoring": Key("scoring", words("place", "level", "score")),
        "scale": Key("scale", list_of(_POINTS, models.MAX_PLACES), []),
        "best": Key("best", optional(whole(1)), None),
        "turning_up": Key("turning_up", _POINTS, 0),
        "categories": Key("categories", list_of(Kind(_category), models.MAX_CATEGORIES), []),
    },
}


@dataclass(frozen=True)
class ImportedClub:
    """Checked rows that are not yet saved. Tournaments are by their ids in the file."""

    club: Club
    logo: bytes
    members: dict[str, Member] = field(default_factory=dict)
    merged: dict[str, str] = field(default_factory=dict)  # a duplicate's key, and the survivor's
    tournaments: dict[int, tuple[Tie, Rows]] = field(default_factory=dict)
    events: list[ImportedEvent] = field(default_factory=list)
    seasons: list[tuple[Season, Mapping[int, bool]]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def write_club(club: Club) -> str:
    """It holds no link, no address, no history and no deleted tournament."""
    ties = club.ties.filter(tournament__deleted_at=None).select_related("tournament")
    ids: dict[int, int] = {}
    tournaments, sections = [], {}
    in_events = set(ties.filter(tournament__section__isnull=False).values_list("pk", flat=True))
    for tie in ties.order_by("tournament_id"):
        event = read_event(tie.tournament)
        ids[tie.tournament_id] = len(ids) + 1
        values = {"id": len(ids), **keys_of(tie, KEYS)}
        if not event.tournament.starts_on:  # then this gives it its place in ratings and seasons
            values["created_at"] = MOMENT.write(event.tournament.created_at)
        tournaments.append(with_written(values, tournament=write_json(event).rstrip()))
        if tie.pk in in_events:
            sections[tie.tournament_id] = event
    lists = {
        "members": one_a_line(map(encoded, _members(club))),
        "seasons": one_a_line(map(encoded, _seasons(club, ids))),
        "events": one_a_line(map(encoded, _events(sections, ids))),
        "tournaments": one_a_line(tournaments),
    }
    head = {"format": FORMAT, "version": VERSION, "club": keys_of(club, KEYS)}
    if logo := Logo.objects.filter(club=club).first():
        head["logo"] = logo.data
    return with_written(head, **lists) + "\n"


def _members(club: Club) -> Iterator[dict[str, Any]]:
    members = club.members.order_by("pk").in_bulk()
    for member in members.values():
        into = members.get(member.merged_into_id or 0)
        yield keys_of(member, KEYS) | ({"merged_into": into.key} if into else {})


def _seasons(club: Club, ids: Mapping[int, int]) -> Iterator[dict[str, Any]]:
    entries = list(SeasonEntry.objects.filter(season__club=club).order_by("tournament_id"))
    for season in club.seasons.order_by("pk"):
        values = keys_of(season, KEYS)
        for entry in entries:
            if entry.season_id == season.pk and entry.tournament_id in ids:
                name = "added" if entry.counts else "left_out"
                values.setdefault(name, []).append(ids[entry.tournament_id])
        yield values


def _events(own: Mapping[int, Event], ids: Mapping[int, int]) -> Iterator[dict[str, Any]]:
    """Only those that are wholly the club's: its link opens no other section."""
    festivals = Festival.objects.filter(sections__tournament__in=own, deleted_at=None)
    for festival in festivals.distinct().order_by("pk"):
        sections = sections_of(festival)
        if all(section.tournament_id in own for section in sections):
            parts = [Part(section, own[section.tournament_id]) for section in sections]
            values, listed = event_values(Overview(festival, parts, ""))
            numbers = ({"tournament": ids[section.tournament_id]} for section in sections)
            yield values | {"sections": [a | b for a, b in zip(listed, numbers, strict=True)]}


def read_club(data: bytes) -> ImportedClub | None:
    """None if the file is something else. Raises `BadFileError`, and nothing else."""
    if (root := root_of(data, FORMAT)) is None:
        return None
    about = root.child("club")
    club = row_from(about, Club, KEYS)
    imported = ImportedClub(club, root.take("logo", Kind(_logo)) if root.has("logo") else b"")
    about.close()
    _read_members(root, imported)
    for node in root.each("tournaments"):
        _read_tournament(node, imported)
    unplaced = {number: rows for number, (_tie, rows) in imported.tournaments.items()}

    def section(node: Node, _name: str) -> Imported:
        number = _known(node, "tournament", node.take("tournament", ID), imported)
        if number not in unplaced:
            raise node.error("tournament", _("The id %(id)d is used twice.") % {"id": number})
        return Imported(unplaced.pop(number))

    for node in root.each("events", required=False):
        imported.events.append(event_from(node, section))
        if not imported.events[-1].sections:
            raise node.error("sections", _("It is missing."))
    for node in root.each("seasons", required=False):
        _read_season(node, imported)
    root.close()
    return imported


def _read_members(root: Node, imported: ImportedClub) -> None:
    members, duplicates = imported.members, {}
    for node in root.each("members"):
        if len(members) == _MOST_MEMBER_ROWS:
            sentence = _("A club has at most %(most)d members.")
            raise BadFileError(sentence % {"most": models.MAX_MEMBERS})
        member = row_from(node, Member, KEYS)
        if members.setdefault(member.key, member) is not member:
            raise node.error("key", _("Another member has the same key."))
        if member.status == Member.Status.MERGED:
            imported.merged[member.key] = node.take("merged_into", TEXT)
            duplicates[member.key] = node
    for key, into in imported.merged.items():
        if into not in members or into in imported.merged:
            raise duplicates[key].error("merged_into", _("No member has that key."))


def _read_tournament(node: Node, imported: ImportedClub) -> None:
    if len(imported.tournaments) == models.MAX_TOURNAMENTS:
        sentence = _("A club has at most %(most)d tournaments.")
        raise BadFileError(sentence % {"most": models.MAX_TOURNAMENTS})
    if (number := node.take("id", ID)) in imported.tournaments:
        raise node.error("id", _("The id %(id)d is used twice.") % {"id": number})
    tie = row_from(node, Tie, KEYS)
    read = tournament_in(node, _("Tournament %(id)d") % {"id": number})
    tournament = read.rows.tournament
    if node.has("created_at"):
        tournament.created_at = node.take("created_at", MOMENT)
    if imported.club.short_names and not tournament.short_names:
        tournament.short_names = True
        tournament.surname_first |= imported.club.surname_first
    imported.tournaments[number] = tie, read.rows
    imported.warnings.extend(read.warnings)


def _read_season(node: Node, imported: ImportedClub) -> None:
    if len(imported.seasons) == models.MAX_SEASONS:
        sentence = _("A club has at most %(most)d seasons.")
        raise BadFileError(sentence % {"most": models.MAX_SEASONS})
    season, counts = row_from(node, Season, KEYS), {}
    if season.starts_on and season.ends_on and season.ends_on < season.starts_on:
        raise node.error("ends_on", _("The last day is before the first."))
    if not season.scale and season.scoring != Season.Scoring.SCORE:
        raise node.error("scale", _("Give the points for first place at least."))
    for name, choice in (("added", True), ("left_out", False)):
        for number in node.take(name, _TOURNAMENT_IDS) if node.has(name) else ():
            if _known(node, name, number, imported) in counts:
                raise node.error(name, _("The id %(id)d is used twice.") % {"id": number})
            counts[number] = choice
    imported.seasons.append((season, counts))


def _known(node: Node, name: str, number: int, imported: ImportedClub) -> int:
    if number not in imported.tournaments:
        raise node.error(name, _("No tournament in the file has the id %(id)d.") % {"id": number})
    return number
