"""Sign-ups: players send them, and the organiser approves or declines them."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.actions.entrants.players import Roster, admit, arrive
from tournaments.actions.write import Actor, RefusedError, writing
from tournaments.event import Competitor, Event
from tournaments.models import Entrant, Player, SignUp
from tournaments.playerlist import MAX_PLAYERS
from tournaments.text.identity import People
from tournaments.text.phrases import Phrase, sentences, some_of


class Waiting(NamedTuple):
    row: SignUp
    listed: bool  # nothing tells it apart from a player in the list
    shares_name: bool  # with a player, or with an earlier sign-up


def waiting(event: Event) -> list[Waiting]:
    known, earlier, found = People(event.players.values()), People[Player](), []
    for _pk, row in sorted(event.rows.of(SignUp).items()):
        player = _as_player(row)
        shares_name = bool(known.namesakes(player) or earlier.namesakes(player))
        found.append(Waiting(row, bool(known.twin(player)), shares_name))
        earlier.add(player)
    return found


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
    """Even a name that is waiting is kept: only the organiser can tell if it is a namesake."""
    with writing(actor, "sign-up") as write:
        if not is_taking_sign_ups(write.event):
            raise RefusedError(_("Sign-up has closed. Please see the organiser."))
        asked = write.event.rows.of(SignUp).values()
        if len(asked) >= MAX_PLAYERS:
            raise RefusedError(_("Too many are waiting for an answer. Please see the organiser."))
        write.create(SignUp(tournament_id=write.tournament.pk, name=name, rating=rating, club=club))
        write.undoable = False  # the organiser declines it instead
        write.summary = Phrase("signed-up", name=name)


def approve(actor: Actor, ids: Collection[int], *, half_points: bool = False) -> None:
    """Adds them as players. Someone who is in the list already is marked as here instead.

    Of two sign-ups that nothing tells apart, the later keeps waiting: it may be someone else.
    """
    with writing(actor, "approve") as write:
        event = write.event
        known, seen = People(event.players.values()), People[Player]()
        approved, rosters, said, arriving = [], [], [], {}
        for row in _sign_ups(event, ids):
            player = _as_player(row)
            if seen.twin(player):
                continue
            seen.add(player)
            approved.append(row)
            if not known.twin(player):
                rosters.append(Roster(Entrant(), [player]))
            elif not (listed := _only_twin(event, known, player)).is_here:
                arriving[listed.id] = listed
        for listed in arriving.values():
            said += arrive(write, listed, half_points=half_points)
        if rosters:
            admit(write, rosters, half_points=half_points)
        write.delete(approved)
        write.summary = sentences(Phrase("sign-up-approved", names=some_of(approved)), *said)


def approve_namesake(
    actor: Actor, sign_up_id: int, name: str, club: str, *, half_points: bool = False
) -> None:
    """Adds a new player, under a name or club that tells them from the one in the list."""
    with writing(actor, "approve") as write:
        for row in _sign_ups(write.event, [sign_up_id]):
            player = Player(name=name, rating=row.rating, club=club)
            admit(write, [Roster(Entrant(), [player])], half_points=half_points)
            write.delete([row])
            write.summary = Phrase("sign-up-approved", names=some_of([player]))


def decline(actor: Actor, ids: Collection[int]) -> None:
    with writing(actor, "decline") as write:
        asked = _sign_ups(write.event, ids)
        write.delete(asked)
        write.summary = Phrase("sign-up-declined", names=some_of(asked))


def _sign_ups(event: Event, ids: Collection[int]) -> list[SignUp]:
    return [row for pk, row in sorted(event.rows.of(SignUp).items()) if pk in ids]


def _as_player(row: SignUp) -> Player:
    return Player(name=row.name, rating=row.rating, club=row.club)


def _only_twin(event: Event, known: People[Player], player: Player) -> Competitor:
    listed = known.only_twin(player)
    if listed is None:
        sentence = _(
            "Several players are called %(name)s. Mark the right one as here and decline the "
            "sign-up, or add it as someone else."
        )
        raise RefusedError(sentence % {"name": player.name})
    return event.competitors[listed.entrant_id]
