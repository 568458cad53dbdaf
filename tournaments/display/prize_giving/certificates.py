"""One certificate for each person, with all that they won, and one for each prize of a club."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import ngettext

from tournaments.display.prize_giving.field import Contender
from tournaments.display.prize_giving.outcome import Award, PrizeGiving
from tournaments.text.figures import figure
from tournaments.text.localised import name_order, plural_count
from tournaments.text.names import given_name_first

_MEDALS = {1: "gold", 2: "silver", 3: "bronze"}
_LONG_NAME, _LONGER_NAME = 17, 30


@dataclass(frozen=True)
class Certificate:
    name: str
    detail: str  # a club, a team, or a club's players
    honours: list[tuple[str, str]]  # such as ("1st place", "Girls, U12")
    place: int | None  # the best of those
    score: str

    @property
    def medal(self) -> str:
        return _MEDALS.get(self.place or 0, "plain")

    @property
    def name_size(self) -> str:
        return "longer" if len(self.name) > _LONGER_NAME else "long" * (len(self.name) > _LONG_NAME)


def certificates(givings: Sequence[PrizeGiving], *, for_everyone: bool) -> list[Certificate]:
    """Those who won nothing by name, then the winners in the order that they are first called."""
    won: dict[tuple[str, tuple[int, int] | None], list[tuple[Award, str]]] = defaultdict(list)
    for list_number, giving in enumerate(givings):
        for category in giving.reading_order:
            title = ", ".join(filter(None, (giving.heading, category.title)))
            for award in reversed(category.awards):
                # A club wins each of its prizes with other players, and another score.
                prize = (list_number, category.prize.pk) if award.winner.is_club else None
                won[award.winner.key, prize].insert(0, (award, title))
    everyone = {each.key: each for giving in givings for each in giving.field if for_everyone}
    others = [each for key, each in everyone.items() if (key, None) not in won]
    others.sort(key=lambda each: name_order(each.name))
    return [
        *(found for each in others for found in _for(each, [])),
        *(found for awards in won.values() for found in _for(awards[0][0].winner, awards)),
    ]


def _for(contender: Contender, awards: list[tuple[Award, str]]) -> Iterator[Certificate]:
    best_first = sorted(awards, key=lambda each: each[0].place)
    honours = [(award.title, category) for award, category in best_first]
    place = best_first[0][0].place if awards else None
    score = ""
    if contender.points:  # no child wants "0 points" on the wall
        count = plural_count(contender.points)
        # Translators: on a certificate, such as "with 4½ points".
        wording = ngettext("with %(points)s point", "with %(points)s points", count)
        score = wording % {"points": figure(contender.points)}
    if contender.is_club:
        players = ", ".join(given_name_first(player.name) for player in contender.players)
        yield Certificate(contender.name, players, honours, place, score)
        return
    for player in contender.players:
        detail = contender.name if contender.is_team else player.club
        yield Certificate(given_name_first(player.name), detail, honours, place, score)
