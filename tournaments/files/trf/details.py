"""A report's header and player details as our columns, with a warning for what is dropped."""

from __future__ import annotations

import re
from datetime import date

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from pairing import trf
from pairing.history import Player
from pairing.trf.report import DateOrText
from tournaments import models
from tournaments.text.names import tidy

_WEB_ADDRESS = re.compile(
    r"(?<![^\s(])(?:https?://|www\.|[a-z0-9-]{1,63}\.(?:com|org|net)(?=/))[^\s)]+", re.IGNORECASE
)


def tournament_of(event: trf.Event, warnings: list[str]) -> models.Tournament:
    def text(value: str, what: str, most: int = 100) -> str:
        if len(value) > most:
            # Translators: %(what)s begins the sentence, such as "The venue".
            sentence = _("%(what)s is cut to %(most)d characters.")
            warnings.append(sentence % {"what": what, "most": most})
        return value[:most].strip()

    def day(when: DateOrText) -> date | None:
        if when and not isinstance(when, date):
            warnings.append(_("“%(text)s” is not a date, and is left out.") % {"text": when[:30]})
        return when if isinstance(when, date) else None

    def without_address(value: str) -> str:
        """Online servers put their web address where a town or a person belongs."""
        for address in _WEB_ADDRESS.findall(value):
            warnings.append(_("The web address %(text)s is left out.") % {"text": address[:60]})
        return tidy(_WEB_ADDRESS.sub("", value).replace("()", ""))

    minutes, increment = _clock(event.time_control_code)
    federation = event.federation.upper()
    if not re.fullmatch("([A-Z]{3})?", federation):
        sentence = _("“%(text)s” is not a federation’s code, and is left out.")
        warnings.append(sentence % {"text": event.federation[:30]})
        federation = ""
    rate = event.time_control or ("" if minutes else event.time_control_code)
    if rate == clock_in_words(minutes, increment):
        rate = ""
    return models.Tournament(
        name=text(tidy(event.name), _("The tournament’s name")) or _("Imported tournament"),
        venue=text(without_address(event.city), _("The venue")),
        starts_on=day(event.start),
        ends_on=day(event.end),
        minutes=minutes,
        increment=increment,
        federation=federation,
        arbiter=text(without_address(event.chief_arbiter), _("The chief arbiter’s name")),
        deputies=text(
            "\n".join(map(without_address, event.deputies)), _("The list of deputies"), 1000
        ),
        rate_of_play=text(tidy(rate), _("The rate of play"), 200),
    )


def player_of(person: Player, details: trf.Details, warnings: list[str]) -> models.Player:
    born = details.birth.isoformat() if isinstance(details.birth, date) else details.birth
    player = models.Player(
        name=tidy(person.name) or _("Player %(number)d") % {"number": person.number},
        rating=person.rating,
        title=details.title,
        federation=tidy(details.federation)[:3],
        fide_id=str(details.fide_id or ""),
        national_id=tidy(details.national_id) if details.national_id.strip("0") else "",
        sex=details.sex,
        birth_date=born,
    )
    unfit = [name for name in ("rating", "title") if not _fits(player, name)]
    if isinstance(details.birth, str) and not re.fullmatch("([0-9]{4})?", born):
        unfit.append("birth_date")
    for name in unfit:
        warnings.append(_unreadable(name) % {"name": player.name, "text": getattr(player, name)})
        setattr(player, name, None if name == "rating" else "")
    return player


def _unreadable(column: str) -> str:
    return {
        "rating": _("%(name)s: “%(text)s” cannot be read as a rating, and is left out."),
        "title": _("%(name)s: “%(text)s” cannot be read as a title, and is left out."),
        "birth_date": _("%(name)s: “%(text)s” cannot be read as a birth date, and is left out."),
    }[column]


def _fits(player: models.Player, name: str) -> bool:
    try:
        player.clean_fields(exclude={f.name for f in player._meta.fields} - {name})
    except ValidationError:
        return False
    return True


def clock_in_words(minutes: int | None, increment: int | None) -> str:
    """For record 122. It stays in English, for the rating officer."""
    if not minutes:
        return ""
    return f"{minutes} min + {increment} sec per move" if increment else f"{minutes} min"


def _clock(code: str) -> tuple[int | None, int | None]:
    """One period of whole minutes. Anything else is kept as the rate of play, in words."""
    found = re.fullmatch(r"([0-9]{1,5})(?:\+([0-9]{1,3}))?", code)
    if not found:
        return None, None
    (minutes, seconds), increment = divmod(int(found[1]), 60), int(found[2] or 0)
    fits = not seconds and 1 <= minutes <= 600 and increment <= 180
    return (minutes, increment) if fits else (None, None)
