"""Lines that give a player by an ID, which a rating list has the name for."""

import re

from django.utils.translation import gettext as _

from tournaments.playerlist.reading import RawPlayer, ReadingState, excerpt
from tournaments.playerlist.results import Role

ID_ROLES = (Role.FIDE_ID, Role.NATIONAL_ID)
SEVERAL_IDS = re.compile(r"\d{6,10}(?:[,; ]+\d{6,10})+")
_ID_FIRST = re.compile(r"(?:(?:FIDE|ID)[ :]+)*([A-Z]{0,2}\d[\dA-Z-]{3,19})(?: (\D+))?", re.I)


def with_names_for_ids(records: list[RawPlayer], reading: ReadingState) -> list[RawPlayer]:
    """Leaves out, with a problem, a line that has nothing but an ID which is not in the list."""
    return [record for record in records if _settle(record, reading)]


def _settle(record: RawPlayer, reading: ReadingState) -> bool:
    fields, look_up = record.fields, reading.look_up_id
    if look_up is None:
        return True
    name, rating, number = fields.get(Role.NAME, ""), fields.get(Role.RATING, ""), ""
    if first := _ID_FIRST.fullmatch(name):  # "1503014", or "1503014 Ana Ruiz"
        number, name = first[1], first[2] or ""
    elif not name:
        number = next(filter(None, map(fields.get, ID_ROLES)), "")
    elif len(rating) > 4 and (found := look_up(rating)):  # "Ana Ruiz 1503014"
        fields |= {found[0]: rating, Role.RATING: ""}
        record.rating_is_doubtful = False
    if number and (found := look_up(number)):
        fields |= {found[0]: number, Role.NAME: name or found[1]}
    elif number.isdecimal() and not name:
        message = _("nobody in the rating list has the ID %(id)s. Check it, or write the name.")
        reading.add_problem(record.line, message % {"id": excerpt(number)})
        return False
    return True
