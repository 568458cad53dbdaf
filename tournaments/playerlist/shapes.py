"""How a line of a list is written, and whether that sets it apart from the others."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tournaments.text.names import surname_words

_SHORT_NAME = re.compile(r"(?=.{,9}$)\S{1,5}(?: \S{1,5})?")  # "Dev", "Mei lin"


@dataclass
class Shape:
    """How a typed line or a table's row is written."""

    line: int
    text: str  # the name, if this is a player
    marker: str = ""  # what stands before it: a number, a bullet, an indent
    count: int | None = None  # its number in the list
    has_details: bool = False  # such as a rating
    after_blank: bool = False
    is_crossed: bool = False
    heading: str = ""  # of the heading just above it, if that is known to be one

    @cached_property
    def wording(self) -> str:
        words = surname_words(self.text.rstrip("0123456789 ") or self.text)
        if self.text.upper() == self.text.lower():
            return "name"  # a script without capitals, in which a whole name may be one word
        if len(self.text.split()) == 1:
            return "one word"
        if self.text.isupper() or self.text.islower():
            return "capitals" if self.text.isupper() else "lower case"
        return "sentence" if words[-1].islower() else "name"


class UsualShape:
    """How most lines of a list are written."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        self._shapes = shapes
        markers = Counter(shape.marker for shape in shapes)
        self._marker = next((m for m, count in markers.items() if count * 2 > len(shapes)), "")
        self._wordings = Counter(shape.wording for shape in shapes)
        self._with_details = sum(shape.has_details for shape in shapes)
        self._is_spaced = sum(shape.after_blank for shape in shapes) * 2 > len(shapes)
        # A wording that a player's line has too says nothing.
        self._players_wordings = {
            shape.wording
            for shape in shapes[1:]
            if shape.has_details or not (self._is_apart(shape) or self._lacks_marker(shape))
        }
        self._players_wordings.add("name")
        self._detailed_wordings = {shape.wording for shape in shapes if shape.has_details}

    def stands_out(self, at: int) -> bool:
        """It takes two differences: with one, it is more often a player typed by another hand."""
        shape, before = self._shapes[at], self._shapes[max(at - 2, 0) : at]
        following = self._shapes[at + 1 : at + 2]
        if shape.has_details or shape.count is not None:
            return False
        is_rare = self._wordings[shape.wording] * 2 < len(self._shapes)
        odd_wording = is_rare and shape.wording not in self._players_wordings
        unmarked = self._lacks_marker(shape) or before[-1].marker not in {"", shape.marker}
        if not following:
            is_sentence = shape.wording == "sentence" and len(shape.text.split()) > 2
            return odd_wording and is_sentence and (unmarked or self._is_apart(shape))
        if shape.marker == "bold" and "bold" not in {before[-1].marker, following[0].marker}:
            return True
        count, previous = following[0].count, before[-1].count
        if count is not None and previous is not None:
            if count == previous + 2:  # the numbering has counted this line
                return False
            if count == 1:
                return True
        if self._is_apart(shape) and unmarked and following[0].marker:
            return True
        if self._may_be_a_careless_name(at):
            return False
        if self._is_apart(shape) and odd_wording:
            return True
        if unmarked:
            return odd_wording or (is_rare and shape.wording == "sentence")
        return is_rare and self._is_bare_among_details(at)

    def differs(self, at: int) -> bool:
        """By one difference, which is enough to show the preview."""
        shape, is_last = self._shapes[at], at + 1 == len(self._shapes)
        if shape.has_details or shape.count is not None or len(self._shapes) < 3:
            return False
        previous = self._shapes[at - 1] if at else None
        if self._lacks_marker(shape):  # of several such lines, only the first
            return not shape.heading and (not previous or previous.marker != shape.marker)
        if previous and self._is_apart(shape) and not is_last:
            is_bare = previous.has_details and self._with_details * 2 > len(self._shapes)
            if is_bare or shape.wording not in self._players_wordings:
                return True
        if self._wordings[shape.wording] > 1 or len(shape.text.split()) > 2:
            return False  # a longer one is pointed out as a name with more in it
        detailed = self._with_details >= 3 and shape.wording not in self._detailed_wordings
        return shape.wording == "sentence" or (detailed and not is_last)

    def _may_be_a_careless_name(self, at: int) -> bool:
        """An item of the list, a name without capitals, a relative, or as short as a first name."""
        shape = self._shapes[at]
        words = shape.text.lower().split()
        if shape.marker == "bullet" and not shape.is_crossed:
            in_bullets = self._shapes[at - 1].marker == "bullet"
            if in_bullets or (len(words) == 1 and not self._is_apart(shape)):
                return True
        if len(words) <= 2 and shape.wording != "name" and self._name_words.intersection(words):
            return True
        if len(words) == 2 and shape.wording == "lower case":
            return True
        return bool(_SHORT_NAME.fullmatch(shape.text)) and not self._is_bare_among_details(at)

    @cached_property
    def _name_words(self) -> set[str]:
        names = (shape.text for shape in self._shapes if shape.wording == "name")
        return {word.lower() for name in names for word in name.split() if word.istitle()}

    def _is_bare_among_details(self, at: int) -> bool:
        """In sentence case, as a phone writes a heading, and under players who have ratings."""
        before = self._shapes[max(at - 2, 0) : at]
        rated = len(before) == 2 and all(each.has_details for each in before)
        return rated and self._shapes[at].wording == "sentence"

    def _is_apart(self, shape: Shape) -> bool:
        return shape.after_blank and not self._is_spaced

    def _lacks_marker(self, shape: Shape) -> bool:
        return bool(self._marker) and shape.marker != self._marker
