"""What every pairing system returns: a round's pairs and byes, with the reasons for them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from pairing.scoring import Outcome


class Why(Enum):
    """A reason for a pair or a bye. Each comment names the reason's `players`, in order."""

    FIRST_ROUND_HALVES = "first-round-halves"  # none: top half against bottom half
    NEIGHBOURS = "neighbours"  # none: next to each other in the list (Monrad)
    SAME_SCORE = "same-score"  # none
    FLOAT = "float"  # the player who moved down, the lower-scoring opponent
    ACCELERATED = "accelerated"  # those who carry virtual points
    REMATCH_AVOIDED = "rematch-avoided"  # a player, the natural opponent already met
    KEPT_APART = "kept-apart"  # a player, the natural opponent who is forbidden
    COLOUR_CLASH_AVOIDED = "colour-clash-avoided"  # a player, the natural opponent
    FLOAT_REPEAT_AVOIDED = "float-repeat-avoided"  # the player spared another float
    REST_OF_FIELD = "rest-of-field"  # none: changed so that the other boards pair well
    LOOK_AHEAD = "look-ahead"  # none: the natural pairing would block a later round
    COLOUR_DUE = "colour-due"  # those who got the colour they were due
    COLOUR_YIELDED = "colour-yielded"  # who had the better claim to a colour, who gave way
    COLOUR_BY_NUMBER = "colour-by-number"  # none: neither has played yet
    BOTH_COLOURS = "both-colours"  # none: a double round, with one game in each colour
    STARTS_WITH_BLACK = "starts-with-black"  # who started with White more often, or more recently
    BYE_LOWEST = "bye-lowest"  # none: lowest placed of those who may have it
    BYE_PASSED_OVER = "bye-passed-over"  # lower-placed players who may not have another
    BYE_MOVED_UP = "bye-moved-up"  # lower-placed players needed for the rest to pair
    BYE_BY_CRITERIA = "bye-by-criteria"  # none: FIDE's criteria chose among the lowest score
    AMONG_THE_REST = "among-the-rest"  # none: only those without a place yet were paired
    # Keizer.
    NEXT_ON_LADDER = "next-on-ladder"  # the highest still to be paired, the opponent
    PASSED_AS_RECENT = "passed-as-recent"  # that player, those passed over as met within the gap
    PASSED_AS_APART = "passed-as-apart"  # that player, those passed over as forbidden
    PASSED_FOR_THE_REST = "passed-for-the-rest"  # that player, those whom other boards needed
    WHITE_BY_REVERSAL = "white-by-reversal"  # who had Black when the two last met
    WHITE_BY_BALANCE = "white-by-balance"  # who has the lower balance of Whites
    WHITE_AFTER_BLACK = "white-after-black"  # who alone had Black in their last game
    WHITE_AS_LOWER = "white-as-lower"  # who is lower on the ladder
    BYE_FEWEST = "bye-fewest"  # none: the lowest on the ladder of those with the fewest byes
    BYE_HAD_MORE = "bye-had-more"  # lower players who have had more byes
    # FIDE's team system.
    UPFLOAT = "upfloat"  # the team that moved up, its higher-scoring opponent
    COLOUR_DIFFERENCE = "colour-difference"  # who gets White for the lower colour difference
    COLOURS_EXCHANGED = "colours-exchanged"  # none: the opposite of when they last differed
    COLOUR_ALTERNATED = "colour-alternated"  # who changes from the colour of its last match
    BYE_LOWEST_TEAM = "bye-lowest-team"  # none: by score, matches played, then pairing number
    # The arena.
    BOTH_WAITING = "both-waiting"  # none
    WAITED_LONGEST = "waited-longest"  # who could not be the one left over
    FIRST_MEETING = "first-meeting"  # none
    MET_BEFORE = "met-before"  # none: but not in the last game of either

    # Rules that had to be broken. Pages must show a label for these.
    REMATCH = "rematch"  # none
    EARLY_REMATCH = "early-rematch"  # none: sooner than the gap between rematches allows
    SECOND_BYE = "second-bye"  # none
    NOT_KEPT_APART = "not-kept-apart"  # none
    COLOUR_BREACH = "colour-breach"  # who gets a colour a third time running, or three ahead


@dataclass(frozen=True, slots=True)
class Reason:
    why: Why
    players: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Pair:
    white: int
    black: int
    reasons: tuple[Reason, ...] = ()


@dataclass(frozen=True, slots=True)
class Bye:
    player: int
    outcome: Outcome = Outcome.ALLOCATED_BYE
    reasons: tuple[Reason, ...] = ()


@dataclass(frozen=True)
class Pairing:
    """One round, its pairs in board order. Absent players are not in it."""

    pairs: tuple[Pair, ...]
    byes: tuple[Bye, ...] = ()


class Concession(Enum):
    """Which rule the organiser lets a club system break when no legal pairing exists."""

    NONE = "none"
    SECOND_BYE = "second-bye"
    REMATCH = "rematch"  # the fewest rematches, and a second bye where that saves one
