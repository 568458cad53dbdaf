"""Sign-ups: players send them, and the organiser approves or declines them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.actions.entrants.byes import book_wanted_byes, rounds_to_come
from tournaments.actions.entrants.players import Roster, admit, arrive
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.event import Competitor, Event
from tournaments.models import Entrant, Player, SignUp
from tournaments.playerlist import MAX_PLAYERS
from tournaments.ratinglists.matching import further_details
from tournaments.ratinglists.players import kind_for
from tournaments.text.identity import People
from tournaments.text.phrases import Phrase, sentences, some_of

_DETAILS = ("club", "birth_date", "fide_id", "national_id")
_LONGEST_NOTE = 300
# The apps above add to it. Each says why what a tournament is part of takes no more, if so.
CLOSED_FROM_ABOVE: list[Callable[[Event], str]] = []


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


def why_closed(event: Event) -> str:
    """Empty if one more may sign up. It needs the private event, to count those who wait."""
    tournament = event.tournament
    if not is_taking_sign_ups(event) or _is_past_closing(event):
        return _("Sign-up has closed.")
    if tournament.most_entries and places_taken(event) >= tournament.most_entries:
        return _("Every place is taken.")
    return ""


def why_turned_away(event: Event) -> str:
    """As `why_closed`, and with the limits from above, which take queries."""
    return why_closed(event) or next(filter(None, (why(event) for why in CLOSED_FROM_ABOVE)), "")


def _is_past_closing(event: Event) -> bool:
    closes = event.tournament.sign_up_closes_at
    return closes is not None and closes <= timezone.now()


def places_taken(event: Event) -> int:
    entered = sum(not (c.has_left or c.entrant.house) for c in event.competitors.values())
    return entered + sum(not each.listed for each in waiting(event))


def rounds_for_byes(event: Event) -> list[int]:
    """Those that the form offers."""
    return rounds_to_come(event.phase) if event.tournament.most_byes_asked else []


def save_form(actor: Actor, settings: Mapping[str, Any]) -> None:
    """`settings` are columns of the tournament."""
    with writing(actor, "settings") as write:
        write.update(write.tournament, **settings)
        write.summary = Phrase("sign-up-form-saved")


def allow_sign_ups(actor: Actor, *, allowed: bool) -> None:
    with writing(actor, "sign-ups") as write:
        if allowed and not can_take_sign_ups(write.event):
            raise RefusedError(
                _("Only single players can sign up, and only while the field is open.")
            )
        write.update(write.tournament, takes_sign_ups=allowed)
        write.summary = Phrase("sign-up-opened" if allowed else "sign-up-closed")


def sign_up(actor: Actor, row: SignUp) -> None:
    """Even a name that is waiting is kept: only the organiser can tell if it is a namesake."""
    with writing(actor, "sign-up") as write:
        if closed := why_turned_away(write.event):
            advice = _("Please see the organiser.")
            raise RefusedError(f"{closed} {advice}")
        asked = write.event.rows.of(SignUp).values()
        if len(asked) >= MAX_PLAYERS:
            raise RefusedError(_("Too many are waiting for an answer. Please see the organiser."))
        row.tournament_id = write.tournament.pk
        write.create(row)
        write.undoable = False  # the organiser declines it instead
        write.summary = Phrase("signed-up", name=row.name)


def approve(actor: Actor, ids: Collection[int], *, half_points: bool = False) -> None:
    """Adds them as players. Someone who is in the list already is marked as here instead.

    Of two sign-ups that nothing tells apart, the later keeps waiting: it may be someone else.
    """
    with writing(actor, "approve") as write:
        event = write.event
        known, seen = People(event.players.values()), People[Player]()
        approved, rosters, said, arriving, entrants = [], [], [], {}, []
        for row in _sign_ups(event, ids):
            player = _as_player(row)
            if seen.twin(player):
                continue
            approved.append(row)
            if known.twin(player):
                listed = _only_twin(event, known, player)
                said += _complete(write, listed.player, player, known, seen)
                entrants.append(listed.entrant)
                if not listed.is_here:
                    arriving[listed.id] = listed
            else:
                said += _set_aside_taken_id(player, known, seen)
                vars(player).update(further_details(player, kind_for(write.tournament)))
                rosters.append(Roster(Entrant(), [player]))
                entrants.append(rosters[-1].entrant)
            seen.add(player)
        for listed in arriving.values():
            said += arrive(write, listed, half_points=half_points)
        if rosters:
            admit(write, rosters, half_points=half_points)
        wanted = {entrant.pk: row.byes for entrant, row in zip(entrants, approved, strict=True)}
        said += book_wanted_byes(write, wanted)
        write.delete(approved)
        write.summary = sentences(Phrase("sign-up-approved", names=some_of(approved)), *said)


def approve_namesake(
    actor: Actor, sign_up_id: int, name: str, club: str, *, half_points: bool = False
) -> None:
    """Adds a new player, under a name or club that tells them from the one in the list."""
    with writing(actor, "approve") as write:
        for row in _sign_ups(write.event, [sign_up_id]):
            player = _as_player(row)
            player.name, player.club = name, club
            said = _set_aside_taken_id(player, People(write.event.players.values()))
            vars(player).update(further_details(player, kind_for(write.tournament)))
            admit(write, [Roster(Entrant(), [player])], half_points=half_points)
            said += book_wanted_byes(write, {player.entrant_id: row.byes})
            write.delete([row])
            write.summary = sentences(Phrase("sign-up-approved", names=some_of([player])), *said)


def _complete(write: Write, listed: Player, typed: Player, *others: People[Player]) -> list[Phrase]:
    """Fills in the details that the list lacks."""
    lacking = {name: getattr(typed, name) for name in _DETAILS if not getattr(listed, name)}
    new = Player(name=listed.name, note=listed.note, **lacking)
    said = _set_aside_taken_id(new, *others)
    write.update(listed, note=new.note, **{name: getattr(new, name) for name in lacking})
    return said


def _set_aside_taken_id(player: Player, *others: People[Player]) -> list[Phrase]:
    """Two players cannot share an ID, and one slip must not hold up everybody's approval."""
    holder = next(filter(None, (people.with_id(player) for people in others)), None)
    if holder is None:
        return []
    ids = " ".join(filter(None, (player.fide_id, player.national_id)))
    player.note = f"ID {ids} {player.note}".strip()[:_LONGEST_NOTE]
    player.fide_id = player.national_id = ""
    return [Phrase("sign-up-id-taken", name=player.name, other=holder.name)]


def decline(actor: Actor, ids: Collection[int]) -> None:
    with writing(actor, "decline") as write:
        asked = _sign_ups(write.event, ids)
        write.delete(asked)
        write.summary = Phrase("sign-up-declined", names=some_of(asked))


def _sign_ups(event: Event, ids: Collection[int]) -> list[SignUp]:
    return [row for pk, row in sorted(event.rows.of(SignUp).items()) if pk in ids]


def _as_player(row: SignUp) -> Player:
    return Player(**{name: getattr(row, name) for name in ("name", "rating", *_DETAILS)})


def _only_twin(event: Event, known: People[Player], player: Player) -> Competitor:
    listed = known.only_twin(player)
    if listed is None:
        sentence = _(
            "Several players are called %(name)s. Mark the right one as here and decline the "
            "sign-up, or add it as someone else."
        )
        raise RefusedError(sentence % {"name": player.name})
    return event.competitors[listed.entrant_id]
