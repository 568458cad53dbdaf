"""How juniors' names read in public."""

from collections.abc import Mapping

from tournaments.actions.write import Actor, writing
from tournaments.text.phrases import Phrase


def set_public_names(
    actor: Actor, corrections: Mapping[int, str], *, surname_first: bool | None = None
) -> None:
    """`corrections` are by player id; an empty one goes back to the automatic name."""
    with writing(actor, "public-names", even_if_finished=True) as write:
        if surname_first is not None:
            write.update(write.tournament, surname_first=surname_first)
        for pk, player in write.event.players.items():
            if pk in corrections:
                write.update(player, public_name=corrections[pk])
        write.summary = Phrase("public-names-changed")
