"""Finding a section under the lock, and saying which one refused."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from festivals.overview import Overview, Part
from tournaments.actions.entrants.several import require_listed
from tournaments.actions.write import RefusedError
from tournaments.event import Competitor


def part_of(overview: Overview, slug: str) -> Part:
    if (part := overview.part(slug)) is None:
        raise RefusedError(_("That section is no longer in the event."))
    return part


def by_section(
    overview: Overview, entrant_ids: Collection[int]
) -> list[tuple[Part, list[Competitor]]]:
    groups = [
        (part, [each for each in part.event.alphabetical if each.id in entrant_ids])
        for part in overview.parts
    ]
    require_listed(entrant_ids, {each.id for _part, own in groups for each in own})
    return [(part, own) for part, own in groups if own]


@contextmanager
def naming(part: Part) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        about = {"section": part.name, "refusal": refusal}
        raise RefusedError(_("Nothing was changed. %(section)s: %(refusal)s") % about) from None
