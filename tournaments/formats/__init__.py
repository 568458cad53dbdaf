"""The one table of pairing systems. Views and actions ask a format; they never test its key."""

from django.utils.translation import gettext_lazy as _

from pairing.club import pair_club_dutch, pair_monrad
from tournaments.formats.base import Format, Leeway
from tournaments.formats.knockout import RandomKnockout, SeededKnockout
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.swiss import ClubSwiss, FideSwiss

__all__ = ["FORMATS", "Format", "Leeway"]

# The keys are stored with every stage, so they never change.
FORMATS: dict[str, Format] = {
    "club-dutch": ClubSwiss(
        _("Swiss"), _("Top half meets bottom half (Dutch). Best for most nights."), pair_club_dutch
    ),
    "monrad": ClubSwiss(
        _("Monrad Swiss"), _("1 meets 2, 3 meets 4: close games from the start."), pair_monrad
    ),
    "dutch": FideSwiss(_("FIDE Dutch"), _("The exact Swiss rules, for rated events.")),
    "round-robin": RoundRobin(_("Round robin"), _("Everyone plays everyone.")),
    "knockout": SeededKnockout(_("Seeded knockout"), _("A bracket that keeps top seeds apart.")),
    "random-knockout": RandomKnockout(_("Random knockout"), _("A fresh draw for every round.")),
}
