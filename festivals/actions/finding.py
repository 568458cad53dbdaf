"""Finding a section under the lock, and saying which one refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from festivals.overview import Overview, Part
from tournaments.actions.write import RefusedError


def part_of(overview: Overview, slug: str) -> Part:
    if (part := overview.part(slug)) is None:
        raise RefusedError(_("That section is no longer in the event."))
    return part


@contextmanager
def naming(part: Part) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        about = {"section": part.name, "refusal": refusal}
        raise RefusedError(_("Nothing was changed. %(section)s: %(refusal)s") % about) from None
