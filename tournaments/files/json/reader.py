"""From the JSON format to rows. A refusal gives the path of the value at fault."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from copy import copy
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Field, Model
from django.utils.translation import gettext as _

from pairing.scoring import Colour
from tournaments import models
from tournaments.files.assembly import Assembly, BadFileError, Imported
from tournaments.files.checks import check_publishable, checked_event
from tournaments.files.json.layout import ALWAYS, FORMAT, ID, IDS, KEYS, VERSION
from tournaments.files.json.values import FLAG, Kind, optional
from tournaments.models.prize_terms import fault_in, fault_in_list
from tournaments.text.names import tidy

M = TypeVar("M", bound=Model)
_MAYBE_ID = optional(ID)


def read_json(data: bytes) -> Imported:
    document = parsed(data)
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise BadFileError(_("This is JSON, but not a tournament saved by ChessHost."))
    root = Node(document, "")
    if (version := root.take("version", ID)) > VERSION:
        raise BadFileError(
            _(
                "This file was saved by a newer ChessHost, in format version %(theirs)d. "
                "This one reads up to version %(ours)d: upgrade it, then import the file again."
            )
            % {"theirs": version, "ours": VERSION}
        )
    reader = _Reader(root)
    event = checked_event(reader.assembly.rows)
    # Fingerprints may change with the code, so the file says only whether they still held.
    if event.qualification and event.qualification.seeded and reader.seeds_are_fresh:
        event.phase.stage.basis = event.qualification.basis
    phase = event.phase
    if phase.draft and reader.draft_is_fresh:
        phase.draft.round.basis = phase.basis
        if phase.format.has_bracket:
            check_publishable(phase.draft)
    return Imported(reader.assembly.rows)


def parsed(data: bytes) -> Any:
    try:
        return json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno}
        cause = _("it is cut short or garbled at line %(line)d, column %(column)d.") % place
    except UnicodeDecodeError:
        cause = _("it is not in UTF-8, as ChessHost saved it.")
    except ValidationError as error:
        cause = error.messages[0]
    except (RecursionError, ValueError):
        cause = _("it holds an endless number, or lists within lists without end.")
    raise BadFileError(_("The file is damaged: %(cause)s") % {"cause": cause})


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        name = Counter(name for name, _value in pairs).most_common(1)[0][0]
        raise ValidationError(_("“%(key)s” stands twice in one place.") % {"key": tidy(name[:40])})
    return found


class Node:
    """One object of the file. Its keys are taken one by one, and none may be left over."""

    def __init__(self, values: Any, path: str) -> None:
        self._path = path
        if not isinstance(values, dict):
            raise self.error("", _("It must be an object, in curly brackets."))
        self._values = values

    def error(self, name: str, cause: str) -> BadFileError:
        place = f"{self._path}.{name}".strip(".")
        # Translators: %(place)s is a path of keys in the file, and %(cause)s a whole sentence.
        sentence = _("The file is damaged at %(place)s. %(cause)s")
        return BadFileError(sentence % {"place": place, "cause": cause})

    def take(self, name: str, kind: Kind, column: Field[Any, Any] | None = None) -> Any:
        try:
            value = kind.read(self._pop(name))
            return column.clean(value, None) if column else value
        except ValidationError as error:
            raise self.error(name, error.messages[0]) from None

    def row(self, model: type[M], **others: Any) -> M:
        for name, key in KEYS[model].items():
            if name in self._values or key.usual is ALWAYS:
                column: Any = model._meta.get_field(key.column)
                others[key.column] = self.take(name, key.kind, column)
            else:
                others[key.column] = copy(key.usual)
        return model(**others)

    def has(self, name: str) -> bool:
        return name in self._values

    def child(self, name: str) -> Node:
        return Node(self._pop(name), name)

    def each(self, name: str, *, required: bool = True) -> Iterator[Node]:
        items = self._pop(name) if required else self._values.pop(name, [])
        if not isinstance(items, list):
            raise self.error(name, _("It must be a list, in square brackets."))
        for index, item in enumerate(items):
            node = Node(item, f"{self._path}.{name}[{index}]")
            yield node
            node.close()

    def close(self) -> None:
        for name in self._values:
            raise self.error(tidy(name[:40]), _("The format has no such key."))

    def _pop(self, name: str) -> Any:
        if name not in self._values:
            raise self.error(name, _("It is missing."))
        return self._values.pop(name)


class _Reader:
    def __init__(self, root: Node) -> None:
        details = root.child("tournament")
        self.assembly = Assembly(details.row(models.Tournament))
        details.close()
        self.draft_is_fresh = self.seeds_are_fresh = False
        self._add = self.assembly.add
        # From the file's ids to the rows' keys.
        self._entrants: dict[int, int] = {}
        self._players: dict[int, int] = {}
        for node in root.each("entrants"):
            self._entrant(node)
        for node in root.each("keep_apart"):
            group = self._add(node.row(models.KeepApart))
            for entry in dict.fromkeys(node.take("entrants", IDS)):
                entrant = _look_up(node, "entrants", entry, self._entrants)
                self._add(models.KeptApart(group_id=group.pk, entrant_id=entrant))
        for node in root.each("sign_ups"):
            self._add(node.row(models.SignUp))
        for position, node in enumerate(root.each("prizes", required=False), 1):
            self._prize(node, position)
        for number, node in enumerate(root.each("stages"), 1):
            self._stage(node, number)
        root.close()

    def _entrant(self, node: Node) -> None:
        entrant = self._add(node.row(models.Entrant))
        _register_id(node, entrant.entry, entrant.pk, self._entrants)
        for board, person in enumerate(node.each("players"), 1):
            player = self._add(person.row(models.Player, entrant_id=entrant.pk, board=board))
            _register_id(person, person.take("id", ID), player.pk, self._players)
        for request in node.each("not_coming", required=False):
            self._add(request.row(models.AbsenceRequest, entrant_id=entrant.pk))

    def _prize(self, node: Node, position: int) -> None:
        prize = self._add(node.row(models.Prize, position=position))
        listed = list(self.assembly.rows.of(models.Prize).values())
        if fault := fault_in(prize) or fault_in_list(listed):
            raise node.error("", fault)
        ruled = set()
        for each in node.each("rulings", required=False):
            entry = each.take("entrant", _MAYBE_ID)
            entrant = _look_up(each, "entrant", entry, self._entrants) if entry else None
            ruling = self._add(each.row(models.PrizeRuling, prize_id=prize.pk, entrant_id=entrant))
            if (ruling.place, ruling.part) in ruled:
                raise each.error("", _("One prize is overruled twice."))
            ruled.add((ruling.place, ruling.part))

    def _stage(self, node: Node, number: int) -> None:
        stage = self._add(node.row(models.Stage, number=number))
        if number > 1:
            self.seeds_are_fresh = not node.take("seeds_out_of_date", FLAG)
        for entry in stage.line_order:
            _look_up(node, "order_at_the_line", entry, self._entrants)
        for entry in stage.passed_over:
            _look_up(node, "passed_over_at_the_line", entry, self._entrants)
        for seed in node.each("seeds"):
            self._add(seed.row(models.Seed, stage_id=stage.pk, entrant_id=self._who(seed)))
        for each in node.each("rounds"):
            row = self._add(each.row(models.Round, stage_id=stage.pk))
            if row.state == models.Round.State.DRAFT:
                self.draft_is_fresh = not each.take("out_of_date", FLAG)
            for table in each.each("tables"):
                self._table(table, row.pk)
            for bye in each.each("byes"):
                seat = self._add(bye.row(models.Seat, round_id=row.pk, entrant_id=self._who(bye)))
                self._check_reasons(bye, seat.reasons)
            for game in each.each("friendlies", required=False):
                self._friendly(game, row)

    def _friendly(self, node: Node, row: models.Round) -> None:
        white, black = self._player(node, "white"), self._player(node, "black")
        if not (white and black) or white == black:
            raise node.error("black", _("A game needs two different players."))
        if row.state != models.Round.State.PUBLISHED:
            raise node.error("", _("Its round is not published."))
        self._add(node.row(models.Friendly, round_id=row.pk, white_id=white, black_id=black))

    def _table(self, node: Node, round_id: int) -> None:
        match = self._add(node.row(models.Match, round_id=round_id))
        self._check_reasons(node, match.reasons)
        for colour, name in zip(Colour, ("white", "black"), strict=True):
            entrant = self._who(node, name)
            self._add(
                models.Seat(
                    round_id=round_id, entrant_id=entrant, kind=colour.value, match_id=match.pk
                )
            )
        for each in node.each("games"):
            white, black = self._player(each, "white"), self._player(each, "black")
            game = each.row(models.Game, match_id=match.pk, white_id=white, black_id=black)
            self._add(game)
            for report in each.each("reports", required=False):
                self._add(report.row(models.Report, game_id=game.pk))

    def _who(self, node: Node, name: str = "entrant") -> int:
        return _look_up(node, name, node.take(name, ID), self._entrants)

    def _player(self, node: Node, name: str) -> int | None:
        number = node.take(name, _MAYBE_ID)
        return _look_up(node, name, number, self._players) if number else None

    def _check_reasons(self, node: Node, reasons: list[list[Any]]) -> None:
        for _ground, *entries in reasons:
            for entry in entries:
                _look_up(node, "reasons", entry, self._entrants)


def _look_up(node: Node, name: str, number: int, keys: Mapping[int, int]) -> int:
    if number not in keys:
        raise node.error(name, _("Nobody in the file has the id %(id)d.") % {"id": number})
    return keys[number]


def _register_id(node: Node, number: int, pk: int, keys: dict[int, int]) -> None:
    if keys.setdefault(number, pk) != pk:
        raise node.error("id", _("The id %(id)d is used twice.") % {"id": number})
