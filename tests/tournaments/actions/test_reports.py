import pytest
from django.template.loader import render_to_string
from django.test import Client

from tests.mistakes import (
    board,
    helper_of,
    press,
    results,
    revision,
    state,
    team_list,
    undo,
    undoable,
)
from tests.night import Night, soup, text
from tournaments.models import Report
from tournaments.web import rate_limits


def taking_reports(night):
    if not night.event.current:
        night.start_round()
    press(night, night.get("helpers/"), "Let players report")
    return night


@pytest.fixture
def night(new_night):
    return taking_reports(new_night(8))


def say(night, board, player, label):
    """From a phone that holds no link."""
    phone = Night(night.slug, Client(enforce_csrf_checks=True))
    page = phone.client.get(f"{night.url}report/{board.game.pk}/")
    return press(phone, page, label, f'form[aria-label="{player}"]')


def send(night, board, **fields):
    fields = {"player": board.game.white_id, "colour": "w", "result": "10"} | fields
    return Client().post(f"{night.url}report/{board.game.pk}/", fields)


def test_reports_are_off_until_the_organiser_allows_them(new_night):
    night = new_night(8)
    night.start_round()

    def link():
        return render_to_string("hall/parts/report_link.html", {"event": night.event.public})

    assert night.public("report/").status_code == send(night, board(night)).status_code == 404
    assert "report/" not in link()
    taking_reports(night)
    assert f"{night.url}report/" in link()
    press(night, night.get("helpers/"), "Stop taking reports")
    assert send(night, board(night)).status_code == 404 and not Report.objects.exists()


def test_a_report_changes_nothing_until_a_helper_accepts_it(night):
    sam, points = helper_of(night), night.points()
    say(night, board(night), "Ana Ruiz", "I lost")
    page = say(night, board(night), "Elif Kaya", "I won")

    assert "It counts once" in text(page) and "no-store" in page["Cache-Control"]
    assert results(night)[0] == "??" and night.points() == points
    assert "0–1" not in text(night.public())
    desk = sam.get()
    assert "Ana Ruiz & Elif Kaya report 0–1" in text(desk) and "1 reported" in text(desk)
    assert not soup(desk).select(".conflict") and "Dismiss" not in text(desk)

    waiting = state(night)
    press(sam, desk, "Accept 0–1")
    assert results(night)[0] == "01" and not Report.objects.exists()
    undo(night)
    assert state(night) == waiting


def test_conflicting_reports_stand_out_and_can_be_dismissed(night):
    say(night, board(night), "Ana Ruiz", "I won")
    assert "The reports differ" in text(say(night, board(night), "Elif Kaya", "Draw"))
    desk = night.get()
    buttons = [button.get_text() for button in soup(desk).select(".game:has(.conflict) .reported")]
    assert buttons == ["Accept 1–0", "Accept ½–½"]
    assert "Ana Ruiz reports 1–0 Elif Kaya reports ½–½" in text(desk)
    press(night, desk, "Dismiss the reports")
    assert not Report.objects.exists() and results(night)[0] == "??"


def test_the_list_has_the_games_still_on_and_nothing_private(new_night):
    night = taking_reports(new_night(8, short_names="on"))
    night.enter(board(night), "PP")
    night.enter(board(night, 1), "10")
    assert len(soup(night.public("report/")).select(".to-report a")) == 3
    page = say(night, board(night), "Ana R.", "I won")
    assert "Ruiz" not in page.content.decode() + night.public("report/").content.decode()

    night.finish_round()
    night.draw()
    hidden = board(night, 0, 2)
    assert "no longer in the pairings" in text(night.public(f"report/{hidden.game.pk}/"))
    assert send(night, hidden).status_code == 422
    assert "Round 2" not in text(night.public("report/", round=2))

    night.publish()
    assert "1 reported (Round 1)" in text(night.get())


def test_a_team_player_reports_their_own_board(new_night):
    night = taking_reports(new_night(team_list(2, 2), boards=2))
    second = board(night, 1)
    say(night, second, second.black.name, "I won")
    press(night, night.get(), "Accept 0–1")
    assert results(night) == ["??", "01"] and board(night).table.result == "1–0"


def test_a_report_that_comes_too_late_says_so(night):
    seen = board(night)
    night.enter(seen, "==")
    page = send(night, seen)
    assert page.status_code == 422 and "has a result for this game already" in text(page)
    assert "paired again" in text(send(night, board(night, 1), player=seen.game.white_id))
    assert not Report.objects.exists()


@pytest.mark.parametrize(
    "bad", [{"result": "+-"}, {"result": "??"}, {"colour": "x"}, {"player": ""}, {"player": 10**30}]
)
def test_bad_input_is_refused(night, bad):
    assert send(night, board(night), **bad).status_code == 422 and not Report.objects.exists()


def test_a_report_needs_its_pages_token(night):
    answer = Client(enforce_csrf_checks=True).post(
        f"{night.url}report/{board(night).game.pk}/",
        {"player": board(night).game.white_id, "colour": "w", "result": "10"},
    )
    assert answer.status_code == 403 and not Report.objects.exists()


def test_repeating_adds_nothing_and_is_rate_limited(night, monkeypatch):
    monkeypatch.setitem(rate_limits._ALLOWANCES, rate_limits.Limit.REPORT, (3, 3600))
    before = revision(night)
    assert [send(night, board(night)).status_code for _ in range(4)] == [302, 302, 302, 429]
    assert (Report.objects.count(), revision(night)) == (1, before + 1)


def test_a_report_never_stands_in_the_way_of_an_undo(new_night):
    night = new_night(8, later=True)
    night.post("reports/", on="")
    before = state(night)
    night.start_round()
    published = revision(night)
    send(night, board(night))
    night.post("undo/", revisions=f"{published - 1} {published}")
    assert undoable(state(night)) == undoable(before)


def test_the_page_says_who_sent_what_and_a_correction_replaces_ones_own_report(night):
    assert "Sent by Ana Ruiz: 1–0" in text(say(night, board(night), "Ana Ruiz", "I won"))
    page = text(say(night, board(night), "Ana Ruiz", "Draw"))
    assert "Sent by Ana Ruiz: ½–½" in page and "1–0" not in page and "differ" not in page
    assert Report.objects.count() == 1 and not soup(night.get()).select(".conflict")


def test_a_correction_outlasts_the_undo_of_a_dismissal(night):
    say(night, board(night), "Ana Ruiz", "I won")
    press(night, night.get(), "Dismiss the reports")
    dismissed = revision(night)
    say(night, board(night), "Ana Ruiz", "Draw")
    night.post("undo/", revisions=dismissed)
    assert [button.text for button in soup(night.get()).select(".reported")] == ["Accept ½–½"]


def test_polls_bring_a_conflict_but_no_token_and_are_not_rate_limited(night, monkeypatch):
    path, seen = f"report/{board(night).game.pk}/", night.event.stamp
    send(night, board(night))
    send(night, board(night), player=board(night).game.black_id, colour="b", result="01")
    monkeypatch.setitem(rate_limits._ALLOWANCES, rate_limits.Limit.REPORT, (1, 3600))
    rate_limits.reset()
    page = night.public(path, have=seen)
    assert "The reports differ" in text(page)
    assert "csrfmiddlewaretoken" not in page.text and not page.cookies
    assert {night.public(path, have=night.event.stamp).status_code for _ in range(3)} == {204}
