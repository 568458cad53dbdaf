"""Opens an event's own prize list for the actions of `tournaments.actions.setup.prizes`."""

from collections.abc import Iterator
from contextlib import contextmanager

from containers.write import ContainerActor, writing
from festivals.models import Festival, FestivalPrize, FestivalRuling
from festivals.overview import load_overview
from festivals.prizes import event_prizes, with_prizes
from tournaments.actions.setup.prizes import OpenList
from tournaments.display.prize_giving import Contender


@contextmanager
def event_list(actor: ContainerActor[Festival]) -> Iterator[OpenList]:
    with writing(actor, "prizes") as write:
        yield OpenList(
            write,
            event_prizes(with_prizes(load_overview(write.container))).across,
            lambda **terms: FestivalPrize(festival_id=write.container.pk, **terms),
            _new_ruling,
        )


def _new_ruling(prize_id: int, winner: Contender | None) -> FestivalRuling:
    entrant = winner.id if winner and not winner.is_club else None
    return FestivalRuling(prize_id=prize_id, entrant=entrant)
