"""A club of 300 members, 500 tournaments and over 50,000 games, against one a tenth of its size.

Run as `python -m benchmarks.club`, on Linux, with the test extras installed. The club is stored
by `chesshost import`, and each page is the first that a newly started `chesshost serve` answers.
It exits with 1 if an aim is missed.
"""

import argparse
import json
import random
import resource
import statistics
import sys
import time
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from pairing.berger import berger_cycle
from tests.chesshost.processes import Site
from tests.chesshost.remote import Remote, games

MEMBERS, TOURNAMENTS, PLAYERS, ROUNDS = 300, 500, 30, 7
IN_A_SEASON, TAPS, STARTS = 50, 60, 3
COLD_SECONDS, MOST_GROWTH, MOST_SLOWER = 0.5, 15, 1.25
SCHEDULE = [[(p.white, p.black) for p in each.pairs] for each in berger_cycle(PLAYERS)[:ROUNDS]]


def tournament(template, players, day, lots, *, finished):
    """Random results. Unless it is `finished`, the last round has none."""
    rounds = []
    for number, pairs in enumerate(SCHEDULE, 1):
        results = ["1-0", "0-1", "1/2-1/2"] if finished or number < ROUNDS else ["pending"]
        tables = []
        for table, (white, black) in enumerate(pairs, 1):
            sides, result = {"white": white, "black": black}, lots.choice(results)
            tables.append({"table": table, **sides, "games": [sides | {"result": result}]})
        about = {"number": number, "state": "published", "times_published": 1, "date": str(day)}
        rounds.append(about | {"tables": tables, "byes": []})
    seeds = [{"entrant": n, "number": n} for n in range(1, PLAYERS + 1)]
    details = {"name": f"Night of {day}", "first_day": str(day), "timetable": []}
    return template | {
        "tournament": template["tournament"] | details | {"finished": finished},
        "entrants": [
            {"id": n, "players": [{"id": n, "name": each["name"], "member": each["key"]}]}
            for n, each in enumerate(players, 1)
        ],
        "stages": [
            template["stages"][0] | {"planned_rounds": ROUNDS, "seeds": seeds, "rounds": rounds}
        ],
    }


def club_file(scale, one_season):
    """Weekly nights, the last of them today and under way. Returns the club, and that night."""
    sample = json.loads((Path(__file__).parents[1] / "tests/clubs/version2.json").read_bytes())
    template, lots, count = (
        sample["tournaments"][0]["tournament"],
        random.Random(1),
        TOURNAMENTS // scale,
    )
    members = [
        {"key": f"{n:016x}", "name": f"Member {n}", "start_rating": lots.randrange(800, 2200)}
        for n in range(1, MEMBERS // scale + 1)
    ]
    days = [date.today() - timedelta(weeks=n) for n in reversed(range(count + 1))]
    nights = [
        tournament(template, lots.sample(members, PLAYERS), day, lots, finished=day < days[-1])
        for day in days
    ]
    rules = {"by_date": True, "scoring": "place", "scale": [*range(20, 0, -1)], "best": 30}
    length = count if one_season else IN_A_SEASON
    seasons = [
        {"name": f"From {day}", "starts_on": str(day), **rules}
        | {"ends_on": str(day + timedelta(weeks=length, days=-1))}
        for day in days[1::length]
    ]
    tied = [{"id": n, "rated": True, "tournament": each} for n, each in enumerate(nights, 1)]
    own = {"members": members, "seasons": seasons, "events": [], "tournaments": tied}
    return sample | own, nights[-1]


def cpu_seconds(server):
    """Of all its threads, in nanoseconds as the scheduler counts them."""
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


def timed(server, request):
    """The server's processor time, and the time by the clock."""
    cpu, start = cpu_seconds(server), time.perf_counter()
    status = request().status
    took = time.perf_counter() - start
    assert status == 200, status
    return cpu_seconds(server) - cpu, took


def cold(site, path):
    runs = []
    for _start in range(STARTS):
        with site.serving() as server:
            runs.append(timed(server, partial(server.get, path)))
    return tuple(map(statistics.median, zip(*runs, strict=True)))


def results(site, home, club_link, tonight, alone):
    """Medians: a result in the club, the same without a club, and the club's page after each."""
    found = {"Result, in the club": [], "Result, without a club": [], "Club’s page, after it": []}
    with site.serving() as server:
        inside, outside = Remote(server, club_link), Remote(server, alone[2])
        inside.desk, inside.slug = f"/t/{tonight}/manage/", tonight
        for tap in range(TAPS):
            for desk, times in zip((inside, outside), found.values(), strict=False):
                game = games(site, desk.slug, ROUNDS)[tap % 10]
                result = "01" if game.result == "10" else "10"
                times.append(timed(server, partial(desk.enter, game, result, ROUNDS)))
            found["Club’s page, after it"].append(timed(server, partial(server.get, home)))
    return {name: tuple(map(statistics.median, zip(*t, strict=True))) for name, t in found.items()}


def command(site, *arguments):
    """Its output, with its processor time and time by the clock."""
    cpu, start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    with site.start(*arguments) as process:
        output, errors = process.communicate()
    assert process.returncode == 0, errors
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu
    return output, (cpu, time.perf_counter() - start)


def measure(folder, scale, one_season):
    site, figures = Site(folder / "data"), {}
    club, tonight = club_file(scale, one_season)
    (folder / "club.json").write_text(json.dumps(club))
    (folder / "night.json").write_text(json.dumps(tonight))
    alone = site.run("import", folder / "night.json").split("\t")
    printed, figures["Import"] = command(site, "import", folder / "club.json", "--all")
    *_, night, (slug, home, link, _name) = (line.split("\t") for line in printed.splitlines())
    exported, figures["Export"] = command(site, "export", slug, "--format", "json")
    [(count,)] = site.query("SELECT count(*) FROM $game")
    print(f"{len(club['members'])} members, {count} games, {len(exported) / 1e6:.1f} MB as a file")
    figures["Club’s page, cold"] = cold(site, home)
    figures["Member’s page, cold"] = cold(site, f"{home}members/1/")
    figures["Season’s table, cold"] = cold(site, f"{home}seasons/")
    figures["Rating list, cold"] = cold(site, f"{home}ratings/")
    return figures | results(site, home, link, night[0], alone)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--one-season", action="store_true", help="of all the tournaments")
    one_season = parser.parse_args().one_season
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        small, large = measure(Path(first), 10, one_season), measure(Path(second), 1, one_season)
    print(f"{'ms':24}{'a tenth':>9}{'whole':>9}{'ratio':>7}{'whole, by the clock':>21}")
    missed = []
    for name, (cpu, clock) in large.items():
        ratio = cpu / small[name][0]
        print(
            f"{name:24}{small[name][0] * 1e3:9.0f}{cpu * 1e3:9.0f}{ratio:7.1f}{clock * 1e3:21.0f}"
        )
        if ratio > MOST_GROWTH or (name.endswith("cold") and cpu > COLD_SECONDS):
            missed.append(name)
    slower = large["Result, in the club"][0] / large["Result, without a club"][0]
    print(f"A result in the club takes {slower:.2f} times as long as without one.")
    if slower > MOST_SLOWER:
        missed.append("Result, in the club")
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
