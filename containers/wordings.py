"""As `tournaments.text.wordings`, whose rules hold here."""

from django.utils.translation import gettext_lazy as _

WORDINGS = {
    "container-deleted": _("%(name)s is deleted."),
    "container-restored": _("%(name)s is restored."),
}
