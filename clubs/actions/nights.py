"""A club night: a new tournament, or the next round of a long one, for whoever is here."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from clubs.actions.ties import join
from clubs.models import Club
from clubs.programme import NextRound, latest_tie
from containers.write import ContainerActor, writing
from pairing.scoring import LEFT_OUT, Outcome
from tournaments.actions import write as tournaments
from tournaments.actions.entrants.byes import set_booking
from tournaments.actions.entrants.players import Roster, admit, change_status
from tournaments.actions.setup.create import create
from tournaments.actions.write import Actor, RefusedError, Write
from tournaments.event import Competitor, Event
from tournaments.models import AbsenceRequest, Entrant, Player, Stage, Tournament
from tournaments.text.phrases import Phrase, sentences, some_of


def start(
    actor: ContainerActor[Club],
    tournament: Tournament,
    stages: Sequence[Stage],
    rosters: Sequence[Roster],
    *,
    rated: bool = True,
    by_club_rating: bool = False,
    after: int | None = None,
) -> Tournament:
    """Saves the unsaved rows given as a tournament of the club. Nothing is paired yet.

    `after` is the `latest_tie` that the page saw.
    """
    with writing(actor, "night") as write:
        if after is not None and after < latest_tie(write.container):
            raise RefusedError(
                _(
                    "Nothing was started: another tournament has been added since this page was "
                    "opened. To start this one as well, press the button again."
                )
            )
        tournament.short_names |= write.container.short_names
        tournament.surname_first |= write.container.surname_first
        tournament.language = write.container.language
        create(tournament, stages, rosters)
        join(write, tournament, rated=rated, by_club_rating=by_club_rating)
        write.undoable = False  # a tournament is deleted instead
        write.summary = Phrase("night-started", name=tournament.name)
    return tournament


def call_roll(actor: Actor, shown: NextRound, here: Sequence[Player]) -> None:
    """These are here, and everyone else is not. Those who are new to the tournament join it."""
    with tournaments.writing(actor, "roll-call") as write:
        event = write.event
        if NextRound(event).value != shown.value:
            raise RefusedError(moved_on())
        entered = _by_key(event)
        present = [entered[p.member_key] for p in here if p.member_key in entered]
        said = _mark(write, present) + _cancel_absences(write, present)
        if new := [Roster(Entrant(), [p]) for p in here if p.member_key not in entered]:
            admit(write, new)
            said.insert(0, Phrase("list-added", names=some_of(new)))
        write.summary = sentences(Phrase("roll-called", count=len(here)), *said)


def moved_on() -> str:
    return _(
        "Nothing was paired: that has changed since this page was opened. "
        "Check what is on tonight, and press the button again."
    )


def _by_key(event: Event) -> dict[str, Competitor]:
    """After a merge someone may be in twice. Their first entry that has not left is used."""
    ordered = sorted(event.competitors.values(), key=lambda c: (c.has_left, c.id), reverse=True)
    return {competitor.player.member_key: competitor for competitor in ordered}


def _mark(write: Write, present: Sequence[Competitor]) -> list[Phrase]:
    said, ids = [], {competitor.id for competitor in present}
    for competitor in write.event.competitors.values():
        if competitor.id in ids and competitor.has_left:
            change_status(write, competitor, Entrant.Status.HERE)
            said.append(write.summary)
        elif competitor.player.member_key and not competitor.has_left:
            status = Entrant.Status.HERE if competitor.id in ids else Entrant.Status.AWAY
            write.update(competitor.entrant, status=status)
    return said


def _cancel_absences(write: Write, present: Sequence[Competitor]) -> list[Phrase]:
    """Someone who has come after all is paired, and their "not coming" needs no answer."""
    event = write.reread()
    came = {(competitor.id, event.phase.next_number) for competitor in present}
    asked = event.rows.of(AbsenceRequest).values()
    write.delete(each for each in asked if (each.entrant_id, each.round_number) in came)
    row = event.phase.rounds.get(event.phase.next_number)
    seats = event.seats_by_round.get(row.pk, []) if row else []
    booked = {s.entrant_id for s in seats if not s.match_id and Outcome(s.kind) in LEFT_OUT}
    number = event.phase.next_number
    return [set_booking(write, c.id, number, None) for c in present if c.id in booked]
