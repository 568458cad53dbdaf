"""How play in rounds is divided up, numbered and shown. An arena overrides it."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.formats.words import RoundWords
from tournaments.text.phrases import Phrase

if TYPE_CHECKING:
    from tournaments.event import Competitor, Event, Group, Phase, Sheet, Table


class NoGame(NamedTuple):
    note: str  # in a list
    headline: str  # said to the player


class Rounds:
    words = RoundWords()
    has_free_timer = True  # the organiser starts and stops it at will, and it decides nothing

    def marked_away(self, competitor: Competitor) -> Phrase:
        return Phrase("not-here", name=competitor)

    def away_words(self) -> tuple[str, str]:
        """The status of someone who is marked so, and the button that ends it."""
        return _("Not here"), _("Mark as here")

    # What stands for the stored rounds

    def shown(self, sheets: list[Sheet]) -> list[Sheet]:
        """On pages."""
        return sheets

    def listed(self, sheets: list[Sheet]) -> list[Sheet]:
        """In a list of every game."""
        return sheets

    def round_name(self, number: int | None) -> str:
        """For one that is not drawn yet or, without a number, no longer exists."""
        return _("Round %(number)d") % {"number": number} if number else _("A round taken back")

    # One entrant's games, and the crosstable

    def rounds_of(self, group: Group, competitor: Competitor) -> dict[int, Sheet]:
        """The rounds of their score sheet, by the number that it gives each."""
        return {sheet.number: sheet for sheet in group.sheets}

    def row_numbers(self, sheets: Sequence[Sheet]) -> Sequence[int]:
        """Those numbers, given the round of each row of a score sheet."""
        return [sheet.number for sheet in sheets]

    def column_numbers(self, group: Group) -> list[int]:
        return [sheet.number for sheet in group.sheets]

    def column_titles(self, group: Group) -> list[str]:
        return [sheet.title for sheet in group.sheets]

    def without_a_game(self, phase: Phase, competitor: Competitor) -> NoGame:
        if not phase.format.losers_play_on:
            return NoGame(pgettext("knocked out", "Out"), _("You have no more games"))
        return NoGame(_("Not paired"), _("You are not paired in this round"))

    # How far play has come

    def has_begun(self, sheet: Sheet) -> bool:
        phase = sheet.phase
        if phase.format.waits_for_results:
            # Round 1 has no standings before it: they are headed "during round 1" from the start.
            is_latest = 1 < len(phase.published) <= sheet.index
            return not is_latest or sheet.has_results or not sheet.unfinished
        earlier = phase.published[: sheet.index - 1]
        if sheet.has_results:
            return not sheet.unfinished or all(s.has_results or not s.unfinished for s in earlier)
        is_passed = any(s.has_results and not s.unfinished for s in phase.published[sheet.index :])
        return not sheet.unfinished and (is_passed or not any(s.unfinished for s in earlier))

    def has_gone_on_from(self, table: Table) -> bool:
        """Whether later rounds have begun, or the last one has ended."""
        sheet = table.sheet
        phase = sheet.phase
        later = phase.published[sheet.index :]
        if not phase.format.waits_for_results:  # its rounds are all public from the start
            later = [each for each in later if each.has_results]
        all_played = not (phase.has_more_rounds or any(each.unfinished for each in phase.published))
        return bool(later) or all_played or phase is not sheet.event.phase

    def holds_up_next_step(self, sheet: Sheet) -> bool:
        """Whether the organiser has to wait for its results."""
        return bool(sheet.unfinished) and not sheet.is_draft

    def standings_title(self, current: Sheet) -> str:
        if not current.unfinished:
            title = _("Standings after round %(number)d")
        elif current.has_results or current.number == 1:
            title = _("Standings during round %(number)d")
        else:
            title = _("Standings before round %(number)d")
        return title % {"number": current.number}

    def seating_version(self, event: Event) -> str:
        """Changes whenever anyone may have been given another seat."""
        current = event.current.number if event.current else 0
        versions = sum(sheet.round.version for sheet in event.published)
        return f"{current}.{len(event.published)}.{versions}"

    # The timetable and the timer

    def rounds_to_time(self, event: Event) -> int:
        return sum(phase.planned_rounds for phase in event.phases)

    def last_timed_round(self, event: Event) -> int | None:
        """None while it is not settled."""
        if event.tournament.finished:
            return len(event.published)
        if not event.published or not event.phases[-1].begun or event.phase.format.is_open_ended:
            return None
        return self.rounds_to_time(event) if event.phase.has_more_rounds else len(event.published)

    def timer_when_finished(self, phase: Phase) -> datetime | None:
        return None
