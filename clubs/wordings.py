"""As `tournaments.text.wordings`, whose rules hold here."""

from collections.abc import Callable

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

WORDINGS: dict[str, Promise | Callable[..., str]] = {
    "club-created": _("The club is created."),
    "club-page-changed": _("The club’s page is changed."),
    "club-names-short": _("The club and its tournaments now show first name and initial only."),
    "club-names-full": _("The club and its tournaments now show full names."),
    "logo-changed": _("The club has a new logo."),
    "logo-removed": _("The logo is removed."),
    "poster-made": _("A poster is made for %(address)s."),
    "night-started": _("%(name)s is created."),
    "season-added": _("The season %(name)s is added."),
    "season-edited": _("The season %(name)s is changed."),
    "season-tournaments": _("The tournaments of the season %(name)s are changed."),
    "season-removed": _("The season %(name)s is removed."),
    "now-rated": _("Now counted for club ratings: %(names)s."),
    "now-unrated": _("No longer counted for club ratings: %(names)s."),
    "starting-rating": _("Club ratings now start from %(rating)d, unless a member has their own."),
}
