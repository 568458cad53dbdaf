"""How an arena is shown: as its floor, with each player's games numbered in their own order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from pairing.arena import pair_arena
from tournaments.formats.flow import NoGame, Rounds
from tournaments.formats.words import ArenaWords
from tournaments.models import Match
from tournaments.text.phrases import Phrase

if TYPE_CHECKING:
    from tournaments.event import Competitor, Event, Group, Phase, Sheet, Table


class AsGamesEnd(Rounds):
    words = ArenaWords()
    has_free_timer = False  # it holds the end time

    def marked_away(self, competitor: Competitor) -> Phrase:
        return Phrase("paused", name=competitor)

    def away_words(self) -> tuple[str, str]:
        return _("Paused"), _("Play again")

    def shown(self, sheets: list[Sheet]) -> list[Sheet]:
        return [sheets[0].phase.floor] if sheets else []

    def listed(self, sheets: list[Sheet]) -> list[Sheet]:
        return [sheets[0].phase.floor.whole] if sheets else []

    def round_name(self, number: int | None) -> str:
        return _("Arena")

    def rounds_of(self, group: Group, competitor: Competitor) -> dict[int, Sheet]:
        games = group.phase.floor.games_of(competitor)
        return {number: side.table.sheet for number, side in enumerate(games, 1)}

    def row_numbers(self, sheets: Sequence[Sheet]) -> Sequence[int]:
        return range(1, len(sheets) + 1)

    def column_numbers(self, group: Group) -> list[int]:
        games = Counter(seat.entrant_id for sheet in group.sheets for seat in sheet.seats)
        return list(range(1, max(games.values(), default=0) + 1))

    def column_titles(self, group: Group) -> list[str]:
        return [_("Game %(n)d") % {"n": n} for n in self.column_numbers(group)]

    def without_a_game(self, phase: Phase, competitor: Competitor) -> NoGame:
        if competitor.has_left:
            return NoGame(pgettext("player has gone", "Left"), _("You have left"))
        if not phase.has_more_rounds:
            return NoGame(
                pgettext("player has no more games", "Finished"),
                _("The time is up: you have no more games"),
            )
        if not competitor.is_here:
            return NoGame(_("Paused"), _("You are paused. Tell the desk when you want to play"))
        return NoGame(pgettext("player", "Waiting"), _("You are waiting for an opponent"))

    def has_begun(self, sheet: Sheet) -> bool:
        return True

    def has_gone_on_from(self, table: Table) -> bool:
        return bool(table.sheet.phase.floor.moved_on_from(table))

    def holds_up_next_step(self, sheet: Sheet) -> bool:
        """Only until two can be paired. Among any four, two have not just played each other."""
        phase = sheet.phase
        if not phase.has_more_rounds:
            return super().holds_up_next_step(sheet)
        return not pair_arena(phase.floor.queue[:4], phase.rules.scoring).pairs

    def standings_title(self, current: Sheet) -> str:
        return _("Standings so far")

    def seating_version(self, event: Event) -> str:
        games = event.rows.of(Match)
        return f"{len(games)}.{max(games, default=0)}"

    def rounds_to_time(self, event: Event) -> int:
        return 1  # its start

    def last_timed_round(self, event: Event) -> int:
        return 1

    def timer_when_finished(self, phase: Phase) -> datetime:
        """It keeps its end, so that reopening it for a correction pairs nobody."""
        now = timezone.now().replace(microsecond=0)
        return min(now, phase.event.tournament.timer_ends_at or now)
