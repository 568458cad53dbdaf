"""Who the players of earlier tournaments are in a club. Nothing is written here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from clubs.member_lists import as_kept
from clubs.people import Directory, Person, as_players
from festivals.overview import festival_of, load_overview
from tournaments.actions.entrants.list_matching import Matching
from tournaments.actions.entrants.list_plan import DETAILS
from tournaments.event import Event
from tournaments.models import Player
from tournaments.playerlist import ListedPlayer

SOMEONE_ELSE = "new"


@dataclass(frozen=True)
class Match:
    player: Player
    entry: ListedPlayer  # their details, as a member would have them
    person: Person | None = None  # None: a stranger, or a doubt that is open
    candidates: Sequence[Person] = ()  # for a doubt
    answer: str = ""  # a candidate's key, or `SOMEONE_ELSE`

    @property
    def field_name(self) -> str:
        return f"who-{self.player.pk}"

    @property
    def is_open(self) -> bool:
        return bool(self.candidates) and not self.answer


class Matches:
    """For one tournament, or for the sections of one event."""

    def __init__(
        self, directory: Directory, events: Sequence[Event], answers: Mapping[str, str]
    ) -> None:
        # Someone who changed sections is one person: from their old player's id to the new one's.
        self.moved = _moved(events)
        everyone = [(p, e) for e in events for p in e.rows.of(Player).values()]
        everyone = [(p, e) for p, e in everyone if p.member_key not in directory.erased]
        players = {p: _entry(p, e) for p, e in everyone if p.pk not in self.moved}
        known = as_players(directory.by_key.values())
        matching = Matching(known, list(players.values()), {})
        matches = []
        for at, (player, entry) in enumerate(players.items()):
            # A twin who is not found has been taken by another player, and both are asked about.
            found, doubt = matching.found[at] or matching.known.twin(entry), matching.doubts.get(at)
            if person := directory.by_key.get(player.member_key):  # it was the club's before
                matches.append(Match(player, entry, person))
            elif doubt:
                candidates = [directory.by_key[each.member_key] for each in doubt.candidates]
                matches.append(Match(player, entry, None, candidates))
            else:
                person = directory.by_key[found.member_key] if found else None
                matches.append(Match(player, entry, person))
        claims = Counter(each.person.key for each in matches if each.person)
        self.all = [_answered(each, claims, answers) for each in matches]

    @property
    def sure(self) -> list[Match]:
        return [each for each in self.all if each.person and not each.candidates]

    @property
    def doubts(self) -> list[Match]:
        return [each for each in self.all if each.candidates]

    @property
    def strangers(self) -> list[Match]:
        return [each for each in self.all if not (each.person or each.candidates)]


def _moved(events: Sequence[Event]) -> dict[int, int]:
    festival = festival_of(events[0].tournament)
    moved = load_overview(festival).moved if festival else {}
    return {old: new for old, new in moved.items() if any(new in e.players for e in events)}


def _answered(match: Match, claims: Counter[str], answers: Mapping[str, str]) -> Match:
    if match.person and claims[match.person.key] > 1:  # two players fit one member
        match = replace(match, person=None, candidates=[match.person])
    answer = answers.get(match.field_name, "")
    person = next((each for each in match.candidates if each.key == answer), None)
    if person or (match.candidates and answer == SOMEONE_ELSE):
        return replace(match, person=person, answer=answer)
    return match


def _entry(player: Player, event: Event) -> ListedPlayer:
    details = {name: getattr(player, name) for name in DETAILS if name != "section"}
    tournament = event.tournament
    year = (tournament.starts_on or tournament.created_at).year
    return as_kept(ListedPlayer(player.pk, player.name, **details), year)
