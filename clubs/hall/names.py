"""How the names of a club's members and guests read in public."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from clubs.models import Club, Member
from tournaments.event.privacy import distinct_short_names
from tournaments.models import Player
from tournaments.text.short_names import short_name


def public_names(club: Club) -> dict[str, str]:
    """By member key. Namesakes are numbered.

    Someone who has played under a short name keeps it, as their page leads to that tournament.
    """
    members = Member.objects.filter(club=club.pk).exclude(status=Member.Status.MERGED)
    rows = list(members.order_by("pk").values_list("key", "name", "public_name", "status"))
    juniors = _juniors(club)

    def chosen(key: str, name: str, public_name: str, status: str) -> str:
        """Empty for the automatic short name."""
        if status == Member.Status.ERASED or not (club.short_names or key in juniors):
            return name
        return public_name or juniors.get(key, "")

    names = tuple(name for _key, name, *_rest in rows)
    shown = distinct_short_names(names, tuple(chosen(*row) for row in rows), club.surname_first)
    return {key: name for (key, *_rest), name in zip(rows, shown, strict=True)}


def guest_names(club: Club, player_ids: Collection[int]) -> dict[int, str]:
    """By player id."""
    settings = "entrant__tournament__short_names", "entrant__tournament__surname_first"
    players = _players(club).filter(pk__in=player_ids)
    rows = list(players.values_list("pk", "name", "public_name", *settings))
    return {
        pk: (chosen or short_name(name, surname_first=surname_first)) if is_short else name
        for pk, name, chosen, is_short, surname_first in rows
    }


def _juniors(club: Club) -> dict[str, str]:
    """The keys of those entered under short names, each with its latest correction, if any."""
    players = _players(club).filter(entrant__tournament__short_names=True)
    corrected = players.filter(~Q(public_name="")).order_by("pk")
    keys = [] if club.short_names else players.values_list("member_key", flat=True).distinct()
    return dict.fromkeys(keys, "") | dict(corrected.values_list("member_key", "public_name"))


def _players(club: Club) -> QuerySet[Player]:
    return Player.objects.filter(entrant__tournament__tie__club=club.pk)
