"""The grid of requested byes has a cell for each player and round, so a large one has pages."""

from dataclasses import dataclass

from tournaments.event import Competitor, Event
from tournaments.text.names import fold

_MOST_CELLS = 2_500


@dataclass(frozen=True)
class ByePage:
    competitors: list[Competitor]
    is_part: bool  # of the field, so that names have to be searched for on the server
    find: str
    number: int
    pages: int

    @property
    def previous(self) -> int:
        return self.number - 1

    @property
    def next(self) -> int:
        return self.number + 1 if self.number < self.pages else 0


def bye_page(event: Event, rounds: int, find: str, number: int) -> ByePage:
    """Those whose names hold every word of `find`. A page past the last gives the last."""
    size, words = _MOST_CELLS // max(rounds, 1), fold(find).replace(",", " ").split()
    found = [c for c in event.alphabetical if all(word in c.sort_name for word in words)]
    pages = max(1, -(-len(found) // size))
    number = min(max(number, 1), pages)
    is_part = bool(words) or len(event.competitors) > size
    return ByePage(found[(number - 1) * size : number * size], is_part, find, number, pages)
