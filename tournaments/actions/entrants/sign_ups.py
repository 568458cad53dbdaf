"""Sign-ups: players send them, and the organiser approves or declines them."""

from __future__ import annotations

from collections.abc import Collection

from django.utils.translation import gettext as _

from tournaments.actions.entrants.players import Roster, admit, arrive
from tournaments.actions.write import Actor, RefusedError, writing
from tournaments.event import Event
from tournaments.models import Entrant, Player, SignUp
from tournaments.playerlist import MAX_PLAYERS
from tournaments.playerlist.name_index import NameIndex
from tournaments.text.phrases import Phrase, sentences, some_of


def can_take_sign_ups(event: Event) -> bool:
    """A team is entered whole, by the organiser."""
    tournament = event.tournament
    return not (tournament.finished or tournament.for_teams or event.phase.field_is_locked)


def is_taking_sign_ups(event: Event) -> bool:
    return event.tournament.takes_sign_ups and can_take_sign_ups(event)


def allow_sign_ups(actor: Actor, *, allowed: bool) -> None:
    with writing(actor, "sign-ups") as write:
        if allowed and not can_take_sign_ups(write.event):
            raise RefusedError(
                _("Only single players can sign up, and only while the field is open.")
            )
        write.update(write.tournament, takes_sign_ups=allowed)
        write.summary = Phrase("sign-up-opened" if allowed else "sign-up-closed")


def sign_up(actor: Actor, name: str, rating: int | None, club: str) -> None:
    """A repeated sign-up is ignored silently, so that a stranger cannot learn who is listed."""
    with writing(actor, "sign-up") as write:
        if not is_taking_sign_ups(write.event):
            raise RefusedError(_("Sign-up has closed. Please see the organiser."))
        asked = write.event.rows.of(SignUp).values()
        if name in NameIndex((other.name, other) for other in asked):
            return
        if len(asked) >= MAX_PLAYERS:
            raise RefusedError(_("Too many are waiting for an answer. Please see the organiser."))
        write.create(SignUp(tournament_id=write.tournament.pk, name=name, rating=rating, club=club))
        write.undoable = False  # the organiser declines it instead
        write.summary = Phrase("signed-up", name=name)


def approve(actor: Actor, ids: Collection[int], *, half_points: bool = False) -> None:
    """Adds them as players. Someone who is in the list already is marked as here instead."""
    with writing(actor, "approve") as write:
        asked = _sign_ups(write.event, ids)
        known = NameIndex((c.name, c) for c in write.event.competitors.values())
        said = []
        for listed in dict.fromkeys(filter(None, (known.get(row.name) for row in asked))):
            if not listed.is_here:
                said += arrive(write, listed, half_points=half_points)
        rosters = [
            Roster(Entrant(), [Player(name=row.name, rating=row.rating, club=row.club)])
            for row in asked
            if row.name not in known
        ]
        if rosters:
            admit(write, rosters, half_points=half_points)
        write.delete(asked)
        write.summary = sentences(Phrase("sign-up-approved", names=some_of(asked)), *said)


def decline(actor: Actor, ids: Collection[int]) -> None:
    with writing(actor, "decline") as write:
        asked = _sign_ups(write.event, ids)
        write.delete(asked)
        write.summary = Phrase("sign-up-declined", names=some_of(asked))


def _sign_ups(event: Event, ids: Collection[int]) -> list[SignUp]:
    return [row for pk, row in sorted(event.rows.of(SignUp).items()) if pk in ids]
