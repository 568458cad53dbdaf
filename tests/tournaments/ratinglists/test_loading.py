"""Reading FIDE's lists and national ones, and searching them."""

import io
import string
import threading

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from tests.tournaments.ratinglists.lists import (
    HEADERS,
    PLAYERS,
    Line,
    fide_text,
    found,
    load_list,
    stand_in,
    zipped,
)
from tournaments.ratinglists import store
from tournaments.ratinglists.fetching import fetch
from tournaments.ratinglists.loading import only_load
from tournaments.ratinglists.players import RatedPlayer, words_of
from tournaments.ratinglists.reading import ListError
from tournaments.text.names import fold

EXPECTED = [
    RatedPlayer("Nunez, Jose", "2200001", "", "ESP", "m", "FM", 1990, "", 2310, 2280, 2195),
    RatedPlayer("Ruiz, Ana", "2200002", "", "ESP", "w", "WFM", 2001, "", 2105, 0, 2050, True),
    RatedPlayer("Wren, David", "400003", "", "ENG", "m", "", 1961, "", 1850),
    RatedPlayer("Wren, David", "3200004", "", "AUS", "m", "", 2012, "", 1502, 1540),
    RatedPlayer("Mueller, Lena Marie", "4600005", "", "GER", "w", "", 1999, "", 1710),
    RatedPlayer("Arjun", "5000006", "", "IND", "m"),
    RatedPlayer("O'Dea, Finn", "2500007", "", "IRL", "m", "", 1975, "", 1999, 1, 2),
]
KINDS = ("standard", "rapid", "blitz")
EXPECTED = [p._replace(**{f"{kind}_k": 20 for kind in KINDS if getattr(p, kind)}) for p in EXPECTED]
NATIONAL = (
    "ID;Surname;First name;Club;Born;Rating;Rapid rating\n"
    "123456A;Bielak;Łukasz;Leeds;03/04/2012;1650;1590\n"
    "234567B;Bielak;Łukasz;York;1970;;\n"
)


def everyone():
    return [player for line in PLAYERS for player in found(str(line.number))]


def names(text):
    return [player.name for player in found(text)]


def run(*arguments):
    output, errors = io.StringIO(), io.StringIO()
    call_command("ratings", *map(str, arguments), stdout=output, stderr=errors)
    return output.getvalue(), errors.getvalue()


@pytest.mark.parametrize("layout", HEADERS)
@pytest.mark.parametrize("packed", [bytes, zipped])
def test_each_layout_as_text_or_zip(layout, packed):
    loaded = load_list(packed(fide_text(layout=layout)), "standard_rating_list.zip")
    assert (loaded.count, loaded.notes, loaded.questions) == (7, [], [])
    only = {"rapid": 0, "blitz": 0, "rapid_k": 0, "blitz_k": 0} if layout == "one kind" else {}
    assert everyone() == [player._replace(**only) for player in EXPECTED]


@pytest.mark.parametrize("layout", HEADERS)
@pytest.mark.parametrize("more", ["IO", "IO ", "IO,NA", "IO,NA,SI"])
def test_a_line_that_other_titles_push_to_the_right(layout, more):
    line = PLAYERS[0]._replace(other_titles="FA,FI,FST,IA,D" + more, flags="i")
    load_list(fide_text([line], layout))
    (player,) = everyone()
    assert (player.standard, player.year, player.inactive) == (2310, 1990, True)
    assert (player.rapid, player.blitz) == ((0, 0) if layout == "one kind" else (2280, 2195))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\r\n", "\n").encode(),
        lambda text: text.replace("\r\n", "\r").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace(" ", "\xa0").encode(),
        lambda text: text.replace("  ", "\xa0 ").encode("cp1252"),
        lambda text: "\n".join(line.rstrip() for line in text.splitlines()).encode(),
        lambda text: f"October\n\n{text}\n\n\x1a".encode(),
    ],
)
def test_as_an_editor_saves_it_again(saved):
    load_list(saved(fide_text().decode()))
    assert everyone() == EXPECTED


def test_accents_in_either_encoding_and_however_the_name_is_padded():
    text = fide_text([PLAYERS[0]._replace(name="Núñez, José")]).decode()
    for data in (text.encode(), text.encode("cp1252"), text.replace("é   ", "é").encode()):
        load_list(data)
        assert found("nunez") == [EXPECTED[0]._replace(name="Núñez, José")]


def test_a_list_of_one_kind_is_known_by_its_name_or_says_what_was_assumed():
    text = fide_text(layout="one kind")
    assert not load_list(zipped(text, "blitz_rating_list.txt"), "download.zip").questions
    assert (everyone()[0].standard, everyone()[0].blitz) == (0, 2310)
    assert [question.answer for question in load_list(text, "list.txt").questions] == ["standard"]
    load_list(text, "list.txt", kind="rapid")
    assert store.loaded_lists()[0].kinds == ("rapid",)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no players"),
        (fide_text([]), "no players"),
        (fide_text()[:-40], "cut short, in line 8"),
        (fide_text()[:-10], "cut short, in line 8"),
        (zipped(fide_text())[:-30], "damaged or cut short"),
        (zipped(fide_text())[:200] + b"x" + zipped(fide_text())[201:], "damaged|cannot be read"),
        (fide_text().partition(b"\n")[2], "without its line of headings"),
        (fide_text().replace(b"  20 ", b" x20 "), "Too many lines.*Line 2"),
        (fide_text().replace(b"Rtng", b"Elo "), "not the usual ones"),
        (zipped(b"<playerslist>\n<player>", "players_list_xml.xml"), "XML.*players_list.zip"),
        (b"%PDF-1.7", "not plain text"),
        (b"Ana Ruiz\nBen Okafor\n", "not a rating list"),
        (b"Code,Name,Rating\n1A,,1500\n2B,,1600\n", "Line 2 .it has no name"),
        (b"Name,Rating\nA B,1500\nC D,#REF!\nE F,inf\nG H,1400\nI J,1300", "Line 3 .its rating"),
        (b"Name,Club\nAna Ruiz,Leeds\n", "No column holds ratings"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause_and_the_old_list_stays(fide, data, cause):
    with pytest.raises(ListError, match=cause):
        load_list(data)
    assert everyone() == EXPECTED
    assert len(store.loaded_lists()) == 1
    assert not list(store.folder().glob("*.part"))


def test_a_stray_line_is_left_out_and_told():
    loaded = load_list(fide_text() + b"Total: 7\r\n")
    assert loaded.notes == ["Lines left out: 1.", "Line 9 (it does not fit the columns): Total: 7"]


def test_the_old_list_answers_until_the_new_one_is_whole_and_one_loads_at_a_time(fide):
    seen = []

    def meanwhile(done):
        seen.append((done, names("ruiz"), names("newman")))
        with pytest.raises(ListError, match="Another list"):
            load_list(fide_text())

    load_list(fide_text([Line(1234567, "Newman, Ida")]), on_progress=meanwhile)
    assert len(seen) > 2
    assert seen == sorted((done, ["Ruiz, Ana"], []) for done, *_ in seen)
    assert (names("ruiz"), names("newman")) == ([], ["Newman, Ida"])
    assert len(list(store.folder().glob("*.sqlite3"))) == 1


def test_a_damaged_store_finds_nobody_and_says_so_in_the_log(fide, caplog):
    (path,) = store.folder().glob("*.sqlite3")
    path.write_bytes(b"damaged" * 100)
    assert store.loaded_lists() == []
    assert "Load it again" in caplog.text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("José Núñez", ["Nunez, Jose"]),
        ("NUÑ jo", ["Nunez, Jose"]),
        ("j. nunez", ["Nunez, Jose"]),
        ("Lena Müller", ["Mueller, Lena Marie"]),
        ("o’dea", ["O'Dea, Finn"]),
        ("FIDE 02200002", ["Ruiz, Ana"]),
        ("a", ["Ruiz, Ana", "Arjun"]),
        ("jose ruiz", []),
        ('" OR * NEAR(', []),
        ("", []),
    ],
)
def test_a_search(fide, text, expected):
    assert names(text) == expected


def test_the_quick_way_with_ascii_names_gives_the_same_words():
    for character in string.punctuation + " ":
        name = f"Ab{character}Cd"
        assert words_of(name) == words_of(f"{name} é")[:-1] == words_of(fold(name))


def test_a_national_list_stands_beside_fides(fide):
    load_list(NATIONAL.encode(), "members.csv")
    assert found("lukasz") == [
        RatedPlayer("Łukasz Bielak", "", "123456A", "", "", "", 2012, "Leeds", 1650, 1590),
        RatedPlayer("Łukasz Bielak", "", "234567B", "", "", "", 1970, "York"),
    ]
    assert found("123456a") == found("lukasz")[:1]
    assert everyone() == EXPECTED


def test_a_national_list_as_a_workbook_in_a_zip_or_typed():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in NATIONAL.splitlines():
        book.active.append(line.split(";"))
    book.save(file)
    for data in (file.getvalue(), zipped(NATIONAL, "members.csv"), "Łukasz Bielak 1650".encode()):
        load_list(data)
        assert found("bielak")[0].standard == 1650


@pytest.mark.parametrize("header", ["Name,Rating,Code", "Code,Rating,Name"])
def test_totals_and_notes_under_a_national_list_are_no_players(header):
    people = [("Ana Ruiz", "1150", "101"), ("Sum", "1010", "102"), ("Ed Total", "920", "103")]
    rows = [",".join(row if header.startswith("Name") else row[::-1]) for row in people]
    below = ["Total,3080,", "Average,1026.7,", "Source: the club’s records"]
    loaded = load_list("\n".join([header, *rows, *below]).encode())
    assert (loaded.count, loaded.notes) == (3, [])
    assert [names(code) for _name, _rating, code in people] == [["Ana Ruiz"], ["Sum"], ["Ed Total"]]


def test_a_national_list_may_be_longer_than_any_tournament():
    rows = (f"{n},Player {n:x}x,{1000 + n % 900}" for n in range(100_000, 105_000))
    assert load_list("\n".join(["Code,Name,Rating", *rows]).encode()).count == 5000
    assert found("104999")[0].standard == 1000 + 104_999 % 900


def test_the_command(tmp_path):
    with pytest.raises(CommandError, match="No rating list is loaded"):
        run("find", "ruiz")
    file = tmp_path / "list"
    file.write_bytes(zipped(fide_text()))
    assert run("load", file) == ("FIDE’s list: 7 players, standard, rapid, blitz ratings.\n", "")
    header = "name,rating,club,team,title,federation,fide_id,sex,birth_date,tag\n"
    assert run("find", "david wren")[0] == (
        f'{header}"Wren, David",1850,,,,ENG,400003,m,1961,\n'
        '"Wren, David",1502,,,,AUS,3200004,m,2012,\n'
    )
    assert ",2195," in run("find", "2200001", "--kind", "blitz")[0]
    assert run("find", "nobody")[0] == header
    file.write_text("Name,DWZ,Elo\nIda Berg,1500,1600\n=Otto Berg,1400,\n")
    with pytest.raises(CommandError, match=r"Several columns hold ratings.*--answer rating=3"):
        run("load", file)
    run("load", file, "--answer", "rating=3-else-2")
    assert run("find", "berg")[0] == f"{header}Ida Berg,1600,,,,,,,,\n'=Otto Berg,1400,,,,,,,,\n"


def fetched(url, **options):
    with only_load(store.folder()):
        return fetch(url, store.folder(), lambda done: None, lambda done: None, **options)


def test_a_slow_download_is_waited_for(settings):
    go_on = threading.Event()
    with stand_in(zipped(fide_text()), sent=100, stall=go_on) as settings.FIDE_LIST_URL:
        threading.Timer(0.2, go_on.set).start()
        assert run("fetch")[0].startswith("FIDE’s list: 7 players")
    assert everyone() == EXPECTED


NEWER = zipped(fide_text(PLAYERS[:2]))


@pytest.mark.parametrize(
    ("server", "cause"),
    [
        ({"status": 403}, "refused, with error 403"),
        ({"body": NEWER, "sent": 100}, "broke off"),
        ({"body": NEWER, "sent": 100, "sized": False}, "cut short"),
        ({"body": NEWER, "sent": 100, "stall": threading.Event()}, "stopped answering"),
        ({"body": b"Name,Rating\nWelcome Guest,1500"}, "not FIDE’s list"),
    ],
)
def test_a_failed_download_says_why_and_the_old_list_stays(fide, server, cause):
    with stand_in(**server) as url, pytest.raises(ListError, match=cause):
        fetched(url, silence=0.3 if "stall" in server else 30)
    assert everyone() == EXPECTED
    assert not list(store.folder().glob("*.part"))


def test_without_a_server_it_says_so(settings):
    assert settings.FIDE_LIST_URL.startswith("http://127.0.0.1:")
    with stand_in() as url:
        pass
    with pytest.raises(ListError, match="cannot be reached"):
        fetched(url)
