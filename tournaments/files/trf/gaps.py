"""The details that a rating officer needs and the reports lack, worded for the organiser."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from pairing.trf import Missing
from tournaments.files.trf.writer import Part, spelling
from tournaments.formats.words import RoundWords
from tournaments.models import Player

_WORDS = {
    Missing.EVENT_NAME: _("The tournament’s name"),
    Missing.CITY: _("The town or venue"),
    Missing.FEDERATION: _("The federation"),
    Missing.START_DATE: _("The first day"),
    Missing.END_DATE: _("The last day"),
    Missing.CHIEF_ARBITER: _("The chief arbiter"),
    Missing.TIME_CONTROL: _("The rate of play"),
    Missing.RESULT: _("The results of games that are still open"),
    Missing.FIDE_ID: _("FIDE ID"),
    Missing.OWN_FIDE_ID: _("a FIDE ID that nobody else has"),
    Missing.PLAYER_FEDERATION: _("federation"),
    Missing.BIRTH_DATE: _("date of birth"),
    Missing.SEX: _("sex"),
    Missing.LATIN_NAME: _("a name in Latin letters (the file has “%(spelling)s”)"),
}


@dataclass(frozen=True)
class Gaps:
    of_the_event: Sequence[str]
    of_players: Sequence[tuple[Player, Sequence[str]]]  # by starting rank
    round_dates: bool  # whether a round has none

    def __bool__(self) -> bool:
        return bool(self.of_the_event or self.of_players)


def gaps_of(parts: Sequence[Part]) -> Gaps:
    """A detail that several reports lack is listed once."""
    event: set[Missing] = set()
    people = {player.pk: player for part in parts for player in part.people.values()}
    lacking: dict[int, set[Missing]] = {pk: set() for pk in people}
    for part in parts:
        for gap in part.gaps():
            if gap.missing is Missing.RESULT or not gap.players:  # neither is on a player's page
                event.add(gap.missing)
            else:
                for number in gap.players:
                    lacking[part.people[number].pk].add(gap.missing)
    words = parts[0].group.event.words if parts else RoundWords()
    return Gaps(
        _in_words(event, words),
        [
            (people[pk], _in_words(gaps, words, people[pk].name))
            for pk, gaps in lacking.items()
            if gaps
        ],
        Missing.ROUND_DATES in event,
    )


def name_warnings(parts: Sequence[Part]) -> list[str]:
    """Names that are there, but that a rating server may match to the wrong person."""
    people = {player.pk: player for part in parts for player in part.people.values()}.values()
    warnings = []
    if unordered := [p.name for p in people if "," not in p.name and " " in p.name]:
        sentence = ngettext(
            "%(count)d name is not written “Surname, Given”, as FIDE asks: %(name)s.",
            "%(count)d names, such as %(name)s, are not written “Surname, Given”, as FIDE asks.",
            len(unordered),
        )
        warnings.append(sentence % {"count": len(unordered), "name": unordered[0]})
    alike: dict[str, dict[str, None]] = defaultdict(dict)
    for player in people:
        alike[spelling(player.name)][player.name] = None
    both = gettext("These names are all written “%(spelling)s” in the file: %(names)s.")
    return warnings + [
        both % {"spelling": written, "names": "; ".join(names)}
        for written, names in alike.items()
        if len(names) > 1
    ]


def _in_words(gaps: set[Missing], words: RoundWords, name: str = "") -> list[str]:
    said = _WORDS | {Missing.ROUND_DATES: words.dates_missing, Missing.ROUNDS: words.games_to_come}
    return [str(said[gap]) % {"spelling": spelling(name)} for gap in Missing if gap in gaps]
