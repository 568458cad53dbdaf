"""What the app asks of every pairing system."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from django.utils.translation import gettext as _

from pairing.history import History
from pairing.matches import MatchGame, Verdict, judge_match
from pairing.pairs import Concession, Pairing
from pairing.places import Standing, standings
from pairing.planning import Plan

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from tournaments.event import Group, Phase, Sheet, Table
    from tournaments.models import Stage, Tournament


@dataclass(frozen=True)
class Leeway:
    """What the organiser has allowed, for a round that cannot be paired by the rules."""

    concession: Concession = Concession.NONE
    club_system: bool = False


class Format(ABC):
    family: ClassVar[str]  # names its templates, and the settings that a form shows
    tiebreaks: ClassVar[tuple[Sequence[str], Sequence[str]]]  # for individuals, for teams
    # Entries close at the first draw, and a leaver's opponents get the point.
    locks_field: ClassVar[bool] = False
    # Rounds do not depend on results: they are drawn ahead, and public at once.
    fixed_schedule: ClassVar[bool] = False
    # A match has a winner, and later rounds are void if that changes.
    eliminates: ClassVar[bool] = False
    fide_rules: ClassVar[bool] = False

    def __init__(self, label: StrOrPromise, blurb: StrOrPromise) -> None:
        self.label = label
        self.blurb = blurb

    @abstractmethod
    def plan(self, stage: Stage, entrants: int) -> Plan:
        """The rounds, games and byes of a field of this size."""

    @abstractmethod
    def draw(self, group: Group, leeway: Leeway) -> Sequence[Pairing]:
        """The group's next round, or rounds."""

    def default_tiebreaks(self, tournament: Tournament) -> list[str]:
        return list(self.tiebreaks[tournament.has_game_points])

    def warnings(self, stage: Stage, entrants: int) -> list[str]:
        """What the organiser should know before choosing this."""
        return []

    def group_rounds(self, group: Group) -> int:
        return self.plan(group.phase.stage, len(group.seeds)).rounds

    def planned_rounds(self, phase: Phase) -> int:
        return max(map(self.group_rounds, phase.groups))

    def has_more_rounds(self, phase: Phase) -> bool:
        return not phase.published or len(phase.published) < self.planned_rounds(phase)

    def draw_label(self, phase: Phase) -> str:
        return _("Pair round %(number)d") % {"number": phase.next_number}

    def round_title(self, sheet: Sheet) -> str:
        return _("Round %(number)d") % {"number": sheet.number}

    def table_labels(self, table: Table) -> list[str]:
        return []

    def first_of_last_draw(self, phase: Phase) -> Sheet:
        """The first of the rounds that were drawn together last."""
        return phase.sheets[-1]

    def progress(self, phase: Phase) -> str:
        """The length of the stage, for a page's header."""
        return ""

    def current(self, phase: Phase) -> Sheet:
        return phase.published[-1]

    def still_to_come(self, phase: Phase) -> list[Sheet]:
        """The rounds in which someone who comes back gets their games again."""
        return phase.sheets[-1:]

    def counted_games(self, table: Table) -> list[MatchGame]:
        return table.match_games

    def judge(self, table: Table) -> Verdict:
        return judge_match(table.match_games)

    def counted(self, group: Group, history: History) -> History:
        """As much of the history as counts in the standings."""
        return history

    def standings(self, group: Group, history: History) -> Sequence[Standing]:
        return standings(self.counted(group, history), unranked=group.unranked)


def lots(group: Group, number: int) -> random.Random:
    """The randomness for the draw that begins with that round, repeatable from the stored seed."""
    return random.Random(f"{group.phase.stage.random_seed}:{group.number}:{number}")
