"""results.html, results.json and players.csv."""

import json
import re
from pathlib import Path

import pytest
from django.test import Client

from tests.night import NAMES, soup, text
from tests.tournaments.files.nights import play, teams
from tournaments.actions.write import Actor, writing
from tournaments.formats import FORMATS
from tournaments.playerlist import read_players
from tournaments.text.phrases import Phrase

HOSTILE = '</style><script>alert(1)</script> <a href="//x">'
MANUAL = (Path(__file__).parents[3] / "docs" / "results.md").read_text(encoding="utf-8")


def data(night):
    return night.public("downloads/results.json").json()["tournament"]


def page(night):
    return night.public("downloads/results.html")


def in_order(event):
    return [competitor.player for competitor in event.competitors.values()]


def edit(night, *players, **tournament):
    with writing(Actor(night.tournament, "organiser"), "players", even_if_finished=True) as write:
        for player, values in zip(in_order(write.event), players, strict=False):
            write.update(player, **values)
        write.update(write.tournament, **tournament)
        write.summary = Phrase("public-names-changed")


def keys_of(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_of, value.values()))
    return set().union(*map(keys_of, value)) if isinstance(value, list) else set()


def assert_stands_alone(response):
    tags = soup(response)
    assert not tags.select("script, link, img, iframe, form, [src]")
    assert not re.search(r"url\(|@import", tags.style.text)
    ids = [tag["id"] for tag in tags.select("[id]")]
    assert len(ids) == len(set(ids))
    assert {tag["href"] for tag in tags.select("[href]")} <= {f"#{each}" for each in ids}


def rows(tags, table, which=""):
    found = tags.select(f"table.{table} tbody tr{which}")
    return [" ".join(row.get_text(" ").split()) for row in found]


@pytest.mark.parametrize("key", FORMATS)
@pytest.mark.slow
def test_every_format_has_the_same_tables_as_its_public_pages(new_night, key):
    form = {"system": key, "planned_rounds": 3}
    if FORMATS[key].allows_individuals:
        night = new_night(6, **form)
    else:
        night = new_night(teams(6, 4), boards=2, **form)
    assert "Starting list" in text(page(night)) or night.event.published
    play(night, 2, games=1)
    file, public = page(night), night.event.public
    assert_stands_alone(file)
    assert night.slug not in file.text
    paper = soup(night.public("print/standings/"))
    assert rows(soup(file), "standings", ":not(.reason)") == rows(paper, "standings")
    on_phones = rows(soup(night.public("standings/")), "standings", ".reason")
    assert rows(soup(file), "standings", ".reason") == on_phones
    assert rows(soup(file), "crosstable") == rows(soup(night.public("crosstable/")), "crosstable")
    games = rows(soup(file), "round", ":not([class])")
    assert len(games) == sum(len(s.boards) for s in public.published) > 0
    for board in public.listed_sheets[0].boards:
        assert [g for g in games if re.match(f".+{board.white.name}.+{board.result}.+", g)]
    found = data(night)
    names = {entrant["id"]: entrant["name"] for entrant in found["entrants"]}
    (group,) = found["stages"][0]["groups"]
    shown = paper.select(".standings tbody tr")
    assert [names[line["entrant"]] for line in group["standings"]] == [r.th.a.text for r in shown]
    in_json = zip(*(line["cells"] for line in group["standings"]), strict=True)
    on_paper = zip(*([cell.text for cell in r.select("th ~ td")] for r in shown), strict=True)
    assert list(filter(any, in_json)) == list(filter(any, on_paper))
    assert {key for key in keys_of(found) if f"`{key}`" not in MANUAL} == set()


def test_the_json_of_a_small_tournament_in_full(new_night):
    night = new_night("Ana Ruiz 1900\nBen Okafor 1800\nCleo Marsh", system="dutch", minutes=5)
    (board,) = night.start_round().boards
    night.enter(board, "==")
    response = night.public("downloads/results.json")
    assert response["Access-Control-Allow-Origin"] == "*"
    assert (response.json()["format"], response.json()["version"]) == ("chesshost-results", 1)
    found = data(night)
    assert found["entrants"][2] == {
        **{"id": 3, "name": "Cleo Marsh", "rating": None, "left": False},
        "players": [
            {"id": night.competitor("Cleo Marsh").player.pk, "name": "Cleo Marsh"}
            | dict.fromkeys(("title", "rating", "club", "fide_id"))
        ],
    }
    assert found["places"][0] == {"entrant": 3, "place": 1, "shared": False}
    (stage,) = found["stages"]
    assert [line["points"] for line in stage["groups"][0]["standings"]] == [1, 0.5, 0.5]
    (played,) = stage["rounds"]
    assert played["byes"] == [{"entrant": 3, "kind": "allocated", "points": 1}]
    game = {"white": board.white.pk, "black": board.black.pk, "result": "1/2-1/2"}
    assert played["matches"] == [
        {
            "table": 1,
            "entrants": [side.competitor.entrant.entry for side in board.table.sides],
            **{"finished": True, "score": [0.5, 0.5], "winner": None},
            "games": [{"game": 1, "board": 1, **game}],
        }
    ]
    night.enter(night.event.current.boards[0], "PP")
    (match,) = data(night)["stages"][0]["rounds"][0]["matches"]
    assert (match["finished"], match["score"]) == (False, None)
    assert match["games"][0]["result"] == "postponed"


def test_markup_that_repeats_for_every_player_is_written_short(new_night):
    """The short forms are found by pattern, so a change to a template could lose them unnoticed."""
    night = new_night("Ana\nBen\nCleo\nDev", planned_rounds=3).play(1)
    file = page(night)
    tags, public = soup(file), soup(night.public("print/standings/"))
    assert len(tags.select(".standings td.t")) == len(public.select(".standings td.tiebreak")) > 0
    assert [len(tags.select(f".crosstable td i.{colour}")) for colour in "wb"] == [2, 2]
    assert not tags.select(".crosstable td a, .crosstable .disc")
    assert "<small></small>" not in file.text


def test_a_playoff_gives_the_final_places_and_its_bracket(new_night):
    night = new_night(6, system="round-robin", groups=2, qualifiers=1).play(3)
    night.post("playoff/start/")
    night.start_round()
    night.finish_round("01")
    night.post("finish/")
    winner = night.event.current.tables[0].winner.competitor
    found = data(night)
    assert found["places"][0] == {"entrant": winner.entrant.entry, "place": 1, "shared": False}
    assert [[g["name"] for g in stage["groups"]] for stage in found["stages"]] == [
        ["Group A", "Group B"],
        [None],
    ]
    file = page(night)
    assert_stands_alone(file)
    assert soup(file).select_one(".bracket-winner strong").text == winner.name
    assert soup(file).select_one(".podium b").text == winner.name


def test_no_file_holds_a_draft_a_private_detail_or_a_juniors_surname(new_night):
    night = new_night(4).play(1)
    edit(night, {"fide_id": "77001234"}, short_names=True)

    def files():
        names = ("results.html", "results.json", "players.csv")
        return [night.public(f"downloads/{name}").text for name in names]

    before = files()
    night.draw()
    edit(night, {"note": "owes", "national_id": "9", "paid": "no", "federation": "ESP"})
    assert night.event.phase.draft
    assert files() == before
    for file in before:
        assert "Ana R." in file
        assert not re.search("Ruiz|Okafor|77001234", file)
    assert "Ana Ruiz,2399,,,77001234" in night.get("full-names/downloads/players.csv").text


def test_a_fide_id_in_the_files_is_on_the_players_page_too(new_night):
    night = new_night(4)
    edit(night, {"fide_id": "2200001"})
    assert "2200001" in night.public("downloads/results.json").text
    assert "FIDE ID 2200001" in text(night.public(f"players/{in_order(night.event)[0].pk}/"))


def test_names_stay_text(new_night):
    night = new_night(4).play(1)
    edit(night, {"name": HOSTILE, "club": "=1+1"}, {"name": 'x id="'}, name=HOSTILE, venue=HOSTILE)
    file = page(night)
    assert_stands_alone(file)
    assert soup(file).h1.text == HOSTILE
    assert {HOSTILE, 'x id="'} <= {tag.text for tag in soup(file).select(".standings th a")}
    assert re.fullmatch(
        r'attachment; filename="[a-z0-9-]+results.html"', file["Content-Disposition"]
    )
    assert json.loads(night.public("downloads/results.json").text)["tournament"]["name"] == HOSTILE
    assert ",'=1+1," in night.public("downloads/players.csv").text


@pytest.mark.parametrize("query", [{}, {"semicolons": ""}])
def test_the_reader_takes_the_players_back(new_night, query):
    night = new_night(8)
    details = [
        {"name": "Núñez, José", "title": "FM", "fide_id": "2200001", "club": "Leeds; West"},
        {"name": "=Ace", "rating": None, "tag": "U12", "club": "007"},
        {"name": "David Wren", "club": "Harbour"},
        {"name": "David Wren", "club": "Mill"},
        {"name": "王伟", "rating": 400},
    ]
    edit(night, *details)
    read = read_players(night.public("downloads/players.csv", **query).content)
    assert (read.problems, read.skipped) == ((), ())
    columns = ("name", "rating", "club", "title", "fide_id", "tag")
    assert [[getattr(entry, c) for c in columns] for entry in read.entries] == [
        [getattr(player, c) for c in columns] for player in in_order(night.event)
    ]


def test_namesakes_whom_only_a_private_detail_parts_come_back_as_two(new_night):
    night = new_night(2)
    edit(night, *({"name": NAMES[0], "rating": None, "national_id": n} for n in "12"))
    read = read_players(night.public("downloads/players.csv").content)
    assert read.problems == ()
    assert [entry.name for entry in read.entries] == ["Ana Ruiz (1)", "Ana Ruiz (2)"]


def test_teams_come_back_in_board_order(new_night):
    night = new_night(teams(3, 3), boards=2)
    read = read_players(Client().get(f"{night.url}downloads/players.csv").content, teams=True)
    assert read.problems == ()
    assert [(entry.team, entry.name) for entry in read.entries] == [
        (team.name, player.name)
        for team in night.event.competitors.values()
        for player in team.players
    ]
