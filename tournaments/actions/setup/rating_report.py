"""The details that only a rating report needs."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from tournaments.actions.setup.timetable import follow_first_day
from tournaments.actions.write import Actor, writing
from tournaments.text.phrases import Phrase, sentences


def save_report_details(
    actor: Actor, details: Mapping[str, Any], round_dates: Mapping[int, date | None]
) -> None:
    """`details` are columns of the tournament. A round that was taken back meanwhile is skipped."""
    with writing(actor, "settings", even_if_finished=True) as write:
        for sheet in write.event.published:
            if sheet.number in round_dates:
                write.update(sheet.round, date=round_dates[sheet.number])
        write.update(write.tournament, **details)
        write.summary = sentences(Phrase("report-details-saved"), *follow_first_day(write))
