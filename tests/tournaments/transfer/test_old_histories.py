"""The histories in kept databases still read, and still undo.

`version1_history` was written by the release of version 1, playing the nights of `make_version2`.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.tournaments.transfer.histories import (
    assert_desks_are_told_apart,
    exports,
    opened,
    parameters_by_key,
    read_and_undone,
)
from tests.tournaments.transfer.test_version1 import holds

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent


@pytest.mark.parametrize("folder", ["version1", "version1_history"])
def test_version_1_reads_as_it_was_written_and_undoes(tmp_path, folder):
    dump = HERE / folder / "database.sql"
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
        written = database.execute("SELECT kind, who, summary FROM tournaments_change").fetchall()

    nights = read_and_undone(dump, tmp_path)

    changes = [change for night in nights.values() for change in night["changes"]]
    assert sorted((kind, author, said) for kind, _who, author, said in changes) == sorted(written)
    for night in nights.values():
        assert len(night["undone"]) == night["undoable"] > 0
        assert night["undone"][0] == f"Undone: {night['changes'][-1][3]}"
    if folder == "version1_history":
        assert len({kind for kind, _who, _summary in written}) >= 20
        assert_desks_are_told_apart(nights["Desks"])


def test_version_2_reads_and_undoes(tmp_path):
    nights = read_and_undone(HERE / "version2" / "database.sql", tmp_path)

    assert nights.keys() == {"Swiss", "Teams", "Playoff", "Desks"}
    assert all(len(night["undone"]) == night["undoable"] > 0 for night in nights.values())
    assert_desks_are_told_apart(nights["Desks"])
    said = [change[3] for change in nights["Desks"]["changes"]]
    assert said[:3] == ["The tournament is created.", "Round 1 is paired.", "Round 1 is published."]
    assert said[-2:] == ['Announced: “100% "quiet", please”', "The timer is running: 15 minutes."]


def test_the_samples_of_version_2_open_whole(tmp_path):
    samples = json.loads(gzip.decompress((HERE / "version2" / "samples.json.gz").read_bytes()))
    (dump := tmp_path / "database.sql").write_text(samples["database"], encoding="utf-8")
    kinds = {each["format"] for each in samples["exports"].values()}
    assert kinds == {"chesshost-tournament", "chesshost-event", "chesshost-club"}
    assert holds(exports(opened(dump, tmp_path)), samples["exports"])


def test_every_key_of_version_2_has_a_wording_that_needs_no_new_parameter():
    then = json.loads((HERE / "version2" / "phrases.json").read_text(encoding="utf-8"))
    now = parameters_by_key()
    assert then.keys() <= now.keys()
    assert [key for key in then if not set(now[key].split()) <= set(then[key].split())] == []
