"""A stage's bracket, with its names and scores."""

from pairing.scoring import FORFEITS, Outcome
from tournaments.display.brackets import Drawing, draw_bracket
from tournaments.display.crosstable_data import share_of
from tournaments.event import Event, Phase, Side
from tournaments.text.localised import colon


def knockout_phase(event: Event) -> Phase | None:
    return next((p for p in event.phases if p.format.has_bracket and p.begun), None)


def drawing(phase: Phase) -> Drawing | None:
    """None until the draw is public."""
    bracket = phase.format.bracket(phase) if phase.published else None
    if bracket is None:
        return None
    group = phase.groups[0]
    scores = {
        (sheet.index, group.numbers[side.competitor.id]): _score(side)
        for sheet in phase.published
        for table in sheet.tables
        for side in table.sides
        if table.result
    }
    names = {number: competitor.name for number, competitor in group.competitors.items()}
    return draw_bracket(bracket, names, scores)


def deciders(phase: Phase) -> list[str]:
    """What settled each level match."""
    return [
        f"{sheet.title}, {table.winner.competitor.name}{colon()} {table.settled_by}"
        for sheet in phase.published
        for table in sheet.tables
        if table.winner and table.settled_by
    ]


def _score(side: Side) -> str:
    if side.outcome in FORFEITS:
        return "+" if side.outcome is Outcome.FORFEIT_WIN else "−"
    score = share_of(side)
    return f"{score}*" if side.table.settled_by and side is side.table.winner else score
