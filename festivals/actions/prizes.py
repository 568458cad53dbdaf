"""An event's prize lists, changed by the actions of `tournaments.actions.setup.prizes`."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from containers.write import ContainerActor, writing
from festivals.models import Festival, FestivalPrize, FestivalRuling
from festivals.overview import load_overview
from festivals.prizes import event_prizes, with_prizes
from tournaments.actions.setup.prizes import OpenList, add_podium, tournament_list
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


def add_podiums(actor: ContainerActor[Festival]) -> None:
    """Trophies for the first three of each section that has no prizes yet."""
    with writing(actor, "prizes") as write:
        for part in load_overview(write.container).parts:
            if not part.event.prizes:
                there = write.within(part.tournament)
                add_podium(partial(tournament_list, there), part.tournament.language)
                write.summary = there.changes[-1].summary


def _new_ruling(prize_id: int, winner: Contender | None) -> FestivalRuling:
    entrant = winner.id if winner and not winner.is_club else None
    return FestivalRuling(prize_id=prize_id, entrant=entrant)
