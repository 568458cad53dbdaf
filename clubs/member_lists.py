"""What a list would do to a club's members. Nothing is written here."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from zlib import crc32

from django.utils.translation import gettext as _

from clubs.models import MAX_MEMBERS, Member
from clubs.people import Directory, as_players
from tournaments.actions.checks import not_told_apart
from tournaments.actions.entrants.list_import import new_player
from tournaments.actions.entrants.list_matching import Matching
from tournaments.actions.entrants.list_plan import Plan, Update, conflict_of, new_values
from tournaments.playerlist import ListedPlayer


def as_kept(entry: ListedPlayer, year: int) -> ListedPlayer:
    """An age, which is that in `year`, becomes a year of birth. A section becomes the tag."""
    born = entry.birth_date
    if not born and entry.age.isdecimal():
        born = str(year - int(entry.age))
    return replace(
        entry, birth_date=born, age="", tag=entry.tag or entry.section, section="", paid=""
    )


def new_member(entry: ListedPlayer) -> Member:
    return Member.like(new_player(entry))


def plan_list(
    directory: Directory,
    entries: Sequence[ListedPlayer],
    answers: Mapping[str, str],
    *,
    update_only: bool,
) -> Plan:
    """Its players stand for people, by `member_key`. A guest who is listed becomes a member."""
    people = [*directory.members, *(() if update_only else directory.guests)]
    players = as_players(people)
    for player, person in zip(players, people, strict=True):
        # An answer names an id, which must mean the same person when others are added.
        player.pk, player.note = person.row.pk or -crc32(person.key.encode()), person.row.note
    matching = Matching(players, entries, answers, update_only=update_only)
    plan = Plan(doubts=list(matching.doubts.values()), found=matching.found)
    listed: dict[int, ListedPlayer] = {}
    for at, (entry, found) in enumerate(zip(entries, matching.found, strict=True)):
        if (doubt := matching.doubts.get(at)) and not doubt.answer:
            question = _("“%(name)s” may be someone whom the club knows. Say below who it is.")
            plan.conflicts.append(question % {"name": entry.name})
        elif found is None and update_only:
            plan.passed_over.append(entry)
        elif found is None:
            twin = matching.known.twin(entry)
            if twin and twin.pk > 0:
                plan.conflicts.append(not_told_apart(twin))
            plan.newcomers.append(entry)
        elif conflict := conflict_of(
            entry, listed.setdefault(found.pk, entry), found, matching.known
        ):
            plan.conflicts.append(conflict)
        elif found.pk < 0:
            plan.newcomers.append(entry)
        elif values := new_values(found, entry):
            plan.updates.append(Update(found, values))
        else:
            plan.unchanged.append(found)
    plan.unlisted = [player for player in players if player.pk > 0 and player.pk not in listed]
    if len(directory.members) + len(plan.newcomers) > MAX_MEMBERS:
        plan.conflicts.append(_("A club has at most %(most)d members.") % {"most": MAX_MEMBERS})
    return plan
