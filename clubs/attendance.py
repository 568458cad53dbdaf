"""Who usually comes."""

from collections import Counter, defaultdict
from datetime import date

from django.db.models import DateField
from django.db.models.functions import Coalesce, TruncDate

from clubs.models import Club
from pairing.scoring import LEFT_OUT
from tournaments.models import Round, Seat

NIGHTS = 8
_MOST_ROUNDS = 300


class Attendance:
    """Over the last eight days on which the club played. A key is a member's or a guest's."""

    def __init__(self, club: Club) -> None:
        of = "stage__tournament__"
        day = Coalesce(
            "date", f"{of}starts_on", TruncDate(f"{of}created_at"), output_field=DateField()
        )
        held = {f"{of}tie__club": club.pk, f"{of}deleted_at": None}
        rounds = Round.objects.filter(state=Round.State.PUBLISHED, **held).annotate(day=day)
        days = dict(rounds.order_by("-day", "-pk").values_list("pk", "day")[:_MOST_ROUNDS])
        latest = sorted(set(days.values()))[-NIGHTS:]
        seats = Seat.objects.filter(round__in=[pk for pk in days if days[pk] in latest])
        paired = seats.exclude(kind__in=[outcome.value for outcome in LEFT_OUT], match=None)
        came: dict[date, set[str]] = defaultdict(set)
        for round_id, key in paired.values_list("round", "entrant__players__member_key"):
            came[days[round_id]].add(key)
        self.last_time = came[latest[-1]] if latest else set()
        counts = Counter(key for keys in came.values() for key in keys)
        self.regulars = self.last_time | {k for k, n in counts.items() if 3 * n >= len(latest)}
