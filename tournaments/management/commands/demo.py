from typing import Any

from django.core.management.base import BaseCommand

from tournaments.management.demo import create_demos
from tournaments.management.listing import listing_line


class Command(BaseCommand):
    help = "Creates one part-played tournament of each format, with invented names."

    def handle(self, *args: Any, **options: Any) -> None:
        for link in create_demos():
            self.stdout.write(listing_line(link))
