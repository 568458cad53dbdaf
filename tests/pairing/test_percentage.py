from pairing.history import History, Player, Record
from pairing.percentage import by_percentage, played
from pairing.places import Standing
from pairing.scoring import Outcome


def player(number, outcomes):
    return Player(number, records=tuple(Record(Outcome(letter)) for letter in outcomes))


def test_only_games_finished_over_the_board_count():
    assert played(History((player(1, "1=0W+-PUFHZ?"),), 12), 1) == (4, 62.5)
    assert played(History((player(1, "U+"),), 2), 1) == (0, None)


def test_those_with_enough_games_lead_and_equal_percentages_keep_their_order():
    rows = ["1100", "1100", "11ZZ", "10HZ", "10ZZ", "10ZZ", "1ZZZ", "HZZZ", "1111"]
    history = History(tuple(player(n, row) for n, row in enumerate(rows, 1)), 4, tiebreaks=("BH",))
    places = [1, 2, 3, 4, 5, 5, 7, 8, None]
    deciders = ["BH", "BH", "PTS", "PTS", None, "BH", "PTS", None, None]
    lines = [Standing(n + 1, places[n], 0, (), deciders[n]) for n in range(9)]
    assert [(s.player, s.place, s.decided_by) for s in by_percentage(history, lines, 2)] == [
        (3, 1, "PCT"),
        (1, 2, "BH"),
        (2, 3, "PTS"),
        (4, 4, "PTS"),
        (5, 5, None),
        (6, 5, "PCT"),
        (7, 7, "PCT"),
        (8, 8, None),
        (9, None, None),
    ]
