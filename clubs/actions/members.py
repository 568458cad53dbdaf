"""Adding, editing, retiring and merging members."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from clubs.member_lists import new_member, plan_list
from clubs.models import Club, Member, player_column
from clubs.people import Directory, Person, as_players, players_of
from containers.write import ContainerActor, ContainerWrite, writing
from tournaments.actions import write as tournaments
from tournaments.actions.checks import require_new_players
from tournaments.actions.entrants import players as entrants
from tournaments.actions.entrants.list_plan import new_values
from tournaments.actions.write import RefusedError
from tournaments.event import Event, load_event
from tournaments.models import Player
from tournaments.playerlist import ListedPlayer
from tournaments.text.identity import People
from tournaments.text.phrases import Phrase, sentences, some_of

Actor = ContainerActor[Club]
Write = ContainerWrite[Club]
_COLUMNS = {player_column(name): name for name in (*Member.DETAILS, "note")}
_TELL_APART = {"name", "club_name", "fide_id", "national_id", "birth_date"}


def person_of(directory: Directory, key: str) -> Person:
    if key not in directory.by_key:
        raise RefusedError(_("That person is no longer in the club’s list."))
    return directory.by_key[key]


def import_list(
    actor: Actor, entries: Sequence[ListedPlayer], answers: Mapping[str, str], *, update_only: bool
) -> None:
    with writing(actor, "import-members") as write:
        directory = Directory(write.container)
        plan = plan_list(directory, entries, answers, update_only=update_only)
        if plan.conflicts:
            raise RefusedError(plan.conflicts[0])
        if not (plan.newcomers or plan.updates):
            raise RefusedError(_("This list has nothing to add and nothing to update."))
        guests = dict(zip(entries, plan.found, strict=True))
        add(write, [_joining(directory, entry, guests[entry]) for entry in plan.newcomers])
        changes = {update.player.member_key: _own(update.values) for update in plan.updates}
        for key, values in changes.items():
            write.update(directory.by_key[key].row, **values)
        _pass_on(write, changes)
        said = []
        if plan.newcomers:
            said.append(Phrase("list-added", names=some_of(plan.newcomers)))
        if plan.updates:
            said.append(Phrase("list-updated", names=some_of([u.player for u in plan.updates])))
        write.summary = sentences(*said)


def _joining(directory: Directory, entry: ListedPlayer, guest: Player | None) -> Member:
    if guest is None:
        return new_member(entry)
    row = directory.by_key[guest.member_key].row
    vars(row).update(_own(new_values(guest, entry)))
    return row


def _own(values: Mapping[str, Any]) -> dict[str, Any]:
    """From a Player's columns to a Member's."""
    return {_COLUMNS[column]: value for column, value in values.items()}


def add(write: Write, members: Sequence[Member]) -> None:
    for member in members:
        member.club_id = write.container.pk
    write.create_all(members)
    write.container.require_consistent()


def admit_guest(actor: Actor, key: str) -> None:
    """Their games are the new member's, since the key stays. A repeated request does nothing."""
    with writing(actor, "admit-guest") as write:
        directory = Directory(write.container)
        if (guest := person_of(directory, key)).is_guest:
            require_new_players(as_players([guest]), as_players(directory.members))
            add(write, [guest.row])
            write.summary = Phrase("guest-admitted", name=guest)


def edit(actor: Actor, key: str, values: Mapping[str, Any]) -> None:
    with writing(actor, "edit-member") as write:
        directory = Directory(write.container)
        member = _member(directory, key)
        now = write.update(member.row, **values)
        others = as_players(each for each in directory.members if each.key != key)
        if _TELL_APART & values.keys() and not People(others).twin(member.row.as_player()):
            require_new_players([now.as_player()], others)
        _pass_on(write, {key: values})
        write.summary = Phrase("details-saved", name=now)


def _pass_on(write: Write, changes: Mapping[str, Mapping[str, Any]]) -> None:
    """To the tournaments that are not finished. Each keeps the rating that it was seeded by."""
    passed = set(Member.DETAILS) - {"rating"}
    by_key = {
        key: {player_column(name): value for name, value in values.items() if name in passed}
        for key, values in changes.items()
    }
    keys = [key for key, values in by_key.items() if values]
    unfinished = write.container.tournaments().filter(finished=False, deleted_at=None)
    with write.in_each("members") as parts:
        for player in _entries(write, keys).filter(entrant__tournament__in=unfinished):
            parts[player.tournament_id].update(player, **by_key[player.member_key])
            parts[player.tournament_id].summary = Phrase("details-from-club")


def set_retired(actor: Actor, key: str, *, retired: bool) -> None:
    with writing(actor, "retire") as write:
        member = _member(Directory(write.container), key)
        write.update(member.row, status=Member.Status.RETIRED if retired else Member.Status.ACTIVE)
        write.summary = Phrase("member-retired" if retired else "member-back", name=member)


def merge(actor: Actor, key: str, into: str) -> None:
    """The first, a member or a guest, was the second all along. The second's details stay."""
    with writing(actor, "merge") as write:
        directory = Directory(write.container)
        duplicate, member = person_of(directory, key), _member(directory, into)
        if key == into:
            raise RefusedError(_("Choose someone else to merge them with."))
        said = [Phrase("members-merged", name=duplicate, other=member)]
        said += _move_games(write, duplicate, member)
        gaps = (
            name for name in (*_COLUMNS.values(), "start_rating") if not getattr(member.row, name)
        )
        write.update(member.row, **{name: getattr(duplicate.row, name) for name in gaps})
        if not duplicate.is_guest:
            for row in (duplicate.row, *write.container.members.filter(merged_into=duplicate.row)):
                write.update(row, status=Member.Status.MERGED, merged_into_id=member.row.pk)
        write.summary, write.is_joint = sentences(*said), True


def _move_games(write: Write, duplicate: Person, member: Person) -> list[Phrase]:
    """Only a tournament that has two entries of theirs needs to be read."""
    entries = list(_entries(write, [duplicate.key, member.key]))
    counts = Counter(player.tournament_id for player in entries)
    moving = [player for player in entries if player.member_key == duplicate.key]
    twice = {player.tournament_id for player in moving if counts[player.tournament_id] > 1}
    said = []
    for tournament in write.container.tournaments().filter(pk__in=twice):
        said += _take_over(write, load_event(tournament), duplicate, member)
    with write.in_each("members") as parts:
        for player in (each for each in moving if each.tournament_id not in twice):
            part = parts[player.tournament_id]
            part.update(player, member_key=member.key, name=member.name)
            part.summary = Phrase("members-merged", name=duplicate, other=member)
    return said


def _take_over(write: Write, event: Event, duplicate: Person, member: Person) -> list[Phrase]:
    tournament, keys = event.tournament, (duplicate.key, member.key)
    theirs = [p for p in event.rows.of(Player).values() if p.member_key in keys]
    rounds = {player: _rounds_played(event, player) for player in theirs}
    if sum(map(len, rounds.values())) > len(set().union(*rounds.values())):
        raise RefusedError(
            _("Not merged: both played in the same round of %(name)s, so they are two people.")
            % {"name": tournament}
        )
    # Of two entries, one that never played is dropped, so that the standings list them once.
    kept = [player for player in theirs if rounds[player]] or theirs[:1]
    is_open = not (tournament.finished or tournament.deleted_at)
    for player in theirs:
        competitor = event.competitors[player.entrant_id]
        if (
            player not in kept
            and is_open
            and not (tournament.for_teams or event.has_paired(competitor))
        ):
            entrants.remove(write.within(tournament), competitor.id)
    actor = write.within(tournament)
    with tournaments.writing(
        actor, "members", even_if_finished=True, even_if_deleted=True
    ) as there:
        for player in (p for p in theirs if p.pk in there.event.players):
            renamed = {"name": member.name} if len(kept) == 1 and player in kept else {}
            there.update(player, member_key=member.key, **renamed)
        there.summary = Phrase("members-merged", name=duplicate, other=member)
    return [Phrase("merged-twice-in", name=tournament)] if len(kept) > 1 else []


def _rounds_played(event: Event, player: Player) -> set[int]:
    """A forfeit is left out: it is what happens to an entry that was made by mistake."""
    return {
        sheet.number
        for sheet in event.published
        for board in sheet.boards
        if player.pk in (board.game.white_id, board.game.black_id)
        and not set(board.game.result) & {"+", "-"}
    }


def _entries(write: Write, keys: Sequence[str]) -> QuerySet[Any]:
    """Their Players, each with its `tournament_id`."""
    players = players_of(write.container).filter(member_key__in=keys).order_by("pk")
    return players.annotate(tournament_id=F("entrant__tournament"))


def _member(directory: Directory, key: str) -> Person:
    if (person := person_of(directory, key)).is_guest:
        raise RefusedError(
            _("%(name)s is a guest. Make them a member first.") % {"name": person.name}
        )
    return person
