from tests.tournaments.tools.visitor import NAMES, Visitor


def table(visitor):
    return [
        " ".join("-".join(td.text for td in row.select(".seed")) for row in each.select("tbody tr"))
        for each in visitor.page.select(".tool-round")
    ]


def test_six_players_get_the_berger_table(visitor):
    assert table(visitor.start("round-robin", 6)) == [
        "1-6 2-5 3-4",
        "6-4 5-3 1-2",
        "2-6 3-1 4-5",
        "6-5 1-4 2-3",
        "3-6 4-2 5-1",
    ]
    assert visitor.texts(".tool-numbers li") == NAMES[:6]


def test_in_a_double_round_robin_of_seven_everyone_rests_twice(visitor):
    visitor.start("round-robin", 7, length=2)
    assert "7 players · 14 rounds · 42 games" in visitor.texts("main")[0]
    assert visitor.texts(".tool-cycle") == ["Cycle 1", "Cycle 2"]
    assert sorted(visitor.texts("tr.soft bdi")) == sorted(NAMES[:7] * 2)


def test_players_can_be_numbered_by_rating_then_name(visitor):
    visitor.start("round-robin", ["Cho", "Ben 1500", "Ana", "Dev 1800"], order="rating")
    assert visitor.texts(".tool-numbers bdi") == ["Dev", "Ben", "Ana", "Cho"]


def test_a_shuffled_order_is_in_the_link_for_whoever_opens_it(visitor):
    visitor.start("round-robin", 9)
    orders = {tuple(visitor.press("[name=shuffle]").texts(".tool-numbers li")) for _ in range(4)}
    assert len(orders) > 1
    assert all(sorted(order) == NAMES for order in orders)
    assert Visitor().open(visitor.address).texts(".tool-round") == visitor.texts(".tool-round")


def test_the_list_can_be_edited_and_keeps_ratings_and_settings(visitor):
    before = visitor.start("round-robin", ["Ana 1650", "Ben", "Cho"], length=2, title="Cup").draw
    assert visitor.follow("Edit the list").press(".primary").draw == before


def test_a_faulty_list_is_explained_and_stays_in_the_box(visitor):
    visitor.start("round-robin", ["", "Ana", "Ben", "ana"])
    assert visitor.texts(".errorlist")[0].startswith("Line 4")
    assert visitor.texts("textarea") == ["Ana Ben ana"]
    assert visitor.start("round-robin", 2).texts(".errorlist") == ["List at least 3 players."]
    visitor.start("round-robin", [f"{a} {b}son" for a in NAMES for b in NAMES[:5]])
    assert "45 players, and this tool takes up to 40" in visitor.texts(".errorlist")[0]
