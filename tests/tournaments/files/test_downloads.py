import csv
import io
import re

import pytest

from tests.night import soup
from tournaments.files.pgn import pgn
from tournaments.files.tables import standings_csv
from tournaments.text.spreadsheet import csv_text, unescape_cell

TEAMS = "Lions:\nAna 1800\nBen 1700\nTigers:\nCy 1600\nDi 1500\nBears:\nEd 1400"
FILES = [
    *(
        f"{name}.{form}"
        for name in ("standings", "crosstable", "pairings")
        for form in ("csv", "txt")
    ),
    *("games.pgn", "", "rounds/1/", "rounds/1/pairings.csv", "rounds/1/pairings.txt"),
    "rounds/1/games.pgn",
]


def fetched(night, name, **query):
    response = night.public(f"downloads/{name}", **query)
    assert response.status_code == 200
    return response.content.decode("utf-8-sig")


def rows(night, name):
    return list(csv.reader(io.StringIO(fetched(night, name))))


def games(night, name="games.pgn"):
    parts = fetched(night, name).split("\n\n")
    return [
        dict(re.findall(r'^\[(\w+) "((?:[^"\\]|\\.)*)"\]$', tags, re.M)) | {"moves": moves}
        for tags, moves in zip(parts[::2], parts[1::2], strict=False)
    ]


def test_a_swiss_round_as_spreadsheets_and_as_text(new_night):
    night = new_night(5)
    first, second = night.start_round().boards
    night.enter(first, "10")
    night.enter(second, "==")
    assert rows(night, "rounds/1/pairings.csv") == [
        ["Round", "Board", "White", "White’s rating", "Result", "Black", "Black’s rating"],
        ["1", "1", "Ana Ruiz", "2399", "1–0", "Cleo Marsh", "2397"],
        ["1", "2", "Dev Patel", "2396", "½–½", "Ben Okafor", "2398"],
        ["1", "", "Elif Kaya", "2395", "Bye", "", ""],
    ]
    assert fetched(night, "pairings.txt") == (
        "Tuesday Rapid\n\nRound 1 (White first)\n1. Ana Ruiz – Cleo Marsh: 1–0\n"
        "2. Dev Patel – Ben Okafor: ½–½\nBye: Elif Kaya\n"
    )
    standings = rows(night, "standings.csv")
    assert standings[0][:7] == [
        *("Place", "Name", "Rating", "Club", "Points", "Direct encounter", "Buchholz Cut-1")
    ]
    assert standings[3][:5] == ["3", "Ben Okafor", "2398", "", "0.5"]
    assert "3;Ben Okafor;2398;;0,5;" in fetched(night, "standings.csv", semicolons="")
    assert fetched(night, "standings.txt") == (
        "Tuesday Rapid\nStandings after round 1\n\n1. Elif Kaya: 1\n2. Ana Ruiz: 1\n"
        "3= Ben Okafor: ½\n3= Dev Patel: ½\n5. Cleo Marsh: 0\n"
    )
    cells = [row[5] for row in rows(night, "crosstable.csv")]
    assert cells == ["Round 1", "bye(1)", "5w1", "4b½", "3w½", "2b0"]
    assert "2. Ana Ruiz (1): 5w1\n" in fetched(night, "crosstable.txt")
    assert standings_csv(night.event) == fetched(night, "standings.csv")
    assert pgn(night.event) == fetched(night, "games.pgn")


def test_a_round_robin_is_a_grid_with_a_score_for_each_cycle(new_night):
    night = new_night(3, system="round-robin").play(3)
    assert [row[5:9] for row in rows(night, "crosstable.csv")] == [
        ["1", "2", "3", "Points"],
        ["×", "1", "1", "2"],
        ["0", "×", "1", "1"],
        ["0", "0", "×", "0"],
    ]


def test_a_team_match_has_a_row_and_a_game_for_each_board(new_night):
    night = new_night(TEAMS, boards=2, system="round-robin").play(2)
    header, *body = rows(night, "rounds/2/pairings.csv")
    second = dict(zip(header, body[1], strict=True))
    assert (second["White"], second["White’s team"], second["Result"]) == ("Di", "Tigers", "0–1")
    assert second["Match (White’s side first)"] == "0–2"
    assert "1. Lions – Tigers: 2–0\n  1.1 Ana – Cy: 1–0\n  1.2 Di – Ben: 0–1\n" in fetched(
        night, "pairings.txt"
    )
    game = games(night, "rounds/2/games.pgn")[1]
    assert [game[tag] for tag in ("Round", "Board", "WhiteTeam", "BlackTeam", "Result")] == [
        *("2.1.2", "2", "Tigers", "Lions", "0-1")
    ]
    assert len(games(night, "rounds/1/games.pgn")) == 1  # the Bears leave board 2 empty


def test_after_a_playoff_the_standings_give_the_final_places(new_night):
    night = new_night(4, system="round-robin", groups=2, qualifiers=1, later=True).play(1)
    assert [row[4] for row in rows(night, "standings.csv")[1:]] == ["Group A"] * 2 + ["Group B"] * 2
    night.post("playoff/start/")
    night.play(1, "01")
    header, *body = rows(night, "standings.csv")
    assert header[4:6] == ["Group", "Place before the playoff"]
    assert body[0][:2] == ["1", night.event.current.tables[0].winner.competitor.name]
    assert [(row[0], row[5]) for row in body[1:]] == [("2", "1"), ("3", "2"), ("3", "2")]
    headings = [row[0] for row in rows(night, "crosstable.csv") if len(row) == 1]
    assert headings == ["Group A", "Group B", "Playoff"]
    assert [game.get("Section") or game["Stage"] for game in games(night)] == [
        *("Group A", "Group B", "Final")
    ]


@pytest.mark.parametrize(
    "form",
    [
        {"system": "dutch"},
        {"system": "round-robin", "groups": 2, "qualifiers": 2},
        {"system": "knockout", "legs": 2},
        {"boards": 2, "team_draw": "balanced", "variant": "bughouse"},
    ],
)
def test_short_names_hold_in_every_file_of_every_format(new_night, form):
    night = new_night(7, short_names="on", **form).play()
    for name in FILES:
        body = fetched(night, name)
        assert not re.search("Ruiz|Okafor|Marsh|Patel|Kaya|Larsen|Rao", body)
        assert re.search(r"Ben O\.|Team 1", body), name


def test_a_draft_is_in_no_file(new_night):
    night = new_night(4).play(1)
    night.draw()
    assert night.event.phase.draft
    assert {row[0] for row in rows(night, "pairings.csv")} == {"Round", "1"}
    assert len(games(night)) == 2
    for name in ("", "pairings.csv", "pairings.txt", "games.pgn"):
        assert night.public(f"downloads/rounds/2/{name}").status_code == 404


def test_an_empty_tournament_has_files_too(new_night):
    night = new_night("", later=True)
    assert all("Ana" not in fetched(night, name) for name in FILES if "rounds" not in name)
    assert soup(night.get("more/")).select_one("a[href$='standings.csv']")


@pytest.mark.parametrize(
    ("name", "stem"),
    [('Öpen "A"; x=../é\\', "open-a-xe"), ("Кубок", "kubok"), ("?!", "tournament")],
)
def test_a_file_name_is_plain_whatever_the_tournament_is_called(new_night, name, stem):
    response = new_night("=SUM(A1)\nNúñez", name=name).public("downloads/standings.csv")
    assert response["Content-Disposition"] == f'attachment; filename="{stem}-standings.csv"'
    assert response.content.startswith(b"\xef\xbb\xbfPlace,")
    assert b",'=SUM(A1)," in response.content


@pytest.mark.parametrize(
    "text",
    [
        *("1-0", "1/2", "1 0", "007", "May 12", "3.10", "4A", "+44", "@a"),
        *("True", "100%", "(12)", "$5", "3/4/2012", "5-", ".5"),
    ],
)
def test_what_a_spreadsheet_would_reinterpret_stays_text(text):
    ((cell,),) = csv.reader([csv_text([[text]])])
    assert cell in (f'="{text}"', f"'{text}")
    assert unescape_cell(cell) == text


def test_pgn_has_the_seven_tags_first_and_escapes_them(new_night):
    night = new_night(
        'WFM Ana "Ace" Ruiz 2100\nBen\\Cole', minutes=5, increment=3, starts_on="2026-03-04"
    )
    day = night.start_round().date
    assert fetched(night, "games.pgn") == (
        f'[Event "Tuesday Rapid"]\n[Site "?"]\n[Date "{day:%Y.%m.%d}"]\n[Round "1.1"]\n'
        '[White "Ana \\"Ace\\" Ruiz"]\n[Black "Ben\\\\Cole"]\n[Result "*"]\n[Board "1"]\n'
        '[EventDate "2026.03.04"]\n[TimeControl "300+3"]\n[WhiteElo "2100"]\n'
        '[WhiteTitle "WFM"]\n\n*\n\n'
    )


def test_pgn_tells_forfeits_and_results_that_it_cannot_write(new_night):
    night = new_night(12)
    codes = ("==", "+-", "-+", "--", "=0", "PP")
    for board, code in zip(night.start_round().boards, codes, strict=True):
        night.enter(board, code)
    assert [(g["Result"], g.get("Termination"), g["moves"]) for g in games(night)] == [
        ("1/2-1/2", None, "1/2-1/2"),
        ("1-0", "abandoned", "{White wins by forfeit} 1-0"),
        ("0-1", "abandoned", "{Black wins by forfeit} 0-1"),
        ("*", "abandoned", "{Both players forfeit} *"),
        ("*", None, "{Scored 1/2-0} *"),
        ("*", None, "{Postponed} *"),
    ]


def test_a_chess960_game_starts_from_its_rounds_position(new_night):
    night = new_night(2, variant="chess960")
    rank = night.start_round().back_rank
    (game,) = games(night)
    assert (game["Variant"], game["SetUp"], sorted(rank)) == ("Chess960", "1", sorted("RNBQKBNR"))
    assert game["FEN"] == f"{rank.lower()}/pppppppp/8/8/8/8/PPPPPPPP/{rank} w KQkq - 0 1"
    assert f"Start position: {rank}" in fetched(night, "pairings.txt")


def positions_shown(night):
    """The rounds whose position is public. Every page and file must agree on them."""
    shown = []
    for sheet in night.event.sheets:
        n, rank = sheet.number, sheet.back_rank
        sheets = (f"print/rounds/{n}/{kind}" for kind in ("", "a-z/", "cards/"))
        found = {" ".join(rank) in night.public(path).text for path in (f"rounds/{n}/", *sheets)}
        found.add("Position " in night.public(f"print/rounds/{n}/slips/").text)
        found |= {rank in fetched(night, f"rounds/{n}/{f}") for f in ("", "pairings.txt")}
        found |= {"FEN" in game for game in games(night) if game["Round"].startswith(f"{n}.")}
        found.add("Hidden from the players" not in night.get(f"rounds/{n}/").text)
        assert len(found) == 1, n
        shown += [n] * found.pop()
    return shown


@pytest.mark.slow
def test_a_round_robins_position_is_public_once_its_round_is_on(new_night):
    night = new_night(6, system="round-robin", variant="chess960")
    assert positions_shown(night) == [1]
    assert {game["Variant"] for game in games(night)} == {"Chess960"}
    assert "shown when this round is on" in night.public("print/rounds/2/").text
    for number, result in ((3, "PP"), (4, "=="), (5, "+-")):
        night.enter(night.event.sheet(number).boards[0], result)
    night.set_status("Finn Larsen", "left")
    assert positions_shown(night) == [1, 4]
    night.finish_round()
    assert (night.event.current.number, positions_shown(night)) == (2, [1, 2, 4])
    assert positions_shown(night.play(4)) == [1, 2, 3, 4, 5]


def test_a_second_cycle_drawn_early_keeps_its_positions(new_night):
    night = new_night(2, system="round-robin", variant="chess960", cycles=2)
    night.draw()
    assert (len(night.event.published), positions_shown(night)) == (2, [1])
