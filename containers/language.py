"""The language of the projector, paper and downloads, which a container's tournaments follow."""

from typing import Any

from containers.write import ContainerActor, writing
from tournaments.actions.setup.language import language_chosen


def choose_language(actor: ContainerActor[Any], code: str) -> None:
    with writing(actor, "language") as write:
        write.update(write.container, language=code)
        write.summary = language_chosen(code)
        with write.in_each("language") as parts:
            for tournament in write.container.own_tournaments().only("language"):
                parts[tournament.pk].update(tournament, language=code)
                parts[tournament.pk].summary = write.summary
