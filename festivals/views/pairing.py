"""Starting "pair all", and naming the sections that it, or "publish all", had to leave out."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from festivals.access import Desk
from festivals.actions.rounds import Due, LeftOut, pair_all
from tournaments.actions.rounds.runs import Run
from tournaments.text.phrases import some_of
from tournaments.web import one_pairing

_MOST_NAMED = 8


def start_pairing(desk: Desk, due: Due) -> HttpResponse:
    """If it is slow, it goes on behind a progress page, as a single tournament's does."""

    def job(desk: Desk) -> tuple[str, list[str]]:
        return desk.container.url(), about_left_out(pair_all(desk.actor, due))

    field = sum(len(part.event.competitors) for part in desk.overview.parts)
    return one_pairing.start(desk, Run(f"all {sorted(due.items())}", 0), field, job)


def about_left_out(left: LeftOut) -> list[str]:
    # Translators: the reason is a clause, such as "it is not paired yet".
    sentence = _("Left out, %(sections)s: %(reason)s.")
    return [
        sentence % {"sections": some_of(parts, _MOST_NAMED), "reason": reason}
        for reason, parts in left.items()
    ]
