import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.night import Night, soup, text
from tournaments.actions.rounds.line_ups import set_line_ups
from tournaments.actions.undo import undo
from tournaments.actions.write import Actor
from tournaments.models import Player, Tournament
from tournaments.playerlist import MAX_BYTES

pytestmark = pytest.mark.django_db
TEAMS = "Lions:\nAna 1800\nTigers:\nCy 1600"


def resent(response, **changes):
    """What a browser sends when the button of the returned form is pressed."""
    form = soup(response).select_one("[name=players]").find_parent("form")
    values = {}
    for control in form.select("input[name], textarea, select"):
        if control.name == "textarea":
            values[control["name"]] = control.text.removeprefix("\n").replace("\n", "\r\n")
        elif control.name == "select":
            values[control["name"]] = (control.select_one("[selected]") or control.option)["value"]
        elif control["type"] not in ("radio", "checkbox", "file") or control.has_attr("checked"):
            values[control["name"]] = control.get("value", "on" * control.has_attr("checked"))
    return response.client.post(response.request["PATH_INFO"], values | changes)


def create(players="", **fields):
    return Client().post("/", {"name": "Open", "system": "monrad", "players": players} | fields)


def file(content, name="entries.csv"):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def stored(*fields):
    return list(Player.objects.order_by("pk").values_list(*fields, flat=len(fields) == 1))


def said(response, selector=".errorlist"):
    return " ".join(
        " ".join(part.get_text(" ").split()) for part in soup(response).select(selector)
    )


@pytest.mark.parametrize("typed", ["Ana 1650\nBen", "Name\tElo\nAna\t1650\nBen\t"])
def test_plain_lines_and_a_plainly_headed_table_go_straight_through(typed):
    assert create(typed).status_code == 302
    assert stored("name", "rating") == [("Ana", 1650), ("Ben", None)]


def test_an_upload_is_shown_first_and_its_columns_can_be_changed():
    page = create("Walk In", upload=file("Name,Email,House\nAna,a@example.org,Red\nBen,,Blue"))
    assert not Tournament.objects.exists()
    chosen = [option.text for option in soup(page).select(".list-columns [selected]")]
    assert chosen == ["Name", "Leave out", "Leave out"]
    assert resent(page, **{"file-list-column-3": "club"}).status_code == 302
    assert stored("name", "club") == [("Ana", "Red"), ("Ben", "Blue"), ("Walk In", "")]


def test_a_files_text_and_its_answers_outlast_other_mistakes():
    page = create(upload=file("\nName,DOB,Elo\nAna,03/04/2012,\nBen,,16O0"), minutes="x")
    assert "entries.csv: Line 3: does the day or the month" in said(page)
    page = resent(page, **{"file-list-dates": "mdy"})
    assert said(page, "#id_players_error").startswith("entries.csv: Line 4: “16O0”")
    page = resent(page, file_text="\nName,DOB,Elo\nAna,03/04/2012,\nBen,,1600")
    assert resent(page, minutes="5").status_code == 302
    assert stored("birth_date", "rating") == [("2012-03-04", None), ("", 1600)]


def test_a_workbooks_sheet_is_asked_for():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for sheet, name in ((book.active, "Ana"), (book.create_sheet("Juniors"), "Ben")):
        sheet.append(["Name", "Rating"])
        sheet.append([name, 1500])
    book.save(data)
    page = resent(create(upload=file(data.getvalue(), "all.xlsx")), **{"file-list-sheet": "2"})
    assert "Ben 1500" in said(page, "[data-players]")
    assert resent(page).status_code == 302
    assert stored("name") == ["Ben"]


def test_a_skipped_line_is_seen_before_anything_is_made_and_can_be_taken_back():
    page = create("Ana\nBen\nTotal 2")
    assert said(page, "[data-skipped]") == "Left out Line 3 Total 2"
    page = resent(page, players="Ana\nBen\nTotal 2\nCy:")
    assert "Line 4 Cy:" in said(page, "[data-skipped]")
    assert resent(page, **{"list-line-4": "player"}).status_code == 302
    assert stored("name") == ["Ana", "Ben", "Cy"]


def test_an_unclear_column_has_one_control_and_its_answer_is_for_that_list_alone():
    page = create("Ana\t2012\nBen\t2014\nCy\t2013")
    (control,) = soup(page).select("[name=list-column-2]")
    assert control.select_one("[selected]").text == "Choose…"
    page = resent(page, players="Di\t1500\nEd\t1400", **{"list-column-2": "birth_date"})
    assert resent(page).status_code == 302
    assert stored("name", "rating") == [("Di", 1500), ("Ed", 1400)]


def test_the_live_preview_counts_as_having_seen_the_list():
    typed = {"system": "monrad", "players": "Ana\t1650\nBen\t1500"}
    seen = soup(Client().post("/advice/", typed)).select_one("[hx-swap-oob] [name=list_seen]")
    assert create(**typed).status_code == 422
    assert create(**typed, list_seen=seen["value"]).status_code == 302


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a" * (MAX_BYTES + 1), "larger than 5 MB"),
        (b"%PDF-1.7", "not plain text"),
        (b" ", "is empty"),
        ("".join(f"Player {n}\n" for n in range(2001)), "more than 2,000 players"),
        ("a" * 101, "longer than 100 characters"),
        ("Ben\nRuiz, Ana", "Line 1: “Ana Ruiz” is also on line 2 of entries.csv"),
    ],
    ids=["size", "kind", "empty", "players", "name", "twice"],
)
def test_a_bad_file_is_refused_with_its_cause_and_the_typed_names_stay(content, message):
    page = create("Ana Ruiz", upload=file(content))
    assert message in said(page)
    assert resent(page, drop_file="on").status_code == 302
    assert stored("name") == ["Ana Ruiz"]


def test_a_generator_asks_and_shows_skipped_lines_too():
    page = Client().post("/tools/round-robin/", {"players": "Summer Winter\nAna\nBen", "length": 1})
    assert "is “Summer Winter” a player?" in said(page)
    link = resent(page, **{"list-line-1": "player"}).url
    assert "Summer Winter" in text(Client().get(link))


def imported(night, players, **fields):
    """Shown first, then confirmed."""
    page = night.post("players/import/", players=players, **fields)
    return resent(page) if soup(page).select(".errorlist.look") else page


def test_a_second_import_adds_and_updates_as_one_write_that_can_be_undone():
    night = Night.create(
        "Name,Rating,Club,FIDE ID,Born\nAna Ruiz,1650,York,,2012-04-23\nBen Cole,1500,,2212345,\n"
        "Cy Dunn,,,,\nDi Ek,,,,"
    )
    fields = ("name", "rating", "club", "birth_date")
    before, revision = stored(*fields), night.tournament.revision
    update = (
        "Name;Rating;Club;FIDE ID;Born\nRUIZ, Ana;1700;;;2012\nBenjamin Cole;;Hull;2212345;\n"
        "cy dunn;;;;\nEd Fox;1200;;;"
    )
    assert night.get("players/import/").status_code == 200
    page = night.post("players/import/", players=update)
    plan = said(page, "[data-plan]")
    assert "Add 1 player Ed Fox 1200 Update 2 players Ana Ruiz Rating: 1650 → 1700" in plan
    assert "1 player is not on this list, and stays in Di Ek" in plan
    assert stored(*fields) == before
    assert resent(page).status_code == 302
    assert stored(*fields) == [
        ("Ana Ruiz", 1700, "York", "2012-04-23"),
        ("Benjamin Cole", 1500, "Hull", ""),
        *before[2:],
        ("Ed Fox", 1200, "", ""),
    ]
    (change,) = night.tournament.changes.filter(revision__gt=revision)
    assert str(change.summary) == "Added: Ed Fox. Updated: Ana Ruiz, Ben Cole."
    assert "nothing to add" in said(imported(night, update))
    undo(Actor(night.tournament, "organiser"), change.revision)
    assert stored(*fields) == before


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Ana,3333333", "with another FIDE ID, 1111111"),
        ("Ben,1111111", "has the FIDE ID of Ana"),
        ("Anna,1111111\nAna,", "“Anna” and “Ana” are both Ana"),
        ("Di,4444444\nEd,4444444", "FIDE ID 4444444 is already on line 3"),
    ],
)
def test_a_doubt_about_who_is_who_stops_the_whole_import(rows, message):
    night = Night.create("Name,FIDE ID\nAna,1111111\nBen,")
    assert message in said(imported(night, f"Name,FIDE ID\nCy,\n{rows}"))
    assert stored("name", "fide_id") == [("Ana", "1111111"), ("Ben", "")]


def test_a_locked_field_takes_updates_and_says_who_is_too_late():
    night = Night.create("Ana\nBen\nCy", system="round-robin").play()
    assert soup(night.get("players/")).select_one("a[href$='players/import/']")
    page = night.post("players/import/", players="Ana 1500\nDi")
    assert "not added: Di" in said(page, "[data-plan]")
    resent(page)
    assert stored("name", "rating") == [("Ana", 1500), ("Ben", None), ("Cy", None)]


def test_recruits_fill_the_empty_boards_of_both_teams():
    night = Night.create(TEAMS, boards=2)
    night.start_round()
    imported(night, "lions:\nAna 1810\nBen\nTigers:\nDi\nBears:\nEd")
    rosters = {c.name: [p.name for p in c.players] for c in night.event.competitors.values()}
    assert rosters == {"Lions": ["Ana", "Ben"], "Tigers": ["Cy", "Di"], "Bears": ["Ed"]}
    second = night.event.current.boards[1]
    assert (second.white.name, second.black.name, second.result) == ("Di", "Ben", "")
    night.enter(second, "10")
    assert "“Ana” plays for Lions, not Tigers" in said(imported(night, "Tigers:\nAna"))
    imported(night, "Ana 1820\nCy", without_teams="on")
    assert stored("rating")[0] == 1820
    imported(night, "Lions:\nFay")
    assert Player.objects.get(name="Fay").board == 3


def test_the_players_page_hands_a_list_with_known_players_on():
    night = Night.create("Ana Ruiz\nBen")
    button = soup(night.post("players/preview/", players="Ruiz, Ana 1500\nCy")).button
    assert button["formaction"] == f"{night.url}manage/players/import/"


def test_a_guess_is_seen_before_anything_is_made():
    page = create("Ana 1650 (Gone For Tea)\nBen 1500")
    assert "Line 1 “Gone For Tea” is taken as a club." in said(page, "[data-guessed]")
    assert not Tournament.objects.exists()
    assert resent(page).status_code == 302
    assert stored("club") == ["Gone For Tea", ""]


LEAGUE = "Lions:\nAna\nBen\nTigers:\nCy\nDi\nEd"


def rosters_and_seats(night):
    rosters = [" ".join(p.name for p in c.players) for c in night.event.competitors.values()]
    (table,) = night.event.sheet(1).tables
    sides = sorted(table.sides, key=lambda side: side.competitor.name)
    return rosters, [" ".join(str(s.player_on(b)) for b in table.boards) for s in sides]


@pytest.mark.parametrize("system", ["monrad", "round-robin", "knockout"])
@pytest.mark.parametrize(
    ("update", "rosters", "seats"),
    [
        ("Lions:\nCy\nBen\nTigers:\nAna\nDi\nEd", ["Cy Ben", "Ana Di Ed"], ["Cy Ben", "Ana Di"]),
        ("Tigers:\nAna 1500", ["Ben", "Cy Di Ed Ana"], ["Ben None", "Cy Di"]),
        ("Lions:\nFay\nTigers:\nAna\nBen", ["Fay", "Cy Di Ed Ana Ben"], ["Fay None", "Cy Di"]),
    ],
    ids=["exchange", "one", "all"],
)
def test_a_second_import_moves_players_until_a_result_is_in(system, update, rosters, seats):
    night = Night.create(LEAGUE, boards=2, system=system)
    before = rosters_and_seats(night)
    page = night.post("players/import/", players=update)
    assert "Ana Lions → Tigers" in said(page, "[data-plan]")
    assert rosters_and_seats(night) == before
    assert resent(page).status_code == 302
    assert rosters_and_seats(night) == (rosters, seats)
    assert "Moved to another team: " in text(night.get("history/"))
    undo(Actor(night.tournament, "organiser"), night.tournament.revision)
    assert rosters_and_seats(night) == before


@pytest.mark.parametrize(
    ("update", "message"),
    [
        ("Tigers:\nAna\nBen", "Lions would be left without a player"),
        ("Lyons:\nAna\nBen", "not Lyons, which is no team here"),
        ("Lions:\nEd", "Nothing is imported: Ed is in a line-up of Tigers (Round 1)"),
    ],
)
def test_a_move_that_cannot_be_made_stops_the_import_and_says_why(update, message):
    night = Night.create(LEAGUE, boards=2, system="round-robin")
    (table,) = night.event.current.tables
    pks = {player.name: pk for pk, player in night.event.players.items()}
    order = 1 if table.white.competitor.name == "Lions" else -1
    boards = zip(table.games, (("Ana", "Ed"), ("Ben", "Cy")), strict=True)
    line_ups = {game.pk: tuple(pks[name] for name in names[::order]) for game, names in boards}
    set_line_ups(Actor(night.tournament, "organiser"), table.match.pk, line_ups)
    before = rosters_and_seats(night)
    page = imported(night, update)
    assert message in text(night.client.get(page.url) if page.status_code == 302 else page)
    assert rosters_and_seats(night) == before
