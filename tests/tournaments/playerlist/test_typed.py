import pytest

from tests.tournaments.playerlist.reading import players, problem, read


@pytest.mark.parametrize(
    "line",
    [
        *("Ana Ruiz 1650", "1. Ana Ruiz 1650", "1)Ana Ruiz 1650", "12 Ana Ruiz 1650"),
        *("#3 Ana Ruiz 1650", "1 - Ana Ruiz - 1650", "1.\tAna Ruiz\t\t1650", "• Ana Ruiz 1650"),
        *("Ana Ruiz (1650)", "Ana Ruiz(1650)", "Ana Ruiz [1650]", "Ana Ruiz, 1650"),
        *("Ana Ruiz,1650", "Ana Ruiz;1650", "Ana Ruiz: 1650", "Ana Ruiz – 1650", "Ana Ruiz-1650"),
        *("Ana Ruiz 1,650", "Ana Ruiz, 1,650", "Ana Ruiz 1.650", "Ana Ruiz 1 650"),
        *("Ana Ruiz 1650.0", "Ana Ruiz 1650,0", "Ana Ruiz 1650P", "Ana Ruiz 1650 P"),
        *("Ana Ruiz 1650?", "Ana Ruiz ~1650", "Ana Ruiz 1650 (prov)", "Ana Ruiz (Elo 1650)"),
        *("Ana Ruiz rating: 1650", "Ana Ruiz 1650 ECF", "1650 Ana Ruiz", "1650, Ana Ruiz"),
        *("  Ana \u00a0 Ruiz\u200b   1650 ", "✅ Ana Ruiz 1650 👍", "*Ana Ruiz* 1650"),
        *("Ana Ruiz １６５０", '"Ana Ruiz",1650', "Ana Ruiz ana@example.org 1650"),
        *("1️⃣ Ana Ruiz 1650", "Ana Ruiz ..... 1650", "Ana Ruiz 1650 +44 7700 900123"),
        "[12/03/2026, 18:04] Ben: 1. Ana Ruiz 1650",
    ],
)
def test_a_name_and_a_rating_however_they_are_typed(line):
    assert players(line) == [("Ana Ruiz", 1650)]
    assert players(f"Ben Cole\n{line}\nCy 900")[1] == ("Ana Ruiz", 1650)


@pytest.mark.parametrize(
    "line",
    [
        *("Ana Ruiz", "- Ana Ruiz", "-Ana Ruiz", "Ana Ruiz unrated", "Ana Ruiz (Unrated)"),
        *("Ana Ruiz 0", "Ana Ruiz, -", "Ana Ruiz (NR)", "Ana Ruiz, n/a", "Ana Ruiz ?", "Ana Ruiz,"),
        *("Ana Ruiz not rated", "Ana Ruiz - unrated"),
    ],
)
def test_an_unrated_player(line):
    assert players(line) == [("Ana Ruiz", None)]


@pytest.mark.parametrize(
    "name",
    [
        *("Ruiz, Ana", "van der Berg, Jan", "Li, Na", "RUIZ, ANA", "Ruiz, M", "Tom Hill, Jr."),
        *("Ana", "ana ruiz", "José Núñez", "王伟", "Пётр Иванов", "محمد علي", "<b>O'Neil</b>"),
        *("Jean-Luc D’Arc", "A. Ruiz", "Ana C", "Ana (Leeds)", "Ana 2", "Player 101", "CM Ruiz"),
        *("Paul List", "Joe Friday", "Elo Kask", "=SUM(A1)", "@ana", "knight2010", '"Ace" Ruiz'),
        *("'t Hart", "April May", "Sam Mean", "María José de la Cruz García", "Ana 7B", "Jo Page"),
    ],
)
def test_a_name_is_kept_as_typed(name):
    assert players(f"{name}\nBen\nCy") == [(name, None), ("Ben", None), ("Cy", None)]
    assert players(f"{name} 1650") == players(f"{name}, 1650") == [(name, 1650)]


@pytest.mark.parametrize(
    "rating", ["165O", "l650", "16500", "9999", "(16x0)", "1.65", "12x", "abc", "16", "-5"]
)
def test_an_unreadable_rating_is_pointed_out_by_line(rating):
    found = problem(f"Ben Cole 1500\n\nAna Ruiz {rating}")
    assert found.line == 3
    assert found.message.startswith(f"Line 3: “{rating.strip('()')}” is not a rating")


@pytest.mark.parametrize(
    "text",
    [
        *(
            "Ben, 1500\nAna Ruiz, abc",
            "Ben (1500)\nAna (abc)",
            "Ben\nAna, 12",
            "Ben\n1650",
            "Ben\nAna 1650 12",
        ),
        *("Ben\nAna 1650 Cy 1500", "Ben\nana@example.org", "Ben\n" + "a" * 101, "Ben\nN\ufffdez"),
    ],
)
def test_a_line_that_is_not_one_player_is_pointed_out(text):
    assert problem(text).line == 2


@pytest.mark.parametrize("again", ["Ana Núñez", "ana  nunez 1500", "Núñez, Ana"])
def test_a_duplicate_names_both_lines(again):
    message = problem(f"Ana Núñez\nBen\n{again}").message
    assert message.startswith("Line 3:")
    assert "line 1" in message


@pytest.mark.parametrize(
    "title",
    [
        "Friday night blitz",
        "Players:",
        "Name",
        "Name Rating",
        "Club Championship 2026",
        "Who is in?",
    ],
)
def test_a_title_is_left_out_and_reported(title):
    text = f"{title}\n1. Ana\n2. Ben\n3.\n-----\nTotal: 2"
    assert players(text, "name") == ["Ana", "Ben"]
    assert read(text).skipped == ((1, title), (6, "Total: 2"))


@pytest.mark.parametrize("text", ["Hastings 2026\n\nAna\nBen", "Hastings\n1. Ana\n2. Ben"])
def test_what_may_be_a_title_is_asked(text):
    assert problem(text).question == "line-1"
    assert players(text, "name", line_1="heading") == ["Ana", "Ben"]
    assert players(text, "name", line_1="player") == ["Hastings", "Ana", "Ben"]


@pytest.mark.parametrize(
    "line",
    [
        *("Ana Ruiz, 1650, Leeds CC", "Ana Ruiz, Leeds CC, 1650", "Ana Ruiz 1650 Leeds CC"),
        *("Ana Ruiz (1650) - Leeds CC", "Ana Ruiz (Leeds CC, 1650)", "Ana Ruiz 1650 (Leeds CC)"),
    ],
)
def test_a_club_beside_the_rating(line):
    assert players(line, "name rating club") == [("Ana Ruiz", 1650, "Leeds CC")]


def test_details_are_known_by_their_form():
    text = "WFM Ruiz, Ana, 2150, ESP, 2001-04-23, U26"
    assert players(text, "name title federation birth_date tag") == [
        ("Ruiz, Ana", "WFM", "ESP", "2001-04-23", "U26")
    ]


def test_what_follows_a_comma_is_asked_unless_the_list_shows_it():
    text = "García López, Ana\nBen Cole"
    assert problem(text).question == "comma"
    assert players(text, "name", comma="first_name") == ["García López, Ana", "Ben Cole"]
    assert players(text, "name club", comma="club")[0] == ("García López", "Ana")
    assert players(text, "name", comma="player") == ["García López", "Ana", "Ben Cole"]
    assert players("García López, Ana\nCole, Ben", "name")[0] == "García López, Ana"
    assert players("Ana Ruiz, York\nBen Cole, York\nCy Dunn, York", "club") == ["York"] * 3


@pytest.mark.parametrize(
    "text", ["Ana, Ben, Cy", "Ana; Ben; Cy", "1. Ana 2. Ben 3. Cy", "Players: Ana, Ben, Cy"]
)
def test_a_whole_list_on_one_line(text):
    assert players(text, "name") == ["Ana", "Ben", "Cy"]


def test_rated_players_sharing_a_line():
    assert players("Ana 1650, Ben (1500)\nCy") == [("Ana", 1650), ("Ben", 1500), ("Cy", None)]


@pytest.mark.parametrize("form", ["{n} Name{n}", "Name{n}", "Bot {n}", "{n}. Player {n}"])
def test_numbers_that_count_the_players_are_not_ratings(form):
    text = "\n".join(form.format(n=n) for n in range(1, 121))
    assert players(text, "rating") == [None] * 120


def test_numbers_that_may_be_years_of_birth_are_asked():
    text = "Ana 2012\nBen 2014\nCy 2013"
    assert problem(text).question == "years"
    assert players(text, "rating birth_date", years="birth_date")[0] == (None, "2012")
    assert players(text, "rating birth_date", years="rating")[0] == (2012, "")


def test_chat_messages_are_asked_about():
    text = "[18:04, 12/03/2026] Ana Ruiz: Ben\n12/03/2026, 18:05 - Cy: Di"
    assert problem(text).question == "chat"
    assert players(text, "name", chat="senders") == ["Ana Ruiz", "Cy"]
    assert players(text, "name", chat="messages") == ["Ben", "Di"]


@pytest.mark.parametrize("text", ["", " \n\n", b""])
def test_an_empty_list_has_no_players_and_no_problem(text):
    assert players(text) == []


@pytest.mark.parametrize(
    "text",
    [
        *("Summer Winter\nAna\nBen", "Junior Friday\nAna\nBen", "Sum\nAna\nBen"),
        *("Summer Winter\nAna\t1650\nBen\t1500", "Mean 1650\nAna\nBen"),
    ],
)
def test_a_name_made_of_a_titles_words_is_asked_about(text):
    assert problem(text).question == "line-1"
    assert len(players(text, "name", line_1="player")) == 3


@pytest.mark.parametrize("line", ["Ana Report", "Ana:", "Total"])
def test_any_typed_line_that_is_left_out_can_be_taken_back(line):
    assert read(f"{line}\nBen").skipped == ((1, line),)
    assert players(f"{line}\nBen", "name", line_1="player") == [line.rstrip(":"), "Ben"]


@pytest.mark.parametrize(
    "line",
    [
        *("Ana 1650 (late)", "Ana (Late) 1650", "Ana 1650 paid", "Ana, 1650, arriving 7pm"),
        *("Ana - maybe - 1650", "Ana 1650 [leaves after round 3]"),
    ],
)
def test_a_note_is_neither_club_nor_name_and_is_reported(line):
    assert players(line, "name rating club") == [("Ana", 1650, "")]
    assert [number for number, _text in read(line).skipped] == [1]


def test_what_may_be_a_note_or_a_club_is_asked_once():
    text = "Ana 1650 (york)\nBen 1500 york\nCy 1400 Late Knights (paid)"
    assert problem(text).question == "note-york"
    assert players(text, "club", note_york="keep") == ["york", "york", "Late Knights"]
    assert players(text, "club", note_york="note") == ["", "", "Late Knights"]


@pytest.mark.parametrize(
    ("line", "note", "rating"),
    [
        ("Ana 1650 (Back At Eight)", "back-at-eight", 1650),
        ("Ana 1650 Back At Eight", "back-at-eight", 1650),
        ("Ana (Back At Eight) 1650", "back-at-eight", 1650),
        ("Ana - Back At Eight", "back-at-eight", None),
        ("Ana - back at eight", "back-at-eight", None),
        ("Ana back at 2000", "back-at-2000", None),
        ("Ana (from 1930)", "from-1930", None),
        ("Ana (arrives 1930)", "arrives-1930", None),
        ("Ana (born 2012)", "born-2012", None),
        ("Ana room 101", "room-101", None),
        ("Ana cannot come", "cannot-come", None),
        ("Ana: Yes", "yes", None),
    ],
)
def test_a_likely_remark_is_asked_about_and_gives_no_club_or_rating(line, note, rating):
    text = f"{line}\nBen 1500"
    assert problem(text).question == f"note-{note}"
    assert players(text, "name rating club", **{f"note-{note}": "note"})[0] == ("Ana", rating, "")


@pytest.mark.parametrize(
    ("line", "guess"),
    [
        ("Ana 1650 (Gone For Tea)", "“Gone For Tea” is taken as a club."),
        ("Ana Ruiz / Dev Patel", "“Dev Patel” is taken as a club."),
        ("Ana 1650 £5", "“£5” is taken as a club."),
        ("Ana 1650 OUT", "“OUT” is taken as a federation."),
        ("Ana 1650 W", "“W” is taken as the player’s sex."),
        *(
            (name, f"“{name}” is taken as one player’s name.")
            for name in ("Ana & Dev", "Ana and Dev", "Ana (Gone For Tea)", "Ana +1", "Ana U1400")
        ),
    ],
)
def test_whatever_else_may_be_a_remark_is_pointed_out(line, guess):
    assert read(f"{line}\nBen 1500\nCy 1400").guesses == ((1, guess),)


def test_plain_names_and_evident_clubs_raise_no_doubt():
    names = "Will Back 1500\nAna von Thurn und Taxis\nJosé Ortega y Gasset\nPlayer 12"
    names += "\nmei lin wu\nNo Min-jun"
    result = read(f"{names}\nBen 1500 York\nCy 1400 York\nDi 1300 (Chess At Leeds)")
    assert (len(result.entries), result.guesses, result.questions) == (9, (), ())
