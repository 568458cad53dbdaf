"""The JSON format's own name for every column and code. docs/files.md describes it.

Files of every version must stay readable: never rename or remove a key or a word here. A new
column gets a key with a `usual` value, which older files lack. Raise `VERSION` with it.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.translation import gettext as _

from tournaments import models
from tournaments.files.json.prizes import PLACES
from tournaments.files.json.values import (
    BIRTH,
    DAY,
    DIGITS,
    FLAG,
    LINES,
    MEMBER_KEY,
    MOMENT,
    POINTS,
    TEXT,
    Kind,
    list_of,
    named,
    optional,
    whole,
    words,
)
from tournaments.formats import FORMATS
from tournaments.models.stages import ARENA_MINUTES, MAX_SWISS_ROUNDS
from tournaments.playerlist import MAX_PLAYERS
from tournaments.text.results import CODES, PENDING, POSTPONED
from tournaments.text.shares import SHARES
from tournaments.text.timetables import MAX_TIMETABLED_ROUNDS

FORMAT = "chesshost-tournament"
VERSION = 2
ALWAYS = object()


@dataclass(frozen=True)
class Key:
    column: str
    kind: Kind
    usual: Any = ALWAYS  # the stored value for which the key is left out


ID = whole(1, 1_000_000)
IDS = list_of(ID, MAX_PLAYERS)

# How many entrants each reason names. None: one or more.
REASON_SIZES: Mapping[str, int | None] = {
    "first-round-halves": 0,
    "neighbours": 0,
    "same-score": 0,
    "float": 2,
    "accelerated": None,
    "rematch-avoided": 2,
    "kept-apart": 2,
    "colour-clash-avoided": 2,
    "float-repeat-avoided": 1,
    "rest-of-field": 0,
    "look-ahead": 0,
    "colour-due": None,
    "colour-yielded": 2,
    "colour-by-number": 0,
    "both-colours": 0,
    "starts-with-black": 1,
    "bye-lowest": 0,
    "bye-passed-over": None,
    "bye-moved-up": None,
    "bye-by-criteria": 0,
    "among-the-rest": 0,
    "next-on-ladder": 2,
    "passed-as-recent": None,
    "passed-as-apart": None,
    "passed-for-the-rest": None,
    "white-by-reversal": 1,
    "white-by-balance": 1,
    "white-after-black": 1,
    "white-as-lower": 1,
    "bye-fewest": 0,
    "bye-had-more": None,
    "upfloat": 2,
    "colour-difference": 1,
    "colours-exchanged": 0,
    "colour-alternated": 1,
    "bye-lowest-team": 0,
    "both-waiting": 0,
    "waited-longest": 1,
    "first-meeting": 0,
    "met-before": 0,
    "rematch": 0,
    "early-rematch": 0,
    "second-bye": 0,
    "not-kept-apart": 0,
    "colour-breach": None,
}
_REASON_NAME = words(*REASON_SIZES)


def _reason(value: Any) -> list[Any]:
    if not isinstance(value, list) or not value:
        raise ValidationError(_("A reason is a list: its name, then the entrants that it names."))
    name, entrants = _REASON_NAME.read(value[0]), IDS.read(value[1:])
    wanted = REASON_SIZES[name]
    if not (entrants if wanted is None else len(entrants) == wanted):
        sentence = _("“%(reason)s” names the wrong number of entrants.")
        raise ValidationError(sentence % {"reason": name})
    return [name, *entrants]


_MARKS = dict(zip("1=0+-WDL", ("1", "1/2", "0", "1F", "0F", "1U", "1/2U", "0U"), strict=True))
_RESULT = named(
    {PENDING: "pending", POSTPONED: "postponed", "10": "1-0", "==": "1/2-1/2", "01": "0-1"}
    | {code: "-".join(_MARKS[c] for c in code) for code in sorted(CODES - {PENDING, POSTPONED})}
)
_COLOURS = {"w": "white", "b": "black"}
_BYES = {"U": "allocated", "F": "full-point", "H": "half-point", "Z": "zero-point", "R": "rest"}
_SYSTEM = Kind(lambda value: words(*FORMATS).read(value))
_TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
_REASONS = Key("reasons", list_of(Kind(_reason), 50), [])
_BY_HAND = Key("manual", FLAG, False)
_COUNT = whole()
_OPTIONAL_COUNT = optional(_COUNT)
_ASKS = words("no", "optional", "required")

KEYS: Mapping[type[Model], Mapping[str, Key]] = {
    models.Tournament: {
        "name": Key("name", TEXT),
        "venue": Key("venue", TEXT),
        "first_day": Key("starts_on", optional(DAY)),
        "last_day": Key("ends_on", optional(DAY)),
        "minutes": Key("minutes", _OPTIONAL_COUNT),
        "increment": Key("increment", _OPTIONAL_COUNT),
        "category": Key("category", words("bullet", "blitz", "rapid", "classic", or_none=True)),
        "boards_in_a_match": Key("boards", _COUNT),
        "variant": Key("variant", words("standard", "chess960", "bughouse")),
        "first_board": Key("first_board", _COUNT),
        "federation": Key("federation", TEXT),
        "chief_arbiter": Key("arbiter", TEXT),
        "deputy_arbiters": Key("deputies", LINES),
        "rate_of_play": Key("rate_of_play", TEXT),
        "listed": Key("listed", FLAG),
        "short_names": Key("short_names", FLAG),
        "surname_first": Key("surname_first", FLAG, False),
        "takes_sign_ups": Key("takes_sign_ups", FLAG),
        "takes_reports": Key("takes_reports", FLAG),
        "embeddable": Key("embeddable", FLAG, False),
        "language": Key("language", TEXT, "en-gb"),
        "announcement": Key("announcement", LINES),
        "timer_ends_at": Key("timer_ends_at", optional(MOMENT)),
        "timetable": Key("timetable", list_of(TEXT, MAX_TIMETABLED_ROUNDS), []),
        "entry_fee": Key("fee", TEXT, ""),
        "sign_up_asks_club": Key("asks_club", _ASKS, "optional"),
        "sign_up_asks_born": Key("asks_birth_date", _ASKS, "no"),
        "sign_up_asks_fide_id": Key("asks_fide_id", _ASKS, "no"),
        "sign_up_asks_national_id": Key("asks_national_id", _ASKS, "no"),
        "sign_up_most_byes": Key("most_byes_asked", _OPTIONAL_COUNT, None),
        "sign_up_most_entries": Key("most_entries", _OPTIONAL_COUNT, None),
        "sign_up_closes_at": Key("sign_up_closes_at", optional(MOMENT), None),
        "prize_currency": Key("prize_currency", TEXT, ""),
        "prize_sharing": Key("prize_sharing", words("equal", "hort", "none"), "equal"),
        "several_trophies": Key("several_trophies", FLAG, False),
        "finished": Key("finished", FLAG),
    },
    models.Entrant: {
        "id": Key("entry", ID),
        "team": Key("name", TEXT, ""),
        "status": Key("status", words("here", "away", "left"), "here"),
        "house_player": Key("house", FLAG, False),
        "takes_no_prize": Key("takes_no_prize", FLAG, False),
        "fixed_board": Key("fixed_board", _OPTIONAL_COUNT, None),
        "free_since": Key("free_since", optional(MOMENT), None),
    },
    models.Player: {
        "name": Key("name", TEXT),
        "rating": Key("rating", _OPTIONAL_COUNT, None),
        "k_factor": Key("k_factor", _OPTIONAL_COUNT, None),
        "club": Key("club", TEXT, ""),
        "tag": Key("tag", TEXT, ""),
        "title": Key("title", words(*_TITLES, or_none=True), ""),
        "federation": Key("federation", TEXT, ""),
        "fide_id": Key("fide_id", DIGITS, ""),
        "sex": Key("sex", named({"w": "female", "m": "male", "": None}), ""),
        "born": Key("birth_date", BIRTH, ""),
        "age": Key("age", TEXT, ""),
        "section": Key("section", TEXT, ""),
        "national_id": Key("national_id", TEXT, ""),
        "paid": Key("paid", named({"yes": "yes", "no": "no", "off": "waived", "": None}), ""),
        "note": Key("note", TEXT, ""),
        "public_name": Key("public_name", TEXT, ""),
        "member": Key("member_key", MEMBER_KEY, ""),
    },
    models.KeepApart: {
        "name": Key("name", TEXT, ""),
        "first_round": Key("first_round", whole(1), 1),
        "last_round": Key("last_round", optional(whole(1)), None),
    },
    models.KeptApart: {},
    models.SignUp: {
        "name": Key("name", TEXT),
        "rating": Key("rating", _OPTIONAL_COUNT, None),
        "club": Key("club", TEXT, ""),
        "born": Key("birth_date", BIRTH, ""),
        "fide_id": Key("fide_id", DIGITS, ""),
        "national_id": Key("national_id", TEXT, ""),
        "byes": Key("byes", list_of(whole(1, MAX_SWISS_ROUNDS), MAX_SWISS_ROUNDS), []),
        "at": Key("at", MOMENT),
    },
    models.Prize: {
        "name": Key("name", TEXT, ""),
        "places": Key("places", PLACES),
        "counted_for_a_club": Key("counted", _OPTIONAL_COUNT, None),
        "rating_from": Key("rating_from", _OPTIONAL_COUNT, None),
        "rating_under": Key("rating_under", _OPTIONAL_COUNT, None),
        "unrated": Key("unrated", words("below", "never", "only"), "below"),
        "age_from": Key("age_from", _OPTIONAL_COUNT, None),
        "age_to": Key("age_to", _OPTIONAL_COUNT, None),
        "sex": Key("sex", named({"w": "female", "m": "male", "": None}), ""),
        "tag": Key("tag", TEXT, ""),
        "club": Key("club", TEXT, ""),
    },
    models.PrizeRuling: {
        "place": Key("place", _COUNT),
        "part": Key("part", words("cash", "trophy")),
        "club": Key("club", TEXT, ""),
    },
    models.AbsenceRequest: {
        "round": Key("round_number", whole(1)),
        "kind": Key("kind", named({"H": "half-point", "F": "full-point"})),
        "at": Key("at", MOMENT),
    },
    models.Stage: {
        "system": Key("system", _SYSTEM),
        "rules_edition": Key("rules_edition", words("2026")),
        "random_seed": Key("random_seed", whole(0, 2**31 - 1)),
        "starting_order": Key("order", words("rating", "listed", "shuffled", or_none=True)),
        "initial_colour": Key("initial_colour", named(_COLOURS)),
        "tiebreaks": Key("tiebreaks", list_of(TEXT, 50)),
        "points_for_win": Key("win_points", POINTS),
        "points_for_draw": Key("draw_points", POINTS),
        "points_for_loss": Key("loss_points", POINTS),
        "points_for_bye": Key("bye_points", POINTS),
        "points_for_absence": Key("absence_points", POINTS),
        "points_for_rest": Key("rest_points", POINTS),
        "game_points_first": Key("game_points_first", FLAG),
        "planned_rounds": Key("planned_rounds", _OPTIONAL_COUNT),
        "baku_acceleration": Key("baku", FLAG),
        "clubs_apart_rounds": Key("clubs_apart_rounds", _COUNT),
        "shows_rating_changes": Key("shows_rating_changes", FLAG, False),
        "percentage": Key("percentage", words("shown", "ranks", or_none=True), ""),
        "minimum_games": Key("minimum_games", _COUNT, 0),
        "rematch_gap": Key("rematch_gap", _COUNT, 4),
        "value_of_first_place": Key("keizer_first_value", _OPTIONAL_COUNT, None),
        "without_own_value": Key("keizer_without_own_value", FLAG, False),
        "share_for_bye": Key("keizer_bye", words(*SHARES), "2/3"),
        "share_for_duty": Key("keizer_duty", words(*SHARES), "2/3"),
        "share_with_notice": Key("keizer_notice", words(*SHARES), "1/3"),
        "share_without_notice": Key("keizer_absence", words(*SHARES), "0"),
        "most_absences": Key("keizer_most_absences", _OPTIONAL_COUNT, None),
        "absences_in_person": Key("absences_in_person", FLAG, False),
        "colour_preferences": Key("colour_preferences", words("a", "b", "none"), "a"),
        "first_score_only": Key("first_score_only", FLAG, False),
        "cycles": Key("cycles", _COUNT),
        "plain_round_order": Key("plain_order", FLAG),
        "random_last_colours": Key("random_last_colours", FLAG),
        "drop_early_leavers": Key("drop_early_leavers", FLAG),
        "groups": Key("groups", _COUNT),
        "games_in_a_match": Key("legs", _COUNT),
        "third_place_match": Key("third_place", FLAG),
        "arena_minutes": Key("arena_minutes", _COUNT, ARENA_MINUTES),
        "pairs_by_itself": Key("pairs_by_itself", FLAG, False),
        "qualifiers_per_group": Key("qualifiers", _COUNT),
        "order_at_the_line": Key("line_order", IDS),
        "passed_over_at_the_line": Key("passed_over", IDS),
        "minutes": Key("minutes", _OPTIONAL_COUNT),
        "increment": Key("increment", _OPTIONAL_COUNT),
    },
    models.Seed: {
        "group": Key("group", whole(1, 16), 1),
        "number": Key("number", ID),
        "virtual_points": Key("virtual_points", list_of(POINTS, MAX_SWISS_ROUNDS), []),
    },
    models.Round: {
        "number": Key("number", whole(1)),
        "state": Key("state", words("planned", "draft", "published")),
        "times_published": Key("version", _COUNT),
        "departure": Key(
            "departure", named({"club": "club-system", "manual": "by-hand", "": None}), ""
        ),
        "date": Key("date", optional(DAY), None),
        "chess960_position": Key("start_position", _OPTIONAL_COUNT, None),
    },
    models.Match: {
        "table": Key("table", whole(1)),
        "by_hand": _BY_HAND,
        "decider": Key("decider", words("armageddon", "lots", or_none=True), ""),
        "decider_winner": Key("decider_winner", named({**_COLOURS, "": None}), ""),
        "reasons": _REASONS,
    },
    models.Seat: {"kind": Key("kind", named(_BYES)), "by_hand": _BY_HAND, "reasons": _REASONS},
    models.Game: {
        "game": Key("leg", whole(1, 40), 1),
        "board": Key("board", whole(1), 1),
        "swapped": Key("swapped", FLAG, False),
        "result": Key("result", _RESULT),
        "awarded": Key("awarded", FLAG, False),
    },
    models.Friendly: {"result": Key("result", _RESULT)},
    models.Report: {
        "by": Key("colour", named(_COLOURS)),
        "result": Key("result", _RESULT),
        "at": Key("at", MOMENT),
    },
}
