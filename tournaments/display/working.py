"""A tie-break's working in words: its terms, and the steps from them to the value."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from pairing.places import working
from pairing.scoring import Outcome
from pairing.tiebreaks import CATALOGUE, Combine, Measure, Term, Working, parse
from tournaments.event import Group, StandingsLine
from tournaments.text.figures import figure
from tournaments.text.names import join_names
from tournaments.text.tiebreak_names import tiebreak_name

_MEASURES = {
    Measure.COUNT: pgettext_lazy("heading: whether a round counts", "Counts"),
    Measure.POINTS: gettext_lazy("Points scored"),
    Measure.MATCH_POINTS: gettext_lazy("Match points"),
    Measure.GAME_POINTS: gettext_lazy("Game points"),
    Measure.STANDARD_POINTS: gettext_lazy("Standard points"),
    Measure.RUNNING_SCORE: gettext_lazy("Score so far"),
    Measure.BOARD: gettext_lazy("Board"),
    Measure.OPPONENT_SCORE: gettext_lazy("Their score"),
    Measure.OPPONENT_MATCH_POINTS: gettext_lazy("Their match points"),
    Measure.OPPONENT_GAME_POINTS: gettext_lazy("Their game points"),
    Measure.OPPONENT_BUCHHOLZ: gettext_lazy("Their Buchholz"),
    Measure.OPPONENT_CUMULATIVE: gettext_lazy("Their cumulative"),
    Measure.OPPONENT_RATING: gettext_lazy("Their rating"),
    Measure.OPPONENT_PERFORMANCE: gettext_lazy("Their performance"),
    Measure.EXPECTED_SCORE: gettext_lazy("Expected score"),
}
_OUTCOMES = {
    Outcome.WIN: gettext_lazy("won"),
    Outcome.UNRATED_WIN: gettext_lazy("won"),
    Outcome.DRAW: gettext_lazy("drew"),
    Outcome.UNRATED_DRAW: gettext_lazy("drew"),
    Outcome.LOSS: gettext_lazy("lost"),
    Outcome.UNRATED_LOSS: gettext_lazy("lost"),
    Outcome.FORFEIT_WIN: gettext_lazy("won by forfeit"),
    Outcome.FORFEIT_LOSS: gettext_lazy("lost by forfeit"),
    Outcome.PENDING: gettext_lazy("still playing"),
    Outcome.POSTPONED: gettext_lazy("postponed"),
    Outcome.ALLOCATED_BYE: gettext_lazy("Bye"),
    Outcome.FULL_BYE: gettext_lazy("Full-point bye"),
    Outcome.HALF_BYE: gettext_lazy("Half-point bye"),
    Outcome.ZERO_BYE: gettext_lazy("Not paired"),
    Outcome.REST: pgettext_lazy("free round", "Rest"),
}


@dataclass(frozen=True)
class TermRow:
    """A term, as a row."""

    number: int  # of the round, or the board
    opponent: str
    outcome: str
    product: str  # such as "3 × ½"; empty for a single factor
    amount: str
    cut: bool
    mark: str  # points to a footnote


@dataclass(frozen=True)
class TiebreakWorking:
    name: str
    value: str
    heading: str
    by_board: bool
    entries: list[TermRow]
    steps: list[tuple[str, str]]
    notes: list[str]


def explain(group: Group, line: StandingsLine) -> list[TiebreakWorking]:
    """Each of the line's tie-breaks, in order."""
    if not group.phase.columns:
        return []
    workings = working(group.counted_history, line.standing.player, unranked=group.unranked)
    return [
        TiebreakWorking(
            name=tiebreak_name(each.code),
            value=figure(each.value) or "–",
            heading=" × ".join(str(_MEASURES[measure]) for measure in each.measures),
            by_board=any(term.board for term in each.terms),
            entries=[_term_row(group, line, term) for term in each.terms],
            steps=list(_steps(each)) if each.terms else [],
            notes=[*_summary(group, line, each), *_footnotes(each)],
        )
        for each in workings
    ]


def _term_number(group: Group, line: StandingsLine, term: Term) -> int:
    if not term.round:
        return term.board or 0
    sheets = group.phase.flow.rounds_of(group, line.competitor)
    return max(
        (n for n, s in sheets.items() if s.number <= group.sheets[term.round - 1].number), default=0
    )


def _term_row(group: Group, line: StandingsLine, term: Term) -> TermRow:
    return TermRow(
        number=_term_number(group, line, term),
        opponent=group.competitors[term.opponent].name if term.opponent else "",
        outcome=str(_OUTCOMES[term.outcome]) if term.outcome else "",
        product=" × ".join(map(figure, term.factors)) if len(term.factors) > 1 else "",
        amount=figure(term.amount),
        cut=term.cut,
        mark="*" if term.dummy else "†" if term.adjusted else "",
    )


def _steps(each: Working) -> Iterator[tuple[str, str]]:
    amounts = [term.amount for term in each.terms if not term.cut]
    total = sum(amounts, Fraction(0))
    yield _("Total"), figure(total)
    if each.combine in (Combine.MEAN, Combine.ROUNDED_MEAN) and each.value is not None:
        rounded = each.combine is Combine.ROUNDED_MEAN
        label = _("Divided by %(count)d, rounded") if rounded else _("Divided by %(count)d")
        yield label % {"count": len(amounts)}, figure(each.value - each.offset)
    if each.divisor != 1:
        yield _("Divided by %(count)d") % {"count": each.divisor}, figure(total / each.divisor)
    if each.offset:
        yield _offset_label(each), f"{'+' if each.offset > 0 else '−'}{figure(abs(each.offset))}"
        yield tiebreak_name(each.code), figure(each.value)


def _offset_label(each: Working) -> str:
    if each.target is not None:
        scored = {"score": figure(each.target), "games": len(each.terms)}
        return _("For scoring %(score)s out of %(games)d") % scored
    return _("The other score") if each.offset > 0 else _("Points from unplayed rounds")


def _summary(group: Group, line: StandingsLine, each: Working) -> Iterator[str]:
    if each.combine is Combine.DROPPED:
        yield _("Not used, because not everyone has a rating.")
    elif each.combine in (Combine.ENCOUNTER, Combine.BOARDS):
        yield _among_the_tied(group, line, each)
    elif each.combine is Combine.GIVEN:
        yield _("Taken from the list of entries: there is nothing to add up.")
    elif not each.terms:
        yield _("No round counts towards it so far.")
    elif each.combine is Combine.PERFECT:
        yield _(
            "%(rating)s is the lowest rating that would expect the %(score)s scored in these games."
        ) % {"rating": figure(each.value), "score": figure(each.target)}
    code = parse(each.code)
    if code.tiebreak.lower_first != code.reverse:
        yield _("Lower is better.")


def _among_the_tied(group: Group, line: StandingsLine, each: Working) -> str:
    others = [group.competitors[n].name for n in each.tied if n != line.standing.player]
    if not others:
        return _("Not needed: nobody was still level.")
    names = join_names(others[:5])
    if more := len(others[5:]):
        wording = ngettext("%(names)s and %(count)d more", "%(names)s and %(count)d more", more)
        names = wording % {"names": names, "count": more}
    facts = {"names": names, "place": figure(each.value), "count": len(each.tied)}
    if each.combine is Combine.BOARDS:
        parted = _("Level with %(names)s. The points by board give place %(place)s of %(count)d.")
        level = _("Level with %(names)s. The points by board part nobody.")
    else:
        parted = _("Level with %(names)s. Their own results give place %(place)s of %(count)d.")
        level = _("Level with %(names)s. The results between them, if any, part nobody.")
    return (level if each.value is None else parted) % facts


def _footnotes(each: Working) -> Iterator[str]:
    fide = CATALOGUE[parse(each.code).name].fide
    if any(term.dummy for term in each.terms):
        stand_in = _(
            "An unplayed round counts as a game against someone on the player’s own score, "
            "but no more than the absent opponent’s, or than a draw in every round for a bye."
        )
        yield "* " + (stand_in if fide else _("An unplayed round counts nothing."))
    if any(term.adjusted for term in each.terms):
        yield "† " + _(
            "Not their score in the standings: this tie-break values some of their rounds, "
            "such as unplayed ones, as draws."
        )
