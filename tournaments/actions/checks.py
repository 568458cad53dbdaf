"""Checks shared by several actions. Each raises `RefusedError` if it fails."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.actions.write import RefusedError
from tournaments.event import Competitor, Event, Sheet, Table
from tournaments.models import Player
from tournaments.text.identity import People

_MOST_BOARDS_NAMED = 6
_MOST_BOARDS_LISTED = 30


def require_results(sheets: Iterable[Sheet]) -> None:
    """Refuses while a match is open, and names the boards of the first such round."""
    sheet = next((sheet for sheet in sheets if sheet.unfinished), None)
    if sheet is None:
        return
    tables = sheet.unfinished
    if all(table.verdict.level for table in tables):
        sentence = ngettext(
            "%(round)s: the match on board %(boards)s is level. Add tie-break games or a decider.",
            "%(round)s: the matches on boards %(boards)s are level. "
            "Add tie-break games or a decider.",
            len(tables),
        )
    else:
        sentence = ngettext(
            # Translators: %(round)s is a title, such as "Round 3" or "Semi-finals".
            "%(round)s still needs a result on board %(boards)s.",
            "%(round)s still needs results on boards %(boards)s.",
            len(tables),
        )
    raise RefusedError(sentence % {"round": sheet.title, "boards": _boards(tables)})


def require_rounds(event: Event) -> None:
    if not event.has_rounds:
        raise RefusedError(_("That cannot be done in an arena. Cancel a game from its ⋯ menu."))


def require_new_players(players: Iterable[Player], known: Iterable[Player]) -> None:
    """Namesakes are welcome once something tells them apart."""
    people = People(known)
    for player in players:
        if twin := people.twin(player):
            raise RefusedError(not_told_apart(twin))
        if holder := people.with_id(player):
            sentence = _("%(name)s has the ID of %(other)s, who is already in the list.")
            raise RefusedError(sentence % {"name": player.name, "other": holder})
        people.add(player)


def not_told_apart(twin: Player) -> str:
    return _(
        "%(name)s is already in the list. If this is someone else, add an initial, or give each "
        "of them a club, an ID or a date of birth."
    ) % {"name": twin}


def competitor_of(event: Event, entrant_id: int) -> Competitor:
    if entrant_id not in event.competitors:
        raise RefusedError(_("That player is no longer in the list."))
    return event.competitors[entrant_id]


def _boards(tables: Sequence[Table]) -> str:
    if len(tables) <= _MOST_BOARDS_NAMED:
        return ", ".join(
            f"{t.number} ({t.white.competitor} – {t.black.competitor})" for t in tables
        )
    listed = ", ".join(str(table.number) for table in tables[:_MOST_BOARDS_LISTED])
    if more := len(tables[_MOST_BOARDS_LISTED:]):
        wording = ngettext("%(names)s and %(count)d more", "%(names)s and %(count)d more", more)
        return wording % {"names": listed, "count": more}
    return listed
