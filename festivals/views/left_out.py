"""Naming the sections that "pair all" or "publish all" had to leave out."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from festivals.actions.rounds import LeftOut
from tournaments.text.phrases import some_of

_MOST_NAMED = 8


def tell_of_left_out(request: HttpRequest, left: LeftOut) -> None:
    for reason, parts in left.items():
        about = {"sections": some_of(parts, _MOST_NAMED), "reason": reason}
        messages.warning(request, _("Left out, %(sections)s: %(reason)s.") % about)
