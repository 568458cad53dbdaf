"""A Change outlives the schema that it was written under."""

import pytest

from tests.mistakes import board, results, revision, state, undo
from tests.night import text
from tests.tournaments.changes.test_random_nights import SETUPS, play
from tournaments.actions.write import Write
from tournaments.models import Change

GONE_ROW = {"table": "sponsor", "id": 1, "before": None, "after": {"name": "Acme"}}
# As if these had been added since, with their defaults.
NEWER = {"tag": "", "manual": False, "awarded": False, "fixed_board": None, "leg": 1}


def aged(edit):
    whole = None in (edit["before"], edit["after"])

    def old(values, gone):
        kept = {k: v for k, v in values.items() if not (whole and (k, v) in NEWER.items())}
        return kept | {"gone": gone}

    return edit | {side: edit[side] and old(edit[side], side) for side in ("before", "after")}


@pytest.fixture
def older_schema(monkeypatch):
    """Writes are recorded with a column and a table that are gone, and without newer columns."""
    record = Write._record

    def record_as_then(write, *arguments):
        record(write, *arguments)
        write.edits[-1:] = [aged(write.edits[-1]), GONE_ROW]

    monkeypatch.setattr(Write, "_record", record_as_then)


@pytest.mark.parametrize("name", ["club", "teams"])
@pytest.mark.slow
def test_random_actions_and_undos_hold_under_an_older_schema(new_night, older_schema, name):
    seen = play(new_night(**SETUPS[name], later=True), seed=5, steps=90)
    assert seen["undone at once"] and seen["undone out of turn"] and seen["refused"]


def test_a_restored_row_gets_the_default_of_a_newer_column(new_night, older_schema):
    night = new_night(4, later=True)
    before = state(night)
    night.post(f"entrants/{night.competitor('Ana Ruiz').id}/remove/")
    assert "'tag'" not in str(Change.objects.latest("revision").edits)
    assert "Ana Ruiz: in the list → not in the list" in text(night.get("history/"))
    assert undo(night) == "Undone: Ana Ruiz is removed."
    assert state(night) == before


def test_a_change_of_which_nothing_is_left_is_refused_and_blocks_nothing(new_night):
    night = new_night(4)
    night.start_round()
    night.enter(board(night), "10")
    entered = revision(night)
    night.set_status("Ana Ruiz", "away")
    gone = {"table": "game", "id": board(night).game.pk, "before": {"x": 1}, "after": {"x": 2}}
    Change.objects.filter(revision=revision(night)).update(edits=[gone, GONE_ROW])

    assert "Ana Ruiz is not here." in text(night.get(f"history/{revision(night)}/"))
    assert undo(night) == "This cannot be undone: Ana Ruiz is not here."
    assert undo(night, entered).startswith("Undone") and results(night)[0] == "??"
