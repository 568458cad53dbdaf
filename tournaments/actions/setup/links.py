"""Secret links. A Change never records one, so these actions cannot be undone."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from tournaments.actions.write import Actor, RefusedError, writing
from tournaments.models import Link
from tournaments.models.tournament import BaseLink
from tournaments.text.names import fold
from tournaments.text.phrases import Phrase

_MOST_HELPERS = 50


def replace_organiser_link(actor: Actor) -> Link:
    """Locks out every browser that used the old link."""
    with writing(actor, "link", even_if_finished=True) as write:
        write.tournament.links.filter(role=Link.Role.ORGANISER).delete()
        write.undoable = False
        write.summary = Phrase("organiser-link-replaced")
        return Link.objects.create(tournament=write.tournament, role=Link.Role.ORGANISER)


def add_helper(actor: Actor, name: str) -> Link:
    with writing(actor, "link", even_if_finished=True) as write:
        require_room_for_helper(name, write.tournament.links.all())
        write.undoable = False
        write.summary = Phrase("helper-added", name=name)
        return Link.objects.create(tournament=write.tournament, role=Link.Role.HELPER, name=name)


def revoke_helper(actor: Actor, link_id: int) -> None:
    """The results that they entered stay."""
    with writing(actor, "link", even_if_finished=True) as write:
        helpers = write.tournament.links.filter(role=Link.Role.HELPER)
        if link := next((link for link in helpers if link.pk == link_id), None):
            link.delete()
            write.undoable = False
            write.summary = Phrase("helper-revoked", name=link.name)


def require_room_for_helper(name: str, taken: Iterable[BaseLink]) -> None:
    """No two links may share a name, as the history shows people by it."""
    links = list(taken)
    if fold(name) in {fold(str(link)) for link in links}:
        raise RefusedError(
            _("There is a link for %(name)s already. For someone else, add an initial.")
            % {"name": name}
        )
    if len(links) > _MOST_HELPERS:
        raise RefusedError(
            _("A tournament has at most %(most)d helpers. Revoke a link first.")
            % {"most": _MOST_HELPERS}
        )
