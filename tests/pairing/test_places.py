from dataclasses import replace
from fractions import Fraction
from math import floor, prod
from random import Random

import pytest

from pairing.history import History, Record
from pairing.places import standings, without_early_leavers, working
from pairing.scoring import Outcome
from pairing.tiebreaks import CATALOGUE, Combine, TiebreakError
from tests.pairing.crosstables import EXAMPLE, crosstable
from tests.pairing.tiebreak_oracle import CODES, KINDS, generate

CLUB = "DE BH/C1 BH SB WON"


def order(history, **options):
    return [(line.player, line.place, line.decided_by) for line in standings(history, **options)]


def values(history):
    return {line.player: line.values for line in standings(history)}


def test_each_line_says_what_puts_it_ahead_of_the_next():
    assert order(crosstable(EXAMPLE, CLUB)) == [
        (3, 1, "BH/C1"),
        (1, 2, "PTS"),
        (2, 3, "PTS"),
        (4, 4, "PTS"),
        (6, 5, "PTS"),
        (5, 6, None),
    ]


def test_full_ties_share_a_place_in_pairing_order():
    history = crosstable("0 3w0\n0 4b1\n0 1b1\n0 2w0", CLUB)
    assert order(history) == [(2, 1, None), (3, 1, "PTS"), (1, 3, None), (4, 3, None)]


def test_there_are_standings_before_round_one_and_of_nobody():
    everything = " ".join(name for name, each in CATALOGUE.items() if not each.teams_only)
    history = crosstable("2000\n2000", everything.replace("TPN", ""), total_rounds=3)
    assert order(history) == [(1, 1, None), (2, 1, None)]
    assert all(not each.terms for each in working(history, 1))
    assert standings(History((), 3, tiebreaks=("BH",))) == ()


def test_a_house_player_is_listed_last_and_still_counts_for_others():
    history = crosstable(EXAMPLE, "BH")
    table = standings(history, unranked=frozenset({3}))
    assert [(line.player, line.place) for line in table[::5]] == [(1, 1), (3, None)]
    assert table[-2].decided_by is None
    assert {line.player: line.values for line in table} == values(history)


def test_a_team_code_is_refused_for_individuals():
    with pytest.raises(TiebreakError, match="team events only"):
        standings(crosstable(EXAMPLE, "TBR"))


def test_rating_codes_part_nobody_if_somebody_is_unrated():
    history = crosstable(EXAMPLE.replace("1900", "0"), "TPR")
    assert order(history)[:2] == [(1, 1, None), (3, 1, "PTS")]
    assert working(history, 1)[0].combine is Combine.DROPPED


def test_direct_encounter_places_whoever_the_missing_games_cannot_catch():
    history = crosstable("0 Z 3w0 F F\n0 3b0 Z F F\n0 2w1 1b1 Z Z", "DE")
    assert order(history) == [(3, 1, "DE"), (1, 2, None), (2, 2, None)]
    (encounter,) = working(history, 3)
    assert (encounter.value, encounter.tied) == (1, (1, 2, 3))
    assert [(term.opponent, term.amount) for term in encounter.terms] == [(2, 1), (1, 1)]


def test_direct_encounter_waits_if_a_missing_game_could_change_it():
    assert {place for _, place, _ in order(crosstable("0 2w1 Z\n0 1b0 F\n0 Z F", "DE"))} == {1}


def test_a_swiss_forfeit_is_an_encounter_only_on_request():
    text = "0 2w- F\n0 1b+ Z"
    assert order(crosstable(text, "DE"))[0] == (1, 1, None)
    assert order(crosstable(text, "DE/P"))[0] == (2, 1, "DE/P")


def test_the_working_marks_dummies_adjusted_scores_and_cuts():
    (buchholz,) = working(crosstable(EXAMPLE, "BH/C1"), 1)
    assert [
        (t.round, t.opponent, t.amount, t.dummy, t.adjusted, t.cut) for t in buchholz.terms
    ] == [
        (1, 5, 1, False, True, False),
        (2, None, 2, True, False, True),
        (3, 2, 2.5, False, False, False),
        (4, 3, 3, False, False, False),
    ]
    assert buchholz.terms[1].outcome is Outcome.HALF_BYE


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(3))
def test_the_terms_add_up_to_the_value_in_the_table(kind, seed):
    codes = (*CODES[kind], "MMED", "SOLK", "CUM", "CUMOPP")
    history = replace(generate(kind, Random(seed)), tiebreaks=codes)
    for line in standings(history):
        for value, each in zip(line.values, working(history, line.player), strict=True):
            assert each.value == value
            assert all(prod(term.factors) == term.amount for term in each.terms)
            kept = [term.amount for term in each.terms if not term.cut]
            mean = sum(kept) / len(kept) if kept else None
            if each.combine is Combine.SUM:
                assert value == Fraction(sum(kept)) / each.divisor + each.offset
            elif each.combine is Combine.MEAN:
                assert value == mean
            elif each.combine is Combine.ROUNDED_MEAN:
                assert value == (mean and floor(mean + Fraction(1, 2)) + each.offset)
            elif each.combine is Combine.PERFECT and kept:
                assert sum(kept) >= each.target


def with_round(text, cells):
    rows = zip(text.strip().splitlines(), cells.split(), strict=True)
    return "\n".join(f"{row} {cell}" for row, cell in rows)


LIVE = "BH BH/C1 SB FB AOB PS WIN REP KS ARO MMED CUM"


def test_publishing_a_round_changes_no_tiebreak():
    published = crosstable(with_round(EXAMPLE, "4w? 6b? Z 1b? Z 2w?"), LIVE, total_rounds=6)
    assert values(published) == values(published.after(4))


def test_a_bye_is_scored_when_drawn_and_becomes_a_term_with_the_first_result():
    def bye(cells):
        history = crosstable(with_round(EXAMPLE, cells), "BH")
        points = next(line.points for line in standings(history) if line.player == 3)
        return points, len(working(history, 3)[0].terms), len(working(history, 2)[0].terms)

    assert bye("4w? 6b? U 1b? Z 2w?") == (4, 4, 4)
    assert bye("4w1 6b? U 1b0 Z 2w?") == (4, 5, 4)


def test_a_postponed_game_is_a_played_draw():
    postponed = EXAMPLE.replace("3b=", "3bP").replace("1w=", "1wP")
    assert standings(crosstable(postponed, LIVE)) == standings(crosstable(EXAMPLE, LIVE))


def test_a_round_robins_games_to_come_change_nothing():
    history = generate("round-robin", Random(5), size=7)
    history = replace(history, tiebreaks=tuple(CODES["round-robin"]))

    def unplayed(record):
        return Record(Outcome.PENDING, record.opponent) if record.opponent else record

    players = tuple(
        replace(p, records=(*p.records[:3], *map(unplayed, p.records[3:]))) for p in history.players
    )
    assert standings(replace(history, players=players)) == standings(history.after(3))


LEAVER = """
    0  4w0  2w1  3b=
    0  3w=  1b0  4w+
    0  2b=  4b+  1w=
    0  1b1  3w-  2b-
"""


def test_an_early_leaver_drops_out_of_everyones_standings():
    history = without_early_leavers(crosstable(LEAVER, "SB", fixed_schedule=True), frozenset({4}))
    assert [(line.player, line.points, *line.values) for line in standings(history)] == [
        (1, 1.5, 1),
        (3, 1, 1),
        (2, 0.5, 0.5),
    ]


def test_a_leaver_who_played_exactly_half_stays_and_a_rest_is_no_game():
    history = crosstable("0 R 2w1 3b-\n0 3w= 1b0 R\n0 2b= R 1w+", fixed_schedule=True)
    assert without_early_leavers(history, frozenset({1})) == history
    two_cycles = replace(history, total_rounds=6)
    assert list(without_early_leavers(two_cycles, frozenset({1, 2})).by_number) == [2, 3]
