"""Lists as other programs, federations and schools write them. The samples' names are invented."""

import pytest

from tests.tournaments.playerlist.reading import players, problem, read, sample


@pytest.mark.parametrize(
    ("name", "fields", "answers", "expected"),
    [
        (
            "flag-paste-a.txt",
            "name title fide_id rating sex club",
            {},
            [
                ("Brenner, Tova", "IM", "99100011", 2401, "w", "Harbour CC"),
                ("Quade, Milo", "", "99100022", 2142, "", "Northgate CC"),
                ("Falkner, Ida", "", "99100033", 1910, "w", "Harbour CC"),
            ],
        ),
        ("school-grade-a.csv", "tag", {}, ["5th Grade", "7th Grade", "Kindergarten"]),
        ("school-grade-c.csv", "tag rating", {}, [(f"Grade {n}", None) for n in (3, 4, 3)]),
        ("sex-letters-a.csv", "sex", {}, ["w", "w", "m"]),
        (
            "ages-and-schools-a.csv",
            "age club",
            {},
            [("8", "St Mary's"), ("11", "St Mary's"), ("7", "St Mary's"), ("9", "")],
        ),
        ("team-board-a.csv", "name", {"teams": True}, ["Bo Bell", "Al Ash", "Di Dunn", "Cy Cole"]),
        ("mixed-ratings-a.txt", "rating", {"rating": "5-else-6"}, [2072, 1883, 1701]),
        ("mixed-ratings-a.txt", "rating", {"rating": "5"}, [2072, None, 1701]),
        ("second-column-a.csv", "birth_date", {}, ["1991-04-23", "2016", "2015"]),
        (
            "heading-missed-a.csv",
            "rating birth_date",
            {"rating": "6-else-5", "encoding": "cp1252"},
            [(1920, "1991"), (1642, "2008"), (1510, "1975")],
        ),
        (
            "heading-missed-c.csv",
            "national_id birth_date sex",
            {},
            [("9900011", "1991", "w"), ("9900022", "2008", ""), ("9900033", "1975", "w")],
        ),
        ("wrong-tag-a.csv", "tag rating", {}, [("", 1875), ("", 1642), ("", 1510)]),
        ("national-titles-a.txt", "title", {}, ["FM", "", "", ""]),
        ("namesakes-a.csv", "rating", {}, [1800, 1200, 1500]),
        (
            "lichess-csv-a.csv",
            "name title rating",
            {},
            [("quietrook77", "FM", 2210), ("Tova_B", "", 1875), ("pawnstorm-ida", "", 1510)],
        ),
        (
            "vega-list-a.csv",
            "title rating birth_date sex national_id",
            {"rating": "7-else-9"},
            [
                ("WFM", 1920, "1991-04-23", "w", "990001"),
                ("", 1642, "2008-11-17", "m", "990002"),
                ("", 1510, "", "w", "990003"),
            ],
        ),
        (
            "swisssys-club-a.txt",
            "name rating club",
            {},
            [("BRENNER, TOVA", 1230, "HAR"), ("QUADE, MILO", 926, "NOR")],
        ),
    ],
)
def test_a_sample(name, fields, answers, expected):
    assert players(sample(name), fields, **answers) == expected


@pytest.mark.parametrize(
    "text",
    [
        "No.\t\tName\tRtg\tClub\n1\t\nAna Ruiz\t1650\tYork\n2\t\tBen Cole\t1500\tHull",
        "No.\t\t\tName\tRtg\tClub\n1\nAna Ruiz\t1650\tYork\n2\n\tBen Cole\t1500\tHull",
        "No.\tName\t\tRtg\tClub\n1\tAna Ruiz\t\n1650\tYork\n2\tBen Cole\t\n1500\tHull",
        "Name: Ana Ruiz\nRating: 1650\nClub: York\nName: Ben Cole\nClub: Hull\nRating: 1500",
        "[1]\nID=1\nName=Ana Ruiz\nElo=1650\nClub=York\n[2]\nID=2\nName=Ben Cole\nElo=1500\n"
        "Club=Hull",
    ],
)
def test_rows_that_span_lines(text):
    assert players(text, "name rating club") == [
        ("Ana Ruiz", 1650, "York"),
        ("Ben Cole", 1500, "Hull"),
    ]


@pytest.mark.parametrize("heading", ["Rating", "Blitz", "Rating (1-5)"])
def test_a_heading_alone_makes_no_rating_and_the_column_is_named(heading):
    result = read(f"Name,{heading}\nAna,3\nBen,5")
    assert [entry.rating for entry in result.entries] == [None, None]
    assert [column.heading for column in result.unused_columns] == [heading]


@pytest.mark.parametrize(
    ("text", "role", "field", "expected"),
    [
        ("Name,Elo,Évjárat\nAna,1650,1991\nBen,1500,2008", "birth_date", "birth_date", "2008"),
        ("Name,Elo,Selo\nAna,1650,1700\nBen,,1580", "second_rating", "rating", 1580),
    ],
)
def test_an_unknown_column_that_fills_a_gap_is_asked_about(text, role, field, expected):
    assert problem(text).question == "column-3"
    assert players(text, field, column_3=role)[1] == expected


def test_v_and_m_follow_the_language_of_the_headings():
    assert players("Naam,Geslacht\nAna,V\nJan,M", "sex") == ["w", "m"]
    assert players("Name,Sex\nAna,M\nPablo,V", "sex", women="m") == ["w", "m"]
    assert read("Name,Sex\nAna,M\nPablo,V").guesses


def test_an_entry_forms_columns():
    text = (
        "Name,Child's age,Which section?,ECF code,Entry fee paid?,Comments\n"
        'Ana,8 years,Minor,990001A,Yes,"Nut allergy,\nlift home"\nBen,Adult,Open,,FALSE,\n'
        ",,,,FALSE,"
    )
    assert players(text, "age section tag national_id paid note") == [
        ("8", "Minor", "Minor", "990001A", "yes", "Nut allergy, lift home"),
        ("adult", "Open", "Open", "", "no", ""),
    ]


@pytest.mark.parametrize("others", ["", "\nBen Cole 1500\nCy Dunn"])
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Amy Adams, 8, Oakfield Primary", ("Amy Adams", "Oakfield Primary", "8", "")),
        ("Amy Adams, 8, Oakfield", ("Amy Adams", "Oakfield", "8", "")),
        ("Amy Adams, Park Lane, age 8", ("Amy Adams", "Park Lane", "8", "")),
        ("Dev Weber, Park Lane, 2019-06-08", ("Dev Weber", "Park Lane", "", "2019-06-08")),
    ],
)
def test_a_typed_child_is_one_player(line, expected, others):
    first, *rest = players(line + others, "name club age birth_date")
    assert (first, len(rest)) == (expected, others.count("\n"))


@pytest.mark.parametrize("year", ["2016", "2016.0", "2,016", "2 016", "2.016E+03"])
def test_a_date_is_taken_before_a_year_however_that_is_formatted(year):
    text = f"Name;Year of birth;DOB\nAna;1991;1991-04-23\nBen;{year};"
    assert players(text, "birth_date") == ["1991-04-23", "2016"]


def test_a_results_sites_table_without_its_header():
    whole = sample("flag-paste-a.txt").decode()
    fields = "name title fide_id rating sex club"
    assert players(whole.partition("\n")[2], fields) == players(whole, fields)


@pytest.mark.parametrize(("heading", "value"), [("Year", "Year 4"), ("Form", "5B"), ("Yr", "11")])
def test_a_school_year_is_a_tag(heading, value):
    assert players(f"Name,{heading}\nAmy Adams,{value}", "tag rating") == [(value, None)]


def test_a_year_of_birth_is_no_school_year():
    assert players("Name,Rating,Year\nAmy,900,2015", "tag", column_3="birth_date") == [""]


@pytest.mark.parametrize(
    "header",
    ["Nazwisko;Płeć;Klub;Rok ur.", "Navn;Kjønn;Klubb;Født", "Jméno;Pohlaví;Oddíl;Rok nar."],
)
def test_other_federations_headings(header):
    found = players(f"{header}\nAnna Nowak;K;Wieża;2012", "name sex club birth_date")
    assert found == [("Anna Nowak", "w", "Wieża", "2012")]


def test_m_alone_under_spanish_headings_is_pointed_out():
    text = "Nombre;Sexo\nMaría Pérez;M\nLucía Díaz;M"
    assert players(text, "sex") == ["m", "m"] and read(text).guesses
    assert players(text, "sex", women="m") == ["w", "w"]


def test_boards_in_roman_numerals_with_reserves_last():
    text = "Team;Bd.;Player\nLions;R;Jo\nLions;II;Al\nLions;Res;Ed\nLions;I;Bo"
    assert players(text, "name", teams=True) == ["Bo", "Al", "Jo", "Ed"]


@pytest.mark.parametrize(
    ("board", "notices"),
    [
        *((reserve, 0) for reserve in ("", "-", "R", "Res.", "R1", "Reserve 2", "Ersatz")),
        *((unclear, 1) for unclear in ("#REF!", "about 1", "top board")),
    ],
)
def test_a_board_that_is_not_understood_is_pointed_out(board, notices):
    text = f"Team;Board;Player\nLions;{board};Jo\nLions;2;Al\nLions;3;Ed\nLions;4;Bo"
    assert players(text, "name", teams=True) == ["Al", "Ed", "Bo", "Jo"]
    notice = (2, f"“{board}” is not understood as “Board”, and is left out.")
    assert list(read(text, teams=True).guesses) == [notice] * notices


def test_a_user_name_stands_in_for_a_missing_name():
    text = "Username,Name,Rating\nquietrook77,Tova Brenner,2210\npawn9,,1875"
    assert players(text, "name") == ["Tova Brenner", "pawn9"]


@pytest.mark.parametrize(
    "phone", ["07700-900123", "(555) 010-4567", "555.010.4567", "+1-555-010-4567"]
)
def test_a_phone_number_is_not_published_as_a_school(phone):
    text = f"Name,School\nAmy,{phone}\nBo,Oak {phone}\nCy,SK 1920/1945"
    assert players(text, "club") == ["", "Oak", "SK 1920/1945"]


@pytest.mark.parametrize(
    ("heading", "cell", "field", "value"),
    [
        *(
            ("Relatienummer", cell, "national_id", "9900011")
            for cell in ("9,900,011", "9.900.011", "9 900 011", "9.900011E+06", "９９０００１１")
        ),
        ("Relatienummer", "9.90E+06", "national_id", ""),
        ("Rating", "0E+00", "rating", None),
        ("Rating", "2E+03", "rating", 2000),
        ("Grade", "3.0", "tag", "3"),
        ("Class", "3,00", "tag", "3"),
        ("Class", "3.10", "tag", "3.10"),
        ("Section", "2.0", "section", "2"),
        ("Fed", "NED.", "federation", "NED"),
        ("Fed", "ＮＥＤ", "federation", "NED"),
    ],
)
def test_a_cell_in_a_spreadsheets_format(heading, cell, field, value):
    assert players(f"Name;{heading}\nUna Ibsley;{cell}", field) == [value]


def test_a_reliability_letter_is_no_tag_wherever_its_column_is():
    text = "standard_category,standard,name\nK,1875,Tova Brenner\nA,1642,Milo Quade"
    assert players(text, "tag rating") == [("", 1875), ("", 1642)]
