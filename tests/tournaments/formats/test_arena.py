"""An arena evening, through the pages."""

import json
import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from tests.mistakes import helper_of, press, revision, state, undo
from tests.night import NAMES, soup, text
from tests.tournaments.files.nights import as_json, as_trf, imported, standings, visit_every_page
from tests.tournaments.transfer.test_version1 import holds
from tournaments.actions.setup.next_week import create_from_earlier
from tournaments.display.why import explain
from tournaments.event import load_event
from tournaments.files import BadFileError

ANA, BEN, CLEO, DEV, ELIF, FINN = NAMES[:6]
SAVED = Path(__file__).parents[1] / "transfer" / "version2" / "arena.json"


@pytest.fixture
def arena(new_night):
    def arena(players=5, *, by_itself=False, **form):
        form |= {"pairs_by_itself": "on"} if by_itself else {}
        return new_night(players, system="arena", **form)

    return arena


def playing(night):
    tables = night.event.current.tables
    return {t.number: (t.white.competitor.name, t.black.competitor.name) for t in tables}


def waiting(night):
    return [competitor.name for competitor in night.event.current.waiting]


def on(night, number):
    return next(b for b in night.event.current.boards if b.table.number == number)


def end(night, number, result="10", desk=None):
    board = on(night, number)
    assert (desk or night).enter(board, result, shown=1).status_code == 200
    return night.event.board(board.game.pk)


def test_those_waiting_are_paired_on_a_free_board_with_the_longest_wait_first(arena):
    night = arena()
    assert (playing(night), waiting(night)) == ({1: (ANA, BEN), 2: (DEV, CLEO)}, [ELIF])
    assert "it takes two who are waiting" in night.draw().said
    end(night, 1)
    assert waiting(night) == [ELIF, ANA, BEN]
    press(night, night.get(), "Pair those waiting")
    assert playing(night) == {1: (ELIF, ANA), 2: (DEV, CLEO)}
    assert explain(on(night, 1).table.white) == (
        "Both were waiting. Those who wait are paired by nearness of score, with new opponents "
        "preferred. Not everyone could be paired, and nobody had waited longer than Elif Kaya. "
        "They had not played each other yet. Ana Ruiz was due Black."
    )
    assert "Waiting, longest first Ben Okafor" in text(night.public())
    assert "Ana Ruiz – Ben Okafor 1–0" in text(night.public())
    assert "Ben Okafor Waiting" in text(night.public("screen/"))
    assert "1 Ana Ruiz 2399 1 1 100" in text(night.public("standings/")).replace("%", "")


def test_two_who_have_just_played_wait_for_the_next_result(arena):
    night = arena(4, by_itself=True)
    end(night, 2)
    assert "have just played each other" in night.draw().said
    end(night, 1)
    assert list(map(set, playing(night).values())) == [{ANA, DEV}, {BEN, CLEO}]


def test_people_join_pause_and_return_at_the_back_of_the_queue(arena):
    night = arena()
    press(night, night.get(), f"Pause after this game {BEN}")
    press(night, night.get(), "Pause")
    end(night, 1)
    night.post("players/", players=FINN, round=1)
    press(night, night.get(), "Play again")
    assert waiting(night) == [ANA, FINN, BEN]
    assert "You are paused" in text(
        night.public(f"players/{night.competitor(ELIF).player.pk}/now/")
    )
    press(night, night.get(), "Pair by itself as results come in")
    assert (set(playing(night)[1]), waiting(night)) == ({ANA, FINN}, [BEN])
    night.set_status(ELIF, "here")
    assert set(playing(night)[3]) == {BEN, ELIF}


def test_a_leavers_game_still_counts_and_a_no_show_is_paused(arena):
    night = arena(by_itself=True)
    night.set_status(ANA, "left")
    end(night, 1)
    assert set(playing(night)[1]) == {BEN, ELIF} and night.points()[ANA] == 1
    end(night, 2, "+-")
    assert [c.name for c in night.event.current.paused] == [CLEO] and waiting(night) == [DEV]
    undo(night)
    assert night.competitor(CLEO).is_here and playing(night)[2] == (DEV, CLEO)


def test_a_cancelled_game_counts_for_nobody_and_a_late_tap_on_it_is_refused(arena):
    night = arena(by_itself=True)
    board, before = on(night, 1), state(night)
    cancel = f"matches/{board.table.match.pk}/cancel/"
    night.post(cancel, pausing=night.competitor(BEN).id)
    assert set(playing(night)[1]) == {ANA, ELIF} and not night.competitor(BEN).is_here
    assert "that game was cancelled" in text(night.enter(board, "10"))
    undo(night)
    assert state(night) == before
    end(night, 1)
    assert "has a result by now" in night.post(cancel, pausing=night.competitor(BEN).id).said


def test_nobody_is_paired_after_the_end_and_games_in_play_count(arena, monkeypatch):
    night, start = arena(by_itself=True, arena_minutes=45), timezone.now()
    assert 44 < (night.tournament.timer_ends_at - start) / timedelta(minutes=1) <= 45
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(minutes=46))
    end(night, 1)
    assert list(playing(night)) == [2] and night.points()[ANA] == 1
    assert "The time is up" in night.draw().said
    assert "still needs a result on board 2" in night.post("finish/").said
    earlier, later = (f"{timezone.localtime() + timedelta(minutes=n):%H:%M}" for n in (-5, 20))
    assert "Choose a later time" in night.post("arena/end/", ends=earlier).said
    assert "such as 21:30" in night.post("arena/end/", ends="soon").said
    night.post("arena/end/", ends=later)
    assert list(playing(night)) == [1, 2]
    press(night, night.get(), "Stop pairing now")
    night.finish_round()
    press(night, night.get(), "Finish the tournament")
    night.post("reopen/")
    assert soup(night.get()).select_one("#next-step").text == "Finish the tournament"


def test_a_helper_undoes_a_result_with_its_pairing_while_other_boards_go_on(arena):
    night = arena(7, by_itself=True)
    sam = helper_of(night)
    end(night, 1, desk=sam)
    mistake = revision(night)
    assert "Undo board 1" in text(sam.get())
    night.set_status(BEN, "away")
    night.set_status(CLEO, "away")
    end(night, 2)
    assert undo(sam, mistake).startswith("Undone")
    assert playing(night)[1] == (ANA, BEN)


def test_a_result_is_corrected_but_not_reopened_once_its_player_has_another_game(arena):
    night = arena()
    first, entered = end(night, 1), revision(night)
    night.draw()
    now = playing(night)
    assert "Ana Ruiz has been paired again" in text(night.enter(first, "??", confirmed="on"))
    assert "a later change depends on it" in text(
        night.client.post(f"{night.url}manage/undo/", {"revisions": entered}, follow=True)
    )
    assert "cannot be postponed" in text(night.enter(on(night, 1), "PP"))
    assert "paired since then stay" in text(night.enter(first, "01"))
    assert night.enter(first, "01", confirmed="on").status_code == 200
    assert (night.points()[BEN], playing(night)) == (1, now)


def test_a_second_desk_that_sends_the_same_result_pairs_nobody_twice(arena):
    night = arena(by_itself=True)
    sam, board = helper_of(night), on(night, 1)
    night.enter(board, "10")
    after = state(night)
    assert [sam.enter(board, result).status_code for result in ("10", "01")] == [200, 409]
    assert "cannot be done in an arena" in night.post("rounds/2/take-back/").said
    assert state(night) == after


def long_evening(arena, **form):
    night = arena(7, by_itself=True, **form)
    for number in (1, 1, 3, 2, 1, 3, 1, 2):
        end(night, number, ("10", "==", "01")[number - 1])
    return night


def test_a_long_game_heads_the_latest_results_when_it_ends(arena):
    night = arena(by_itself=True)
    for _game in range(3):
        end(night, 2)
    slow, floor = end(night, 1).table.match, night.event.current
    assert floor.latest_results[0].match == floor.earlier()[0].match == slow


def finished_evening(arena):
    night = long_evening(arena)
    night.post("timetable/", day_1="2030-01-08", time_1="19:30")
    night.post("arena/end/", now="")
    night.finish_round()
    night.post("finish/")
    assert night.tournament.finished
    return night


def words_on(response):
    """All that is shown or read aloud, but for the other formats that a form offers."""
    page = soup(response)
    others = "#field-system, #field-planned_rounds, .setup [class*=for-], [value=round-robin]"
    for each in page.select(f"script, style, {others}"):
        each.extract()
    said = ("title", "aria-label", "placeholder", "alt", "content")
    values = (value for tag in page.find_all() for key, value in tag.attrs.items() if key in said)
    return " ".join([*page.get_text(" ").split(), *values])


@pytest.mark.slow
@pytest.mark.parametrize(
    "evening",
    [
        lambda arena: arena(later=True),
        lambda arena: long_evening(arena, short_names="on"),
        finished_evening,
    ],
    ids=["before", "during", "after"],
)
def test_no_page_speaks_of_rounds_or_gives_a_juniors_name(arena, evening):
    night, rounds = evening(arena), re.compile(r".{0,30}\b(?:rounds?|Rd)\b.{0,30}", re.IGNORECASE)
    by_address = [f"manage/rounds/1/{page}/" for page in ("hand", "stuck", "no-shows")]
    pages, found = visit_every_page(night, by_address), {}
    pages |= {view: night.public("screen/", show=view) for view in ("pairings", "standings")}
    assert {"manage/settings/", "manage/history/", "screen/", "standings/"} <= pages.keys()
    for kind, page in pages.items():
        is_text = page.status_code == 200 and page["Content-Type"].startswith("text/")
        if is_text and not kind.endswith(".trf"):  # that format needs rounds
            found[kind] = rounds.findall(words_on(page))
            assert "manage" in kind or not night.tournament.short_names or ANA not in page.text
    assert not (said := {kind: words[:3] for kind, words in found.items() if words}), str(said)


def test_the_timetable_and_the_rating_report_take_one_date(arena):
    night = long_evening(arena)
    assert len(soup(night.get("timetable/")).select("main [type=date]")) == 1
    night.post("timetable/", day_1="2030-01-08", time_1="19:30")
    assert "19:30" in text(night.public("timetable/"))
    assert len(soup(night.get("rating-report/")).select("[name^=round_]")) == 1
    night.post("rating-report/", round_1="2030-01-09")
    assert {str(sheet.date) for sheet in night.event.published} == {"2030-01-09"}


def test_tie_breaks_that_go_by_rounds_are_refused(arena):
    night = arena()
    assert "cannot be used in this format" in text(night.post("tiebreaks/", tiebreak="PS", save=""))
    night.post("tiebreaks/", tiebreak=["DE", "SB"], save="")
    assert night.event.phase.stage.tiebreaks == ["DE", "SB"]


def test_every_game_is_in_the_files_and_the_queue_comes_back(arena):
    night = long_evening(arena)
    night.set_status(ANA, "left")
    games = 8 + len(playing(night))
    assert night.public("downloads/games.pgn").text.count("[Event ") == games
    assert len(night.public("downloads/pairings.csv").text.splitlines()) == 1 + games
    assert len(soup(night.public("downloads/results.html")).select(".round tbody tr")) == games
    assert len(soup(night.get(all="")).select("form.game")) == games
    copy = imported(as_json(night))
    assert (playing(copy), waiting(copy)) == (playing(night), waiting(night))
    copy = imported(as_trf(night)[0])
    assert (playing(copy), standings(copy)) == (playing(night), standings(night))
    assert not copy.competitor(ANA).is_here and not copy.warnings


def test_a_saved_file_opens_whole_and_next_week_starts_afresh(db):
    night, saved = imported(SAVED.read_bytes()), json.loads(SAVED.read_bytes())
    assert holds(json.loads(as_json(night)), saved) and waiting(night) == [BEN]
    link = create_from_earlier(night.event, {}, {}, night.event.competitors)
    again = load_event(link.tournament)
    assert again.phase.stage.pairs_by_itself and again.phase.has_more_rounds
    assert not any(each.entrant.free_since for each in again.competitors.values())
    saved["stages"][0]["rounds"][0]["tables"][0]["games"][0]["result"] = "pending"
    with pytest.raises(BadFileError, match="a player or its board has a later one"):
        imported(json.dumps(saved))


def test_open_pages_learn_that_the_time_is_up_without_a_write(arena, monkeypatch):
    night, start = arena(arena_minutes=45), timezone.now()
    card, stamp = f"players/{night.competitor(ELIF).player.pk}/now/", night.event.stamp
    assert "You are waiting for an opponent" in text(night.public(card))
    assert night.public(have=stamp).status_code == night.get(have=stamp).status_code == 204
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(minutes=46))
    assert "The time is up: you have no more games" in text(night.public(card))
    for poll in (night.public, night.get):
        page = poll(have=stamp)
        assert "The time is up" in text(page)
        assert poll(have=soup(page).select_one("meta[name=live]")["content"]).status_code == 204
