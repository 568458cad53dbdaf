"""What holds for a club's tournament, whichever desk it is changed from."""

from clubs.actions.ties import join
from clubs.entering import Entering
from clubs.models import Member, Tie, player_column
from clubs.people import Person
from containers.write import ContainerActor, writing
from tournaments.actions import write as tournaments
from tournaments.actions.write import Write
from tournaments.models import Player, Tournament, Who
from tournaments.text.phrases import Phrase, some_of

_MOST_HINTS = 3


def identify_players(write: Write) -> None:
    """Whoever is added, or given another name, is matched to a member or is a guest."""
    edits = [edit for edit in write.edits if edit["table"] == "player" and edit["after"]]
    named = {edit["id"] for edit in edits if "name" in edit["after"]}
    if not named or (tie := _tie_of(write.tournament)) is None:
        return
    players = write.reread().rows.of(Player)
    given = {edit["id"] for edit in edits if edit["after"].get("member_key")}
    renamed = set() if write.reverses else named - given
    unknown = [p for pk, p in sorted(players.items()) if pk in renamed or not p.member_key]
    if unknown:
        entering = Entering(tie.club, by_club_rating=tie.by_club_rating)
        _identify(write, entering, unknown, {player.member_key for player in players.values()})


def _identify(write: Write, entering: Entering, players: list[Player], taken: set[str]) -> None:
    members, guests, hints = [], [], []
    for player in players:
        person = entering.recognise(player, taken - {player.member_key})
        if player.member_key and (person is None or person.key == player.member_key):
            continue  # only a spelling was corrected
        now = write.update(player, **entering.identified(player, person))
        taken.add(now.member_key)
        if person and not person.is_guest:
            members.append(now)
            continue
        guests.append(now)
        if other := entering.might_be(player):
            hints.append(Phrase("guest-may-be-member", name=now, other=other))
    if members:
        write.summary += Phrase("entered-as-members", names=some_of(members), count=len(members))
    if guests:
        write.summary += Phrase("entered-as-guests", names=some_of(guests), count=len(guests))
    for hint in hints[:_MOST_HINTS]:
        write.summary += hint


def stay_in_club(earlier: Tournament, again: Tournament) -> None:
    """Next week's tournament is the club's too, with its members as they are now."""
    if (tie := _tie_of(earlier)) is None:
        return
    with writing(ContainerActor(tie.club, Who.ORGANISER), "night") as write:
        entering = Entering(write.container, by_club_rating=tie.by_club_rating)
        with tournaments.writing(write.within(again), "members") as there:
            _bring_up_to_date(there, entering, with_ratings=tie.by_club_rating)
        join(write, again, rated=tie.rated, by_club_rating=tie.by_club_rating)
        write.undoable = False
        write.summary = Phrase("night-started", name=again.name)


def _bring_up_to_date(write: Write, entering: Entering, *, with_ratings: bool) -> None:
    directory = entering.directory
    for competitor in write.event.competitors.values():
        erased = [p for p in competitor.players if p.member_key in directory.erased]
        write.delete([competitor.entrant] if len(erased) == len(competitor.players) else erased)
        staying = [player for player in competitor.players if player not in erased]
        for board, player in enumerate(staying, 1):
            person = directory.by_key.get(player.member_key)
            details = _details(entering, person, with_ratings) if person else {}
            write.update(player, board=board, **details)
    write.summary = Phrase("details-from-club")


def _details(entering: Entering, person: Person, with_ratings: bool) -> dict[str, object]:
    known = entering.player(person)
    columns = ["rating"] * with_ratings if person.is_guest else map(player_column, Member.DETAILS)
    return {column: value for column in columns if (value := getattr(known, column))}


def _tie_of(tournament: Tournament) -> Tie | None:
    ties = Tie.objects.filter(tournament=tournament.pk, club__deleted_at=None)
    return ties.select_related("club").first()
