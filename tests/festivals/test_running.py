"""Pairing, publishing, printing and entering results for every section at once."""

import random

import pytest
from django.test import Client

from tests.festivals.day import Day
from tests.night import NAMES, Night, name_of, player_list, soup, text
from tournaments.formats import FORMATS


def tap(day, board, result, **fields):
    game = board.game
    sent = {"game": game.pk, "white": game.white_id, "black": game.black_id, "result": result}
    sent |= {"expected": game.result, **fields}
    return day.client.post(f"{day.url}manage/result/", sent, headers={"HX-Request": "true"})


def test_pair_all_acts_on_those_that_are_ready_and_names_the_others(new_day):
    day = new_day({"A": 4, "B": 4, "C": 4, "D": 1})
    assert day.all("pair") == "Left out, D: fewer than two are here. Paired: A, B, C."
    assert day.all("publish").endswith("Published: A, B, C.")
    day.section("A").finish_round()
    day.section("C").finish_round("+-")
    said = day.all("pair")
    assert "B: results are still to come." in said and "C: say first whether those" in said
    assert [bool(part.event.phase.draft) for part in day.overview.parts] == [True, *[False] * 3]


def test_pair_all_and_publish_all_are_each_one_undo_and_ignore_a_stale_page(new_day):
    day = new_day()
    due = day.due()
    day.all("pair")
    day.all("publish")
    day.undo()
    assert [len(part.event.published) for part in day.overview.parts] == [0, 0]
    day.undo()
    for name in ("Open", "Juniors"):
        day.section(name).finish_round()
    assert day.post("pair/", due=due).said == day.post("publish/", due=due).said == ""
    assert [len(part.event.sheets) for part in day.overview.parts] == [1, 1]


def test_finish_all_ends_the_sections_that_have_played_every_round(new_day):
    day = new_day({"A": 2, "B": 2, "C": 2}, system="round-robin")
    day.all("pair")
    for name, result in (("A", "10"), ("B", "=="), ("C", "PP")):
        day.section(name).finish_round(result)
    assert "Finish all" in text(day.get())
    assert day.all("finish") == "Left out, C: it has games still to play. Finished: A, B."
    day.undo()
    assert not any(part.tournament.finished for part in day.overview.parts)


@pytest.mark.parametrize("system", FORMATS)
@pytest.mark.slow
def test_every_format_is_paired_published_entered_and_printed_with_the_others(db, system):
    teams = {} if FORMATS[system].sample.tournament.get("boards", 1) == 1 else {"boards": 2}
    pasted = player_list(8)
    if teams:
        pasted = "\n".join(f"Team {n}:\n{name_of(n)}\n{name_of(n + 8)}" for n in range(1, 9))
    day = Day.from_list(pasted, split="sizes", system=system, **teams)
    day.all("publish")
    firsts = [part.event.current.tables for part in day.overview.parts]
    assert [table.number for tables in firsts for table in tables] == [1, 2, 3, 4]
    board = firsts[1][0].boards[0]
    assert soup(day.get("results/")).select(f"#game-{board.game.pk}")
    assert soup(tap(day, board, "10")).select_one("[aria-pressed=true]")["value"] == "10"
    for page in ("print/", "print/slips/", "print/standings/"):
        assert len(soup(day.get(page)).select(".one-sheet")) == 2
    assert {day.get(page).status_code for page in ("", "players/", "roll-call/")} == {200}


def test_the_boards_close_up_before_play_but_one_set_by_hand_is_kept(new_day):
    day = new_day({"A": 6, "B": 4, "C": 4})
    for name in NAMES[:2]:
        day.section("A").set_status(name, "left")
    day.section("C").post("boards/", first_board=101)
    day.all("pair")
    assert day.boards() == {"A": [1, 2], "B": [3, 4], "C": [101, 102]}


def test_latecomers_get_a_spare_board_after_the_last_section(new_day):
    day = new_day({"A": 4, "B": 4})
    day.play()
    day.section("A").post("players/", players="Quinn Adler\nRosa Lind")
    day.section("A").start_round()
    day.section("B").start_round()
    assert day.boards() == {"A": [1, 2, 5], "B": [3, 4]}


def test_a_fixed_board_is_honoured_in_another_sections_row_or_refused_aloud(new_day):
    day = new_day({"A": 4, "B": 4})
    juniors = day.section("B")
    day.section("A").start_round()
    juniors.post(f"players/{juniors.competitor(NAMES[4]).player.pk}/", name=NAMES[4], fixed_board=1)
    assert "Board 1 is in use in another section" in juniors.draw().said
    juniors.publish()
    for name in "AB":
        day.section(name).finish_round()
    day.all("pair")
    assert day.boards() == {"A": [2, 5], "B": [1, 3]}


def test_no_two_games_share_a_board_whatever_is_done_at_the_sections_desks(new_day):
    lots, day = random.Random(1), new_day({"A": 6, "B": 5, "C": 6})
    for step in range(30):
        night = day.section(lots.choice("ABC"))
        if step % 3 == 0:
            night.post("players/", players=f"{name_of(100 + step)}\n{name_of(200 + step)}")
        elif step % 7 == 0:
            night.post("boards/", first_board=lots.randrange(1, 9))
        elif night.event.current and night.event.current.unfinished:
            night.finish_round()
        else:
            night.draw()
            night.publish()
        sheets = [part.event.current for part in day.overview.parts if part.event.current]
        boards = [table.number for sheet in sheets if sheet.unfinished for table in sheet.tables]
        assert len(boards) == len(set(boards))
    assert sum(len(part.event.published) for part in day.overview.parts) >= 6


def test_one_page_takes_every_result_with_its_questions_and_its_undo(new_day):
    day = new_day()
    day.start()
    assert [b.text for b in soup(day.get("results/")).select(".game .board")] == list("1234")
    board = day.part("Juniors").event.current.boards[0]
    answer = soup(tap(day, board, "10"))
    assert answer.select_one("button[value='10']")["aria-pressed"] == "true"
    assert "3 still playing" in " ".join(answer.select_one("#bar").text.split())
    assert tap(Day(day.slug), board, "01").status_code == 409
    form = answer.select_one("#undo-result")
    revisions = {"revisions": form.select_one("[name=revisions]")["value"]}
    undone = soup(day.client.post(form["action"], revisions, headers={"HX-Request": "true"}))
    assert undone.select_one("button[value='10']")["aria-pressed"] == "false"
    assert day.part("Juniors").event.board(board.game.pk).is_playing


def test_the_results_page_keeps_to_one_round_of_the_round_robins(new_day):
    day = new_day(system="round-robin")
    day.all("pair")
    day.section("Open").finish_round()
    headings = [h.text for h in soup(day.get("results/")).select(".section-head")]
    assert headings == ["Open · Round 1", "Juniors · Round 1"]
    assert "Juniors · Round 3" in text(day.get("results/", round=3))


def test_a_helper_sees_and_enters_only_their_sections(new_day):
    day = new_day()
    day.start()
    day.post("helpers/", name="Sam", only=day.part("Juniors").tournament.pk)
    sam = Day(day.slug, Client())
    sam.client.get(day.festival.links.get(name="Sam").get_absolute_url())
    assert NAMES[4] in text(sam.get("results/")) and NAMES[0] not in text(sam.get("results/"))
    theirs, other = (day.part(name).event.current.boards[0] for name in ("Juniors", "Open"))
    assert [tap(sam, board, "10").status_code for board in (theirs, other)] == [200, 422]
    assert day.part("Open").event.board(other.game.pk).is_playing
    assert "Juniors · Sam, " in text(day.get("history/"))


def test_print_all_has_each_published_round_with_short_names_and_names_the_rest(new_day):
    day = new_day({"A": 4, "B": 4, "C": 4}, short_names=True)
    for name in "AB":
        day.section(name).start_round()
    day.section("C").draw()
    page = day.get("print/")
    assert len(soup(page).select(".one-sheet .by-board")) == 2
    assert "Left out, C: no pairings are published yet." in text(page)
    assert "Ana R." in text(page) and "Ruiz" not in page.text


def test_one_roll_call_announcement_and_timer_reach_every_section(new_day):
    day = new_day()
    day.post("roll-call/", away="all")
    day.post("roll-call/", here=day.section("Juniors").competitor(NAMES[5]).id)
    assert "1 of 8 here" in text(day.get("roll-call/"))
    day.post("announce/", text="Lunch")
    day.post("timer/", minutes=20)
    for part in day.overview.parts:
        assert "Lunch" in text(Night(part.slug).public())
        assert part.tournament.timer_ends_at == day.festival.timer_ends_at is not None
    day.undo()
    assert [part.tournament.timer_ends_at for part in day.overview.parts] == [None, None]


def test_the_roll_call_has_the_paid_tick(new_day):
    day = new_day(fee="£5")
    ana = day.section("Open").competitor(NAMES[0])
    answer = day.client.post(
        f"{day.url}manage/roll-call/", {"paid": ana.id}, headers={"HX-Request": "true"}
    )
    assert soup(answer).select_one(f"#paid-{ana.id}")["aria-pressed"] == "true"
    assert day.section("Open").competitor(NAMES[0]).player.paid == "yes"
