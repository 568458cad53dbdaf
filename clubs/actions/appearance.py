"""What a club shows in public: its logo, its text, its dates and its poster."""

from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from clubs.actions.short_names import pass_on
from clubs.models import Club, Logo
from containers.write import ContainerActor, ContainerWrite, writing
from tournaments.text.phrases import Phrase, sentences


def change_page(actor: ContainerActor[Club], values: Mapping[str, Any]) -> None:
    with writing(actor, "page") as write:
        changed = {name: v for name, v in values.items() if getattr(write.container, name) != v}
        write.update(write.container, **changed)
        pass_on(write, changed)
        said = [Phrase("club-page-changed")] if changed.keys() - {"short_names"} else []
        if "short_names" in changed:
            is_short = changed["short_names"]
            said.append(Phrase("club-names-short") if is_short else Phrase("club-names-full"))
        write.summary = sentences(*said)


def set_logo(actor: ContainerActor[Club], picture: bytes) -> None:
    """`picture` comes from `stored_logo`. An empty one removes the logo."""
    with writing(actor, "logo") as write:
        put_logo(write, picture)
        write.summary = Phrase("logo-changed") if picture else Phrase("logo-removed")


def put_logo(write: ContainerWrite[Club], picture: bytes) -> None:
    digest = sha256(picture).hexdigest()[:12] if picture else ""
    if digest != write.container.logo_digest:
        write.delete(Logo.objects.filter(club=write.container.pk))
        if picture:
            write.create(Logo(club_id=write.container.pk, data=b64encode(picture).decode()))
        write.update(write.container, logo_digest=digest)


def note_poster(actor: ContainerActor[Club], origin: str) -> None:
    """Remembers which address is on the wall, so that the desk can tell when it is out of date."""
    with writing(actor, "poster") as write:
        write.update(write.container, poster_origin=origin)
        write.summary = Phrase("poster-made", address=origin)
