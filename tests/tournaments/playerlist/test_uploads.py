import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from tests.tournaments.playerlist.reading import players, problem, read
from tournaments.playerlist import (
    MAX_BYTES,
    MAX_PLAYERS,
    MAX_UNPACKED_BYTES,
    UnreadableListError,
    upload_text,
)

ROWS = [
    ["Spring entries"],
    [],
    [None, "Name", "Rating", "DOB"],
    [None, "Núñez, José", 1650, datetime.date(2012, 4, 3)],
    [None, '"Ace"\nCole', None, None],
]
READ = [(4, "Núñez, José", 1650, "2012-04-03"), (5, '"Ace" Cole', None, "")]


def xlsx(far_cell=None, **sheets):
    workbook = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if far_cell:
            sheet[far_cell] = "x"
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def as_a_form_sends_it(text):
    return text.replace("\n", "\r\n")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_the_usual_encodings(encoding):
    names = ["José Núñez", "Jörg Weiß", "Søren O’Neil", "Hélène Šimek", "João Conceição"]
    assert players("\r\n".join(["Name", *names]).encode(encoding), "name") == names


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łukasz Wałęsa", "Jan Kos"]),
        ("cp1250", ["Jiří Dvořák", "Jan Kos"]),
        ("cp1251", ["Пётр Иванов", "Анна Смирнова"]),
        ("mac_roman", ["José Núñez", "Ana Ruiz"]),
        ("gb18030", ["王伟", "李娜"]),
        # Each of these has bytes that no guessed code page defines.
        ("mac_roman", ["Michèle François", "Niccolò Rossi"]),
        ("cp850", ["Jürgen Müller", "Émile Louÿs"]),
        ("cp932", ["佐藤太郎", "清水直樹"]),
    ],
)
def test_another_code_page_is_asked_about(encoding, names):
    data = "\n".join(names).encode(encoding)
    (question,) = read(data).questions
    assert question.key == "encoding"
    assert names[0].split()[0] in {c.value: c.label for c in question.choices}[encoding]
    assert players(as_a_form_sends_it(upload_text(data)), "name", encoding=encoding) == names


def test_a_file_is_asked_about_unless_it_is_unicode():
    text = "Jürgen Müller 1650\nFrançois Lefèvre"
    assert [question.answer for question in read(text.encode("cp1252")).questions] == ["cp1252"]
    assert not read(text.encode()).questions and not read(text.encode("utf-16")).questions


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\x1a"), ("cp1252", "\r\n\x1a"), ("utf-8", "\0" * 40)]
)
def test_padding_after_the_text_is_ignored(encoding, end):
    assert players(f"Jürgen Müller\nBen{end}".encode(encoding), "name") == ["Jürgen Müller", "Ben"]


def test_a_name_that_begins_like_a_picture_is_a_name():
    assert players("BM Ávila\nBen".encode(), "name") == ["BM Ávila", "Ben"]


def test_a_list_joined_from_two_encodings():
    data = "José Núñez\n".encode() + "Jürgen Müller\n".encode("cp1252")
    assert players(data, "name") == ["José Núñez", "Jürgen Müller"]


def test_letters_typed_into_a_files_text_survive_another_encoding():
    text = upload_text("José Núñez\n".encode("mac_roman")) + "王伟"
    assert players(text, "name", encoding="mac_roman") == ["José Núñez", "王伟"]


def test_text_that_was_encoded_twice_is_repaired():
    assert players("JosÃ© NÃºÃ±ez 1650") == [("José Núñez", 1650)]


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_workbook_and_its_text_give_the_same_players_on_the_same_lines(kind):
    fixture = Path(__file__).with_name(f"entries.{kind}")
    data = xlsx(Entries=ROWS) if kind == "xlsx" else fixture.read_bytes()
    assert players(data, "line name rating birth_date") == READ
    assert read(as_a_form_sends_it(upload_text(data))) == read(data)


def test_which_sheet_is_asked_and_the_text_carries_them_all():
    text = as_a_form_sends_it(upload_text(xlsx(Open=[["Ana"]], Juniors=ROWS)))
    assert problem(text).question == "sheet"
    assert [choice.label for choice in read(text).questions[0].choices] == ["Open", "Juniors"]
    assert players(text, "line name rating birth_date", sheet="2") == READ


def test_a_broken_formula_is_not_taken_for_no_rating():
    data = xlsx(Open=[["Name", "Rating"], ["Ana", "#REF!"]])
    assert problem(data).message.startswith("Line 2: “#REF!” is not a rating")


def test_a_sheet_of_notes_is_not_asked_about():
    assert players(xlsx(Notes=[["Bring clocks"]], Open=[["Ana", 1650]])) == [("Ana", 1650)]


@pytest.mark.parametrize("cell", ["Z100000", "XFD1048576"])
def test_a_sheet_with_a_vast_range_is_refused(cell):
    assert "too large" in problem(xlsx(far_cell=cell, Open=[["Ana"]])).message


def test_a_workbook_that_unpacks_too_large_is_refused():
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(MAX_UNPACKED_BYTES + 1))
    assert "30 MB unpacked" in problem(output.getvalue()).message


@pytest.mark.parametrize(
    "data", [b"PK\x03\x04cut", b"\xd0\xcf\x11\xe0" + bytes(600), b"%PDF-1.7", bytes(range(256))]
)
def test_a_file_that_is_no_list_says_what_to_do(data):
    assert "paste the players" in problem(data).message
    with pytest.raises(UnreadableListError):
        upload_text(data)


@pytest.mark.parametrize("text", ["<html><table>", '[{"name": "Ana"}]', "{\\rtf1 Ana}"])
def test_markup_is_not_taken_for_names(text):
    assert "not plain text" in problem(text).message


@pytest.mark.parametrize("header", ["", "Name,Rating\n"])
def test_the_limit_on_players(header):
    text = header + "".join(f"Name{n},1500\n" for n in range(MAX_PLAYERS))
    assert len(players(text)) == MAX_PLAYERS
    assert "more than 2,000 players" in problem(text + "Ana,1500").message


def test_the_limit_on_size():
    assert "too much text" in problem(("a" * 300 + "\n") * MAX_PLAYERS).message
    assert "5 MB" in problem(b"a" * (MAX_BYTES + 1)).message
    assert "5 MB" in problem("a" * (MAX_BYTES + 1)).message
