"""Answering "not coming" at the club's desk."""

from collections.abc import Callable, Collection

from clubs.models import Club
from containers.write import ContainerActor, writing
from tournaments.actions.write import Actor
from tournaments.text.phrases import sentences


def answer(
    actor: ContainerActor[Club],
    slug: str,
    how: Callable[[Actor, Collection[int]], None],
    ids: Collection[int],
) -> None:
    """`how` accepts or declines, in the tournament of that slug. A repeated answer does nothing."""
    with writing(actor, "absences") as write:
        for tournament in (each for each in write.container.tournaments() if each.slug == slug):
            how(write.within(tournament), ids)
        write.summary = sentences(*(part.summary for part in write.parts))
