"""What the readers of rating lists share."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournaments.playerlist import Question
from tournaments.playerlist.reading import excerpt

_MOST_SKIPPED = 0.02  # of a list's lines: beyond that it is damaged, or of another layout
_MOST_NOTED = 5


class ListError(Exception):
    """The list was not loaded. The message says why; `questions` may need answers first."""

    def __init__(self, message: str, questions: Sequence[Question] = ()) -> None:
        super().__init__(message)
        self.questions = questions


@dataclass
class Remarks:
    """What a reader has to tell besides the players."""

    questions: list[Question] = field(default_factory=list)  # each with the answer that was used
    faults: int = 0  # lines that could not be read in full
    first_faults: list[str] = field(default_factory=list)

    def add_fault(self, line: int, text: str, why: str) -> None:
        self.faults += 1
        if len(self.first_faults) < _MOST_NOTED:
            about = {"line": line, "text": excerpt(text), "why": why}
            self.first_faults.append(_("Line %(line)d (%(why)s): %(text)s") % about)

    def require_few_faults(self, players: int) -> None:
        if self.faults > max(1, players * _MOST_SKIPPED) or (self.faults and not players):
            message = _("Too many lines of this file cannot be read (%(count)d). %(first)s")
            about = {"count": self.faults, "first": self.first_faults[0]}
            raise ListError(message % about, self.questions)

    @property
    def notes(self) -> list[str]:
        if not self.faults:
            return []
        return [_("Lines left out: %(count)d.") % {"count": self.faults}, *self.first_faults]
