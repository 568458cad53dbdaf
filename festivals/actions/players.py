"""What the event's table of players does in its sections, as one change of the event."""

from collections.abc import Callable, Collection

from containers.write import ContainerActor, writing
from festivals.actions.finding import by_section, naming
from festivals.models import Festival
from festivals.overview import load_overview
from tournaments.actions.entrants import several
from tournaments.actions.write import Actor
from tournaments.event import Competitor
from tournaments.text.phrases import Phrase, each_once, sentences


def apply(
    actor: ContainerActor[Festival], operation: several.Operation, entrant_ids: Collection[int]
) -> None:
    with writing(actor, operation.kind) as write:
        everyone: list[Competitor] = []
        remarks: list[Phrase] = []
        for part, chosen in by_section(load_overview(write.container), entrant_ids):
            with naming(part):
                ids = {competitor.id for competitor in chosen}
                changed, said = several.apply(write.within(part.tournament), operation, ids)
            everyone += changed
            remarks += said
        write.summary = sentences(operation.headline(everyone), *each_once(remarks))


def edit(actor: ContainerActor[Festival], entrant_id: int, save: Callable[[Actor], None]) -> None:
    """`save` is run at the desk of that entrant's section."""
    with writing(actor, "edit-player") as write:
        [(part, _chosen)] = by_section(load_overview(write.container), [entrant_id])
        save(write.within(part.tournament))
        write.summary = sentences(*(change.summary for change in write.parts))
