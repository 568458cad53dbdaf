"""An arena as a section of an event."""

import re

from tests.festivals.day import Day
from tests.night import soup, text
from tests.tournaments.changes.test_random_nights import assert_one_game_at_a_time
from tests.tournaments.files.nights import as_json, imported


def test_an_arena_that_outgrows_its_boards_takes_nobody_elses(db):
    day = Day.create({"Open": 4, "Minor": 4}, system="arena")
    day.all("pair")
    night = day.section("Open")
    night.post("players/", players="Zoe Quinn\nYara Diaz\nXavi Soler\nWanda Fox\nVic Stone")
    for turn in range(8):
        day.all("pair")
        boards = [t.number for part in day.overview.parts for t in part.event.current.tables]
        assert len(boards) == len(set(boards)) == 6
        assert_one_game_at_a_time(night.event)
        board = night.event.current.boards[turn * 3 % 4]
        night.enter(board, "10")
        assert soup(day.get("results/")).select_one(f"#game-{board.game.pk}")
    assert as_json(imported(as_json(night))) == as_json(night)
    assert day.public().status_code == day.get().status_code == 200


def test_no_timer_moves_or_removes_an_arenas_end(db):
    day = Day.create({"Open": 4, "Casual": 4})
    casual = day.section("Casual")
    casual.post("settings/", name="Casual", system="arena", arena_minutes=90)
    day.start()
    ends = casual.tournament.timer_ends_at
    assert ends and "Casual keeps its own end time." in text(day.get())
    for fields in {"minutes": 10}, {"stop": ""}:
        day.post("timer/", **fields)
        assert bool(day.section("Open").tournament.timer_ends_at) == ("minutes" in fields)
        assert "No new games after" in casual.post("timer/", **fields).said
        assert casual.tournament.timer_ends_at == ends


def test_the_desk_phones_and_projector_of_arenas_never_speak_of_rounds(db):
    day = Day.create(system="arena")
    for _before_and_after_the_start in range(2):
        pages = [
            *map(day.get, ("", "results/", "players/")),
            *map(day.public, ("", "players/", "screen/")),
        ]
        assert {page.status_code for page in pages} == {200}
        assert not re.findall(r"(?i).{0,30}\brounds?\b", " ".join(map(text, pages)))
        day.start()


def set_up_pages(day):
    section = f"sections/{day.overview.parts[0].slug}/"
    paths = ("more/", "settings/", "sections/", section, "timetable/", "entries/", "print/")
    pages = {path: day.get(path) for path in paths}
    assert {path: page.status_code for path, page in pages.items()} == dict.fromkeys(paths, 200)
    return {path for path, page in pages.items() if re.search(r"(?i)\brounds?\b", text(page))}


def test_set_up_pages_speak_of_rounds_only_if_a_section_has_them(db):
    day = Day.create(system="arena")
    assert set_up_pages(day) == set()
    day.section("Open").post("settings/", name="Open", system="club-dutch")
    assert set_up_pages(day) >= {"more/", "settings/", "timetable/"}


def test_the_timetable_of_arenas_is_their_start(db):
    day = Day.create(system="arena")
    ticked = {f"for_{part.slug}": "on" for part in day.overview.parts}
    assert day.post("timetable/", day_1="2027-03-13", time_1="14:00", **ticked).status_code == 302
    for name in ("Open", "Juniors"):
        assert "Arena on Sat 13 Mar at 14:00" in text(day.section(name).public())
