"""`chesshost import`, `links` and `export`."""

import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.chesshost.processes import Site
from tests.night import soup
from tests.pairing.trf.events import FILES
from tests.tournaments.files.nights import as_trf, imported
from tests.tournaments.transfer.files import FOLDER, saved
from tournaments.models import Link, Tournament


def run(*arguments):
    output, errors = StringIO(), StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=errors)
    return output.getvalue(), errors.getvalue()


@pytest.mark.slow
def test_a_file_goes_in_and_out_of_a_new_data_folder(tmp_path):
    site = Site(tmp_path / "data")
    line = site.run("import", FOLDER / "teams.json")
    found = re.fullmatch(r"(\w{10})\t/t/\1/\t/key/[0-9a-f]{32}/\tTeams\n", line)
    as_today = saved("teams").replace('"version": 1', '"version": 2')
    assert site.run("export", found[1], "--format", "json") == as_today


def test_import_prints_warnings_apart_from_its_line(db, tmp_path):
    (tmp_path / "open.txt").write_text((FILES / "rough.trf").read_text() + "what")
    output, errors = run("import", tmp_path / "open.txt")
    assert output.endswith("\tCase 1260\n")
    assert errors == "Warning: Line 15: 'what' is not a known record.\n"


def test_import_names_the_cause_and_stores_nothing(db, tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*nowhere"):
        run("import", tmp_path / "nowhere")
    (tmp_path / "cut.json").write_text(saved("dutch")[:900])
    with pytest.raises(CommandError, match="cut short"):
        run("import", tmp_path / "cut.json")
    assert not Tournament.objects.exists()


def test_links_prints_the_organisers_links_a_line_each(new_night):
    first, second = new_night(2), new_night(2)
    Link.objects.create(tournament=first.tournament, role="helper")
    Tournament.objects.filter(slug=second.slug).update(name="A\tB\nC\x1b")
    lines = [
        f"{first.slug}\t{first.url}\t{first.link}\tTuesday Rapid\n",
        f"{second.slug}\t{second.url}\t{second.link}\tA B C \n",
    ]
    assert run("links") == ("".join(lines), "")
    assert run("links", second.slug.upper()) == (lines[1], "")


@pytest.mark.parametrize("command", [["links", "nope"], ["export", "nope", "--format", "trf"]])
def test_an_unknown_slug_is_refused(db, command):
    with pytest.raises(CommandError, match="no tournament 'nope'"):
        run(*command)


def test_export_writes_one_report_and_names_the_others(db):
    night = imported(saved("playoff"))
    reports = as_trf(night)
    output, errors = run("export", night.slug, "--format", "trf")
    assert output == reports[0]
    assert "1 Group A, 2 Group B, 3 Playoff" in errors
    warning = "4 names, such as Ana Ruiz, are not written “Surname, Given”, as FIDE asks.\n"
    assert run("export", night.slug, "--format", "trf", "--part", 3) == (reports[2], warning)
    with pytest.raises(CommandError, match="no part 4"):
        run("export", night.slug, "--format", "trf", "--part", 4)


def test_export_writes_the_standings_and_the_games(new_night):
    night = new_night(2).play()
    standings = run("export", night.slug, "--format", "csv")[0].splitlines()
    assert len(standings) == 3
    assert "Ana Ruiz" in standings[1]
    assert '[Result "1-0"]' in run("export", night.slug, "--format", "pgn")[0]
    with pytest.raises(CommandError, match="--part goes with --format trf"):
        run("export", night.slug, "--format", "csv", "--part", 1)


@pytest.mark.parametrize(("form", "download"), [("csv", "standings.csv"), ("pgn", "games.pgn")])
def test_export_shortens_juniors_names_as_the_download_does(new_night, form, download):
    night = new_night(2, short_names="on").play()
    output, errors = run("export", night.slug, "--format", form)
    assert output == night.public(f"downloads/{download}").content.decode("utf-8-sig")
    assert ("Ana R." in output, "Ruiz" in output, "--private" in errors) == (True, False, True)
    output, errors = run("export", night.slug, "--format", form, "--private")
    assert ("Ana Ruiz" in output, errors) == (True, "")


def test_a_juniors_copy_and_report_keep_full_names_and_say_so(new_night):
    night = new_night(2, short_names="on").play()
    for form in ("json", "trf"):
        assert "Ana Ruiz" in run("export", night.slug, "--format", form)[0]
    for file in ("tournament.json", "rating-report/"):
        link = soup(night.get("more/")).select_one(f"a[href$='{file}']")
        assert "has full names and dates of birth" in link.text
