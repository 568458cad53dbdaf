"""Version 1 stored its history as English sentences. This finds the phrase that each one words.

Phrases are given as `PhraseEncoder` writes them. What is not recognised stays as it is.
"""

import re
from contextlib import suppress
from functools import cache
from typing import Any

from pairing.tiebreaks import TiebreakError, parse
from tournaments.text.languages import in_english
from tournaments.text.tiebreak_names import tiebreak_name
from tournaments.text.version1_sentences import SENTENCES

_Found = dict[str, Any]

_PARTS = {
    "round": {
        "Round %(number)d": "round",
        "Round %(number)d, cycle %(cycle)d": "round-in-cycle",
        "Round of %(size)d": "round-of",
        "Play-in": "play-in",
        "Quarter-finals": "quarter-finals",
        "Semi-finals": "semi-finals",
        "Final": "final",
    },
    "bye": {
        "Full-point bye": "full-point-bye",
        "Half-point bye": "half-point-bye",
        "Zero-point bye": "zero-point-bye",
    },
    "decider": {"Armageddon": "armageddon", "Drawing of lots": "lots"},
    "names": {
        "%(names)s and %(count)d other": "names-and-others",
        "%(names)s and %(count)d others": "names-and-others",
    },
}
_RESULTS = {"1–0 forfeit": "+-", "0–1 forfeit": "-+", "0–0 forfeit": "--", "postponed": "PP"}
_RESULT = "[01½]–[01½](?: forfeit)?|postponed"
_SHAPES = {
    "round": r"Round (?:of )?\d+(?:, cycle \d+)?|Play-in|Quarter-finals|Semi-finals|Final",
    "board": r"[\d.]+",
    **dict.fromkeys(("new", "old", "result"), _RESULT),
}
_UNDOING = {"Undone: ": "undone", "Done again: ": "redone"}
# Only these were ever added to another sentence.
_FOLLOWERS = {
    *("list-updated", "list-moved", "list-too-late"),
    *("missed-rounds-credited", "qualifier-replaced", "rule-broken"),
}
_TIEBREAKS = """DE BH FB AOB SB KS WIN WON BPG BWG PS REP STD TPN ARO TPR PTP APRO APPO RTNG MMED
SOLK CUM CUMOPP MPvGP EDE EDEBT EDEBB EDET EDEB EMMSB EMGSB EGMSB EGGSB SSSC BC TBR BBE"""
_MODIFIERS = {
    r"Cut-(\d+)": r"/C\1",
    r"Median-(\d+)": r"/M\1",
    "on match points": ":MP",
    "on game points": ":GP",
    r"limit moved by ([+-]\d+) half points": r"/L\1",
    r"divisor (\d+)": r"/K\1",
    "forfeits included": "/P",
    "with Fore Buchholz": "/F",
    "reversed": "/R",
}


def recognised(text: str) -> _Found | str:
    for start, key in _UNDOING.items():
        if text.startswith(start):
            return _phrase(key, what=recognised(text.removeprefix(start)))
    parts = _sentences(text, SENTENCES)
    return _phrase("sentences", parts=parts) if parts else text


def _sentences(text: str, table: dict[str, str]) -> list[_Found]:
    """A name may hold a full stop, so each one is tried as the end of the first sentence."""
    followers = {template: key for template, key in table.items() if key in _FOLLOWERS}
    for stop in re.finditer(r"\. ", text):
        first = _matching(text[: stop.start() + 1], table)
        if first and (rest := _sentences(text[stop.end() :], followers)):
            return [first, *rest]
    whole = _matching(text, table)
    return [whole] if whole else []


def _matching(text: str, table: dict[str, str]) -> _Found | None:
    # The longest first: "%(name)s is added." also fits the end of a longer sentence.
    for template in sorted(table, key=len, reverse=True):
        if match := _pattern(template).fullmatch(text):
            key = table[template]
            values = {
                name: int(value) if f"%({name})d" in template else _parameter(key, name, value)
                for name, value in match.groupdict().items()
            }
            # Where the count is not in the sentence, its verb tells.
            return _phrase(key, **{"count": 2 if " are " in template else 1} | values)
    return None


def _parameter(key: str, name: str, text: str) -> Any:
    if name in ("new", "old", "result") and text in _RESULTS:
        return _phrase("result", code=_RESULTS[text])
    if key == "tiebreaks-set":
        return _tiebreaks(text)
    return _matching(text, _PARTS.get(name, {})) or text


def _tiebreaks(text: str) -> list[_Found | str]:
    codes = _tiebreak_codes()
    known = "|".join(map(re.escape, sorted(codes, key=len, reverse=True)))
    shape = re.compile(rf"({known})(?: (Cut-\d+|Median-\d+))?(?: \((.*?)\))?(?:, |$)")
    found = list(shape.finditer(text))
    if "".join(each[0] for each in found) == text:
        with suppress(TiebreakError):
            spelt = [parse(codes[each[1]] + _modifiers(each[2], each[3])) for each in found]
            return [_phrase("tiebreak", text=str(code)) for code in spelt]
    return [text]


def _modifiers(*notes: str | None) -> str:
    text = ", ".join(filter(None, notes))
    for words, modifier in _MODIFIERS.items():
        text = re.sub(words, modifier, text)
    return text.replace(", ", "")


@cache
def _tiebreak_codes() -> dict[str, str]:
    with in_english():
        return {tiebreak_name(code): code for code in _TIEBREAKS.split()}


@cache
def _pattern(template: str) -> re.Pattern[str]:
    def group(found: re.Match[str]) -> str:
        shape = r"\d{1,9}" if found[2] == "d" else _SHAPES.get(found[1], ".+?")
        return f"(?P<{found[1]}>{shape})"

    return re.compile(re.sub(r"%\\\((\w+)\\\)([sd])", group, re.escape(template)), re.DOTALL)


def _phrase(key: str, **parameters: Any) -> _Found:
    return {"key": key, "with": parameters}
