"""Games that do not count, for someone whom a round robin leaves without an opponent."""

from __future__ import annotations

from django.utils.translation import gettext as _

from tournaments.actions.write import Actor, RefusedError, writing
from tournaments.changes.log import last_to_set_result
from tournaments.changes.wording import signature
from tournaments.display.friendlies import FriendlyGame, friendlies_of, idle_players
from tournaments.event import Event, Sheet
from tournaments.models import Friendly
from tournaments.text.phrases import Phrase
from tournaments.text.results import PENDING


class OtherDesksFriendlyError(RefusedError):
    """Replacing or removing another desk's result has to be confirmed."""

    def __init__(self, game: FriendlyGame, who: str) -> None:
        super().__init__(
            _("“%(result)s” was entered at another desk (%(who)s).")
            % {"result": game.result, "who": who}
        )
        self.game = game


def add_friendly(actor: Actor, number: int, white_id: int, black_id: int) -> None:
    """A repeated request does nothing."""
    with writing(actor, "friendly") as write:
        sheet = _sheet(write.event, number)
        white, black = (write.event.players.get(pk) for pk in (white_id, black_id))
        if white is None or black is None:
            raise RefusedError(_("That player is no longer in the list."))
        if white_id == black_id:
            raise RefusedError(_("Choose two different players."))
        if any(
            (f.row.white_id, f.row.black_id) == (white_id, black_id) for f in friendlies_of(sheet)
        ):
            return
        if {white_id, black_id}.isdisjoint(player.pk for player in idle_players(sheet)):
            raise RefusedError(_("One of the two must be without a game in this round."))
        write.create(Friendly(round_id=sheet.round.pk, white_id=white_id, black_id=black_id))
        write.summary = Phrase("friendly-added", round=sheet.title_phrase, white=white, black=black)


def change_friendly(
    actor: Actor,
    number: int,
    pk: int,
    expected: str,
    result: str | None,
    *,
    overrules: bool = False,
) -> None:
    """Enters its result or, with None, removes it. `expected` is what the page showed."""
    with writing(actor, "friendly") as write:
        sheet = _sheet(write.event, number)
        game = next((each for each in friendlies_of(sheet) if each.row.pk == pk), None)
        if game is None and result is not None:
            raise RefusedError(_("Not saved: that game has been removed."))
        if game is None or game.row.result == result:
            return
        is_seen = game.row.result == expected
        if game.row.result != PENDING and not (overrules and is_seen):
            change = last_to_set_result(write.tournament, pk, Friendly)
            if change and not actor.made(change):
                raise OtherDesksFriendlyError(game, signature(change))
        if not is_seen:
            raise RefusedError(
                _("Not saved: that game’s result has changed since the page was shown.")
            )
        if result is None:
            write.delete([game.row])
            write.summary = Phrase("friendly-removed", white=game.white, black=game.black)
        else:
            write.update(game.row, result=result)
            new = Phrase("result", code=result)
            write.summary = Phrase("friendly-result", white=game.white, black=game.black, new=new)


def _sheet(event: Event, number: int) -> Sheet:
    sheet = event.sheet(number)
    if sheet is None or not sheet.phase.format.has_schedule:
        raise RefusedError(_("Only a round of a round robin can have a game that does not count."))
    return sheet
