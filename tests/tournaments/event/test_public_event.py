"""What is public is an allow-list, and nothing leads from the public event to the rest."""

import gc
from enum import Enum
from functools import partial
from types import BuiltinFunctionType, FunctionType, ModuleType

import pytest
from django.apps import apps
from django.db.models import Manager, Model, QuerySet
from django.template import Context, Template
from django.utils.functional import Promise

from pairing.pairs import Why
from pairing.seating import lot
from tests import undefined_variables
from tests.night import NAMES, Night, player_list, soup
from tournaments.actions.write import Actor, writing
from tournaments.event import Event
from tournaments.event.cache import forget_events
from tournaments.event.public_columns import PUBLIC
from tournaments.models import (
    KeepApart,
    KeptApart,
    Link,
    Match,
    Player,
    Report,
    SignUp,
    Stage,
    Tournament,
)

PRIVATE_TABLES = {
    "AbsenceRequest",
    "Change",
    "HeldLink",
    "KeepApart",
    "KeptApart",
    "Link",
    "SignUp",
}
PRIVATE_COLUMNS = {
    "Tournament": "created_at federation arbiter deputies rate_of_play listed surname_first",
    "Entrant": "tournament_id fixed_board",
    "Player": "birth_date age section national_id paid note public_name member_key",
    "Prize": "tournament_id",
    "Stage": "tournament_id rules_edition random_seed basis",
    "Round": "basis departure",
    "Report": "at",
}
SECRET, BORN, SEED, FIDE_ID = "Confidential", "2014-06-05", 1_987_654_321, "77001234"
CODE = (type, ModuleType, FunctionType, BuiltinFunctionType, Enum, Promise)
OPEN_PAGES = ("", "standings/", "crosstable/", "players/", "prizes/", "screen/", "downloads/")


@pytest.mark.parametrize(
    "model", list(apps.get_app_config("tournaments").get_models()), ids=lambda model: model.__name__
)
def test_every_table_and_column_is_classed_as_public_or_private(model):
    """A new one goes into `public_columns.PUBLIC`, or into the lists above."""
    assert (model in PUBLIC) != (model.__name__ in PRIVATE_TABLES)
    if model in PUBLIC:
        classed = PUBLIC[model][0].split() + PRIVATE_COLUMNS.get(model.__name__, "").split()
        columns = [c.attname for c in model._meta.concrete_fields if not c.primary_key]
        assert sorted(classed) == sorted(columns)


def with_secrets(night):
    night.post("helpers/", name=f"{SECRET} helper")
    with writing(Actor(night.tournament, "organiser"), "players") as write:
        event, tournament = write.event, write.tournament
        write.update(
            tournament, arbiter=SECRET, short_names=True, takes_reports=True, takes_sign_ups=True
        )
        for stage in event.rows.of(Stage).values():
            write.update(stage, random_seed=SEED)
        for player in event.players.values():
            write.update(player, name=f"{player.name} {SECRET}", birth_date=BORN, fide_id=FIDE_ID)
        for player in write.reread().players.values():
            write.update(player, section=SECRET, national_id=SECRET, note=SECRET)
        for match in event.rows.of(Match).values():
            write.update(match, reasons=[[Why.KEPT_APART.value, 1, 2]])
        write.create(SignUp(tournament=tournament, name=SECRET))
        apart = write.create(KeepApart(tournament=tournament, name=SECRET))
        write.create_all([KeptApart(group=apart, entrant_id=pk) for pk in event.competitors][:2])
    return night


def reachable(root):
    """Every object that `root` refers to, at any depth and by any attribute, short of code."""
    found, waiting = {}, [root]
    while waiting:
        each = waiting.pop()
        if id(each) not in found and not isinstance(each, CODE):
            found[id(each)] = each
            waiting += gc.get_referents(each)
    return list(found.values())


def leaks(root, night):
    texts = [SECRET, BORN, FIDE_ID, *Link.objects.values_list("secret", flat=True)]
    private = night.event

    def is_private(each):
        if isinstance(each, str):
            return each == Why.KEPT_APART.value or any(text in each for text in texts)
        if isinstance(each, Event):
            return each.public is not each
        is_seed = isinstance(each, int) and each == SEED
        return is_seed or each is private.rows or isinstance(each, Model | Manager | QuerySet)

    return list(filter(is_private, reachable(root)))


def swiss_with_a_draft():
    night = Night.create(7).play(2)
    night.draw()
    return night


def playoff():
    night = Night.create(6, system="round-robin", groups=2, qualifiers=2).play(3)
    night.post("playoff/start/")
    return night


SCENES = {
    "shuffled": partial(Night.create, "\n".join(NAMES[:6]), later=True),
    "swiss": swiss_with_a_draft,
    "chess960": partial(Night.create, 4, system="round-robin", variant="chess960"),
    "knockout": lambda: Night.create(6, system="knockout").play(1),
    "playoff": playoff,
}


@pytest.mark.parametrize("scene", SCENES)
def test_nothing_private_is_reachable_from_the_public_event(db, scene):
    night = with_secrets(SCENES[scene]())
    player = f"players/{min(night.event.players)}/"
    for _before_and_after_a_result in range(2):
        night.get("standings/")
        for path in (*OPEN_PAGES, player, f"{player}tiebreaks/"):  # they fill its cached values
            assert night.public(path).status_code == 200
        public = night.event.public
        assert "lines" in vars(public.phases[0].groups[0])
        assert leaks(public, night) == []
        if night.event.current:
            night.enter(night.event.current.boards[0], "==", confirmed="on")
    assert {SEED, BORN, SECRET} < {x for x in leaks(night.event, night) if isinstance(x, int | str)}


def test_pages_that_anyone_may_post_to_are_given_nothing_private(db):
    night = Night.create(4)
    game = night.start_round().boards[0].game
    with_secrets(night)
    Tournament.objects.update(listed=True)
    pages = [night.public(path) for path in ("sign-up/", "report/", f"report/{game.pk}/")]
    for page in pages:
        given = [page.context.get(name) for name in ("event", "sheets", "boards", "board")]
        assert page.context["event"].slug == night.slug
        assert leaks(given, night) == []
    first_page = night.client.get("/").context
    listed = [*first_page["own"]["live"], *first_page["listed"]]
    assert [tournament.slug for tournament in listed] == [night.slug] * 2
    assert leaks(listed, night) == []


@pytest.mark.parametrize(
    "path",
    [
        "event.whole.players",
        "event.tournament.links.all",
        "event.tournament.changes.all",
        "event.tournament.entrants.all",
        "event.phase.stage.random_seed",
        "event.phase.stage.tournament",
        "event.phase.seeds.0.entrant",
        "event.current.round.stage.rounds.all",
        "event.current.boards.0.game.white",
        "event.alphabetical.0.player.birth_date",
        "event.alphabetical.0.player.entrant.players.all",
    ],
)
def test_a_template_finds_no_way_to_the_database(db, django_assert_num_queries, path):
    event = with_secrets(Night.create(4).play(1)).event.public
    template = Template("{{ event.alphabetical.0.player }}|{{ " + path + " }}")
    with django_assert_num_queries(0):
        assert template.render(Context({"event": event})) == "Ana C.|"
    assert undefined_variables.found == {f": {path}"}
    undefined_variables.found.clear()


def test_the_public_starting_list_is_shuffled_by_the_private_seed(db):
    night = Night.create("\n".join(NAMES[:9]), later=True)
    with writing(Actor(night.tournament, "organiser"), "settings") as write:
        write.update(write.event.phase.stage, random_seed=SEED)
    drawn = [NAMES[entry - 1] for entry in sorted(range(1, 10), key=partial(lot, SEED))]
    assert [c.name for c in night.event.public.phase.groups[0].competitors.values()] == drawn
    assert [c.name for c in night.event.phase.groups[0].competitors.values()] == drawn


def test_a_result_copies_only_its_own_row(db):
    night = Night.create(player_list(6))
    board = night.start_round().boards[0]
    before = night.event.public.rows
    night.enter(board, "10")
    after = night.event.public.rows
    changed = [
        row for model in PUBLIC.keys() - {Tournament} for pk, row in after.of(model).items()
        if row is not before.of(model)[pk]
    ]  # fmt: skip
    assert [(row.pk, row.result) for row in changed] == [(board.game.pk, "10")]
    forget_events()
    assert night.event.public.rows.tables == after.tables


def test_a_report_on_a_drafts_board_is_answered_the_same_whoever_sits_there(db):
    night = with_secrets(Night.create(4))
    game = night.event.phase.draft.boards[0].game

    def answer(player):
        fields = {"player": player, "colour": "w", "result": "10"}
        return soup(night.client.post(f"{night.url}report/{game.pk}/", fields)).main.text

    assert len({answer(player) for player in Player.objects.values_list("pk", flat=True)}) == 1
    assert not Report.objects.exists()
