"""From whatever the organiser has to a list of players."""

import re

from django.utils.translation import gettext as _

from tournaments.names import fold, given_name_first, tidy
from tournaments.playerlist.limits import MAX_BYTES, MAX_NAME_LENGTH, MAX_PLAYERS
from tournaments.playerlist.ratings import is_rating, read_rating
from tournaments.playerlist.reading import Reading
from tournaments.playerlist.results import Answers, Entry, PlayerList

_NO_ANSWERS = Answers()


def read_players(
    source: str | bytes, *, teams: bool = False, answers: Answers = _NO_ANSWERS
) -> PlayerList:
    reading = Reading(answers, teams)
    text = source if isinstance(source, str) else source.decode(errors="replace")
    entries: list[Entry] = []
    seen: dict[str, int] = {}
    for number, line in enumerate(text[:MAX_BYTES].splitlines(), 1):
        name, rating = re.sub(r"^(\d+[.)]|[-*•]) ?", "", tidy(line)), None
        if not name:
            continue
        head, _space, last = name.rpartition(" ")
        if head and is_rating(last):
            name, rating = head.rstrip(" ,-"), read_rating(last)
        elif re.match(r"\(?\d{3}", last):
            reading.complain(number, _("“%s” is not a rating. Correct or remove it.") % last)
        if len(name) > MAX_NAME_LENGTH:
            reading.complain(number, _("the name is too long. Shorten it."))
        first = seen.setdefault(fold(given_name_first(name)), number)
        if first != number:
            reading.complain(number, _("this name is also on line %d. Remove one.") % first)
        entries.append(Entry(number, name, rating))
    if len(entries) > MAX_PLAYERS or len(text) > MAX_BYTES:
        reading.complain(None, _("The list is too long. Split it."))
    return PlayerList(tuple(entries), tuple(reading.problems))
