"""A blitz night of two games against each opponent, through the pages."""

import pytest

from pairing import read_trf
from pairing.scoring import Outcome
from tests.mistakes import helper_of, undo
from tests.night import NAMES, soup, text
from tests.tournaments.files.nights import actor, as_json, as_trf, imported, play, standings
from tournaments.actions.entrants.byes import book_bye
from tournaments.actions.rounds import by_hand
from tournaments.actions.rounds.apart import keep_apart
from tournaments.actions.setup.settings import change_settings, possible_systems
from tournaments.display.why import explain
from tournaments.files.pgn import pgn
from tournaments.files.tables import pairings_rows
from tournaments.models import KeepApart

ANA, BEN, CLEO, DEV, ELIF = NAMES[:5]


def blitz(new_night, players=5, **form):
    return new_night(players, **{"system": "double-swiss", "planned_rounds": 3} | form)


def score(night, *results):
    for board, result in zip(night.event.current.boards, results, strict=False):
        assert night.enter(board, result).status_code == 200


def test_every_game_counts_and_a_bye_is_two(new_night):
    night = blitz(new_night)
    night.start_round()
    assert night.pairs(1) == [(1, 3), (4, 2)]
    rows = soup(night.get()).select("#tables > .double")
    assert [[g.select_one(".white .name").text for g in r.select("form.game")] for r in rows] == [
        [ANA, CLEO],
        [DEV, BEN],
    ]
    score(night, "10")
    assert night.points()[ANA] == 1
    assert "still needs results on boards 1" in night.draw().said
    score(night, "10", "==", "01", "-+")
    assert night.points() == {ANA: 1.5, CLEO: 0.5, BEN: 1, DEV: 1, ELIF: 2}
    assert "Ana Ruiz – Cleo Marsh 1½–½" in text(night.public())
    assert "Bye Elif Kaya 2 points" in text(night.public())
    assert "Ana Ruiz v Cleo Marsh 1½" in text(night.public("screen/", show="pairings"))
    night.draw()
    assert explain(night.event.phase.draft.tables[0].white) == (
        "Elif Kaya, on 2 points, floated down to meet Ben Okafor, on 1 point. "
        "Ben Okafor would have met Dev Patel, but they have already played each other. "
        "Each has White in one of the two games."
    )


@pytest.mark.parametrize(
    ("first", "second", "asked_about"),
    [
        ("+-", "-+", [CLEO]),
        ("01", "-+", [CLEO]),
        ("==", "+-", [ANA]),
        ("+-", "+-", [ANA]),
        ("10", "--", [ANA, CLEO]),
        ("+-", "10", []),
    ],
)
def test_whoever_forfeits_the_second_game_is_asked_about(new_night, first, second, asked_about):
    night = blitz(new_night, 5)
    night.start_round()
    score(night, first, second, "==", "==")
    page = soup(night.client.get(night.post("rounds/2/draw/").url))
    ids = [int(box["value"]) for box in page.select("[name=leave_out]")]
    assert [night.event.competitors[each].name for each in ids] == asked_about
    night.draw(leave_out=ids)
    assert not set(ids) & set(night.event.phase.draft.places)


def test_a_second_game_corrected_to_a_forfeit_is_asked_about_before_pairing_again(new_night):
    night = blitz(new_night, 4).play()
    night.draw()
    night.enter(night.event.sheet(1).boards[1], "-+", confirmed="on")
    page = text(night.client.get(night.post("rounds/2/draw/").url))
    assert "They forfeited their last game." in page and f"Leave out {CLEO}" in page


def test_a_phone_shows_the_second_game_once_the_first_is_in(new_night):
    night = blitz(new_night, short_names="on")
    night.start_round()
    card = f"players/{night.competitor(ANA).player.pk}/now/"
    assert "game 1 Board 1 Colour White Opponent Cleo M." in text(night.public(card))
    score(night, "10")
    assert "game 2 Board 1 Colour Black Opponent Cleo M." in text(night.public(card))


def test_two_desks_take_a_game_each_and_one_is_undone_or_corrected_alone(new_night):
    night = blitz(new_night, 4)
    first, second, *_ = night.start_round().boards
    assert night.enter(first, "10").status_code == 200
    own = night.tournament.revision
    assert helper_of(night).enter(second, "01").status_code == 200
    assert night.enter(second, "10").status_code == 409
    undo(night, own)
    assert (night.points()[ANA], night.event.current.boards[1].result) == (1, "0–1")
    night.play().start_round()
    second = night.event.sheet(1).boards[1]
    assert night.enter(second, "==").status_code == 422
    assert night.enter(second, "==", confirmed="on").status_code == 200
    assert night.points()[ANA] == 1.5


def test_a_board_made_by_hand_has_two_games_and_breaks_no_colour_rule(new_night):
    night = blitz(new_night, 6)
    for _ in range(3):
        sheet, ana = night.start_round(), night.competitor(ANA).id
        if not sheet.places[ana].is_first:
            choice = by_hand.Choice(sheet.number, [ana], by_hand.fingerprint(sheet))
            by_hand.flip_colours(actor(night), choice)
        table = night.event.current.places[ana].table
        assert [board.white.name == ANA for board in table.boards] == [True, False]
        night.finish_round()
    assert night.points()[ANA] == 6


def test_the_files_have_every_game_and_read_back_with_what_is_booked(new_night):
    night = play(blitz(new_night, 7, planned_rounds=5), 2, games=3)
    book_bye(actor(night), night.competitor(ANA).id, 4, Outcome.HALF_BYE)
    keep_apart(actor(night), "", {night.competitor(name).id for name in (ANA, BEN)}, 4)
    night.set_status(CLEO, "left")
    night.set_status(DEV, "away")
    (report,) = as_trf(night)
    history = read_trf(report).history
    assert (history.rounds, history.total_rounds) == (4, 10)
    assert {p.name: history.score(p) / 10 for p in history.players} == night.points()
    assert pgn(night.event).count("[Event ") == 12
    assert len(pairings_rows(night.event, night.event.published)) == 1 + 12 + 2
    for copy in (imported(report), imported(as_json(night))):
        event = copy.event
        assert (copy.warnings, as_trf(copy)) in (([], [report]), ((), [report]))
        assert standings(copy) == standings(night)
        assert (copy.competitor(CLEO).has_left, copy.competitor(DEV).entrant.status) == (1, "away")
        assert [s.kind for s in event.seats_by_round[event.phase.rounds[4].pk]] == ["H"]
        assert [group.last_round for group in event.rows.of(KeepApart).values()] == [4]


def test_a_report_of_single_games_under_the_double_code_is_a_swiss_and_says_so(new_night):
    (report,) = as_trf(new_night(6, planned_rounds=4).play(2))
    report = report.replace("CUSTOM_SWISS", "CUSTOM_DOUBLESWISS").replace("(club Dutch)", "")
    copy = imported(report)
    assert copy.event.phase.stage.system == "club-dutch"
    assert "do not come in twos" in copy.warnings[0]


def test_the_number_of_games_changes_only_before_the_start_and_keeps_booked_byes(new_night):
    night = new_night(5, planned_rounds=3)
    book_bye(actor(night), night.competitor(ANA).id, 2, Outcome.HALF_BYE)
    change_settings(actor(night), {}, {"system": "double-swiss"}, None)
    assert len(night.start_round().boards) == 4
    assert possible_systems(night.event.phase) == ["double-swiss", "double-monrad"]
    assert night.play(2).points()[ANA] == 3
