"""How a Keizer score adds up, round by round."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pairing.keizer import Ladder, Term, working
from pairing.keizer.rules import rules_of
from pairing.scoring import DRAWS, LOSSES, WINS, Outcome
from tournaments.text.figures import figure
from tournaments.text.shares import share_text

if TYPE_CHECKING:
    from tournaments.event import Group

_GAMES = {
    **dict.fromkeys(WINS, gettext_lazy("Won against %(name)s")),
    **dict.fromkeys(DRAWS, gettext_lazy("Drew with %(name)s")),
    **dict.fromkeys(LOSSES, gettext_lazy("Lost to %(name)s")),
    Outcome.FORFEIT_WIN: gettext_lazy("Won by forfeit against %(name)s"),
    Outcome.FORFEIT_LOSS: gettext_lazy("Lost by forfeit against %(name)s"),
    Outcome.PENDING: gettext_lazy("Playing %(name)s"),
    Outcome.POSTPONED: gettext_lazy("Postponed against %(name)s"),
}


@dataclass(frozen=True)
class ScoreRow:
    round: str  # empty for what belongs to no round
    what: str  # the game, or the reason for having none
    note: str
    product: str  # such as "½ × 12"; empty where the amount is the whole value, or nothing
    amount: str


@dataclass(frozen=True)
class ScoreWorking:
    rows: list[ScoreRow]
    total: str
    notes: list[str]


def score_working(group: Group, ladder: Ladder, number: int) -> ScoreWorking:
    history, value = group.played_history, ladder.values[number]
    rules = rules_of(history)
    rows = [_row(group, term) for term in working(history, ladder, number)]
    if rules.own_value:
        rows.insert(0, ScoreRow("", _("Own value"), "", "", str(value)))
    notes = [
        _(
            "First place has the value %(top)d, and each place below it 1 less. "
            "This player’s value is now %(own)d."
        )
        % {"top": rules.top_value(len(history.players)), "own": value},
        _(
            "A win earns the opponent’s present value, and a draw half of it. A round without a "
            "game earns a share of one’s own value. So earlier rounds change as the ladder moves."
        ),
    ]
    return ScoreWorking(rows, figure(ladder.score(number)), notes)


def _row(group: Group, term: Term) -> ScoreRow:
    record = term.record
    if record.opponent:
        what = _GAMES[record.outcome] % {"name": group.competitors[record.opponent].name}
    elif record.outcome is Outcome.ZERO_BYE:
        what = _("Absent without notice, or not yet joined")
    else:
        what = group.phase.format.bye_label(record.outcome)
    note = ""
    if term.is_over_limit:
        note = _("past the limit on absences")
    elif record.opponent and term.is_own_value and term.share:
        note = _("counts as an absence")
    product = "" if term.share in (0, 1) else f"{share_text(term.share)} × {term.value}"
    return ScoreRow(str(term.round), what, note, product, figure(term.amount))
