import pytest

from tests.tournaments.playerlist.reading import players, problem, read
from tournaments.playerlist import Answers, Role, read_players

CLEAN = [("Ana Ruiz", 1650, "Leeds"), ("Ben Cole", None, "York"), ("José Núñez", 980, "")]
BODY = "Ana Ruiz,1650,Leeds\nBen Cole,,York\nJosé Núñez,980,\n"
CSV = "Name,Rating,Club\n" + BODY


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", "|", " | "])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", [CSV, BODY])
def test_any_separator_and_line_end_with_or_without_a_header(text, separator, end):
    assert players(text.replace(",", separator).replace("\n", end), "name rating club") == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        "Hastings, 2026\nBy the sea,,\n\n" + CSV,
        "Spring Open entries\n" + BODY,
        f"```csv\n{BODY}```\n",
        CSV.replace("Ana Ruiz", "\x1b[32mAna Ruiz\x1b[0m"),
        CSV.replace("Rating", "Ranking"),
        "Ana Ruiz    1650  Leeds\nBen Cole          York\nJosé Núñez   980",
        "sep=;\n" + CSV.replace(",", ";"),
        CSV.replace(",", ":"),
        CSV + ",,\n\nName,Rating,Club\nAverage,1315,\nExported 2026-01-02\n",
        ",Name,,Rating,Club,\n,,,,,\n,Ana Ruiz,,1650,Leeds,\n,Ben Cole,,,York,\n,José Núñez,,980,,",
        "CLUB,elo,PLAYER\nLeeds,1650,Ana Ruiz\nYork,unrated,Ben Cole\n,980,José Núñez",
        '"Name","Rtg","School"\n"Ana Ruiz","1,650","Leeds"\nBen Cole,0,York\nJosé Núñez,980.0,',
        "No,Name,Grade,Team\n1,Ana Ruiz,1650P,Leeds\n2,Ben Cole,-,York\n3,José Núñez,980,\n4,,,",
        "1\tAna Ruiz\t1650\tLeeds\n2\tBen Cole\t\tYork\n3\tJosé Núñez\t980",
        "Ana;Ruiz;1650;Leeds\nBen;Cole;;York\nJosé;Núñez;980;",
        "Name        Rating  Club\nAna Ruiz      1650  Leeds\nBen Cole            York\n"
        "José Núñez     980",
        "| Name | Rating | Club |\n|---|--:|---|\n| Ana Ruiz | 1650 | Leeds |\n"
        "| Ben Cole | | York |\n| José Núñez | 980 | |",
        "Timestamp,Email address,What is your child's name?,Parent's name,ECF rating (if any),"
        'Name of school,Anything else?\n1/2/2026 9:00,a@example.org,Ana Ruiz,Eva,1650,Leeds,"a,\nb"'
        "\n1/2/2026 9:05,b@example.org,Ben Cole,Tom,none,York,\n1/2/2026 9:09,,José Núñez,Al,980,,",
    ],
)
def test_an_ordinary_variant_gives_the_same_players(text):
    assert players(text, "name rating club") == CLEAN


@pytest.mark.parametrize(
    "header",
    [
        *("Surname,First name,Elo,Club,DOB", "last_name,firstName,RTG,School,Date of birth"),
        *("Name,Vorname,DWZ,Verein,Geburtsdatum", "Nom,Prénom,Classement,Cercle,Né(e) le"),
        "Apellidos,Nombre,Elo,Colegio,Fecha de nacimiento",
        "Achternaam,Voornaam,Rating,Vereniging,Geboortedatum",
    ],
)
def test_headings_in_five_languages(header):
    text = f"{header}\nRuiz,Ana,1650,Leeds,2012-04-23"
    assert players(text, "name rating club birth_date") == [
        ("Ana Ruiz", 1650, "Leeds", "2012-04-23")
    ]


def test_a_dutch_particle_goes_before_the_surname():
    text = "Achternaam;Tussenvoegsel;Voornaam\nBerg;van der;Jan"
    assert players(text, "name") == ["Jan van der Berg"]


def test_every_detail_has_its_column():
    text = "Name,Title,Fed,FIDE ID,Gender,Born,Section\nAna,wfm,esp,2212345.0,Female,2001,Open"
    assert players(text, "title federation fide_id sex birth_date tag") == [
        ("WFM", "ESP", "2212345", "w", "2001", "Open")
    ]


def test_a_start_list_with_its_titles_unheaded():
    text = "No.\t\tName\tFideID\tFED\tRtg\tClub/City\n1\tGM\tRuiz, Ana\t2212345\tESP\t2500\tYork"
    assert players(text, "title name rating club") == [("GM", "Ruiz, Ana", 2500, "York")]


def test_m_is_a_woman_beside_h():
    assert players("Nombre,Sexo\nAna,M\nJosé,H", "sex") == ["w", "m"]


def test_a_heading_with_two_meanings_is_told_by_its_values():
    text = "Title,Name,Grade,FIDE,Country\nMs,Ana,5,2212345,Spain"
    assert players(text, "title rating tag fide_id federation") == [("", None, "5", "2212345", "")]


@pytest.mark.parametrize("row", ['"Ruiz, Ana",1650', "Ruiz, Ana,1650", "Ruiz, Ana, 1,650"])
def test_surname_first_is_one_player_quoted_or_not(row):
    assert players(f"Name,Rating\n{row}") == [("Ruiz, Ana", 1650)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Ana,abc,York", "not a rating"),
        (",1650,York", "name is missing"),
        ('"Ana,1650,York\nCy,1,York', "never closed"),
        ('"Ana,1650,York\nCy",1400,York', "runs on"),
        ("Ana,1650,York,North", "more cells"),
        ("#REF!,1650,York", "not a name"),
    ],
)
def test_a_faulty_row_is_named_with_its_cause(row, cause):
    found = problem(f"Name,Rating,Club\nBen,1500,Leeds\n{row}")
    assert found.line == 3
    assert cause in found.message


def test_a_player_sorted_above_the_header_is_not_lost():
    assert problem("Ana,1650\nName,Rating\nZoe,1500").line == 1


def test_players_running_across_the_page_are_refused():
    assert "across" in read("Name\tAna\tBen\nRating\t1650\t1500").problems[-1].message


@pytest.mark.parametrize(
    "date",
    [
        *("2012-04-23", "2012/4/23", "23/04/2012", "4/23/12", "23.04.2012", "23 April 2012"),
        *("Apr 23rd, 2012", "23-Apr-12", "23 avril 2012", "20120423", "41022"),
        "2012-04-23T00:00:00Z",
    ],
)
def test_a_date_that_reads_one_way(date):
    assert players(f"Name;DOB\nAna;{date}", "birth_date") == ["2012-04-23"]


@pytest.mark.parametrize("date", ["31/02/2012", "2999-01-01", "13/13/2012", "soon", "12"])
def test_an_impossible_date_is_pointed_out(date):
    assert "not a date of birth" in problem(f"Name;DOB\nAna;{date}").message


def test_day_or_month_first_is_asked_unless_another_date_shows_it():
    text = "Name,DOB\nAna,03/04/2012\n"
    assert (problem(text).line, problem(text, dates="nonsense").question) == (2, "dates")
    assert players(text, "birth_date", dates="dmy") == ["2012-04-03"]
    assert players(text, "birth_date", dates="mdy") == ["2012-03-04"]
    assert players(text + "Ben,04/23/2012", "birth_date")[0] == "2012-03-04"
    assert problem(text + "Ben,04/23/2012\nCy,23/04/2012").question == "dates"


def test_which_of_two_ratings_is_asked():
    text = "Name,Elo,DWZ\nAna,1650,1580"
    assert problem(text).question == "rating"
    assert players(text, rating="3") == players(text, column_2="ignore") == [("Ana", 1580)]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Name,Strength\nAna,1650", "column-2"),
        ("Ana Ruiz\tBen Cole\nCy Dunn\tDi Fox", "column-2"),
        ("Name,Rating,Name,Rating\nAna,1650,Ben,1500", "name"),
        ("Kuka;Vahvuus\nAna;1650\nBen;1500", "line-1"),
    ],
)
def test_an_unclear_table_is_asked_about(text, question):
    assert read(text).problems[0].question == question


def test_the_preview_shows_each_column_and_a_form_changes_it():
    text = "Name,E-mail,Town\nAna,a@example.org,York"
    columns = read(text).columns
    assert [(column.heading, column.samples, column.role) for column in columns] == [
        ("Name", ("Ana",), Role.NAME),
        ("E-mail", ("a@example.org",), Role.IGNORE),
        ("Town", ("York",), Role.IGNORE),
    ]
    answers = Answers.from_form({columns[2].field_name: "club", "name": "Club night"})
    assert read_players(text, answers=answers).entries[0].club == "York"


@pytest.mark.parametrize("text", ["Name,Elo,DWZ\nAna,1650,1580", "Name,Strength\nAna,1650"])
def test_sending_the_preview_back_unchanged_answers_nothing(text):
    form = {column.field_name: column.role or "" for column in read(text).columns}
    assert read_players(text, answers=Answers.from_form(form)).problems
