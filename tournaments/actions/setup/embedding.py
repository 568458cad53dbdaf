"""Whether other sites may show the tournament in a frame."""

from tournaments.actions.write import Actor, writing
from tournaments.text.phrases import Phrase


def allow_embedding(actor: Actor, *, allowed: bool) -> None:
    with writing(actor, "settings", even_if_finished=True) as write:
        write.update(write.tournament, embeddable=allowed)
        write.summary = Phrase("embedding-allowed" if allowed else "embedding-stopped")
