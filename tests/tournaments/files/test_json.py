"""A whole tournament as JSON: what goes out comes back, and carries on in the same way."""

import json
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from django.apps import apps

from pairing.pairs import Why
from tests.tournaments.files.nights import (
    KINDS,
    actor,
    as_json,
    enter,
    imported,
    play,
    press_on,
    standings,
    with_a_draft,
    with_a_playoff,
)
from tournaments import models
from tournaments.actions.write import writing
from tournaments.event.rows import TABLES
from tournaments.files.json.layout import KEYS, REASON_SIZES
from tournaments.formats import FORMATS
from tournaments.text.results import CODES

# Columns without a key of their own.
NOT_SAVED = {
    # They belong to one site.
    "Tournament": {"slug", "revision", "epoch", "created_at", "deleted_at"},
    # The order of a list gives these, or the importer works them out.
    "Player": {"board"},
    "Prize": {"position"},
    "Stage": {"number", "basis"},
    "Round": {"basis"},
}
# References, which the file makes by nesting or by its own ids.
REFERENCES = {
    "Entrant": {"tournament"},
    "Player": {"entrant"},
    "KeepApart": {"tournament"},
    "KeptApart": {"group", "entrant"},
    "SignUp": {"tournament"},
    "AbsenceRequest": {"entrant"},
    "Stage": {"tournament"},
    "Prize": {"tournament"},
    "PrizeRuling": {"prize", "entrant"},
    "Seed": {"stage", "entrant"},
    "Round": {"stage"},
    "Match": {"round"},
    "Seat": {"round", "entrant", "match"},
    "Game": {"match", "white", "black"},
    "Report": {"game"},
    "Friendly": {"round", "white", "black"},
}


def facts(night):
    """Every saved column of every row, read from the rows and not through the format."""
    rows = night.event.rows
    tables = {models.Tournament: [rows.tournament]} | {m: rows.of(m).values() for m in TABLES}
    return {
        model.__name__: sorted(
            repr([getattr(row, key.column) for key in KEYS[model].values()]) for row in table
        )
        for model, table in tables.items()
    }


def test_every_table_and_column_has_a_place_in_the_format():
    tables = set(apps.get_app_config("tournaments").get_models()) - {
        models.Link,
        models.HeldLink,
        models.Change,
    }
    assert tables == KEYS.keys()
    for model in tables:
        name = model.__name__
        placed = {key.column for key in KEYS[model].values()} | {"id"}
        placed |= NOT_SAVED.get(name, set()) | REFERENCES.get(name, set())
        assert {column.name for column in model._meta.concrete_fields} == placed, name


def test_every_stored_code_has_a_word_in_the_format():
    codes = [(models.Stage, "system", FORMATS), (models.Game, "result", CODES)]
    for model, keys in KEYS.items():
        for column in (model._meta.get_field(key.column) for key in keys.values()):
            codes.append((model, column.name, [code for code, _ in column.choices or ()]))
    for model, column, stored in codes:
        kind = next(key.kind for key in KEYS[model].values() if key.column == column)
        for code in set(stored) - ({"w", "b"} if model is models.Seat else set()):
            assert kind.read(kind.write(code)) == code
    assert {why.value for why in Why} == REASON_SIZES.keys()


def test_every_key_and_reason_is_documented():
    manual = (Path(__file__).parents[3] / "docs" / "files.md").read_text(encoding="utf-8")
    names = {name for keys in KEYS.values() for name in keys} | REASON_SIZES.keys()
    assert {name for name in names if f"`{name}`" not in manual} == set()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_a_copy_has_the_same_standings_and_carries_on_the_same_way(new_night, kind):
    night = KINDS[kind](new_night)
    saved = as_json(night)
    copy = imported(saved)
    assert as_json(copy) == saved
    assert facts(copy) == facts(night)
    assert standings(copy) == standings(night)
    for each in (night, copy):
        if each.event.current.unfinished:
            play(each)
        press_on(each)
    assert as_json(copy) == as_json(night) != saved


def test_an_unrated_field_is_shuffled_the_same_way_in_the_copy(new_night):
    night = new_night("\n".join(f"Guest {letter}" for letter in "ABCDEFGHIJKL"), later=True)
    copy = imported(as_json(night))
    night.draw(), copy.draw()
    assert copy.pairs(1) == night.pairs(1)


def test_the_file_holds_no_secret_and_no_primary_key(new_night):
    first, second = (new_night(4, system="round-robin").play() for _ in range(2))
    models.Link.objects.create(tournament=second.tournament, role="helper", name="Helper Hal")
    saved = second.get("tournament.json").content.decode()
    secrets = models.Link.objects.values_list("secret", flat=True)
    assert not any(secret in saved for secret in [*secrets, second.slug, "Helper Hal"])
    one, other = json.loads(as_json(first)), json.loads(saved)
    del one["stages"][0]["random_seed"], other["stages"][0]["random_seed"]
    assert one == other


def test_the_file_reads_as_a_scoresheet(new_night):
    lines = [line.strip(" ,") for line in as_json(new_night(2).play()).splitlines()]
    assert lines[1:3] == ['"format": "chesshost-tournament"', '"version": 2']
    assert '{"id": 1, "players": [{"id": 1, "name": "Ana Ruiz", "rating": 2399}]}' in lines
    assert '"points_for_draw": 0.5' in lines
    table = (
        '{"table": 1, "white": 1, "black": 2, "games": [{"white": 1, "black": 2, "result": "1-0"'
    )
    assert any(line.startswith(table) for line in lines)


def test_the_rarer_facts_come_back_too(new_night):
    night = new_night(6, planned_rounds=4).play()
    night.start_round()
    at = datetime(2026, 4, 3, 19, 30, 1, 250, UTC)
    with writing(actor(night), "test") as write:
        event, pk = write.event, write.tournament.pk
        ana, ben = list(event.competitors.values())[:2]
        write.update(write.tournament, deputies="Ida\nŁuc", timer_ends_at=at, ends_on=date.max)
        write.update(ana.player, title="WFM", sex="w", birth_date="2012", fide_id="7", club="东")
        write.update(ben.entrant, house=True, fixed_board=9, status="away")
        apart = write.create(models.KeepApart(tournament_id=pk, name="Twins", last_round=3))
        write.create_all([models.KeptApart(group=apart, entrant_id=c.id) for c in (ana, ben)])
        write.create(models.SignUp(tournament_id=pk, name='"Zed" <b>', rating=900, at=at))
        prize = write.create(models.Prize(tournament_id=pk, places=[[5, "Cup"]], age_to=12))
        write.create(models.PrizeRuling(prize=prize, place=1, part="cash", entrant_id=ana.id))
        game = event.current.boards[0].game
        write.create(models.AbsenceRequest(entrant_id=ben.id, round_number=4, kind="F", at=at))
        write.create(models.Report(game_id=game.pk, colour="b", result="==", at=at))
        pair = {"white_id": ana.player.pk, "black_id": ben.player.pk}
        write.create(models.Friendly(round_id=event.current.round.pk, result="01", **pair))
        coming = write.create(models.Round(stage_id=event.phase.stage.pk, number=4))
        write.create(models.Seat(round=coming, entrant_id=ana.id, kind="H"))
    copy = imported(as_json(night))
    assert all(facts(copy).values())
    assert facts(copy) == facts(night)
    assert copy.event.phase.groups[0].history == night.event.phase.groups[0].history


@pytest.mark.parametrize("stale", [False, True])
def test_a_draft_can_be_published_only_if_it_could_be_before(new_night, stale):
    night = with_a_draft(new_night(6).play())
    if stale:
        enter(night, night.event.sheet(1).boards[0], "==")
    copy = imported(as_json(night))
    assert copy.pairs(2) == night.pairs(2)
    copy.publish()
    assert copy.event.sheet(2).is_draft == stale


@pytest.mark.parametrize("corrected", [False, True])
def test_a_playoff_warns_of_its_seeds_only_if_it_did_before(new_night, corrected):
    night = with_a_playoff(new_night(4, system="round-robin", qualifiers=2))
    if corrected:
        enter(night, night.event.sheet(2).boards[1], "01")  # the top two change places
    assert imported(as_json(night)).event.qualification.is_outdated == corrected


def test_a_reason_that_names_someone_since_removed_does_not_spoil_the_file(new_night):
    night = new_night(4).play()
    match = night.event.sheet(1).tables[0].match
    with writing(actor(night), "test") as write:
        write.update(match, reasons=[["same-score"], ["kept-apart", 1, 99]])
    assert imported(as_json(night)).event.sheet(1).tables[0].match.reasons == [["same-score"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_is_the_same(new_night, encoding):
    saved = as_json(new_night(12).play())
    again = json.dumps(json.loads(saved), indent="\t", sort_keys=True, ensure_ascii=False)
    assert as_json(imported(again.replace("\n", "\r\n").encode(encoding))) == saved
