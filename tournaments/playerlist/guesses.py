"""Notices that say how an ambiguous typed line was read.

No word list covers every remark, so anything that could be one is pointed out.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from tournaments.playerlist.reading import RawPlayer, excerpt
from tournaments.playerlist.remarks import looks_like_club
from tournaments.playerlist.results import Role
from tournaments.text.names import fold, surname_words

_MORE_THAN_A_NAME = re.compile(r" [(\[]| [&+] | [ux+£€$]-?\d+$|\w[?!]$", re.IGNORECASE)


def guesses(records: Sequence[RawPlayer]) -> Iterator[tuple[int, str]]:
    clubs = Counter(fold(record.fields.get(Role.CLUB, "")) for record in records)
    given = Counter(role for record in records for role, text in record.fields.items() if text)
    # If most lines give no federation or sex, "NEW" or "W" is probably something else.
    rare = [
        role for role in (Role.FEDERATION, Role.SEX, Role.AGE) if given[role] * 2 <= len(records)
    ]
    sentences = {
        Role.NAME: _("“%(text)s” is taken as one player’s name."),
        Role.CLUB: _("“%(text)s” is taken as a club."),
        Role.FEDERATION: _("“%(text)s” is taken as a federation."),
        Role.SEX: _("“%(text)s” is taken as the player’s sex."),
        Role.AGE: _("“%(text)s” is taken as the player’s age."),
    }
    for record in records:
        club = record.fields.get(Role.CLUB, "")
        uncertain = [Role.NAME] if _may_not_be_one_name(record.fields[Role.NAME]) else []
        if clubs[fold(club)] == 1 and not looks_like_club(club):
            uncertain.append(Role.CLUB)
        for role in (*uncertain, *rare):
            if text := record.fields.get(role):
                yield record.line, sentences[role] % {"text": excerpt(text)}


def _may_not_be_one_name(name: str) -> bool:
    """Two players, a name with a remark, or a sentence."""
    before_von = name.partition(" von ")[0]  # "von Thurn und Taxis" is one surname
    words = surname_words(before_von)
    small_word = any(word.islower() and word not in {"y", "e", "i"} for word in words[1:])
    return (len(words) > 2 and small_word and not name.islower()) or bool(
        _MORE_THAN_A_NAME.search(before_von)
    )
