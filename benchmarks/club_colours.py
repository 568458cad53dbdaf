"""How often the club systems break a colour rule: `python benchmarks/club_colours.py`."""

from __future__ import annotations

import random
from itertools import accumulate

from club_speed import SYSTEMS, entered, positions

from pairing.history import Player

EVENTS = [(6, 4), (8, 4), (11, 4), (16, 5), (16, 7), (30, 7), (100, 9)]
PLAYERS_SAMPLED = 3000


def colours(player: Player) -> str:
    return "".join(record.colour.value for record in player.records if record.colour)


def three_running(played: str) -> bool:
    return "www" in played or "bbb" in played


def three_ahead(played: str) -> bool:
    return any(abs(lead) > 2 for lead in accumulate(1 if c == "w" else -1 for c in played))


def main() -> None:
    print("share of players who at some point have a colour three times running / three ahead")
    for players, rounds in EVENTS:
        print(f"{players:4} players, {rounds} rounds", end="")
        for name, pair in SYSTEMS.items():
            lots, sample = random.Random(1), list[str]()
            while len(sample) < PLAYERS_SAMPLED:
                *_, finished = positions(pair, entered(players, rounds), lots)
                sample += map(colours, finished.players)
            running = sum(map(three_running, sample)) / len(sample)
            ahead = sum(map(three_ahead, sample)) / len(sample)
            print(f"   {name} {running:5.1%} / {ahead:5.1%}", end="", flush=True)
        print()


if __name__ == "__main__":
    main()
