"""Taking ratings, and the details that go with them, from a rating list."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from tournaments.actions.entrants.players import seeds_after_corrections
from tournaments.actions.write import Actor, RefusedError, writing
from tournaments.models import Player
from tournaments.text.phrases import Phrase, sentences, some_of

_MOST_NAMED = 3


def refresh_ratings(
    actor: Actor, updates: Mapping[int, Mapping[str, Any]], shown: Mapping[int, Player]
) -> None:
    """`updates` are new values by player id, worked out from the players as in `shown`."""
    with writing(actor, "refresh-ratings") as write:
        if not updates:
            raise RefusedError(_("Nothing was changed."))
        players = write.event.players
        for pk, values in updates.items():
            columns = ("name", *values)
            if pk not in players or any(
                getattr(players[pk], column) != getattr(shown[pk], column) for column in columns
            ):
                raise RefusedError(
                    _("Not saved: another desk changed this at the same moment. Try again.")
                )
            write.update(players[pk], **values)
        names = some_of([players[pk] for pk in updates], _MOST_NAMED)
        write.summary = sentences(
            Phrase("ratings-refreshed", names=names), *seeds_after_corrections(write)
        )
