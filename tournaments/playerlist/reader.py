"""Reads pasted text or an uploaded file into a list of players."""

from django.utils.translation import gettext as _

from tournaments.playerlist.entries import checked_entries
from tournaments.playerlist.layout import find_table
from tournaments.playerlist.limits import MAX_LINES, MAX_PLAYERS
from tournaments.playerlist.lines import typed_lines
from tournaments.playerlist.reading import LookUpId, RawPlayer, ReadingState
from tournaments.playerlist.results import Answers, PlayerList, Problem, UnreadableListError
from tournaments.playerlist.tables import table_records
from tournaments.playerlist.team_rows import roster_lines
from tournaments.playerlist.typed import typed_records
from tournaments.playerlist.uploads import chosen_text
from tournaments.text.localised import grouped

_NO_ANSWERS = Answers()


def read_players(
    source: str | bytes,
    *,
    teams: bool = False,
    answers: Answers = _NO_ANSWERS,
    look_up_id: LookUpId | None = None,
) -> PlayerList:
    """Read pasted text, or an upload's bytes. Whatever is wrong comes back as a problem."""
    reading = ReadingState(answers, teams, look_up_id)
    try:
        text = _trimmed(chosen_text(source, reading))
        entries = checked_entries(_records(text, reading), reading)
    except UnreadableListError as error:
        questions = tuple(question for question in reading.questions.values() if question.answer)
        return PlayerList(problems=(Problem(None, str(error)),), questions=questions)
    return PlayerList(
        entries=tuple(entries),
        problems=tuple(sorted(reading.problems, key=lambda problem: problem.line or 0)),
        columns=tuple(reading.columns),
        questions=tuple(reading.questions.values()),
        skipped=tuple(sorted(reading.skipped)),
        guesses=tuple(sorted(reading.guesses, key=lambda guess: guess[0])),
        blocks=tuple(reading.blocks),
        left_out=tuple(reading.left_out),
    )


def _records(text: str, reading: ReadingState) -> list[RawPlayer]:
    table = find_table(text)
    if not table:
        return typed_records(typed_lines(text, reading), reading)
    if reading.teams and (lines := roster_lines(table, reading)):
        return typed_records(lines, reading)
    return table_records(table, reading)


def _trimmed(text: str) -> str:
    """Without the empty rows that a spreadsheet may add by the million."""
    end = text.find("\n", len(text.rstrip(" \t\n,;")))
    text = text if end < 0 else text[:end]
    if text.count("\n") >= MAX_LINES:
        message = _("This list has more than %(lines)s lines; the limit is %(limit)s players.")
        raise UnreadableListError(
            message % {"lines": grouped(MAX_LINES), "limit": grouped(MAX_PLAYERS)}
        )
    return text
