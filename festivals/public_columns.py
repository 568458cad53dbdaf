"""The allow-list of what is public of an event, as `tournaments.event.public_columns`."""

from django.db.models import Model

from festivals.models import Festival, Section
from tournaments.event.public_columns import PublicCopier

PUBLIC: dict[type[Model], tuple[str, str]] = {
    Festival: (
        "slug deleted_at name venue starts_on ends_on notes announcement timer_ends_at",
        "__str__ NAMESPACE url get_absolute_url",
    ),
    Section: ("position name min_rating max_rating min_age max_age", "__str__"),
}

public_row = PublicCopier(PUBLIC).copy
