"""A form that stayed open saves only what its user changed, or says what changed under it."""

import pytest

from tests.mistakes import board, press, revision, team_list
from tests.night import soup, text
from tests.tournaments.views.desk.taps import book, ids
from tournaments.actions.write import Actor, writing
from tournaments.forms import edited
from tournaments.models import Seat


def opened(night, path, having):
    """Opens a page now. The function returned sends its form that has this field, with changes."""
    form = soup(night.get(path)).select_one(f"form:has([name={having}])")
    fields = {}
    for box in form.select("input[name], select[name], textarea[name]"):
        unticked = box.get("type") in ("checkbox", "radio") and not box.has_attr("checked")
        if box.name == "select":
            value = (box.select_one("[selected]") or box.option)["value"]
        elif box.name == "textarea":
            value = box.text.removeprefix("\n").replace("\n", "\r\n")
        else:
            value = box.get("value", "on" if box.get("type") == "checkbox" else "")
        if not unticked and not box.has_attr("disabled"):
            fields.setdefault(box["name"], []).append(value)
    action = form.get("action", f"{night.url}manage/{path}").partition("#")[0]

    def send(**typed):
        sent = {name: value for name, value in (fields | typed).items() if value is not None}
        return night.client.post(action, sent)

    return send


@pytest.fixture
def night(new_night):
    return new_night(8, planned_rounds=3).play(1)


def test_settings_opened_earlier_keep_a_round_added_since(night):
    save = opened(night, "settings/", "venue")
    night.post("add-round/4/")
    opened(night, "settings/", "venue")(short_names="on", qualifiers=4, bye_worth="draw")

    assert save(venue="The Crown").status_code == 302

    event = night.event
    assert (event.phase.planned_rounds, event.tournament.venue) == (4, "The Crown")
    assert event.tournament.short_names and event.phases[1].stage.qualifiers == 4
    assert event.phase.stage.bye_points == 5


def test_a_box_ticked_off_since_stays_off_and_one_unticked_here_is_saved(night):
    opened(night, "settings/", "venue")(short_names="on", listed="on")
    save = opened(night, "settings/", "venue")
    opened(night, "settings/", "venue")(short_names=None)
    save(listed=None)
    assert not night.tournament.short_names and not night.tournament.listed


@pytest.mark.parametrize(
    ("answer", "rounds"),
    [("Keep what is saved, and save my other changes", 4), ("Replace it with mine", 6)],
)
def test_a_setting_changed_on_both_sides_is_asked_about_and_nothing_typed_is_lost(
    night, answer, rounds
):
    save = opened(night, "settings/", "venue")
    night.post("add-round/4/")
    before = revision(night)

    question = save(venue="The Crown", planned_rounds=6)

    assert "Rounds Saved now: 4 Yours: 6" in text(question) and revision(night) == before
    press(night, question, answer)
    assert (night.event.phase.planned_rounds, night.tournament.venue) == (rounds, "The Crown")


def test_a_third_change_while_the_question_is_open_is_asked_about_too(night):
    save = opened(night, "settings/", "venue")
    night.post("add-round/4/")
    question = save(planned_rounds=6)
    night.post("add-round/5/")
    assert "Saved now: 5" in text(press(night, question, "Replace it with mine"))


def test_a_setting_that_play_has_fixed_since_is_refused_aloud(new_night):
    night = new_night(8)
    save = opened(night, "settings/", "venue")
    night.start_round()

    question = save(variant="chess960", venue="The Crown")

    assert "can no longer be changed" in text(question) and "Replace it" not in text(question)
    press(night, question, "Keep what is saved, and save my other changes")
    assert (night.tournament.variant, night.tournament.venue) == ("standard", "The Crown")


def test_a_save_between_the_merge_and_the_lock_is_not_taken_back(night, monkeypatch):
    save, setup_forms = opened(night, "settings/", "venue"), edited.SetupForms

    def while_another_desk_saves(*arguments):
        monkeypatch.undo()
        with writing(Actor(night.tournament, "organiser"), "settings") as write:
            write.update(write.event.phase.stage, planned_rounds=4)
        return setup_forms(*arguments)

    monkeypatch.setattr(edited, "SetupForms", while_another_desk_saves)
    page = save(venue="The Crown")

    assert "at the same moment" in text(page) and night.event.phase.planned_rounds == 4
    assert soup(page).select_one("[name=venue]")["value"] == "The Crown"


def test_a_players_page_keeps_a_rating_corrected_since(night):
    path = f"players/{night.competitor('Ana Ruiz').players[0].pk}/"
    save = opened(night, path, "rating")
    opened(night, path, "rating")(rating=1800, fixed_board=3)
    save(club="Rooks")
    ana = night.competitor("Ana Ruiz")
    assert (ana.rating, ana.players[0].club, ana.entrant.fixed_board) == (1800, "Rooks", 3)


def test_the_rating_report_keeps_details_given_since(night):
    opened(night, "rating-report/", "arbiter")(deputies="Kim\r\nSam")
    save = opened(night, "rating-report/", "arbiter")
    opened(night, "rating-report/", "arbiter")(deputies="Kim", round_1="2026-03-03")
    save(arbiter="Lee")
    assert (night.tournament.deputies, night.tournament.arbiter) == ("Kim", "Lee")
    assert str(night.event.sheet(1).round.date) == "2026-03-03"


def test_a_team_keeps_its_new_name_and_each_captain_their_line_up(new_night):
    night = new_night(team_list(2, 3), boards=2, system="round-robin")
    table = night.event.current.tables[0]
    home, away = (side.competitor for side in table.sides)
    fix_table = opened(night, f"teams/{home.id}/", "fixed_board")
    opened(night, f"teams/{home.id}/", "fixed_board")(name="Rooks")
    fix_table(fixed_board=1)
    assert night.competitor("Rooks").entrant.fixed_board == 1

    path, game = f"matches/{table.match.pk}/line-ups/", table.games[1].pk
    first, second = opened(night, path, f"w{game}"), opened(night, path, f"w{game}")
    first(**{f"w{game}": home.players[2].pk})
    second(**{f"b{game}": away.players[2].pk})
    seated = night.event.board(game)
    assert {seated.white.pk, seated.black.pk} == {home.players[2].pk, away.players[2].pk}


def test_tiebreaks_saved_during_the_steps_of_a_choice_are_asked_about(night):
    step = opened(night, "tiebreaks/", "tiebreak")
    opened(night, "tiebreaks/", "tiebreak")(tiebreak=["WIN"], save="", **{"options-1": None})
    theirs = night.event.phase.stage.tiebreaks

    question = press(night, step(preset="us-chess"), "Save")

    assert question.status_code == 409 and night.event.phase.stage.tiebreaks == theirs == ["WIN"]
    press(night, question, "Replace it with mine")
    assert len(night.event.phase.stage.tiebreaks) > 1


@pytest.mark.parametrize(
    ("path", "field", "theirs", "mine", "said"),
    [
        ("", "text", {"text": "Lunch"}, {"text": "Prizes"}, "Saved now: Lunch Yours: Prizes"),
        ("", "text", {"text": "Lunch"}, {"clear": ""}, "Saved now: Lunch Yours: not set"),
        ("", "minutes", {"minutes": 20}, {"minutes": 5}, "Yours: started afresh"),
        ("boards/", "first_board", {"first_board": 11}, {}, "Saved now: 11 Yours: 1"),
        ("keep-apart/", "clubs_apart_rounds", {"clubs_apart_rounds": 2}, {}, "Saved now: 2"),
        ("language/", "language", {"language": "nl"}, {}, "Saved now: Nederlands Yours: English"),
    ],
)
def test_a_form_of_one_value_asks_first(night, path, field, theirs, mine, said):
    save = opened(night, path, field)
    assert opened(night, path, field)(**theirs).status_code == 302
    before = revision(night)

    question = save(**mine)

    assert said in text(question) and revision(night) == before
    press(night, question, "Replace it with mine")
    assert revision(night) == before + 1
    assert opened(night, path, field)(**theirs).status_code == 302


def test_a_board_fixed_since_is_asked_about_and_another_players_is_not(night):
    (ana, ben), fix = ids(night, 1, 2), opened(night, "boards/", "fixed_board")
    opened(night, "boards/", "fixed_board")(who=ana, fixed_board=2)
    assert "Fixed board of Ana Ruiz Saved now: 2" in text(fix(who=ana, fixed_board=3))
    assert fix(who=ben, fixed_board=3).status_code == 302


@pytest.mark.parametrize("shown", ["", "H"])
def test_a_tap_in_the_grid_does_not_replace_or_cancel_a_bye_booked_since(night, shown):
    book(night, 1, 3, "F")
    question = book(night, 1, 3, "H", shown)
    assert "Ana Ruiz, round 3" in text(question) and Seat.objects.filter(kind="F").exists()
    press(night, question, "Replace it with mine")
    assert not Seat.objects.filter(kind="F").exists()


def test_clear_does_not_remove_a_decider_corrected_since(new_night):
    night = new_night(4, system="knockout")
    night.start_round()
    night.enter(board(night), "==")
    path = f"matches/{board(night).table.match.pk}/decider/"
    night.post(path, decider="lots", winner="w")
    page = night.get()
    night.post(path, winner="b")

    question = press(night, page, "Clear")

    assert "Decider won by" in text(question) and board(night).table.match.decider_winner == "b"
