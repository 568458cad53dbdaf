"""What M means in a list: man, or mujer and meisje."""

from django.utils.translation import gettext as _

from tournaments.playerlist.reading import RawPlayer, ReadingState
from tournaments.playerlist.results import Role
from tournaments.text.names import fold

_SPANISH = frozenset({"sexo", "genero", "nombre", "apellido", "apellidos", "jugador", "alumno"})
_DUTCH = frozenset({"geslacht", "naam", "voornaam", "achternaam", "speler"})


def settle_sex_letters(records: list[RawPlayer], reading: ReadingState) -> None:
    """Rewrites M and V where they do not mean what they do in English and Dutch."""
    letters = {fold(record.fields.get(Role.SEX, "")) for record in records} - {""}
    headings = {word for column in reading.columns for word in fold(column.heading).split()}
    others, spanish = letters - {"m", "x", "n/a"}, bool(headings & _SPANISH)
    if others == {"v"} and not spanish and not headings & _DUTCH:
        question = _("Which letter stands for women and girls?")
        choices = {"v": _("V, as in Dutch"), "m": _("M, as in Spanish")}
        spanish = reading.ask("women", None, question, choices, "v") == "m"
        if "women" not in reading.answers.values:
            line = next(r.line for r in records if fold(r.fields.get(Role.SEX, "")) == "v")
            reading.guesses.append((line, _("“V” is taken as female, and “M” as male.")))
    if spanish and letters == {"m"} and _m_is_female(records, reading):
        others = {"h"}
    men = {"h", "j", "hombre", "varon", "jongen", *(["v"] if spanish else [])}
    if others and others <= men:
        for record in records:
            letter = fold(record.fields.get(Role.SEX, ""))
            record.fields[Role.SEX] = {"m": "w", "v": "m"}.get(letter, letter)


def _m_is_female(records: list[RawPlayer], reading: ReadingState) -> bool:
    """With no other letter beside it, M may be masculino or mujer."""
    choices = {"none": _("None: M is for masculino"), "m": _("M, for mujer")}
    answer = reading.ask(
        "women", None, _("Which letter stands for women and girls?"), choices, "none"
    )
    if "women" not in reading.answers.values:
        reading.guesses.append((records[0].line, _("“M” is taken as male.")))
    return answer == "m"
