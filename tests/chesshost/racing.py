"""Writers who start at the same instant, spread over the servers given."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from threading import Barrier

from tests.chesshost.remote import Remote, changes, games, links

_RESULTS = ("10", "01", "==", "+-", "-+", "--", "PP", "00")


def at_once(act, *arguments):
    calls = list(zip(*arguments, strict=False))
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        return act(*call)

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def race_helpers(site, servers, boards):
    """On each board, eight helpers tap eight different results."""
    organiser = Remote(servers[0]).create(2 * boards)
    slug = organiser.slug
    organiser.post("rounds/1/publish/")
    for letter in "ABCDEFGH":
        organiser.post("helpers/", name=f"Helper {letter}")
    helpers = list(map(Remote, cycle(servers), links(site, slug, "helper")))
    accepted = []
    for game in games(site, slug, 1):
        answers = at_once(Remote.enter, helpers, [game] * 8, _RESULTS)
        statuses = [answer.status for answer in answers]
        assert Counter(statuses) == {200: 1, 409: 7}
        accepted.append(_RESULTS[statuses.index(200)])
    assert [game.result for game in games(site, slug, 1)] == accepted
    assert changes(site, slug, "result") == len(accepted) == boards

    # On different boards, nobody is refused.
    eight = games(site, slug, 1)[:8]
    clear = partial(Remote.enter, result="??", overrules="on")
    assert {a.status for a in at_once(clear, helpers, eight)} == {200}
    assert {game.result for game in games(site, slug, 1)[:8]} == {"??"}


def race_organisers(site, servers, rounds, players=24):
    """Two organisers pair each round at once, and then publish it at once."""
    slug = Remote(servers[0]).create(players, planned_rounds=rounds, later="").slug
    both = list(map(Remote, cycle(servers), links(site, slug, "organiser") * 2))
    for number in range(1, rounds + 1):
        for step in ("draw", "publish"):
            paths = [f"rounds/{number}/{step}/"] * 2
            answers = at_once(lambda remote, path: remote.post(path, asked=""), both, paths)
            assert [answer.status for answer in answers] == [302, 302]
            assert changes(site, slug, step) == number
        drawn = games(site, slug, number)
        assert len(drawn) == players // 2
        assert {both[0].enter(game, "10").status for game in drawn} == {200}
