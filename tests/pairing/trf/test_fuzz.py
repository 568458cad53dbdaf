import random
import tracemalloc

import pytest

from pairing.trf import TooLargeError, TrfError, read_trf, write_trf
from tests.pairing.trf.events import FILES, four, league, player, trf

pytestmark = pytest.mark.slow

EXTRAS = (
    "XXZ 1", "XXP 1 2", "XXA    3  0.0  0.5", "XXC rank", "XXS W=3 D=1 PAB=2", "BBU  0.5",
    "162  W 3.0    D 1.0    X 1.0", "240 H   2    2", "250       1.0   1   2    1    2",
    "260   1   2    1    2", "299 H         0.0", "212 PTS,BH/C1", "192 BERGER_ROUNDROBIN",
    "192 FIDE_DUTCH_BAKU", "330 +-   4   1   2", "320  1.0  1.0 000 000 000 001", "042 1/2/2020",
    f"{'132':91}26/06/01", f"013 {'Club':32}   1    2", f"{'FRA    2':48}1840",
)  # fmt: skip
PIECES = (*"0159 -+=?wbUHFZ.,\t\r\x00é½²٣\ud800", "0000", "999", "-1", "9" * 5000)


def mutated(lots, lines):
    lines = lines + lots.sample(EXTRAS, lots.randrange(3))
    for _ in range(lots.randrange(3)):
        index = lots.randrange(len(lines))
        line, piece = lines[index], lots.choice(PIECES)
        at = lots.randrange(len(line) + 1)
        overwritten = line[:at] + piece + line[at + len(piece) :]
        lines[index] = lots.choice(
            [overwritten, overwritten, line[:at] + piece + line[at:], line[:at]]
        )
    text = trf(*lines)
    return lots.choice([text, text.encode(errors="replace"), text.encode("cp1252", "replace")])


def fuzz(seed, count):
    """How many damaged files were read; each of those must also settle after one export."""
    lots = random.Random(seed)
    samples = [four(), (FILES / "round-robin.trf").read_text(), write_trf(league(1, 3, 2))]
    read = 0
    for _ in range(count):
        data = mutated(lots, lots.choice(samples).splitlines())
        try:
            written = write_trf(read_trf(data))
        except TrfError as error:
            assert str(error).isprintable() and len(str(error)) < 200, data
        else:
            assert write_trf(read_trf(written)) == written, data
            read += 1
    return read


def test_a_damaged_file_is_read_or_refused_with_the_readers_own_error():
    assert 200 < fuzz(seed=1, count=800) < 700


@pytest.mark.parametrize(
    "text",
    [
        four().replace("XXR 3", "XXR 999999999"),
        four("240 Z 999    1"),
        four("XXA    1" + "  1.0" * 5000),
        four("250       1.0   1 999    1 9999"),
        four(player(5, *["0000 - U"] * 5000)),
        trf(*(f"001 {n:4}" for n in range(1, 2000)), player(2000, *["0000 - U"] * 200)),
        trf(*(f"001 {n:4}" for n in range(1, 2000)), "XXR 200", "192 FIDE_DUTCH_BAKU"),
        trf(
            player(1),
            *(f"310 {n:3}" for n in range(1, 999)),
            "352 " + "WB" * 50,
            "330 +- 200   1   2",
        ),
    ],
    ids=range(8),
)
def test_huge_numbers_are_refused_before_they_cost_memory(text):
    tracemalloc.start()
    try:
        with pytest.raises(TooLargeError):
            read_trf(text)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
