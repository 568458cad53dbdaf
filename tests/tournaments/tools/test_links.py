import base64
import json
import string
import tracemalloc
import zlib
from random import Random

import pytest

from tests.tournaments.tools.visitor import NAMES
from tournaments.tools.draws import Draw, Entrant, Game, Result, Round, System
from tournaments.tools.links import MAX_LINK, MAX_STATE, LinkError, pack, unpack
from tournaments.web import rate_limits

FIVE = tuple(map(Entrant, NAMES[:5]))


def played(*games, byes=()):
    return Round(tuple(Game(white, black, Result(code)) for white, black, code in games), byes)


# Links like these are in people's mail. Add to the list; never change or remove one.
VERSION_1 = {
    "1.eNqrViquLC5JzVWyUirKL81L0S3KT8rMU9JRKsksyUkFijqXFgB5eYm5qcVKVtFKjnmJQK5T1uFtRS"
    "BVz-b2PV0xRylWR6kosSQzLx2kxtDM1EAnrzQnB0wApXJS89JLMpSsjICmZmQWpShZpSXmFKfqKCUmFa"
    "fmlQC1gPSDbAdpj60FAOSBMu4": Draw(
        System.ROUND_ROBIN, (Entrant("Ana", 1650), Entrant("Björn"), Entrant("李娜")), "Cup", 2
    ),
    "1.eNptzcsKwjAQBdB_ma0j2Ec2ASm-viJkEenYFtIJNGlRxH93EnDn5pI53Jm8Ib5iohk0zIEX1wNCmp"
    "InAXmymymCNnBiJ-OZWPIyBskrbZK3zYFFWFyaeMhNXr3HPyElTzykEbSSL8Zp6UE_nI-E4O6ROMlym0"
    "-Flft8yZgKa2yxEayOgEZZi8YorLDBWvCwEyxWBJXY_vmzuvSydV0x-_kCFYlFxw": Draw(
        System.MONRAD,
        FIVE,
        length=5,
        absent=frozenset({4}),
        paired=(
            played((1, 2, "1"), (4, 3, "="), byes=(5,)),
            played((5, 1, "0"), (3, 2, "+")),
            played((1, 3, "-"), (2, 5, "x")),
            played((2, 1, "?"), (3, 5, "?")),
        ),
    ),
    "1.eNoVjDEOwzAMA__CWR3S0UvRfsPw4MRqbEBRgVgeiqJ_j7wQ5IHkD_3bjQ8EbDLWWxm2VRCsmbBDt5"
    "oP7ggRT80eX6xIhDNb031yHSI0xamw7lYRFn-o7SwI7yydCXntrObtOf0MLXMZ450WBw9QTCn9L7GDLU"
    "E": Draw(System.DUTCH, FIVE[:2], paired=(played((2, 1, "?")),)),
    "1.eNptjT0OgzAMRu_i2UMDZclS9e8UUYa0WIAIjkQcJFT17nWYuzzZz_bnD-Q9Cy1gYeb0nlMRQJBJIq"
    "nSksNCGayDKwdtb8TK-5iUD9qUzy2AR1iDTDzUTS4x4h_oUiQeZARr9MU4rT1YWQshhFcmFr2tQalwX3"
    "OcO2On4gToDDbYeo_OdWiwxUa9qYPDNXhYdRdzOP_9AdsLQQc": Draw(
        System.KNOCKOUT,
        FIVE,
        third_place=True,
        paired=(
            played((4, 5, "0"), byes=(1, 2, 3)),
            played((5, 1, "1"), (3, 2, "0")),
            played((2, 5, "?"), (1, 3, "1")),
        ),
    ),
}
ROUND_ROBIN, MONRAD, _, KNOCKOUT = VERSION_1
ODD_VALUES = [None, True, -1, 0, 1, 2, 3, 5, 99, 10**30, 1.5, [], [1], [1, 1], [[]], {}]
ODD_VALUES += ["", "1", "?", "x=", "\ud800", "\0", "é" * 101, *System]


def packed(data):
    return "1." + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def fields_of(state):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(state[2:] + "==")))


def mutate(value, rng):
    """Changes one thing somewhere inside a list or a dictionary."""
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], list) and value[key] and rng.random() < 0.8:
        mutate(value[key], rng)
    elif rng.random() < 0.3:
        del value[key]
    else:
        value[key] = json.loads(json.dumps(rng.choice(ODD_VALUES)))


def mutated(state, changes, rng):
    fields = fields_of(state)
    for _ in range(changes):
        mutate(fields, rng)
    return packed(json.dumps(fields).encode())


def incompressible(count, length):
    rng = Random(1)
    return ["".join(rng.choices(string.ascii_letters, k=length)) for _ in range(count)]


@pytest.mark.parametrize(("state", "draw"), VERSION_1.items(), ids=list(map(str, range(4))))
def test_version_1_links_open(visitor, state, draw):
    assert unpack(state) == draw == unpack(pack(draw))
    assert set(visitor.open(f"/tools/{draw.system.tool}/?s={state}").texts("bdi")) == {
        *draw.names.values()
    }


def test_a_version_1_round_robin_keeps_its_schedule():
    games = [(game.white, game.black) for each in unpack(ROUND_ROBIN).rounds for game in each.games]
    assert games == [(2, 3), (3, 1), (1, 2), (3, 2), (2, 1), (1, 3)]


def test_a_full_stop_after_a_link_does_no_harm():
    assert unpack(f"{MONRAD}).") == unpack(MONRAD)


def test_a_cut_or_changed_link_is_never_read_as_another():
    for index in range(len(MONRAD) - 1):
        other = "A" if MONRAD[index] != "A" else "B"
        for state in (MONRAD[:index], MONRAD[:index] + other + MONRAD[index + 1 :]):
            try:
                assert unpack(state) == VERSION_1[MONRAD]
            except LinkError as error:
                assert "damaged" in str(error)


@pytest.mark.parametrize(
    ("state", "message"),
    [
        (MONRAD[:-9], "damaged"),
        ("", "damaged"),
        (packed(b"[" * 100_000), "damaged"),
        ("2" + MONRAD[1:], "newer ChessHost"),
        (MONRAD + "A" * MAX_LINK, "too long"),
    ],
    ids=["cut", "empty", "nested", "newer", "oversized"],
)
def test_a_bad_link_gets_a_clear_message(visitor, state, message):
    assert message in visitor.open(f"/tools/swiss/?s={state}").texts(".notice")[0]
    assert visitor.response.status_code == 400


@pytest.mark.parametrize(
    ("state", "rounds"),
    [
        (MONRAD, [[[1, 2, 2, 3], "11", []]]),
        (MONRAD, [[[1, 6], "1", []]]),
        (MONRAD, [[[1, 2], "?", []], [[1, 3], "1", []]]),
        (KNOCKOUT, [[[1, 5], "1", [2, 3, 4]]]),
        (KNOCKOUT, [[[4, 5], "=", [1, 2, 3]]]),
    ],
    ids=["seated twice", "no such player", "paired too soon", "off the bracket", "drawn match"],
)
def test_rounds_that_cannot_have_happened_are_refused(state, rounds):
    with pytest.raises(LinkError, match="damaged"):
        unpack(packed(json.dumps(fields_of(state) | {"rounds": rounds}).encode()))


def test_unpacking_is_bounded():
    state = packed(json.dumps(fields_of(MONRAD)).encode() + b" " * 2_500_000)
    assert len(state) <= MAX_STATE
    with pytest.raises(LinkError):
        unpack("")  # loads the translations, which are not what is being measured
    tracemalloc.start()
    with pytest.raises(LinkError):
        unpack(state)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


def test_a_list_too_long_for_a_link_is_refused_and_stays_in_the_box(visitor):
    names = incompressible(40, 95)
    assert "more than a link can hold" in visitor.start("round-robin", names).texts(".errorlist")[0]
    assert visitor.texts("textarea") == [" ".join(names)]


def test_a_swiss_that_fills_its_link_stops_with_every_result_kept(visitor):
    visitor.start("swiss", incompressible(40, 72))
    for _ in range(20):
        assert len(f"https://{'h' * 253}:65535{visitor.address}&round=99") <= MAX_LINK
        wins = {radio["name"]: "1" for radio in visitor.page.select(".tool-board input")}
        if visitor.press("[name=pair]", **wins).texts("#refusal")[0]:
            break
    assert "more than a link can hold" in visitor.texts("#refusal")[0]
    visitor.open(visitor.page.select_one("#tool-link")["value"])
    assert not visitor.draw.paired[-1].open_boards


def test_no_link_or_form_breaks_a_page(client):
    rng = Random(1)
    texts = ["", "1", "2", "3-1", "2-5", "-1", "9" * 5000, "²", "\0", "rematch", "monrad", "lot"]
    texts += ["x", "Ana\nBen\nCho", "Zoe 12345", "a,b\tc\n;"]
    names = ["pair", "pick", "shuffle", "take_back", "attendance", "absent", "players", "length"]
    names += ["system", "order", "title", "round", "edit", "minutes", "increment", "rounds"]
    names += ["result-2-1", "result-3-5"]
    statuses = set()
    for _ in range(300):
        rate_limits.reset()
        state, draw = rng.choice(list(VERSION_1.items()))
        query, form = ({n: rng.choice(texts) for n in rng.sample(names, k)} for k in (1, 6))
        if rng.random() < 0.8:
            query["s"] = mutated(state, rng.choice([0, 0, 1, 1, 2]), rng)
        path = f"/tools/{rng.choice([draw.system.tool] * 8 + ['rounds', 'clock'])}/"
        response = client.post(path, form, query_params=query)
        statuses.add(response.status_code)
        if response.status_code == 302:
            assert client.get(response.url).status_code == 200
    assert statuses == {200, 302, 400}
