"""Damage of the kinds that disks, editors and other programs do."""

import copy
import json

from tests.tournaments.files.nights import as_json, imported, press_on, visit_every_page
from tournaments.actions.results.entering import SubmittedResult, enter_result
from tournaments.actions.write import Actor
from tournaments.files import BadFileError

_ODD = [None, True, False, 0, 1, 2, 3, 99, -1, 0.5, 10**12, "", "x", "\0\ud800", [], {}, [1], [[]]]
_WORDS = [
    *("club-dutch", "monrad", "dutch", "round-robin", "knockout", "random-knockout"),
    *("planned", "draft", "published", "left", "away", "rest", "allocated", "half-point"),
    *("pending", "postponed", "1-0", "0-1", "1/2-1/2", "0F-0F", "0-0", "1U-0U", "chess960"),
]
_ADDED = [
    ("status", "left"),
    ("status", "away"),
    ("house_player", True),
    ("awarded", True),
    ("group", 2),
    ("virtual_points", [1, 0.5]),
    ("by_hand", True),
]
_TRF_LINES = [
    *("142 3", "142 12", "XXR 1", "192 BERGER_ROUNDROBIN", "192 CUSTOM_KNOCKOUT", "XXC rank"),
    *("192 FIDE_DUTCH_2026_BAKU", "162  W 3.0    D 1.0", "162  W 0.0", "162  D 2.0", "XXZ 1 2"),
    *("240 H   5    1", "XXP 1 2 3", "202 ARO,KS", "352 WB", "352 WWWW", "222 60+999"),
    *("330 +-   6   1   2", "300   6   1   2", "162  W 1.0    L 0.5    P 9.0    A 2.0"),
]


def mutated_json(text, lots):
    root = json.loads(text)
    for _ in range(lots.choice([1, 1, 2, 3])):
        places = list(_places(root))
        # Settings are few beside the games, and matter more.
        parent, key, _depth = lots.choices(places, [1 / depth**2 for *_, depth in places])[0]
        _change(parent, key, lots, places)
    return json.dumps(root)


def mutated_trf(text, lots):
    lines = text.splitlines()
    for _ in range(lots.choice([1, 1, 2, 3])):
        at = lots.randrange(len(lines))
        line, column = lines[at], lots.randrange(len(lines[at]) + 1)
        match lots.randrange(6):
            case 0:
                del lines[at]
            case 1:
                lines[at] = line[:column]
            case 2:
                lines[at] = (
                    line[:column] + lots.choice("0123456789 wb=+-UHZF?é") + line[column + 1 :]
                )
            case 3:
                end = 89 + 10 * lots.randrange(5)
                lines = [each[:end] if each.startswith("001") else each for each in lines]
            case _:
                new = lots.choice(_TRF_LINES)
                lines = [each for each in lines if each[:3] not in (new[:3], "XXR")] + [new]
    return "\r\n".join(lines)


def refused_or_working(data):
    """Whether it was imported. Then its pages open, it can be saved again, and it plays on."""
    try:
        night = imported(data)
    except BadFileError as refusal:
        assert len(str(refusal).splitlines()) == 1
        return False
    saved = as_json(night)
    assert as_json(imported(saved)) == saved
    visit_every_page(night)
    for _ in range(3):
        _finish_round(night)
        press_on(night)
    assert night.public().status_code == night.public("standings/").status_code == 200
    assert night.client.get(f"{night.url}manage/", follow=True).status_code == 200
    return True


def _finish_round(night):
    sheet = night.event.current
    for game in (b.game for b in sheet.boards if b.is_playing) if sheet else ():
        if game.white_id and game.black_id and not night.tournament.finished:
            result = "01" if game.swapped else "10"
            entry = SubmittedResult(game.pk, game.white_id, game.black_id, game.result, result)
            enter_result(Actor(night.tournament, "organiser"), entry, confirmed=True)


def _places(value, depth=1):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key, depth
        if isinstance(value[key], dict | list):
            yield from _places(value[key], depth + 1)


def _change(parent, key, lots, places):
    old, kind = parent[key], lots.randrange(8)
    if kind == 0:
        del parent[key]
    elif kind == 1:
        parent[key] = copy.deepcopy(lots.choice(_ODD))
    elif kind == 2:
        parent[key] = copy.deepcopy(lots.choice([p[k] for p, k, _ in places if k == key]))
    elif isinstance(old, bool):
        parent[key] = not old
    elif isinstance(old, int | float | None):
        parent[key] = (old or 0) + lots.choice([-1, 1, 1, 2])
    elif isinstance(old, str):
        parent[key] = lots.choice(_WORDS)
    elif isinstance(old, list):
        parent[key] = lots.choice([old[:-1], old[:1], old[::-1], old + old[-1:]])
    else:
        old.update(copy.deepcopy([lots.choice(_ADDED)]))
