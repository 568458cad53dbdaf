"""Bringing tournaments that exist into a club, and taking one out."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from clubs.actions.members import add
from clubs.actions.ties import join
from clubs.matching import Matches
from clubs.member_lists import new_member
from clubs.models import Club, Tie, new_member_key
from clubs.people import Directory
from containers.models import ContainerLink
from containers.write import ContainerActor, ContainerWrite, creating, refresh_pages, writing
from tournaments.actions import write as tournaments
from tournaments.actions.write import RefusedError
from tournaments.event import Event, load_event
from tournaments.models import Player, Tournament
from tournaments.text.phrases import Phrase, sentences, some_of


def create_from(club: Club, earlier: Sequence[Tournament]) -> ContainerLink:
    """Their players are its members. Returns the organiser's link."""
    with creating(club, "create") as (write, link):
        _bring_in(write, earlier, {}, as_members=True, rated=True)
        write.summary = Phrase("club-created")
    return link


def bring_in(
    actor: ContainerActor[Club],
    earlier: Sequence[Tournament],
    answers: Mapping[str, str],
    *,
    as_members: bool,
    rated: bool,
) -> None:
    """Those whom the club does not know become members, or else guests."""
    with writing(actor, "bring-in") as write:
        _bring_in(write, earlier, answers, as_members=as_members, rated=rated)


def _bring_in(
    write: ContainerWrite[Club],
    earlier: Sequence[Tournament],
    answers: Mapping[str, str],
    *,
    as_members: bool,
    rated: bool,
) -> None:
    events = _locked(earlier)
    matches = Matches(Directory(write.container), events, answers)
    _require_settled(matches, events)
    keys, members = {}, []
    for match in matches.all:
        keys[match.player.pk] = match.person.key if match.person else new_member_key()
        if as_members and not match.person:
            members.append(new_member(match.entry))
            members[-1].key = keys[match.player.pk]
            members[-1].public_name = match.player.public_name
    keys |= {old: keys[new] for old, new in matches.moved.items() if new in keys}
    add(write, members)
    for event in events:
        actor = write.within(event.tournament)
        with tournaments.writing(actor, "members", even_if_finished=True) as there:
            for pk, player in there.event.rows.of(Player).items():
                there.update(player, member_key=keys.get(pk, player.member_key))
            there.summary = Phrase("now-in-club", name=write.container)
        join(write, Tournament.objects.get(pk=event.tournament.pk), rated=rated)
    said = [Phrase("brought-in", names=some_of([event.tournament for event in events]))]
    if members:
        said.append(Phrase("new-members", names=some_of(members)))
    write.summary, write.is_joint = sentences(*said), True


def _locked(earlier: Sequence[Tournament]) -> list[Event]:
    rows = Tournament.objects.filter(pk__in=[each.pk for each in earlier], deleted_at=None)
    found = list(rows.order_by("pk").select_for_update())
    if not found:
        raise RefusedError(_("There is no tournament to bring in."))
    if tie := Tie.objects.filter(tournament__in=found).first():
        raise RefusedError(_("%(name)s already belongs to a club.") % {"name": tie.tournament})
    return list(map(load_event, found))


def _require_settled(matches: Matches, events: Sequence[Event]) -> None:
    if doubt := next((each for each in matches.doubts if each.is_open), None):
        raise RefusedError(_("Say below who “%(name)s” is.") % {"name": doubt.player.name})
    for event in events:
        people = [m.person for m in matches.all if m.person and m.player.pk in event.players]
        counts = Counter(person.key for person in people)
        if twice := next((person for person in people if counts[person.key] > 1), None):
            sentence = _("Two players of %(tournament)s cannot both be %(name)s.")
            raise RefusedError(sentence % {"tournament": event.tournament, "name": twice.name})


def take_out(actor: ContainerActor[Club], tournament: Tournament) -> None:
    """It stays as it is, on its own. Its players keep their keys, in case it comes back."""
    with writing(actor, "take-out") as write:
        if tie := write.container.ties.filter(tournament=tournament.pk).first():
            write.delete([tie])
            refresh_pages([tournament])
            write.undoable = False  # it is brought in again instead, by whoever holds its link
            write.summary = Phrase("taken-out", name=tournament)
