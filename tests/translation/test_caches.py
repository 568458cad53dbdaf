"""No cache gives one reader another's language."""

import ast

import pytest

from festivals.models import Festival
from tests.chesshost.processes import ROOT
from tests.clubs import test_everywhere as clubs
from tests.festivals import test_everywhere as festivals
from tests.tournaments.everywhere.routes import addresses_in
from tests.tournaments.everywhere.scenes import scenes
from tests.translation.two_readers import ORGANISERS, faults_with_two_readers
from tournaments.models import Tournament

club, day = clubs.club, festivals.day


@pytest.fixture
def all_scenes(db):
    return dict(scenes())


def with_polls(routed):
    addresses = [address for _route, address in routed]
    live = [each for each in addresses if each.endswith(("/manage/", "/standings/", "/rounds/1/"))]
    return addresses + [f"{each}?have=old&patch=" for each in live]


@pytest.mark.slow
def test_every_route_of_a_tournament(all_scenes, tagged):
    Tournament.objects.update(language=ORGANISERS)
    for scene, night in all_scenes.items():
        addresses = [
            a for a in with_polls(addresses_in(night)) if night.slug in a or scene == "teams"
        ]
        has_paper = scene != "deleted"
        assert faults_with_two_readers(night.client, addresses, has_paper) == "", scene


@pytest.mark.slow
def test_every_route_of_an_event(day, tagged):
    Festival.objects.update(language=ORGANISERS)
    assert faults_with_two_readers(day.client, with_polls(festivals.addresses(day))) == ""


@pytest.mark.slow
def test_every_route_of_a_club(club, tagged):
    club.post("language/", language=ORGANISERS)
    assert faults_with_two_readers(club.client, with_polls(clubs.addresses(club))) == ""


def test_names_are_in_each_readers_own_order(new_night):
    night = new_night("Muñoz, Ana\nMunro, Ben\nMuro, Eva")
    for reader, order in [("es", "Munro Muñoz"), ("de", "Muñoz Munro"), ("es", "Munro Muñoz")]:
        page = night.client.get(f"{night.url}manage/entries/", HTTP_ACCEPT_LANGUAGE=reader).text
        assert sorted(["Muñoz", "Munro"], key=page.index) == order.split()


def worded_on_import(source):
    """The lines that translate when the module is loaded, in whatever language is active then."""
    tree = ast.parse(source)
    imports = (n for n in ast.walk(tree) if isinstance(n, ast.ImportFrom))
    eager = {a.asname or a.name for n in imports for a in n.names if a.name.endswith("gettext")}
    waiting, lines = [tree], []
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in eager:
            lines.append(node.lineno)
        is_function = isinstance(node, ast.FunctionDef | ast.Lambda)
        waiting += [node.args] if is_function else ast.iter_child_nodes(node)
    return sorted(lines)


def test_what_translates_on_import_is_noticed():
    source = (
        "from x import gettext as _, gettext_lazy\n"
        "A, B = _('a'), gettext_lazy('b')\n"
        "class C: label = _('c')\n"
        "def d(text=_('d')):\n"
        "    return _('e')\n"
    )
    assert worded_on_import(source) == [2, 3, 4]


@pytest.mark.slow
def test_nothing_is_translated_on_import():
    packages = ("chesshost", "clubs", "containers", "festivals", "tournaments")
    found = {
        path: worded_on_import(path.read_text(encoding="utf-8"))
        for package in packages
        for path in (ROOT / package).rglob("*.py")
    }
    assert found and {path: lines for path, lines in found.items() if lines} == {}
