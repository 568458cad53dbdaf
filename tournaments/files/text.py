"""Standings, pairings and crosstable to paste into a chat.

A chat's letters differ in width, so nothing here is lined up in columns.
"""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from pairing.scoring import Colour
from tournaments.display.standings import standings_title
from tournaments.event import Board, Event, Sheet, StandingsLine, Table
from tournaments.files.crosstable import by_rounds, colour_letter, forfeit_letter
from tournaments.files.tables import begun_groups, group_heading
from tournaments.text.figures import figure
from tournaments.text.localised import colon
from tournaments.text.pieces import piece_letters


def standings_text(event: Event) -> str:
    blocks = [[event.tournament.name, standings_title(event)]]
    for group in sorted(begun_groups(event), key=lambda group: not group.phase.is_playoff):
        scored = group.phase.format.shows_points
        blocks.append([group_heading(group), *(_standing(line, scored) for line in group.lines)])
    return _joined(blocks)


def pairings_text(event: Event, sheets: Iterable[Sheet]) -> str:
    return _joined([[event.tournament.name], *map(_round, sheets)])


def crosstable_text(event: Event) -> str:
    blocks = [[event.tournament.name, standings_title(event)]]
    for group in begun_groups(event):
        rows = [
            f"{number}. {line.competitor} ({figure(line.points)}): {' '.join(cells)}".rstrip(": ")
            for number, (line, cells) in enumerate(by_rounds(group).rows, 1)
        ]
        blocks.append([group_heading(group), *rows])
    # Translators: the key to a crosstable. Each placeholder is one letter.
    key = _(
        "4%(white)s1: scored 1 with White against no. 4. %(forfeit)s: by forfeit. ?: no result yet."
    ) % {"white": colour_letter(Colour.WHITE), "forfeit": forfeit_letter()}
    return _joined([*blocks, [key if event.published else ""]])


def _standing(line: StandingsLine, scored: bool) -> str:
    place = line.place_text + ("." if line.place and not line.shared else "")
    return f"{place} {line.competitor}" + (f": {figure(line.points)}" if scored else "")


def _round(sheet: Sheet) -> Iterator[str]:
    yield _("%(round)s (White first)") % {"round": sheet.title}
    if sheet.back_rank:
        yield _("Start position: %(pieces)s") % {"pieces": "".join(piece_letters(sheet.back_rank))}
    for table in sheet.tables:
        yield _match(table)
        if not table.is_one_game:
            yield from (_game(b) for b in table.boards if b.result or b.is_playing)
    for bye in sheet.byes:
        yield f"{bye.label}{colon()} {bye.competitor}"


def _match(table: Table) -> str:
    text = _meeting(f"{table.number}. {table.white.competitor}", table.black.competitor, table)
    if table.winner and table.settled_by:
        # Translators: %(how)s is a tie-break’s name, "Armageddon" or "Drawing of lots".
        won = _("%(winner)s wins: %(how)s")
        text += f" ({won % {'winner': table.winner.competitor, 'how': table.settled_by}})"
    return text


def _game(board: Board) -> str:
    nobody = _("nobody")
    return _meeting(f"  {board.label} {board.white or nobody}", board.black or nobody, board)


def _meeting(first: str, second: object, played: Table | Board) -> str:
    return f"{first} – {second}" + (f": {played.result}" if played.result else "")


def _joined(blocks: Iterable[Iterable[str]]) -> str:
    paragraphs = ("\n".join(filter(None, block)) for block in blocks)
    return "\n\n".join(filter(None, paragraphs)) + "\n"
