"""Opening a kept database, and reading and undoing its histories."""

import inspect
import json
import re
import sqlite3
from contextlib import closing
from io import StringIO

from django.core.management import call_command

from clubs.models import Club
from containers.undo import undo as undo_in_container
from festivals.models import Festival
from tests.chesshost.processes import Site
from tests.mistakes import facts, undoable
from tests.tournaments.transfer.samples import organiser_of
from tournaments.actions.undo import undo
from tournaments.actions.write import Actor
from tournaments.changes.wording import differences
from tournaments.event import load_event
from tournaments.event.rows import read_rows
from tournaments.models import Game, Link, Tournament, Who
from tournaments.text.wordings import WORDINGS


def opened(dump, tmp_path):
    """A site whose database is that dump, as the first command has upgraded it."""
    site = Site(tmp_path / "data")
    site.folder.mkdir()
    with closing(sqlite3.connect(site.database)) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    site.run("links")
    return site


def exports(site):
    """Every tournament and event as JSON, by slug."""
    return json.loads(site.python(f"import {__name__} as h; h.print_exports()"))


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


def export(slug):
    return json.loads(run("export", slug, "--format", "json"))


def print_exports():
    slugs = [line.split("\t")[0] for line in run("links", "--all").splitlines()]
    print(json.dumps({slug: export(slug) for slug in slugs}))


def print_containers_undone():
    """The event and the club as JSON, each after its latest change is undone."""
    for model in (Festival, Club):
        actor = organiser_of(model)
        undo_in_container(actor, actor.container.revision)
        print(json.dumps(export(actor.container.slug)))


def read_and_undone(dump, tmp_path):
    """By tournament: what `read_and_undo` finds, in a process that has that database."""
    code = f"import json, {__name__} as h; print(json.dumps(h.read_and_undo()))"
    return json.loads(opened(dump, tmp_path).python(code))


def read_and_undo():
    """Undoes every change, latest first, and then does them all again."""
    found = {}
    for tournament in Tournament.objects.all():
        name, event = tournament.name, load_event(tournament)
        actor = Actor(tournament, Who.ORGANISER)
        changes = list(tournament.changes.order_by("revision"))
        before = _stored(tournament)
        for change in reversed(changes):
            differences(change.edits, event)
            if change.undoable:
                undo(actor, change.revision)
        assert not Game.objects.filter(match__round__stage__tournament=tournament).exists()
        undone = list(actor.changes)
        for change in reversed(undone):
            undo(actor, change.revision)
        assert _stored(tournament) == before
        found[name] = {
            "changes": [[c.kind, c.who, c.author, str(c.summary)] for c in changes],
            "undone": [str(change.summary) for change in undone],
            "undoable": sum(change.undoable for change in changes),
            "helpers": {link.name: link.who for link in Link.objects.filter(tournament=tournament)},
        }
    return found


def _stored(tournament):
    """Without reports, which go with their games for good."""
    tournament.refresh_from_db()
    return undoable(facts(read_rows(tournament))) | {"Report": None}


def assert_desks_are_told_apart(night):
    """Sam's link was revoked and given to another Sam. A third helper is called Sign-up form."""
    results = [change[1:3] for change in night["changes"] if change[0] == "result"]
    assert [author for _who, author in results] == ["Sam", "Sam", "Sign-up form"]
    first, second, third = (who for who, _author in results)
    assert [second, third] == [night["helpers"]["Sam"], night["helpers"]["Sign-up form"]]
    assert first not in night["helpers"].values()
    others = {kind: (who, author) for kind, who, author, _summary in night["changes"]}
    assert others["publish"] == ("organiser", "Organiser")
    assert others["report"] == ("player", "A player’s phone")
    assert others["sign-up"] == ("sign-up", "Sign-up form")


def parameters_by_key():
    """The parameters that each wording needs, separated by spaces."""

    class Anything(dict):
        def __missing__(self, name):
            self[name] = 2
            return 2

    def needed(wording):
        if callable(wording):
            return inspect.signature(wording).parameters
        asked = Anything()
        assert not re.search(r"%\(", wording % asked)
        return asked

    return {key: " ".join(sorted(needed(wording))) for key, wording in WORDINGS.items()}
