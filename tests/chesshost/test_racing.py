from tests.chesshost.racing import race_helpers, race_organisers


def test_of_racing_helpers_or_organisers_exactly_one_is_accepted(club):
    with club.serving() as server:
        race_helpers(club, [server], boards=8)
        race_organisers(club, [server], rounds=2, players=8)
    assert server.log.read_text() == ""
