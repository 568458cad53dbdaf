from random import Random


def tap(visitor, *picks):
    for pick in picks:
        visitor.press(f"#pick-{pick}")
    return visitor


def winners(visitor):
    return sorted(visitor.texts(".won bdi"))


def test_nine_players_are_tapped_through_to_final_placings(visitor):
    visitor.start("bracket", 9, third_place="on")
    assert visitor.texts(".bracket-titles span")[0] == "Play-in"
    assert visitor.texts("section tbody bdi") == ["Hal", "Ivo"]
    tap(visitor, "1-9", "2-9", "2-4", "2-2", "2-3", "3-9", "3-2", "4-9", "4-4")
    assert visitor.texts(".bracket-winner strong") == ["Ivo"]
    assert visitor.texts("#placings bdi")[:4] == ["Ivo", "Ben", "Dev", "Cho"]


def test_a_second_tap_takes_a_win_back(visitor):
    before = tap(visitor.start("bracket", 4), "1-1").draw
    assert tap(visitor, "1-2", "1-2").draw == before


def test_a_correction_keeps_the_results_of_the_next_round(visitor):
    tap(visitor.start("bracket", 8), "1-1", "1-4", "1-2", "1-3", "2-1", "1-7")
    assert winners(visitor) == ["Ana", "Ana", "Cho", "Dev", "Gus"]
    assert set(visitor.texts("section tbody bdi")) == {"Gus", "Cho"}


def test_a_match_whose_winner_has_played_on_cannot_be_changed(visitor):
    before = tap(visitor.start("bracket", 4), "1-1", "1-2", "2-1").draw
    assert not visitor.page.select("#pick-1-4")
    assert visitor.press("#pick-2-1", pick="1-4").draw == before


def test_a_tap_never_changes_more_than_its_own_result(visitor):
    def decided():
        games = (game for each in visitor.draw.paired for game in each.games)
        return {game.players: game for game in games if not game.is_open}.items()

    rng = Random(3)
    visitor.start("bracket", 7, third_place="on")
    for _ in range(40):
        before = decided()
        tap(visitor, rng.choice(visitor.page.select(".tie-pick"))["value"])
        assert len({players for players, _ in before ^ decided()}) == 1


def test_shuffling_is_offered_until_the_first_result(visitor):
    visitor.start("bracket", 9)
    assert len({visitor.press("[name=shuffle]").draw for _ in range(4)}) > 1
    before = tap(visitor, "1-8").draw
    assert not visitor.page.select("[name=shuffle]")
    assert visitor.press("#pick-1-8", shuffle="", pick="").draw == before
