"""As `tournaments.text.wordings`, whose rules hold here."""

from collections.abc import Callable

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

WORDINGS: dict[str, Promise | Callable[..., str]] = {
    "event-created": _("The event is created."),
    "event-notes-saved": _("The notes for players are saved."),
    "event-fees-saved": _("The entry fees are saved."),
    "event-sign-up-not-in": _("These sections cannot take sign-ups: %(names)s."),
}
