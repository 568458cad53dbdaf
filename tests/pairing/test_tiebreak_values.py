from fractions import Fraction

import pytest

from pairing.standings import standings
from tests.pairing.crosstables import EXAMPLE, crosstable


def column(text, code, **settings):
    table = standings(crosstable(text, code, **settings))
    return [line.values[0] for line in sorted(table, key=lambda line: line.player)]


def numbers(text):
    return [None if word == "-" else Fraction(word) for word in text.split()]


@pytest.mark.parametrize(
    ("code", "values"),
    {
        "BH": "8.5 9.5 9 8.5 5 7.5",
        "BH/C1": "6.5 8 7.5 7.5 5 6",
        "BH/C2": "5.5 6 5.5 5.5 5 4.5",
        "BH/M1": "3.5 5 4.5 4.5 2 3",
        "SB": "6 5 6.25 3 0 2.25",
        "SB/C1": "5 3.5 4.75 2 0 2.25",
        "WIN": "2 2 2 2 0 1",
        "WON": "2 1 2 1 0 0",
        "BPG": "1 2 1 1 2 1",
        "BWG": "0 1 0 0 0 0",
        "REP": "3 4 4 4 2 2",
        "PS": "8 6.5 8 4 0 4",
        "PS/C1": "7 5.5 7 4 0 4",
        "ARO": "2033 2067 2038 2033 2075 2050",
        "TPR": "2306 2067 2231 1908 1275 1250",
        "PTP": "2316 2067 2242 1905 1200 1250",
        "APRO": "1858 2148 1883 1858 2107 2231",
        "APPO": "1836 2154 1885 1836 2111 2242",
        "AOB": "47/6 26/3 8.5 47/6 8.5 9",
        "FB": "8 10 9 8 5 9",
        "SOLK": "6 7.5 8 6 4.5 3",
        "MMED": "6 7.5 6.5 3 1.5 0",
        "CUM": "7.5 5.5 8 3 0 2.5",
        "CUMOPP": "13.5 18.5 18.5 13.5 10.5 8",
    }.items(),
)
def test_the_worked_example(code, values):
    assert column(EXAMPLE, code) == numbers(values)
