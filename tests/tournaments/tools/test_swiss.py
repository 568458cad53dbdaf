import pytest

from tournaments.tools.draws import Result


def boards(visitor):
    return [tuple(n.text for n in b.select("bdi")) for b in visitor.page.select(".tool-board")]


def results(visitor, codes):
    fields = dict.fromkeys(radio["name"] for radio in visitor.page.select(".tool-board input"))
    return dict(zip(fields, codes, strict=False))


def pair(visitor, codes="1111", **fields):
    return visitor.press("[name=pair]:not([value])", **results(visitor, codes), **fields)


def points(visitor):
    return dict(zip(visitor.texts("#standings bdi"), visitor.texts(".points"), strict=True))


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        ("club-dutch", [("Ana", "Eva"), ("Fay", "Ben"), ("Cho", "Gus"), ("Hal", "Dev")]),
        ("monrad", [("Ana", "Ben"), ("Dev", "Cho"), ("Eva", "Fay"), ("Hal", "Gus")]),
    ],
)
def test_round_one_follows_the_system(visitor, system, expected):
    assert boards(visitor.start("swiss", 8, system=system)) == expected


def test_results_lead_to_standings_and_the_next_round(visitor):
    pair(visitor.start("swiss", 5), "1=")
    assert visitor.texts("form h2") == ["Round 2"]
    # Cho has the bye, and the leaders cannot meet: that would leave Ben and Dev a rematch.
    assert [set(board) for board in boards(visitor)] == [{"Ana", "Ben"}, {"Dev", "Eva"}]
    assert points(visitor) == {"Ana": "1", "Eva": "1", "Cho": "1", "Ben": "½", "Dev": "½"}


def test_the_last_result_makes_the_standings_final(visitor):
    visitor.start("swiss", 4, length=1)
    assert visitor.texts("#standings h2") == ["Standings"]
    visitor.press("[data-save]", **results(visitor, "+x"))
    assert visitor.texts("#standings h2") == ["Final standings"]
    assert points(visitor) == {"Ana": "1", "Ben": "0", "Cho": "0", "Dev": "0"}


def test_a_missing_result_is_named_and_the_others_are_kept(visitor):
    pair(visitor.start("swiss", 8), "1?0?")
    assert visitor.texts("#refusal") == ["Boards 2, 4 have no result yet."]
    assert [radio["value"] for radio in visitor.page.select(".tool-board :checked")] == ["1", "0"]


def test_a_rematch_is_offered_when_nothing_else_is_left_and_is_labelled(visitor):
    visitor.start("swiss", 4, length=3)
    for _ in range(3):
        assert not visitor.texts(".badge")
        pair(visitor)
    assert "No pairing without a rematch is left for round 4." in visitor.texts("#refusal")[0]
    visitor.press("[name=pair][value=rematch]")
    assert visitor.texts(".badge") == ["Rematch", "Rematch"]
    assert len(visitor.draw.paired) == 4


def test_an_earlier_result_can_be_corrected_without_moving_later_pairings(visitor):
    before = pair(visitor.start("swiss", 4)).draw
    visitor.open(visitor.page.select_one("#rounds a")["href"])
    visitor.press("[data-save]", **results(visitor, "0?"))
    first, second = visitor.draw.paired
    assert [game.result for game in first.games] == [Result.BLACK_WINS, Result.WHITE_WINS]
    assert second == before.paired[1]


def test_a_latecomer_joins_and_a_leaver_stays_out(visitor):
    pair(visitor.start("swiss", 6), players="Zoe 1400", absent=["2"])
    for _ in range(2):
        seated = {name for board in boards(visitor) for name in board}
        assert seated == {"Ana", "Cho", "Dev", "Eva", "Fay", "Zoe"}
        pair(visitor)


def test_a_latecomer_cannot_share_a_name(visitor):
    pair(visitor.start("swiss", 4), players="ana")
    assert visitor.texts(".errorlist") == [
        "ana is in the list twice. Add an initial to tell them apart."
    ]
    assert len(visitor.page.select(".tool-board :checked")) == 2


def test_one_player_is_not_paired(visitor):
    pair(visitor.start("swiss", 3), absent=["1", "2"])
    assert visitor.texts("#refusal") == ["A round needs at least two players."]


def test_only_a_round_without_results_can_be_taken_back(visitor):
    visitor.start("swiss", 4).press("[name=take_back]", **results(visitor, "1"))
    assert "This round has results" in visitor.texts("#refusal")[0]
    visitor.press("[name=take_back]", **results(visitor, "?"))
    assert visitor.draw.paired == ()
    assert len(boards(pair(visitor))) == 2


def test_too_many_rounds_are_pointed_out(visitor):
    assert "more rounds than opponents" in visitor.start("swiss", 4, length=5).page.text
