"""What one reader leaves behind, another reads in their own language."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.db import connection

from tests.chesshost.processes import ROOT, Site
from tests.languages import speaking, tags_in
from tests.night import soup
from tests.tournaments.transfer.histories import opened
from tournaments.actions.rounds import runs
from tournaments.playerlist import Question
from tournaments.ratinglists.job import Job
from tournaments.text.phrases import PhraseDecoder
from tournaments.text.version1 import recognised
from tournaments.text.version1_sentences import SENTENCES

DUMP = ROOT / "tests/tournaments/transfer/version1_history/database.sql"


def stored(sentence):
    return json.loads(json.dumps(sentence), cls=PhraseDecoder)


def keys_in(found):
    return re.findall(r"'key': '([\w-]+)'", repr(found))


def test_every_sentence_of_a_real_version_1_history_is_recognised(tagged):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(DUMP.read_text(encoding="utf-8"))
        written = {row[0] for row in database.execute("SELECT summary FROM tournaments_change")}
    assert len(written) > 50
    for sentence in written:
        assert str(stored(sentence)) == sentence
        with speaking("de"):
            assert str(stored(sentence)).startswith("‹de›"), sentence


@pytest.mark.parametrize(("template", "key"), SENTENCES.items(), ids=SENTENCES.values())
def test_every_sentence_of_version_1_can_be_worded_today(tagged, template, key):
    values = dict.fromkeys(re.findall(r"%\((\w+)\)s", template), "Dr. A. Ruiz – Díaz, jr")
    values |= dict.fromkeys(re.findall(r"%\((\w+)\)d", template), 3)
    values |= {"round": "Final", "board": 4, "new": "1–0", "old": "½–½", "result": "postponed"}
    assert keys_in(recognised(template % values))[:2] == ["sentences", key]
    with speaking("de"):
        said = str(stored(template % values))
    assert tags_in(said) == {"de"}
    assert said.count("Dr. A. Ruiz – Díaz, jr") == (template % values).count("Díaz")


@pytest.mark.parametrize(
    ("sentence", "keys"),
    [
        (
            "Undone: Round 2, cycle 1, board 3.2, Ana – Ben: 0–1 forfeit, was 1–0.",
            "undone sentences result-changed round-in-cycle result",
        ),
        (
            "Added: J. Li, Ana, Ben, Eva and 2 others. Updated: K. Li. Too late to join: Al.",
            "sentences list-added names-and-others list-updated list-too-late",
        ),
        (
            "A. Li has left early. B. Li takes that place in the playoff.",
            "sentences left-early qualifier-replaced",
        ),
        ("Final, round 2: Half-point bye.", "sentences bye-booked half-point-bye"),
        ("Announced: “Lunch. Ana is here.”", "sentences announced"),
        (
            "The tie-breaks are now: Buchholz Cut-1, Pairing number (reversed), Wins.",
            "sentences tiebreaks-set tiebreak tiebreak tiebreak",
        ),
        ("The tie-breaks are now: Wins (never written), Koya.", "sentences tiebreaks-set"),
        ("Nothing that it ever wrote.", ""),
    ],
)
def test_the_parts_of_an_old_sentence_are_translated_too(tagged, sentence, keys):
    assert keys_in(recognised(sentence)) == keys.split()
    with speaking("de"):
        assert len(str(stored(sentence)).replace("‹de›", "")) >= len(sentence) - 5


def test_an_old_tiebreak_keeps_its_modifiers():
    names = {
        "Buchholz Cut-3 (on game points, forfeits included)": "BH:GP/C3/P",
        "Buchholz Median-1 (on match points)": "BH:MP/M1",
        "Koya (limit moved by -1 half points)": "KS/L-1",
        "Extended direct encounter, board count, top board": "EDEBT",
        "Scores and schedule strength (divisor 4, with Fore Buchholz)": "SSSC/K4/F",
        "Modified Median": "MMED",
        "Rating (reversed)": "RTNG/R",
    }
    found = recognised(f"The tie-breaks are now: {', '.join(names)}.")
    assert re.findall("'text': '(.*?)'", repr(found)) == list(names.values())


def test_the_history_page_words_an_old_sentence(new_night, tagged):
    night = new_night(4, later=True)
    with connection.cursor() as cursor:
        cursor.execute("UPDATE tournaments_change SET summary = %s", ['"Round 1 is paired."'])
    with speaking("fr"):
        assert soup(night.get("history/")).select_one(".what").text == "‹fr›Round 1 is paired."


@pytest.mark.parametrize(
    ("outcome", "said"),
    [
        ({"refusal": "‹de›No."}, "‹fr›Nothing was paired. Pair again to see why."),
        ({"refusal": "‹de›No.", "cancelled": True}, "‹fr›The pairing was cancelled."),
        (
            {"warnings": ["‹de›Left out."], "location": "."},
            "‹fr›Not everything could be paired. Pair again to see why.",
        ),
    ],
)
def test_how_another_desks_pairing_ended(new_night, tagged, outcome, said):
    night = new_night(4, later=True)
    with speaking("de"):
        run, lock = runs.begin(night.slug, runs.Run("draw", 1))
    runs.end(night.slug, replace(run, **outcome), lock)
    for reader in ("de", "fr"):
        with speaking(reader):
            night.get("pairing/")
            page = soup(night.get("history/")).select_one("#messages").text
        assert tags_in(page) == {reader}
    assert said in page


def test_the_report_of_a_rating_list(tagged):
    with speaking("de"):
        job = Job("list.csv", {}, None, refusal="‹de›No.", questions=[Question("a", "‹de›?", ())])
        assert job.for_this_reader() == job
    with speaking("fr"):
        assert tags_in(repr(job.for_this_reader())) == {"fr"}


def test_an_export_by_command_is_in_english(new_night, tagged, capsys):
    with speaking("de"):
        night = new_night(4)
    call_command("export", night.slug, "--format", "csv")
    assert "Place,Name,Rating" in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.sqlite
def test_what_version_1_stored_stays_in_english_whoever_upgrades_it(tmp_path):
    site = Site(tmp_path / "data")
    site.folder.mkdir()
    with closing(sqlite3.connect(site.database)) as database:
        database.executescript(DUMP.read_text(encoding="utf-8"))
    site.python(
        "from django.utils import translation; translation.activate('de')\n"
        "from django.core.management import call_command; call_command('migrate')"
    )
    with closing(sqlite3.connect(site.database)) as database:
        found = database.execute("SELECT DISTINCT language FROM tournaments_tournament")
        assert found.fetchall() == [("en-gb",)]


@pytest.mark.slow
@pytest.mark.sqlite
def test_the_command_line_ignores_the_systems_locale(tmp_path, monkeypatch):
    for name in ("LANG", "LANGUAGE", "LC_ALL"):
        monkeypatch.setenv(name, "de_DE.UTF-8")
    site = opened(DUMP, tmp_path)
    code = "from django.forms import Field; print(Field().error_messages['required'])"
    assert site.python(code).strip() == "This field is required."
    (broken := tmp_path / "empty.trf").touch()
    assert "The file is empty." in site.refusal("import", broken)
