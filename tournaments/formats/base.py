"""What the app asks of every format."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pairing import trf
from pairing.history import History, TeamSwissRules
from pairing.knockout import Bracket
from pairing.matches import MatchGame, Verdict, judge_match
from pairing.pairs import Bye, Concession, Pair, Pairing
from pairing.places import Standing, standings
from pairing.planning import Plan
from pairing.scoring import Colour, Outcome, in_points
from tournaments.formats.absences import BYES, ODD_FIELD_BYE
from tournaments.formats.columns import Column, points_and_tiebreaks
from tournaments.formats.flow import Rounds
from tournaments.models import Seat, Stage, Tournament
from tournaments.text.figures import figure, points_text
from tournaments.text.phrases import Phrase

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from tournaments.event import Group, Phase, Sheet, SittingOut, StandingsLine, Table
    from tournaments.formats.keizer_working import ScoreWorking

# The settings of a format that ranks by points, and so can seed a playoff.
POINTS_SETTINGS = ("point_system", "match_points", "game_points_first", "qualifiers")


@dataclass(frozen=True)
class Leeway:
    """What the organiser has allowed, for a round that cannot be paired by the rules."""

    concession: Concession = Concession.NONE
    club_system: bool = False


class TrfNames(NamedTuple):
    words: str  # record 092, in English for the rating officer
    code: str  # record 192
    team_code: str


@dataclass(frozen=True)
class Sample:
    """A part-played tournament for `chesshost demo`."""

    name: str
    entrants: int
    rounds_played: int
    stage: Mapping[str, Any] = field(default_factory=dict)
    tournament: Mapping[str, Any] = field(default_factory=dict)
    playoff: Mapping[str, Any] | None = None
    absent_each_round: int = 0  # booked ahead


class Format(ABC):
    label: StrOrPromise
    description: StrOrPromise
    settings: tuple[str, ...]  # the fields of the setup form that apply to it
    tiebreaks: Sequence[str]
    team_tiebreaks: Sequence[str]
    trf_names: TrfNames
    manual = ""  # where the manual explains its rounds, if they differ from a Swiss's
    sample: Sample
    not_continued: StrOrPromise  # the warning for a report that `can_continue` turns down

    # Who may play.
    allows_teams = True
    allows_individuals = True
    allows_house_player = True
    takes_late_entries = False  # else the first draw fixes the field
    takes_requested_byes = False
    absences = BYES  # the words for those
    starts_with_roll_call = False  # each round does, as others come each time
    forfeits_leavers = False  # their open games go to their opponents
    losers_play_on = True  # else whoever is missing from a round is out

    # How rounds are made.
    has_rounds = True  # else players are paired as they come free, and pages show `Phase.floor`
    flow = Rounds()  # how its games are divided up, numbered and spoken of
    waits_for_results = True  # of all earlier rounds, before the next draw
    is_open_ended = False  # it goes on until the organiser finishes it
    finish_label: StrOrPromise = gettext_lazy("Stop early and finish")
    has_drafts = True  # else a draw is public at once
    has_schedule = False  # everyone's opponents are known ahead, in cycles
    has_bracket = False
    has_fixed_bracket = False  # whom each winner meets is known from the start
    allows_free_pairing = False  # the organiser may seat any two, and give anyone the bye
    allocated_bye = ODD_FIELD_BYE  # the words for it
    keeps_players_apart = False
    explains_pairings = False  # by the scores, and with stored reasons
    records_departures = False  # from FIDE's rules, for the rating report
    colours_bar_pairs = True  # two who must have the same colour cannot meet
    unrated_order = Stage.Order.SHUFFLED  # the starting order when nobody has a rating
    follows_rating_corrections = False  # they change pairing numbers, in the first rounds

    # Results.
    needs_winner = False  # tie-breaks settle a level match, and later rounds rest on who won
    games_per_opponent = 1  # in a round. They all score, and a bye is worth as many
    shows_points = True
    takes_tiebreaks = True
    barred_tiebreaks: tuple[str, ...] = ()  # they would mean nothing in this format
    postponed_is_draw = True  # until its result is in; else it counts for nothing
    # What a forfeit's winner has instead, if its loser turns up and is given another game.
    stranded_winner_gets = Outcome.FULL_BYE
    names_rounds = False  # such as "Final"

    # Setting up

    @abstractmethod
    def plan(self, stage: Stage, entrants: int) -> Plan:
        """The rounds, games and byes of a field of this size."""

    def warnings(self, stage: Stage, entrants: int) -> list[str]:
        """What the organiser should know before choosing this."""
        return []

    def default_tiebreaks(self, tournament: Tournament) -> list[str]:
        return list(self.team_tiebreaks if tournament.has_game_points else self.tiebreaks)

    def initial_colour(self, stage: Stage) -> Colour:
        """The top seed's in round 1."""
        return Colour.WHITE

    def team_swiss_rules(self, stage: Stage) -> TeamSwissRules | None:
        return None

    def can_continue_as(self, other: Format) -> bool:
        """Whether a stage's rounds and tie-breaks stay valid if it changes to the other format."""
        return other is self

    def with_settings(self, rules: History, stage: Stage) -> History:
        """Adds what the format's own settings tell the pairing, so that a draft depends on them."""
        return rules

    def takes_absence_requests(self, stage: Stage) -> bool:
        """Whether players may send "not coming" from their phones."""
        return False

    # Pairing

    @abstractmethod
    def draw(self, group: Group, leeway: Leeway) -> Sequence[Pairing]:
        """The group's next round, or rounds."""

    def group_rounds(self, group: Group) -> int:
        return self.plan(group.phase.stage, len(group.seeds)).rounds

    def planned_rounds(self, phase: Phase) -> int:
        return max(map(self.group_rounds, phase.groups))

    def bookable_rounds(self, phase: Phase) -> int:
        """How many rounds of the stage, from its first, can hold a requested bye."""
        return phase.planned_rounds

    def has_more_rounds(self, phase: Phase) -> bool:
        return not phase.published or len(phase.published) < self.planned_rounds(phase)

    def first_of_last_draw(self, phase: Phase) -> Sheet:
        """The first of the rounds that were drawn together last."""
        return phase.sheets[-1]

    def current(self, phase: Phase) -> Sheet:
        return phase.published[-1]

    def still_to_come(self, phase: Phase) -> list[Sheet]:
        """The drawn rounds that a withdrawal, a return or a new line-up can still change."""
        return phase.sheets[-1:]

    def cycle_of(self, sheet: Sheet) -> int:
        return 1

    def bracket(self, phase: Phase) -> Bracket | None:
        return None

    def find_fault(self, phase: Phase) -> tuple[Sheet | None, str] | None:
        """Why imported rounds cannot be this format's, and in which round if it is one."""
        return None

    # Changes by hand

    def opponents_can_change(self, sheet: Sheet) -> bool:
        """In this round, which is the latest."""
        return True

    def pair_by_hand(self, before: History, first: int, second: int, *, due_colours: bool) -> Pair:
        """The organiser's pair, with the rules that it breaks as its reasons."""
        return Pair(first, second)

    def bye_by_hand(self, before: History, number: int) -> Bye:
        return Bye(number)

    # Results and standings

    def counted_games(self, table: Table) -> list[MatchGame]:
        return table.match_games

    def judge(self, table: Table) -> Verdict:
        return judge_match(table.match_games)

    def counted(self, group: Group, history: History) -> History:
        """As much of the history as counts in the standings."""
        return history

    def standings(self, group: Group, history: History) -> Sequence[Standing]:
        return standings(self.counted(group, history), unranked=group.unranked)

    def columns(self, group: Group, lines: Sequence[StandingsLine]) -> list[Column]:
        """Those of the standings, for these lines. The first is the score."""
        return points_and_tiebreaks(group, lines)

    def ranks_by_score(self, stage: Stage) -> bool:
        """Whether those on the same score stand together, and so can share prize money."""
        return self.shows_points

    def scores_after(self, group: Group, rounds: int) -> Mapping[int, Fraction]:
        """By pairing number: those that the next round was paired on."""
        history = group.history
        return {
            player.number: in_points(sum(map(history.points, player.records[:rounds])))
            for player in history.players
        }

    def movements(self, group: Group) -> Mapping[int, int]:
        """By pairing number: the places gained in the latest round, if the standings show that."""
        return {}

    def score_working(self, group: Group, number: int) -> ScoreWorking | None:
        """For a score that is not simply the sum of a player's results."""
        return None

    # Labels

    def bye_label(self, outcome: Outcome) -> str:
        if outcome is Outcome.ALLOCATED_BYE:
            return str(self.allocated_bye.name)
        kind = self.absences.kinds.get(outcome.value)
        return str(kind.name if kind else dict(Seat.KINDS)[outcome.value])

    def bye_score(self, bye: SittingOut) -> str:
        """Where a game would show its result."""
        return figure(bye.points) if self.shows_points else ""

    def bye_worth(self, bye: SittingOut) -> str:
        """Beside the name, in a round's pairings."""
        return points_text(bye.points) if self.shows_points else _("goes through")

    def draw_label(self, phase: Phase) -> str:
        return _("Pair round %(number)d") % {"number": phase.next_number}

    def round_title(self, sheet: Sheet) -> Phrase:
        return Phrase("round", number=sheet.number)

    def table_labels(self, table: Table) -> list[str]:
        return []

    def progress(self, phase: Phase) -> str:
        """The length of the stage, for a page's header."""
        return ""

    # Rating reports

    def trf_words(self, stage: Stage) -> str:
        return self.trf_names.words

    def trf_code(self, stage: Stage, *, teams: bool) -> str:
        return self.trf_names.team_code if teams else self.trf_names.code

    def trf_rounds_to_come(self, group: Group) -> int:
        """How many a report announces beyond those published, while the stage goes on."""
        return group.history.total_rounds - group.history.rounds

    def trf_standings(self, group: Group) -> Sequence[Standing]:
        """A checker knows nothing of house players or dropped leavers, so here all are ranked."""
        return standings(group.history)

    def reads_trf_code(self, code: str) -> bool:
        """Whether it takes over another program's report with this record 192."""
        return False

    def trf_settings(self, report: trf.Report) -> dict[str, Any]:
        """The stage's columns that are particular to this format, as the report gives them."""
        return {}

    def trf_warnings(self, report: trf.Report) -> list[str]:
        """What this format will do differently from the report's own rules."""
        return []

    def can_continue(self, report: trf.Report) -> bool:
        return True


def randomness(group: Group, number: int) -> random.Random:
    """For the draw that begins with that round, repeatable from the stored seed."""
    return random.Random(f"{group.phase.stage.random_seed}:{group.number}:{number}")
