"""What phones and paper show of a whole event. All of it works from the public overview."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from festivals.overview import Overview, Part
from tournaments.display.card import CardRow
from tournaments.display.lists import Person, from_a_to_z, people
from tournaments.display.news import playing_tables, state_in_words, withdrawn_round
from tournaments.display.timetable import TimedRound, coming_starts, timed_rounds
from tournaments.text.localised import name_order
from tournaments.text.names import fold, is_found


@dataclass(frozen=True)
class Status:
    """Where a section stands."""

    part: Part
    state: str
    starts: list[str]
    playing: str  # the numbers of the tables without a result, for follow.js


@dataclass(frozen=True)
class Timetable:
    sections: list[Part]  # those that keep to it
    rounds: list[TimedRound]


def statuses(overview: Overview) -> list[Status]:
    return [
        Status(
            p,
            state_in_words(p.event, is_section=True),
            coming_starts(p.event),
            playing_tables(p.event),
        )
        for p in overview.parts
    ]


def has_begun(overview: Overview) -> bool:
    return any(part.event.published for part in overview.parts)


def entries(overview: Overview, part: Part) -> list[Person]:
    """From A to Z, without those who now play in another section."""
    return [person for person in people(part.event) if person.player.pk not in overview.moved]


def everyone(overview: Overview) -> list[tuple[Person, Part]]:
    listed = ((person, part) for part in overview.parts for person in entries(overview, part))
    return sorted(listed, key=lambda each: name_order(each[0].player.name))


def search(listed: Sequence[tuple[Person, Part]], typed: str) -> list[tuple[Person, Part]]:
    """Every word must be in the name, club or section."""
    words = fold(typed).split()

    def matches(person: Person, part: Part) -> bool:
        text = f"{person.search} {fold(person.team or person.player.club)} {fold(part.name)}"
        return is_found(words, text, person.player.name)

    return [each for each in listed if not words or matches(*each)]


def seats(overview: Overview) -> list[tuple[Person, Part, CardRow]]:
    """Everyone's place in their section's current round, from A to Z."""
    listed = (
        (person, part, row)
        for part in overview.parts
        if (sheet := part.event.current) and has_seats(part)
        for person, row in from_a_to_z(sheet)
        if person.player.pk not in overview.moved
    )
    return sorted(listed, key=lambda each: name_order(each[0].player.name))


def has_seats(part: Part) -> bool:
    """Not between rounds, when its last boards would send players to the wrong table."""
    event = part.event
    playing = event.current is not None and bool(event.current.unfinished)
    return playing and not (event.tournament.finished or withdrawn_round(event))


def timetables(overview: Overview) -> list[Timetable]:
    """Usually one. A section with fewer rounds shares the timetable of a longer one."""
    found: list[Timetable] = []
    own = ((part, timed_rounds(part.event)) for part in overview.parts)
    for part, rounds in sorted(own, key=lambda each: -len(each[1])):
        starts = _starts(rounds)
        shared = next((t for t in found if _starts(t.rounds)[: len(starts)] == starts), None)
        if rounds and shared:
            shared.sections.append(part)
        elif rounds:
            plain = [
                TimedRound(r.number, _("Round %(number)d") % {"number": r.number}, r.start)
                for r in rounds
            ]
            found.append(Timetable([part], plain))
    return found


def _starts(rounds: Sequence[TimedRound]) -> list[object]:
    return [(each.number, each.start) for each in rounds]


def a_to_z_context(overview: Overview) -> dict[str, object]:
    return {
        "overview": overview,
        "seats": seats(overview),
        "playing": [part for part in overview.parts if has_seats(part)],
        "waiting": [status for status in statuses(overview) if not has_seats(status.part)],
    }


def moves(overview: Overview) -> list[tuple[int, int, str]]:
    """For follow.js: a player's old id, their new one, and their section's address."""
    return [
        (old, new, part.tournament.get_absolute_url())
        for old, new in overview.moved.items()
        for part in overview.parts
        if new in part.event.players
    ]
