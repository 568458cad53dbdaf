"""`chesshost links [SLUG]`: the organisers' links, for whoever has lost one."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from tournaments.management.finding import find_tournament
from tournaments.management.listing import listing_line
from tournaments.models import Link


class Command(BaseCommand):
    help = "Print each tournament's slug, public path, organiser link and name, oldest first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", nargs="?", help="only this tournament")

    def handle(self, *args: Any, **options: Any) -> None:
        links = Link.objects.filter(role=Link.Role.ORGANISER).select_related("tournament")
        if options["slug"] is not None:
            links = links.filter(tournament=find_tournament(options["slug"]))
        for link in links.order_by("tournament_id"):
            self.stdout.write(listing_line(link))
