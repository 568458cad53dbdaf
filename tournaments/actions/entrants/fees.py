"""The entry fee, and who has paid it. No payment is taken."""

from tournaments.actions.checks import competitor_of
from tournaments.actions.write import Actor, Write, writing
from tournaments.display.fees import has_paid
from tournaments.event import Competitor
from tournaments.models import Player
from tournaments.text.phrases import Phrase


def save_fee(actor: Actor, fee: str) -> None:
    with writing(actor, "settings", even_if_finished=True) as write:
        write.update(write.tournament, fee=fee)
        write.summary = Phrase("fee-set", fee=fee) if fee else Phrase("fee-cleared")


def mark_paid(actor: Actor, entrant_id: int, *, paid: bool) -> None:
    with writing(actor, "paid", even_if_finished=True) as write:
        competitor = competitor_of(write.event, entrant_id)
        set_paid(write, competitor, paid=paid)
        write.summary = Phrase("paid" if paid else "not-paid", name=competitor)


def set_paid(write: Write, competitor: Competitor, *, paid: bool) -> None:
    for player in competitor.players if paid != has_paid(competitor) else ():
        write.update(player, paid=Player.Paid.YES if paid else Player.Paid.NO)


def leave_uncounted(write: Write, competitor: Competitor) -> None:
    """For someone whose entry, paid or not, has gone on to another tournament."""
    for player in competitor.players:
        write.update(player, paid=Player.Paid.WAIVED)
