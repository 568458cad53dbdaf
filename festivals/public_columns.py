"""The allow-list of what is public of an event, as `tournaments.event.public_columns`."""

from django.db.models import Model

from festivals.models import Festival, FestivalPrize, FestivalRuling, Section
from tournaments.event import public_columns as tournament_columns
from tournaments.event.public_columns import PublicCopier
from tournaments.models import Prize

PUBLIC: dict[type[Model], tuple[str, str]] = {
    Festival: (
        """slug deleted_at name venue starts_on ends_on notes announcement timer_ends_at
        prize_currency prize_sharing several_trophies language""",
        "__str__ NAMESPACE url get_absolute_url",
    ),
    Section: ("position name min_rating max_rating min_age max_age", "__str__"),
    FestivalPrize: tournament_columns.PUBLIC[Prize],
    FestivalRuling: ("prize_id place part entrant club", ""),
}

public_row = PublicCopier(PUBLIC).copy
