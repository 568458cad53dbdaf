"""Blocks, lines that are left out, and what is mended in the preview."""

import io

import openpyxl
import pytest
from openpyxl.styles import Font

from tests.tournaments.playerlist.reading import players, problem, read, sample

IN = ["Ana Ruiz", "Ben Cole", "Cy Dunn"]
OUT = ["Eva Novak", "Finn Jones"]
NUMBERED = "1. Ana Ruiz\n2. Ben Cole\n3. Cy Dunn\n"
PLAIN = "Ana Ruiz\nBen Cole\nCy Dunn\n"
RATED = "Ana Ruiz 1650\nBen Cole 1500\nCy Dunn 1400\n"
TABLE = "No,Name,Rating\n1,Ana Ruiz,1650\n2,Ben Cole,\n3,Cy Dunn,1400\n"


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (NUMBERED + "1. Eva Novak\n2. Finn Jones", "block-2"),
        (NUMBERED + "Nie Przyjdzie\n1. Eva Novak\n2. Finn Jones", "block-nie-przyjdzie"),
        (NUMBERED + "Wachtlijst\n4. Eva Novak\n5. Finn Jones", "block-wachtlijst"),
        (NUMBERED + "❌ Eivät tule\nEva Novak\nFinn Jones", "block-eivat-tule"),
        (NUMBERED + "\nNot coming: Eva Novak, Finn Jones", "block-not-coming"),
        (PLAIN + "\nNot coming\nEva Novak\nFinn Jones", "block-not-coming"),
        (PLAIN + "\nNOT COMING\nEva Novak\nFinn Jones", "block-not-coming"),
        (PLAIN + "Not Coming\nEva Novak\nFinn Jones", "block-not-coming"),
        (PLAIN + "Can’t Make It (2)\nEva Novak\nFinn Jones", "block-cant-make-it-2"),
        (PLAIN + "❌ Not Playing\nEva Novak\nFinn Jones", "block-not-playing"),
        (PLAIN + "--- Lista Rezerwowa ---\nEva Novak\nFinn Jones", "block-lista-rezerwowa"),
        (PLAIN + "\nKomen niet\nEva Novak\nFinn Jones", "block-komen-niet"),
        (PLAIN + "\nAbsents\nEva Novak\nFinn Jones", "block-absents"),
        (PLAIN + "Maybe:\nEva Novak\nFinn Jones", "block-maybe"),
        (PLAIN + "*Maybe Later*\nEva Novak\nFinn Jones", "block-maybe-later"),
        (PLAIN + "Waiting list\nEva Novak\nFinn Jones", "block-waiting-list"),
        (RATED + "No vienen\nEva Novak 1300\nFinn Jones", "block-no-vienen"),
        (RATED + "Kommen leider nicht\nEva Novak\nFinn Jones", "block-kommen-leider-nicht"),
        ("- Ana Ruiz\n- Ben Cole\n- Cy Dunn\nOut\n- Eva Novak\n- Finn Jones", "block-out"),
        (TABLE + "1,Eva Novak,\n2,Finn Jones,900", "block-2"),
        (TABLE + "Withdrawn,,\n4,Eva Novak,\n5,Finn Jones,900", "block-withdrawn"),
        (TABLE + ",,\n,Not coming,\n4,Eva Novak,\n5,Finn Jones,900", "block-not-coming"),
    ],
)
def test_a_second_block_is_asked_about_in_any_language(text, key):
    assert problem(text).question == key
    assert players(text, "name", **{key: "out"}) == IN
    assert players(text, "name", **{key: "in"}) == players(text, "name", blocks="all") == IN + OUT


@pytest.mark.parametrize(
    "text",
    [
        *(PLAIN + "\nEva Novak\nFinn Jones", RATED + "\nEva Novak\nFinn Jones 900"),
        *(NUMBERED + "\n4. Eva Novak\n5. Finn Jones", NUMBERED + "Eva Novak\n5. Finn Jones"),
        *(NUMBERED + "Eva Novak\nFinn Jones", NUMBERED + "3. Eva Novak\n4. Finn Jones"),
        *("\n\n".join(IN + OUT), "\n".join(f"1. {name}" for name in IN + OUT)),
        "3. Ana Ruiz\n4. Ben Cole\n1. Cy Dunn\n5. Eva Novak\n2. Finn Jones",
        TABLE + "Page 1 of 2\nNo,Name,Rating\n4,Eva Novak,\n5,Finn Jones,900",
    ],
)
def test_blank_lines_and_careless_numbering_make_no_block(text):
    assert players(text, "name") == IN + OUT
    assert read(text).blocks == ()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (PLAIN + "\nMei lin\nEva Novak", "Mei lin"),
        (PLAIN + "\nDev\nEva Novak", "Dev"),
        (RATED + "\npriya okafor\nEva Novak 900", "priya okafor"),
        (RATED + "Mohammed cole\nEva Novak 900", "Mohammed cole"),
        ("- Ana Ruiz 900\n- Ben Cole 800\n- Cy Dunn 700\n- Gita patel\n- Eva Novak", "Gita patel"),
        (RATED + "\nNie Przyjdzie\nEva Novak 900", "Nie Przyjdzie"),
        ("- Ana Ruiz\n- Ben Cole\n- Cy Dunn\nDev\n- Eva Novak", "Dev"),
        (NUMBERED + "- Madonna\n4. Eva Novak", "Madonna"),
    ],
)
def test_a_line_that_differs_a_little_is_a_player_until_one_tap_makes_it_a_heading(text, name):
    assert players(text, "name") == [*IN, name, "Eva Novak"]
    ((line, _notice),), (question,) = read(text).guesses, read(text).questions
    assert (question.key, question.answer) == (f"line-{line}", "player")
    blocks = read(text, **{question.key: "heading"}).blocks
    assert [(block.heading, block.is_in) for block in blocks] == [("", True), (name, False)]


@pytest.mark.parametrize("name", ["Cant, Ben", "Notaro Luca", "Reserve 1", "Ana Outram"])
def test_a_name_that_starts_like_a_heading_is_a_player(name):
    assert players(f"{PLAIN}{name}\nEva Novak", "name")[3] == name


def test_a_player_with_a_cross_is_pointed_out():
    result = read("✅ Ana Ruiz\n❌ Ben Cole\n✅ Cy Dunn\n✅ Eva Novak 🚫")
    assert [line for line, _text in result.guesses] == [2, 4] and len(result.entries) == 4


def test_a_name_in_another_script_is_no_heading():
    assert players(RATED + "\n王伟\nEva Novak 900", "name")[3] == "王伟"


def test_each_player_knows_their_block():
    result = read("Open:\nAna\nBen\nMinor:\nCy", blocks="all")
    blocks = [result.blocks[entry.block].heading for entry in result.entries]
    assert blocks == ["Open:", "Open:", "Minor:"]


def test_a_line_taken_for_a_heading_can_be_a_player():
    assert players(PLAIN + "\nMadonna\nEva Novak", "name", line_5="player")[3] == "Madonna"


def test_a_greeting_at_the_end_is_asked_about():
    assert problem(NUMBERED + "Tot vanavond allemaal").question == "line-4"
    assert players(PLAIN + "\nSee you all at 7", "name", line_5="heading") == IN


def test_a_chat_with_those_who_are_not_coming():
    text = sample("chat-blocks-a.txt")
    assert len(players(text, block_not_coming="out")) == 4
    assert players(text, "name", blocks="all")[4:] == [*OUT, "Gita Rao"]


@pytest.mark.parametrize(
    "text",
    [
        *("Ana\n~Ben Cole~\nCy", "1. Ana\n2. ~~Ben Cole~~\n3. Cy", "1. Ana\n~2. Ben Cole~\n3. Cy"),
        "Ana\n" + "\u0336".join("Ben Cole") + "\u0336\nCy",
        "Ana,1650,York\n~Ben Cole~,1500,York\nCy,,Hull",
    ],
)
def test_a_struck_line_starts_out(text):
    assert players(text, "name") == ["Ana", "Cy"]
    assert players(text, "name", line_2="in") == ["Ana", "Ben Cole", "Cy"]


@pytest.mark.parametrize(
    "text", ["Ana, Ben, Cy", "Ana\nBen 16x0\nCy", "Name,Elo\nAna,\nBen,x1\nCy,"]
)
def test_any_player_can_be_left_out_with_their_problems(text):
    assert players(text, "name", **{read(text).entries[1].key: "out"}) == ["Ana", "Cy"]


def test_who_is_left_out_does_not_change_with_the_lines_above():
    key = read("Ana\nBen\nCy").entries[1].key
    assert players("Ana\nDi\nBen\nCy", "name", **{key: "out"}) == ["Ana", "Di", "Cy"]


def test_a_repeated_submission_is_settled_by_an_answer():
    text = "Name,Rating\nAna,1650\nBen,1500\nana,1700"
    assert problem(text).question == "repeat-4"
    assert players(text, repeat_4="earlier") == [("Ana", 1650), ("Ben", 1500)]
    assert players(text, repeat_4="later") == [("ana", 1700), ("Ben", 1500)]


def test_the_choice_between_two_submissions_shows_how_they_differ():
    (question,) = read("Name,Age,Section\nAna,8,Minor\nAna,8,Open").questions
    labels = [choice.label for choice in question.choices]
    assert labels == ["Keep line 2: Ana, Section: Minor", "Keep line 3: Ana, Section: Open"]


def test_what_is_no_rating_is_settled_once_for_each_wording():
    text = "Name,Rating\nAna,don't know\nBen,Don’t know\nCy,16O0"
    answers = {"rating_dont_know": "unrated", "rating_16o0": "1600"}
    assert len(read(text).problems) == 2
    assert players(text, "rating", **answers) == [None, None, 1600]
    assert players("Ben Cole 1500\nAna Ruiz tbd", rating_tbd="unrated")[1] == ("Ana Ruiz", None)


@pytest.mark.parametrize("heading", ["Reserves", "Varapelaajat"])
def test_reserves_are_not_a_team(heading):
    text, key = sample("team-reserves-a.txt").decode().replace("Reserves", heading), heading.lower()
    assert problem(text, teams=True).question == f"team-{key}"
    answers = ({f"team-{key}": answer} for answer in ("reserves", "team", "out"))
    thirds = [players(text, "name team", teams=True, **answer)[2] for answer in answers]
    assert thirds == [("Jo Jay", "Lions"), ("Jo Jay", heading), ("Cy Cole", "Tigers")]


def test_one_answer_settles_reserves_without_a_colon():
    text = "Lions\n1. Al\n2. Bo\nSubs\n1. Jo\n\nNot So Fast\n1. Cy\n2. Di"
    teams = players(text, "team", teams=True, team_subs="reserves")
    assert teams == ["Lions"] * 3 + ["Not So Fast"] * 2


def test_a_name_struck_through_in_a_workbook_starts_out():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "Rating", "Club"], ["Ana", 1650, "York"], ["Ben", 1500, "Hull"]):
        book.active.append(row)
    for cell in ("C2", "A3", "B3", "C3", "F9"):
        book.active[cell].font = Font(strike=True)
    book.save(data)
    assert players(data.getvalue()) == [("Ana", 1650)]
    assert players(data.getvalue(), line_3="in")[1] == ("Ben", 1500)


def test_a_lone_word_among_rated_names_is_pointed_out():
    assert [line for line, _text in read(RATED + "Afwezig\nEva Novak 900").guesses] == [4]
