import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from pairing.knockout import bracket
from tests.pairing.knockouts import BOTH_FORFEIT, field, next_round, played, played_out, unless
from tournaments.display.brackets import draw_bracket
from tournaments.text.knockout_rounds import round_title


def drawing(history, seeded, third_place=False, **scores):
    names = {player.number: player.name for player in history.players}
    return draw_bracket(bracket(history, seeded=seeded, third_place=third_place), names, **scores)


def page(drawn):
    return BeautifulSoup(render_to_string("parts/bracket.html", {"bracket": drawn}), "html.parser")


def walk(branch):
    if branch:
        yield from (*walk(branch.upper), branch, *walk(branch.lower))


def test_rounds_are_named():
    titles = ["Round of 16", "Quarter-finals", "Semi-finals", "Final"]
    assert [*map(round_title, bracket(field(17), seeded=True).rounds)] == ["Play-in", *titles]
    assert [*map(round_title, bracket(field(31), seeded=False).rounds)] == ["Round 1", *titles]


def test_a_play_in_shows_its_one_match_and_no_byes():
    (final,) = drawing(field(9), seeded=True).branches
    first = [branch.tie.players for branch in walk(final) if branch.column < 2]
    assert first == [(1, None), (8, 9), (4, 5), (2, 7), (3, 6)]


@pytest.mark.parametrize("seeded", [True, False])
def test_every_line_leads_a_winner_to_their_next_tie(seeded):
    for size in range(2, 34):
        (final,) = drawing(played_out(size, seeded), seeded).branches
        assert sum(branch.tie.seats == 2 for branch in walk(final)) == size - 1
        for branch in walk(final):
            for feeder, player in zip(
                (branch.upper, branch.lower), branch.tie.players, strict=True
            ):
                assert feeder is None or feeder.tie.winner == player


def test_a_random_draw_shows_no_line_before_it_is_drawn():
    drawn = drawing(played(field(9), next_round(field(9), seeded=False)), seeded=False)
    assert len(drawn.branches) == 5
    assert "Still to be drawn: Quarter-finals, Semi-finals, Final." in page(drawn).text


def test_a_double_forfeit_stays_in_the_picture_of_a_random_draw():
    history = field(8)
    history = played(history, next_round(history, False), unless(1, BOTH_FORFEIT))
    history = played(history, next_round(history, False))
    assert len(page(drawing(history, seeded=False)).select(".tie")) == 4 + 2


def test_the_page_has_the_winner_the_scores_and_third_place():
    history = played_out(4, seeded=True, third_place=True)
    shown = page(drawing(history, True, True, scores={(2, 1): "1½", (2, 2): "½"}))
    assert shown.select_one(".bracket-winner strong").text == "Player 1"
    assert [score.text for score in shown.select(".tie-line b")] == ["1½", "½"]
    assert shown.select_one(".third .won bdi").text == "Player 3"


@pytest.mark.parametrize(
    ("size", "density"), [(16, "roomy"), (21, "close"), (32, "close"), (42, "dense")]
)
def test_a_taller_bracket_is_set_more_tightly_and_play_ins_add_height(size, density):
    assert drawing(field(size), seeded=True).density == density


def test_names_stay_text():
    drawn = draw_bracket(bracket(field(2), seeded=True), {1: "\"><b>O'Neil</b>", 2: "Ann"})
    assert page(drawn).select_one("bdi").text == "\"><b>O'Neil</b>"
