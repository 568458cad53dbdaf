"""As `tournaments.text.wordings`, whose rules hold here."""

from collections.abc import Callable

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

WORDINGS: dict[str, Promise | Callable[..., str]] = {
    "club-created": _("The club is created."),
    "night-started": _("%(name)s is created."),
}
