from typing import Any

from clubs.management.demo import create_demo
from clubs.management.listing import new_club_lines
from festivals.management.commands import demo


class Command(demo.Command):
    help = "Creates a part-played tournament of each format, an event and a club."

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        lines = list(new_club_lines(create_demo(), with_all=options["all"]))
        # Only tonight's is part-played, as scripts may expect of all that is printed.
        for line in lines if options["all"] else lines[-1:]:
            self.stdout.write(line)
