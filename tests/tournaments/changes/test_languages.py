"""One history, written in one language and read in another, and by desks of one name."""

import ast
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from django.utils.translation import trans_real

import clubs
import containers
import festivals
import tournaments
from tests.languages import speaking
from tests.mistakes import board, helper_of, results, revision, undo
from tests.night import soup
from tests.tournaments.changes.random_night import RandomOrganiser
from tests.tournaments.changes.test_random_nights import SETUPS
from tests.tournaments.transfer.histories import parameters_by_key
from tournaments.actions.write import Actor, RefusedError
from tournaments.models import Who
from tournaments.text.phrases import Phrase, some_of


@pytest.fixture
def marked(monkeypatch):
    """A language that puts every message in «», and takes the singular for 1, 21, 31 and so on."""
    catalogue = trans_real.translation("de")

    def plural(one, many, n):
        return f"«{one if n % 10 == 1 and n != 11 else many}»"

    monkeypatch.setattr(catalogue, "gettext", "«{}»".format)
    monkeypatch.setattr(catalogue, "ngettext", plural)
    return lambda: speaking("de")


def latest(night):
    return night.tournament.changes.latest("revision")


def test_a_history_is_worded_in_the_language_of_its_reader(new_night, marked):
    night = new_night(4, system="knockout")
    night.start_round()
    with marked():
        night.enter(board(night), "+-")
        night.enter(board(night), "01")
        said = undo(night)
        assert latest(night).author == "«Organiser»"
    assert said == (
        "«Undone: ««Semi-finals», board 1, Ana Ruiz – Dev Patel: 0–1, was «1–0 forfeit».»»"
    )
    assert soup(night.get("history/")).select_one(".what").text == (
        "Undone: Semi-finals, board 1, Ana Ruiz – Dev Patel: 0–1, was 1–0 forfeit."
    )
    assert latest(night).author == "Organiser"
    with marked():
        assert str(latest(night).summary) == said


@pytest.mark.parametrize("name", ["club", "round-robin", "knockout", "teams", "playoff"])
@pytest.mark.slow
def test_no_action_stores_translated_text(new_night, marked, name):
    random = Random(3)
    with marked():
        night = new_night(**SETUPS[name], later=True)
        for _ in range(70):
            with suppress(RefusedError):
                RandomOrganiser(Actor(night.tournament, Who.ORGANISER), night.event, random).act()
    changes = list(night.tournament.changes.all())
    assert len(changes) > 10
    for change in changes:
        assert "«" not in f"{change.who} {change.who_name} {change.summary!r}"
        assert re.fullmatch(r"[^«%]+\.", str(change.summary))
        with marked():
            assert str(change.summary).startswith("«")


def test_the_plural_and_the_end_of_a_list_are_chosen_by_the_reader(marked):
    phrase = Phrase("kept-apart", names=some_of([f"P{n}" for n in range(25)]))
    assert str(phrase) == "Kept apart: P0, P1, P2, P3 and 21 others."
    with marked():
        assert str(phrase) == "«Kept apart: «P0, P1, P2, P3 and 21 other».»"


def test_every_phrase_in_the_source_has_a_wording_and_gives_its_parameters():
    needed, checked, strings = parameters_by_key(), set(), set()
    modules = {
        path: list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        for package in (tournaments, containers, festivals, clubs)
        for path in Path(package.__file__).parent.rglob("*.py")
    }
    makers = {"Phrase": set()} | dict(
        maker for nodes in modules.values() for maker in phrase_makers(nodes)
    )
    for path, nodes in modules.items():
        if path.name != "wordings.py":
            strings |= {node.value for node in nodes if isinstance(node, ast.Constant)}
        for call in calls_of(makers, nodes):
            given = {keyword.arg for keyword in call.keywords} | makers[call.func.id]
            for key in keys_in(call.args[0], nodes):
                assert set(needed[key].split()) <= given, (path.name, key)
                checked.add(key)
    # The import of a list chooses its keys in a loop.
    assert {key for key in needed.keys() - checked if not key.startswith("list-")} == set()
    assert needed.keys() <= strings


def calls_of(names, nodes):
    calls = (node for node in nodes if isinstance(node, ast.Call) and node.args)
    return [call for call in calls if getattr(call.func, "id", "") in names]


def phrase_makers(nodes):
    """Functions that take a key first, each with the parameters that it gives the phrase."""
    for function in nodes:
        if isinstance(function, ast.FunctionDef) and function.args.args:
            for call in calls_of({"Phrase"}, ast.walk(function)):
                if getattr(call.args[0], "id", "") == function.args.args[0].arg:
                    yield function.name, {keyword.arg for keyword in call.keywords}


def keys_in(node, module):
    if isinstance(node, ast.Constant):
        return [node.value]
    if isinstance(node, ast.IfExp):
        return keys_in(node.body, module) + keys_in(node.orelse, module)
    if isinstance(node, ast.Name):
        assigned = (n for n in module if isinstance(n, ast.Assign))
        values = (n.value for n in assigned if getattr(n.targets[0], "id", "") == node.id)
        return [key for value in values for key in keys_in(value, module)]
    return []


@pytest.mark.parametrize("name", ["Organiser", "organiser"])
def test_a_helper_named_organiser_is_not_the_organiser(new_night, marked, name):
    night = new_night(4)
    night.start_round()
    night.enter(board(night), "10")
    entered = revision(night)
    with marked():  # in which that name is free
        helper = helper_of(night, name)
    assert undo(helper, entered) == "Only the organiser can undo that."
    helper.enter(board(night, 1), "01")
    assert latest(night).author == name and latest(night).who != Who.ORGANISER


def test_a_second_helper_of_one_name_is_another_desk(new_night):
    night = new_night(4)
    night.start_round()
    helper_of(night, "Sam").enter(board(night), "10")
    first = latest(night)
    night.post(f"helpers/{night.tournament.links.get(name='Sam').pk}/revoke/")
    first.refresh_from_db()
    assert first.author == "Sam"
    assert undo(helper_of(night, "Sam"), first.revision) == "Only the organiser can undo that."
    assert results(night)[0] == "10"


def test_the_organiser_keeps_their_last_result_across_languages(new_night, marked):
    night = new_night(4)
    night.start_round()
    with marked():
        night.enter(board(night), "10")
    assert soup(night.get("rounds/1/")).select_one("small.last").text.strip().endswith(": 1–0.")
