import csv
import io

import pytest
from django.core.management import CommandError, call_command

from tests.tournaments.playerlist.reading import players
from tournaments.text.spreadsheet import csv_bytes, csv_text


@pytest.fixture
def run(tmp_path):
    def run(text, *flags, encoding="utf-8"):
        path, output = tmp_path / "list", io.StringIO()
        path.write_text(text, encoding=encoding)
        call_command("players", str(path), *flags, stdout=output)
        return output.getvalue()

    return run


def test_it_prints_name_rating_and_club_first(run):
    rows = [row[:3] for row in csv.reader(io.StringIO(run("Ruiz, Ana, 1650, York\nBen")))]
    assert rows == [["name", "rating", "club"], ["Ruiz, Ana", "1650", "York"], ["Ben", "", ""]]


def test_its_output_reads_back_unchanged(run):
    output = run("Lions:\nWFM Ana Ruiz, 2150, York, ESP, 2001-04-23, U26\n=Ben", "--teams")
    assert run(output, "--teams") == run(output) == output


def test_a_question_names_the_flag_that_answers_it(run):
    text = "Name,DOB\nAna,03/04/2012"
    with pytest.raises(CommandError, match=r"^Line 2: .* --answer dates=dmy .*\.$"):
        run(text)
    assert "2012-04-03" in run(text, "--answer", "dates=dmy")


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("", [], "no players"),
        ("Ana\nAna\nAna", [], "Line 2: .* Further problems: 1"),
        ("Name,Town\nAna,York", ["--answer", "column-2=clbu"], "no such column or role"),
    ],
)
def test_bad_input_is_refused(run, text, flags, message):
    with pytest.raises(CommandError, match=message):
        run(text, *flags)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*absent\.csv"):
        call_command("players", str(tmp_path / "absent.csv"))


def test_a_spreadsheet_keeps_formulas_and_results_as_text():
    row = ["=A1", "+1", "-Ana", "@ana", "1-0", "1/2-1/2", "½-½", -3, 2.5, None]
    assert next(csv.reader([csv_text([row])])) == [
        *("'=A1", "'+1", "'-Ana", "'@ana", '="1-0"', '="1/2-1/2"', "½-½", "-3", "2.5", "")
    ]


def test_our_csv_reads_back_to_the_same_names():
    names = ["=A1", "'=B2", "+Al", "-Ana", "@cy", "1-0", "'t Hart", 'A "B", C', "Deep Blue 2000"]
    data = csv_bytes([["name", "rating"], *([name, None] for name in names)])
    assert players(data, "name") == names


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(("cp1252", "José Núñez"), ("mac_roman", "José Núñez"), ("cp850", "José Núñez")),
        *(("cp1250", "Jiří Dvořák"), ("cp1257", "Jānis Bērziņš"), ("cp1254", "Ayşe Yılmaz")),
        *(("cp1251", "Пётр Иванов"), ("cp1253", "Νίκος Παππάς"), ("cp1255", "דוד כהן")),
        *(("cp1256", "محمد علي"), ("gb18030", "王伟"), ("big5", "陳大文")),
        *(("cp932", "山田太郎"), ("cp949", "김민수")),
    ],
)
def test_every_encoding_can_be_named(run, encoding, name):
    output = run(f"{name}\nBen", "--answer", f"encoding={encoding}", encoding=encoding)
    assert output.splitlines()[1].split(",")[0] == name


def test_a_guessed_encoding_is_used_and_named(run, capsys):
    assert "Jürgen Müller,1650" in run("Jürgen Müller 1650", encoding="cp1252")
    assert "read as cp1252" in capsys.readouterr().err
    run("Jürgen Müller 1650", "--answer", "encoding=cp1252", encoding="cp1252")
    assert not capsys.readouterr().err


def test_it_asks_about_blocks_and_names_what_it_leaves_out(run, capsys):
    text = "No,Name,Town\n1,Ana,York\n2,~Ben~,Hull\n1,Cy,Bath"
    with pytest.raises(CommandError, match=r"^Line 4: .* --answer block-2=out"):
        run(text)
    assert run(text, "--answer", "block-2=out").splitlines()[1:] == ["Ana,,,,,,,,,"]
    said = capsys.readouterr().err
    assert "Line 3 is struck through" in said
    assert "Column 3 (Town) was left out" in said


def test_entry_details_follow_the_usual_columns_and_read_back(run):
    output = run("Name,Age,Section,ECF code,Paid,Notes\nAna,8,Minor,990001A,x,Lift")
    assert output.splitlines()[1] == "Ana,,,,,,,,,Minor,8,Minor,990001A,yes,Lift"
    assert run(output) == output
