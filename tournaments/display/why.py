"""“Why this pairing?”: the reasons stored with a table or a bye, in words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from pairing.by_hand import BREACHES
from pairing.pairs import Why
from pairing.scoring import Outcome
from tournaments.event import Competitor, Sheet, Side, SittingOut
from tournaments.text.figures import figure, points_text
from tournaments.text.localised import plural_count
from tournaments.text.phrases import some_of

_WHYS = {why.value: why for why in Why}
_CONCESSIONS = {why.value for why in BREACHES - {Why.COLOUR_BREACH}}
# `first` and `second` are the reason's players, and `names` all of them.
_SENTENCES = {
    Why.FIRST_ROUND_HALVES: gettext_lazy(
        "In round 1 the top half of the starting list meets the bottom half."
    ),
    Why.NEIGHBOURS: gettext_lazy("They were next to each other in the list, by score and seed."),
    Why.SAME_SCORE: gettext_lazy("They were in the same score group."),
    Why.FLOAT: gettext_lazy("%(first)s floated down from a higher score group to meet %(second)s."),
    Why.ACCELERATED: gettext_lazy("The acceleration gave %(names)s virtual points for this round."),
    Why.REMATCH_AVOIDED: gettext_lazy(
        "%(first)s would have met %(second)s, but they have already played each other."
    ),
    Why.KEPT_APART: gettext_lazy("%(first)s would have met %(second)s, but they are kept apart."),
    Why.COLOUR_CLASH_AVOIDED: gettext_lazy(
        "%(first)s would have met %(second)s, but both were due the same colour."
    ),
    Why.FLOAT_REPEAT_AVOIDED: gettext_lazy(
        "%(first)s floated in one of the last two rounds, and is spared another float."
    ),
    Why.REST_OF_FIELD: gettext_lazy(
        "The natural order was changed so that the other boards pair well."
    ),
    Why.LOOK_AHEAD: gettext_lazy(
        "Looking ahead, the natural pairing would have left a later round impossible to pair."
    ),
    Why.COLOUR_BY_NUMBER: gettext_lazy(
        "Neither had played a game, so the colours follow from the starting order."
    ),
    Why.BOTH_COLOURS: gettext_lazy("Each has White in one of the two games."),
    Why.STARTS_WITH_BLACK: gettext_lazy(
        "%(first)s starts with Black, having started with White more often or more recently."
    ),
    Why.BYE_LOWEST: gettext_lazy(
        "The field was odd, and %(one)s was the lowest placed of those who could have the bye."
    ),
    Why.BYE_PASSED_OVER: gettext_lazy("Placed lower, but barred from another bye: %(names)s."),
    Why.BYE_MOVED_UP: gettext_lazy(
        "The field was odd, and the bye moved up the list: the rest could not be paired as well "
        "without %(names)s."
    ),
    Why.BYE_BY_CRITERIA: gettext_lazy(
        "The field was odd, and FIDE’s criteria chose %(one)s among those on the same score."
    ),
    Why.AMONG_THE_REST: gettext_lazy(
        "Part of the round was already set, so the pairing chose only among those who were left."
    ),
    Why.NEXT_ON_LADDER: gettext_lazy(
        "%(first)s was the highest on the ladder still to be paired, "
        "and %(second)s the next who could be their opponent."
    ),
    Why.PASSED_AS_RECENT: gettext_lazy("Passed over, having met %(first)s lately: %(others)s."),
    Why.PASSED_AS_APART: gettext_lazy("Passed over, being kept apart from %(first)s: %(others)s."),
    Why.PASSED_FOR_THE_REST: gettext_lazy(
        "Passed over, as a rule would then have had to bend further down: %(others)s."
    ),
    Why.WHITE_BY_REVERSAL: gettext_lazy(
        "%(first)s has White, having had Black when they last met."
    ),
    Why.WHITE_BY_BALANCE: gettext_lazy("%(first)s has White, with the lower balance of Whites."),
    Why.WHITE_AFTER_BLACK: gettext_lazy("%(first)s has White, having had Black last time."),
    Why.WHITE_AS_LOWER: gettext_lazy(
        "Their earlier colours did not decide, so %(first)s has White as the lower on the ladder."
    ),
    Why.BYE_FEWEST: gettext_lazy(
        "The field was odd, and %(one)s was the lowest on the ladder of those with the fewest byes."
    ),
    Why.BYE_HAD_MORE: gettext_lazy("Lower on the ladder, but with more byes: %(names)s."),
    Why.EARLY_REMATCH: gettext_lazy(
        "%(one)s and %(other)s meet again sooner than the gap between rematches allows."
    ),
    Why.UPFLOAT: gettext_lazy("%(first)s moved up from a lower score group to meet %(second)s."),
    Why.COLOUR_DIFFERENCE: gettext_lazy(
        "Neither had a colour preference, and White went to %(first)s, "
        "with the lower count of Whites minus Blacks."
    ),
    Why.COLOURS_EXCHANGED: gettext_lazy(
        "Neither had a colour preference, so they swap the colours that they had when those last "
        "differed."
    ),
    Why.BYE_LOWEST_TEAM: gettext_lazy(
        "The field was odd, and %(one)s was first in line of those who could have the bye: it goes "
        "by lowest score, then most matches played, then last in the starting order."
    ),
    Why.BOTH_WAITING: gettext_lazy(
        "Both were waiting. Those who wait are paired by nearness of score, with new opponents "
        "preferred."
    ),
    Why.WAITED_LONGEST: gettext_lazy(
        "Not everyone could be paired, and nobody had waited longer than %(first)s."
    ),
    Why.FIRST_MEETING: gettext_lazy("They had not played each other yet."),
    Why.MET_BEFORE: gettext_lazy("They had played each other, but each had a game since."),
    Why.REMATCH: gettext_lazy("%(one)s and %(other)s have already played each other."),
    Why.SECOND_BYE: gettext_lazy("%(one)s has already had a bye, or a win without playing."),
    Why.NOT_KEPT_APART: gettext_lazy("%(one)s and %(other)s were to be kept apart."),
}
# For when the first has White, and Black.
_BY_COLOUR = {
    Why.COLOUR_DUE: (
        gettext_lazy("%(first)s was due White."),
        gettext_lazy("%(first)s was due Black."),
    ),
    Why.COLOUR_YIELDED: (
        gettext_lazy("Both were due White, and %(first)s had the better claim to it."),
        gettext_lazy("Both were due Black, and %(first)s had the better claim to it."),
    ),
    Why.COLOUR_ALTERNATED: (
        gettext_lazy(
            "Neither had a colour preference, and %(first)s has White after the other colour in "
            "its last match."
        ),
        gettext_lazy(
            "Neither had a colour preference, and %(first)s has Black after the other colour in "
            "its last match."
        ),
    ),
    Why.COLOUR_BREACH: (
        gettext_lazy(
            "%(first)s gets White a third time running, or three times more than the other colour."
        ),
        gettext_lazy(
            "%(first)s gets Black a third time running, or three times more than the other colour."
        ),
    ),
}


def explain(place: Side | SittingOut) -> str:
    """Why someone has this opponent and colour, or this bye."""
    if isinstance(place, Side):
        sheet, manual = place.table.sheet, place.table.match.manual
        reasons, seated = place.table.match.reasons, [s.competitor for s in place.table.sides]
    elif place.outcome is not Outcome.ALLOCATED_BYE:
        return _left_out(place) % {"name": place.competitor}
    else:
        sheet, manual = place.sheet, place.seat.manual
        reasons, seated = place.seat.reasons, [place.competitor]
    said = _sentences(sheet, reasons, seated)
    if manual:
        said.insert(0, _("The organiser chose this by hand."))
    elif _CONCESSIONS & _codes(reasons) and Why.AMONG_THE_REST.value not in _codes(reasons):
        said.append(_("The round could not be paired without bending a rule."))
    return " ".join(said) or _("No reasons are on record for this pairing.")


def warnings(sheet: Sheet, reasons: Iterable[Any], seated: Sequence[Competitor]) -> list[str]:
    """The rules that a table, White first, or a bye would bend."""
    return _sentences(sheet, [r for r in reasons if _WHYS[r[0]] in BREACHES], seated)


def listed(names: Sequence[object]) -> str:
    """A few names, and a count of the rest."""
    return str(some_of(list(map(str, names))))


def _codes(reasons: Iterable[Any]) -> set[str]:
    return {reason[0] for reason in reasons}


def _left_out(bye: SittingOut) -> str:
    if not bye.seat.manual:
        return str(bye.sheet.phase.format.absences.reason)
    if bye.outcome is Outcome.ZERO_BYE:
        return _("%(name)s did not come, and the opponent was given another game.")
    if bye.outcome is Outcome.FULL_BYE:  # perhaps for a forfeit whose loser then played another
        return _("%(name)s had no game in this round, and the organiser gave these points for it.")
    return _("%(name)s missed this round, and the organiser gave these points for it.")


def _sentences(sheet: Sheet, reasons: Iterable[Any], seated: Sequence[Competitor]) -> list[str]:
    by_entry = {c.entrant.entry: c for c in sheet.event.competitors.values()}
    return [
        _sentence(sheet, _WHYS[why], [by_entry.get(entry) for entry in entries], seated)
        for why, *entries in reasons
        if why in _WHYS
    ]


def _sentence(
    sheet: Sheet, why: Why, named: Sequence[Competitor | None], seated: Sequence[Competitor]
) -> str:
    gone = _("someone since removed")
    names = [competitor.name if competitor else gone for competitor in named]
    first, second, *_rest = *names, gone, gone
    words = {
        "first": first,
        "second": second,
        "names": listed(names),
        "others": listed(names[1:]),
        "one": seated[0].name,
        "other": seated[-1].name,
    }
    if why is Why.COLOUR_DUE and len(named) == 2:
        return _("%(one)s was due White and %(other)s Black.") % words
    if why in _BY_COLOUR:
        white, black = _BY_COLOUR[why]
        return str(white if named and named[0] is seated[0] else black) % words
    if why in (Why.SAME_SCORE, Why.FLOAT, Why.UPFLOAT):
        return _with_scores(sheet, why, named or seated, words)
    return str(_SENTENCES[why]) % words


def _with_scores(
    sheet: Sheet, why: Why, pair: Sequence[Competitor | None], words: Mapping[str, str]
) -> str:
    """Quotes the scores, unless virtual points or a later correction make them misleading."""
    scores = [sheet.scores_before[c.id] for c in pair if c and c.id in sheet.scores_before]
    if len(scores) == 2:
        high, low = points_text(max(scores)), points_text(min(scores))
        if why is Why.SAME_SCORE and scores[0] == scores[1]:
            return ngettext(
                "They were in the same score group, on %(points)s point.",
                "They were in the same score group, on %(points)s points.",
                plural_count(scores[0]),
            ) % {"points": figure(scores[0])}
        if why is Why.FLOAT and scores[0] > scores[1]:
            # Translators: %(high)s and %(low)s are scores, such as "2½ points".
            sentence = _("%(first)s, on %(high)s, floated down to meet %(second)s, on %(low)s.")
            return sentence % {**words, "high": high, "low": low}
        if why is Why.UPFLOAT and scores[0] < scores[1]:
            # Translators: %(high)s and %(low)s are scores, such as "2½ points".
            sentence = _("%(first)s, on %(low)s, moved up to meet %(second)s, on %(high)s.")
            return sentence % {**words, "high": high, "low": low}
    return str(_SENTENCES[why]) % words
