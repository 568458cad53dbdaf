"""The allow-list of what is public of a club, as `tournaments.event.public_columns`.

Of a member, the public gets a `clubs.hall.Person`. A member's key is never public.
"""

from django.db.models import Model

from clubs.models import Club
from tournaments.event.public_columns import PublicCopier

PUBLIC: dict[type[Model], tuple[str, str]] = {
    Club: (
        "slug name venue text logo_digest short_names weekday starts_at next_date language",
        "__str__ NAMESPACE url get_absolute_url logo_url",
    ),
}

public_row = PublicCopier(PUBLIC).copy
