"""One tournament's prizes."""

from tournaments.display.prize_giving.awards import prize_giving
from tournaments.display.prize_giving.field import contenders, meets
from tournaments.display.prize_giving.outcome import Listed, PrizeGiving, Ruling
from tournaments.event import Event
from tournaments.event.prize_ages import age_limits
from tournaments.models import PrizeRuling
from tournaments.text.clubs import club_key


def prizes_of(event: Event) -> PrizeGiving:
    """It works on the public event too."""
    listed = []
    for prize in event.prizes:
        limits = age_limits(prize)
        of_age = event.prize_ages[limits] if limits else None
        eligible = {pk for pk, c in event.competitors.items() if meets(prize, c.players, of_age)}
        rulings = [
            Ruling(row.place, row.part, str(row.entrant_id or club_key(row.club)), row)
            for row in event.rows.of(PrizeRuling).values()
            if row.prize_id == prize.pk
        ]
        listed.append(Listed(prize, rulings, eligible))
    field = contenders(event)
    return prize_giving(event.tournament, listed, field, is_final=event.tournament.finished)
