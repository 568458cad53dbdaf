"""As `tournaments.text.wordings`, whose rules hold here."""

from collections.abc import Callable

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

WORDINGS: dict[str, Promise | Callable[..., str]] = {
    "club-created": _("The club is created."),
    "club-page-changed": _("The club’s page is changed."),
    "club-names-short": _("The club and its tournaments now show first name and initial only."),
    "club-names-full": _("The club and its tournaments now show full names."),
    "logo-changed": _("The club has a new logo."),
    "logo-removed": _("The logo is removed."),
    "poster-made": _("A poster is made for %(address)s."),
    "night-started": _("%(name)s is created."),
    "roll-called": ngettext_lazy(
        "%(count)d player is here.", "%(count)d players are here.", "count"
    ),
    "entered-as-members": ngettext_lazy(
        "%(names)s is a member.", "%(names)s are members.", "count"
    ),
    "entered-as-guests": ngettext_lazy(
        "%(names)s plays as a guest.", "%(names)s play as guests.", "count"
    ),
    "guest-may-be-member": _(
        "If %(name)s is the member %(other)s, correct the name here, "
        "or merge them at the club’s desk."
    ),
    "details-from-club": _("Players’ details are taken from the club’s list."),
    "guest-admitted": _("%(name)s is now a member."),
    "new-members": _("New members: %(names)s."),
    "member-retired": _("%(name)s is retired."),
    "member-back": _("%(name)s is a member again."),
    "members-merged": _("%(name)s is merged into %(other)s."),
    "merged-twice-in": _("In %(name)s both have games, so its standings keep two lines."),
    "member-erased": _("Someone is erased. Their games stay under the name “%(name)s”."),
    "now-in-club": _("The players are matched to the members of %(name)s."),
    "brought-in": _("Now in the club: %(names)s."),
    "taken-out": _("%(name)s is no longer in the club."),
    "season-added": _("The season %(name)s is added."),
    "season-edited": _("The season %(name)s is changed."),
    "season-tournaments": _("The tournaments of the season %(name)s are changed."),
    "season-removed": _("The season %(name)s is removed."),
    "now-rated": _("Now counted for club ratings: %(names)s."),
    "now-unrated": _("No longer counted for club ratings: %(names)s."),
    "starting-rating": _("Club ratings now start from %(rating)d, unless a member has their own."),
}
