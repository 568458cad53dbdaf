"""Tournaments in the states that give their pages different forms, each with private details."""

from contextlib import contextmanager
from copy import copy

from django.db import connection, transaction
from django.test import Client

from tests.night import Night, name_of
from tests.tournaments.formats.test_teams import team_list
from tournaments.actions.rounds import runs
from tournaments.actions.write import Actor, writing
from tournaments.event.cache import forget_events
from tournaments.event.rows import TABLES, read_rows
from tournaments.models import (
    Change,
    KeepApart,
    KeptApart,
    Link,
    Prize,
    PrizeRuling,
    Report,
    SignUp,
    Tournament,
)
from tournaments.web.page_cache import forget_pages

PRIVATE = "Confidential"  # in every text that is not for the public
BORN = "1987-06-05"
FOREIGN = "Foreigner"  # in every name of a twin
TWIN_IDS = 1_000_000  # what a twin's ids are higher by


def scenes():
    yield "under way", _furnished(_under_way())
    yield "not started", _furnished(Night.create(8, later=True))
    yield "no-show", _furnished(Night.create(7, system="dutch").play(1, "+-"))
    yield "draft", _furnished(Night.create(5, system="monrad", later=True), then="rounds/1/draw/")
    yield "draft by hand", _furnished(Night.create(5, later=True), then="rounds/1/empty/")
    yield "stale draft", _furnished(Night.create(4), then="players/", players="Quinn Adler")
    yield "being paired", being_paired(_furnished(Night.create(4, later=True)))
    yield "teams", _furnished(_teams(4))
    yield "knockout", _furnished(_level_knockout())
    yield "arena", _furnished(_arena())
    yield "forfeit", _furnished(_top_seed_forfeited())
    yield "idle players", _furnished(_with_a_friendly_game())
    yield "groups tied", _furnished(_groups().play(3, "=="))
    yield "groups played", _furnished(_groups().play(3))
    yield "playoff", _furnished(_corrected_after_the_playoff_began())
    yield "keizer", _furnished(_with_someone_not_coming())
    yield "finished", _furnished(Night.create(3, system="round-robin").play(3), then="finish/")
    yield "deleted", _furnished(Night.create(4), then="delete/")


def _under_way():
    night = Night.create(9, planned_rounds=4, minutes=5).play(1)
    night.start_round()
    night.post("players/", players="Late Comer")
    return night


def being_paired(night):
    """As during a slow pairing, for as long as the night holds the lock."""
    _, night.pairing_lock = runs.begin(night.slug, runs.Run("1 draw", 1))
    return night


def _teams(count):
    night = Night.create(team_list(count, 3), boards=2, system="round-robin")
    night.enter(night.event.current.boards[-1], "10")
    return night


def _arena():
    night = Night.create(5, system="arena")
    night.enter(night.event.current.boards[0], "10")
    return night


def _level_knockout():
    night = Night.create(6, system="knockout").play(1)
    night.enter(night.start_round().boards[0], "==")
    return night


def _top_seed_forfeited():
    night = Night.create(5)
    board = night.start_round().boards[0]
    night.enter(board, "-+" if board.white_side.competitor.entrant.entry == 1 else "+-")
    return night


def _with_a_friendly_game():
    night = Night.create(5, system="round-robin")
    night.set_status(name_of(5), "left")
    white, black = (night.competitor(name_of(n)).player.pk for n in (1, 2))
    night.post("rounds/1/friendlies/", white=white, black=black)
    return night


def _with_someone_not_coming():
    night = Night.create(5, system="keizer", shows_rating_changes="on").play(1)
    player = night.competitor(name_of(2)).player.pk
    Client().post(f"{night.url}players/{player}/not-coming/", {"rounds": [2, 3], "kind": "H"})
    return night


def _groups():
    return Night.create(6, system="round-robin", groups=2, qualifiers=2)


def _corrected_after_the_playoff_began():
    night = _groups().play(3)
    night.post("playoff/start/")
    for board in night.event.sheet(1).boards:
        night.enter(board, board.game.result[::-1], confirmed="on")
    return night


def _furnished(night, then=None, **fields):
    furnish(night)
    if then:
        before = night.tournament.revision
        night.post(then, **fields)
        assert night.tournament.revision > before, then
    return night


def furnish(night):
    """Adds what an organiser and helpers have besides the games."""
    night.post("helpers/", name=f"{PRIVATE} helper")
    with writing(Actor(night.tournament, "organiser"), "settings") as write:
        write.update(write.tournament, takes_sign_ups=True, takes_reports=True, embeddable=True)
        write.update(write.tournament, timetable=["2031-03-08T10:00", "2031-03-09"], fee="£5")
        write.update(write.tournament, asks_birth_date="optional", most_byes_asked=1)
        write.summary = "Players may sign up and report."
    add_private_details(night, BORN)


def add_private_details(night, born):
    with writing(Actor(night.tournament, "organiser"), "players", even_if_finished=True) as write:
        event, tournament = write.event, write.tournament
        for player in event.players.values():
            write.update(player, birth_date=born)
        write.create(SignUp(tournament=tournament, name=f"{PRIVATE} Hopeful"))
        apart = write.create(KeepApart(tournament=tournament, name=f"{PRIVATE} siblings"))
        write.create_all([KeptApart(group=apart, entrant_id=pk) for pk in event.competitors][:2])
        if event.published and not event.prizes:
            _add_prizes(write)
        playing = [b for b in event.current.boards if b.is_playing] if event.current else []
        if playing and not event.rows.of(Report):
            write.create(Report(game_id=playing[0].game.pk, colour="w", result="=="))
        write.summary = f"{PRIVATE} details are added."


def _add_prizes(write):
    tournament, last = write.tournament, max(write.event.competitors)
    prize = write.create(Prize(tournament=tournament, places=[[900, "Cup"], [500, ""]]))
    write.create(PrizeRuling(prize=prize, place=2, part="cash", entrant_id=last))
    write.create(Prize(tournament=tournament, position=2, places=[[0, "Medal"]], age_from=5))


def make_twin(night):
    """The same tournament under other names, links and ids, and with no history."""
    rows = read_rows(night.tournament)
    links = Link.objects.filter(tournament=rows.tournament)
    tables = [[rows.tournament], links, *(rows.of(model).values() for model in TABLES)]
    for table in filter(None, tables):
        twins = [_twin_row(row) for row in table]
        type(twins[0]).objects.bulk_create(twins)
    return Night(Tournament.objects.get(pk=rows.tournament.pk + TWIN_IDS).slug)


def _twin_row(row):
    twin = copy(row)
    for column in row._meta.concrete_fields:
        value = getattr(row, column.attname)
        if value and (column.primary_key or column.is_relation):
            setattr(twin, column.attname, value + TWIN_IDS)
        elif column.unique:
            setattr(twin, column.attname, column.get_default())
        elif value and column.name == "name":
            twin.name = f"{FOREIGN} {value}"
    return twin


def stored(tournament):
    """All that the database holds of a tournament."""
    ways = {Tournament: "pk", Link: "tournament", Change: "tournament", **TABLES}
    return {
        model.__name__: list(model.objects.filter(**{way: tournament.pk}).order_by("pk").values())
        for model, way in ways.items()
    }


def holding(link):
    client = Client()
    assert client.get(link.get_absolute_url()).status_code == 302
    return client


def helper_link(night):
    return Link.objects.filter(tournament__slug=night.slug, role=Link.Role.HELPER).first()


@contextmanager
def undone():
    """Yields the writes made inside it, as SQL, and takes them back at its end."""
    writes = []

    def watch(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append(sql)
        return execute(sql, *rest)

    savepoint = transaction.savepoint()
    try:
        with connection.execute_wrapper(watch):
            yield writes
    finally:
        transaction.savepoint_rollback(savepoint)
        transaction.savepoint_commit(savepoint)
        if writes:
            forget_events()
            forget_pages()
