"""Someone who is on a list twice, as when a form was sent in again."""

from django.utils.translation import gettext as _

from tournaments.playerlist.reading import ReadingState
from tournaments.playerlist.results import ListedPlayer, Role
from tournaments.text.identity import People, same_ids
from tournaments.text.localised import colon

_COMPARED = (
    Role.TEAM,
    Role.BIRTH_DATE,
    Role.AGE,
    Role.TAG,
    Role.SECTION,
    Role.FIDE_ID,
    Role.NATIONAL_ID,
    Role.PAID,
    Role.NOTE,
)


def without_repeats(entries: list[ListedPlayer], reading: ReadingState) -> list[ListedPlayer]:
    seen = People[ListedPlayer]()
    kept: dict[int, ListedPlayer] = {}  # by the id() of the person's first entry, in its place
    for entry in entries:
        if entry.name and (first := seen.twin(entry)):
            answer = _ask_which(entry, kept[id(first)], reading)
            if answer == "later":
                kept[id(first)] = entry
            if answer:
                continue
        elif first := seen.with_id(entry):
            _report_shared_id(entry, first, reading)
        else:
            namesakes = seen.namesakes(entry)
            if first := next((p for p in namesakes if same_ids(entry, p) is None), None):
                notice = _("“%(name)s” is taken as another person than on line %(first)d.")
                about = {"name": entry.name, "first": first.line}
                reading.guesses.append((entry.line, notice % about))
            seen.add(entry)
        kept[id(entry)] = entry
    return list(kept.values())


def _ask_which(entry: ListedPlayer, first: ListedPlayer, reading: ReadingState) -> str:
    question = _(
        "“%(name)s” is already on line %(first)d. Keep one or, if they are two people, "
        "tell them apart with an initial, or give each a club, an ID or a date of birth."
    ) % {"name": entry.name, "first": first.line}
    choices = {"earlier": _keep(first, entry), "later": _keep(entry, first)}
    return reading.ask(f"repeat-{entry.line}", entry.line, question, choices)


def _keep(entry: ListedPlayer, other: ListedPlayer) -> str:
    """Besides the name, the rating and the club, it has whatever the other line has differently."""
    differing = (
        f"{role.label}{colon()} {value}"
        for role in _COMPARED
        if (value := getattr(entry, role)) not in ("", getattr(other, role))
        and not (role is Role.TAG and value == entry.section)
    )
    parts = (entry.name, entry.rating, entry.club, *differing)
    details = ", ".join(str(part) for part in parts if part)
    return _("Keep line %(line)d: %(details)s") % {"line": entry.line, "details": details}


def _report_shared_id(entry: ListedPlayer, first: ListedPlayer, reading: ReadingState) -> None:
    if entry.fide_id and first.fide_id:
        twice = _("the FIDE ID %(id)s is already on line %(first)d. Correct one of them.")
        about = {"id": entry.fide_id, "first": first.line}
    else:
        twice = _("the ID %(id)s is already on line %(first)d. Correct one of them.")
        about = {"id": entry.national_id, "first": first.line}
    reading.add_problem(entry.line, twice % about)
