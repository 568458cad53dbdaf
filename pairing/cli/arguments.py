"""The arguments, in any of the orders that JaVaFo and bbpPairings take them."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import NamedTuple, NoReturn, cast

from pairing.checker import System
from pairing.cli.console import CommandError, is_same_file, without_extension


class SystemOption(NamedTuple):
    help: str
    pair: str | None  # a name in `module`, which is imported when it is used
    teams: bool = True
    module: str = "pairing"
    individuals: bool = True


SYSTEMS = {
    "dutch": SystemOption("FIDE's Dutch system of 2026 (the default)", "pair_dutch", teams=False),
    "team-swiss": SystemOption("FIDE's team Swiss of 2026", "pair_team_swiss", individuals=False),
    "club-dutch": SystemOption("the club Swiss, top half against bottom half", "pair_club_dutch"),
    "monrad": SystemOption("the club Swiss, neighbour against neighbour", "pair_monrad"),
    "keizer": SystemOption(
        "a club's season, for whoever turns up", "pair_keizer", False, module="pairing.keizer"
    ),
    "round-robin": SystemOption("for --standings: apply the rules for round robins", None),
}

_USAGE = """python -m pairing [SYSTEM] FILE [-b] -p [OUT] [-l [LIST]]
       python -m pairing [SYSTEM] FILE [-b] -c [ROUND] [-l [LIST]]
       python -m pairing [SYSTEM] FILE --standings [CODE ...]
       python -m pairing [SYSTEM] FILE [--sharing equal|hort|none] --prizes LIST ...
       python -m pairing FILE --ratings
       python -m pairing [SYSTEM] [FILE] [-b] -g [CONFIG | SEED] [-o OUT] [-s SEED] [-l [LIST]]
       python -m pairing --berger N [--cycles K]"""


_TASKS = {
    "pair": "-p",
    "check": "-c",
    "standings": "--standings",
    "prizes": "--prizes",
    "ratings": "--ratings",
    "generate": "-g",
    "berger": "--berger",
}
_OPTIONS = {
    "file": ("a file", ("pair", "check", "standings", "prizes", "ratings", "generate")),
    "baku": ("-b", ("pair", "check", "generate")),
    "checklist": ("-l", ("pair", "check", "generate")),
    "output": ("-o", ("generate",)),
    "seed": ("-s", ("generate",)),
    "cycles": ("--cycles", ("berger",)),
    "sharing": ("--sharing", ("prizes",)),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CommandError(f"{message} (--help shows the usage)")


def parse_arguments(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _parser()
    options = parser.parse_args(arguments)
    given = {name for name, value in vars(options).items() if value is not None}
    options.task = next((task for task in _TASKS if task in given), None)
    if options.task is None:
        if given - {"q", "w"} == {"version"} and options.version:
            return options
        parser.error("say what to do: -p, -c, --standings, --prizes, --ratings, -g or --berger")
    for name, (flag, tasks) in _OPTIONS.items():
        if name in given and options.task not in tasks:
            parser.error(f"{flag} does not go with {_TASKS[options.task]}")
    if options.task in ("pair", "check", "standings", "prizes", "ratings") and not options.file:
        parser.error(f"name the TRF file before {_TASKS[options.task]}")
    if options.baku and options.system == "keizer":
        parser.error("-b does not go with --keizer")
    if options.checklist == "":
        if not (named := options.output or options.file):
            parser.error("-l needs a name of its own when there is no file to name it after")
        options.checklist = f"{without_extension(named)}.list"
    for output in (options.pair, options.checklist, options.output):
        if output and options.file and is_same_file(output, options.file):
            raise CommandError(f"{output} is the input, and would be overwritten")
    return options


def chosen_system(options: argparse.Namespace, *, teams: bool = False) -> System:
    name = options.system or "dutch"
    choice = SYSTEMS[name]
    if choice.pair is None:
        raise CommandError(f"--{name} is for --standings; --berger prints its pairings")
    if teams and not choice.teams:
        raise CommandError(
            f"--{name} does not pair teams; --team-swiss, --club-dutch and --monrad do"
        )
    if not (teams or choice.individuals):
        raise CommandError(f"--{name} pairs teams only, from a file with records 310 or 013")
    return cast(System, getattr(import_module(choice.module), choice.pair))


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="python -m pairing",
        usage=_USAGE,
        description="Pair, check and rank chess tournaments kept in TRF files.",
        allow_abbrev=False,
        # To find the width itself, argparse would import shutil and its compressors.
        formatter_class=partial(argparse.HelpFormatter, width=80),
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="a TRF file")
    systems = parser.add_argument_group("SYSTEM").add_mutually_exclusive_group()
    for name, choice in SYSTEMS.items():
        systems.add_argument(
            f"--{name}", dest="system", action="store_const", const=name, help=choice.help
        )
    task = parser.add_argument_group("tasks").add_mutually_exclusive_group().add_argument
    task("-p", dest="pair", nargs="?", const="", metavar="OUT", help="pair the next round")
    task("-c", dest="check", nargs="?", const=0, type=int, metavar="ROUND", help="check pairings")
    task("--standings", nargs="*", metavar="CODE", help="rank, with these tie-breaks")
    task("--prizes", nargs="+", metavar="LIST", help="share prizes, such as 300,200 U1800=80,40")
    task("--ratings", action="store_const", const=True, help="estimate FIDE's rating changes")
    task("-g", dest="generate", nargs="?", const="", metavar="CONFIG", help="invent a tournament")
    task("--berger", type=int, metavar="N", help="print the round robin for N players")
    option = parser.add_argument
    option("-b", dest="baku", action="store_const", const=True, help="use Baku acceleration")
    option("-l", dest="checklist", nargs="?", const="", metavar="LIST", help="write a checklist")
    option("-o", dest="output", metavar="OUT", help="where -g writes")
    option("-s", dest="seed", type=int, metavar="SEED", help="the seed for -g")
    option("--cycles", type=int, metavar="K", help="how often the players meet, for --berger")
    option("--sharing", choices=("equal", "hort", "none"), help="how ties share, for --prizes")
    option("-q", nargs="?", type=int, metavar="N", help="JaVaFo's search limit: has no effect")
    option("-w", action="store_const", const=True, help="for callers of JaVaFo: has no effect")
    option("-r", "--version", action="store_true", help="print the version")
    return parser
