from argparse import ArgumentParser
from typing import Any

from festivals.management.demo import create_demo
from festivals.management.listing import add_all, new_lines
from tournaments.management.commands import demo


class Command(demo.Command):
    help = "Creates a part-played tournament of each format, and an event, with invented names."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_all(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        for line in new_lines(create_demo(), with_container=options["all"]):
            self.stdout.write(line)
