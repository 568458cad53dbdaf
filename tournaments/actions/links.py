"""Secret links. They are written beside the Change, never into it, so none can be undone."""

from django.utils.translation import gettext as _

from tournaments.actions.write import Actor, writing
from tournaments.models import Link


def replace_organiser_link(actor: Actor) -> Link:
    """Locks out every browser that used the old link."""
    with writing(actor, "link", even_if_finished=True) as write:
        write.tournament.links.filter(role=Link.Role.ORGANISER).delete()
        write.undoable = False
        write.summary = _("The organiser's link is replaced. The old one no longer works.")
        return Link.objects.create(tournament=write.tournament, role=Link.Role.ORGANISER)
