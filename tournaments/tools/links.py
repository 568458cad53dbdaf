"""A draw as the text of a link, and back. docs/files.md defines the format.

People keep links in mail and on notice boards, so every released version must stay readable.
"""

import base64
import json
import re
import zlib
from collections.abc import Container
from typing import Any, TypeVar

from django.urls import reverse
from django.utils.translation import gettext as _

from pairing.knockout import find_fault
from tournaments.text.names import tidy
from tournaments.tools.draws import (
    MAX_CYCLES,
    MAX_ROUNDS,
    Draw,
    Entrant,
    Game,
    Result,
    Round,
    System,
)

MAX_LINK = 4000
MAX_STATE = MAX_LINK - 310  # leaves room for the longest host name, the path and a round number
_MAX_UNPACKED = 256 * 1024
_MAX_TEXT = 100
_RATINGS = range(3501)
_VERSION = 1
_STATE = re.compile(r"([1-9][0-9]{0,2})\.([\w-]+)", re.ASCII)
_KNOCKOUT_RESULTS = {Result.WHITE_WINS, Result.BLACK_WINS, Result.PENDING}

_T = TypeVar("_T")


class LinkError(Exception):
    """A link cannot be read, or made. The text is a message for the visitor."""


class LinkTooLongError(LinkError):
    def __init__(self) -> None:
        super().__init__(
            _("That is more than a link can hold. A real tournament has no such limit.")
        )


def pack(draw: Draw, reserve: int = 0) -> str:
    """The link's `s` parameter. `reserve` characters are kept free for later results."""
    fields = {
        "system": draw.system,
        "title": draw.title,
        "names": [entrant.name for entrant in draw.entrants],
        "ratings": [entrant.rating for entrant in draw.entrants],
        "length": draw.length,
        "third": draw.third_place,
        "absent": sorted(draw.absent),
        "rounds": [
            [
                [player for game in each.games for player in (game.white, game.black)],
                "".join(game.result for game in each.games),
                each.byes,
            ]
            for each in draw.paired
        ],
    }
    text = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9))
    state = f"{_VERSION}.{packed.decode().rstrip('=')}"
    if len(state) + reserve > MAX_STATE:
        raise LinkTooLongError
    return state


def link_to(draw: Draw, reserve: int = 0) -> str:
    return f"{reverse(f'tools:{draw.system.tool}')}?s={pack(draw, reserve)}"


def unpack(state: str) -> Draw:
    if len(state) > MAX_STATE:
        raise LinkError(_("This link is too long to be one of ChessHost's."))
    # Mail and chat programs often include the punctuation that follows a link.
    parts = _STATE.fullmatch(state.strip(" .,;:!?)>"))
    if parts and int(parts[1]) > _VERSION:
        raise LinkError(_("This link was made by a newer ChessHost. Update this one to open it."))
    try:
        return _draw(json.loads(_inflate(parts[2] if parts else "")))
    except (ValueError, KeyError, RecursionError, zlib.error):
        # From None: the cause may quote names, which must never reach a log.
        raise LinkError(_("This link is damaged: part of it is missing or changed.")) from None


def _inflate(text: str) -> str:
    inflater = zlib.decompressobj()
    data = inflater.decompress(base64.urlsafe_b64decode(text + "=="), _MAX_UNPACKED)
    _require(inflater.eof)  # only then has the checksum been compared
    return data.decode()


def _draw(data: object) -> Draw:
    fields: dict[str, object] = _typed(data, dict)
    system = System(_typed(fields["system"], str))
    entrants = tuple(
        Entrant(_text(name), None if rating is None else _number(rating, _RATINGS))
        for name, rating in zip(_list(fields["names"]), _list(fields["ratings"]), strict=True)
    )
    _require(len(entrants) in system.field_sizes and all(entrant.name for entrant in entrants))
    numbers = range(1, len(entrants) + 1)
    longest = MAX_CYCLES if system is System.ROUND_ROBIN else MAX_ROUNDS
    draw = Draw(
        system,
        entrants,
        title=_text(fields["title"]),
        length=_number(fields["length"], range(1, longest + 1)),
        third_place=_typed(fields["third"], bool),
        absent=frozenset(_number(player, numbers) for player in _list(fields["absent"])),
        paired=tuple(_round(each, numbers) for each in _list(fields["rounds"])),
    )
    _require(_is_consistent(draw))
    return draw


def _round(data: object, numbers: range) -> Round:
    seats, results, free = _list(data)
    players = [_number(player, numbers) for player in _list(seats)]
    byes = tuple(_number(player, numbers) for player in _list(free))
    _require(bool(players) and len({*players, *byes}) == len(players) + len(byes))
    boards = zip(players[::2], players[1::2], _typed(results, str), strict=True)
    return Round(tuple(Game(white, black, Result(code)) for white, black, code in boards), byes)


def _is_consistent(draw: Draw) -> bool:
    if len(draw.paired) > MAX_ROUNDS or any(each.open_boards for each in draw.paired[:-1]):
        return False
    if draw.system is System.ROUND_ROBIN:
        return not draw.paired and not draw.absent
    if draw.system is System.KNOCKOUT:
        return not draw.absent and _follows_the_bracket(draw)
    return all(len(each.byes) <= 1 for each in draw.paired)


def _follows_the_bracket(draw: Draw) -> bool:
    results = {game.result for each in draw.paired for game in each.games}
    if not (draw.paired and results <= _KNOCKOUT_RESULTS):
        return False
    return not find_fault(draw.history, seeded=True, third_place=draw.third_place, check_byes=True)


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError


def _typed(value: Any, kind: type[_T]) -> _T:
    if type(value) is not kind:  # isinstance would accept True as an int
        raise ValueError
    return value


def _list(value: object) -> list[object]:
    return _typed(value, list)


def _number(value: object, allowed: Container[int]) -> int:
    number = _typed(value, int)
    _require(number in allowed)
    return number


def _text(value: object) -> str:
    text = _typed(value, str)
    _require(len(text) <= _MAX_TEXT)
    return tidy(text)[:_MAX_TEXT]
