"""A round's tables as the items of a list, for phones.

Not a template, which takes five times as long: a new round is rendered for every language at once.
"""

from collections.abc import Iterable
from html import escape

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from tournaments.display.boards import seats, table_notes, table_search_key
from tournaments.display.shared import page_of
from tournaments.event import Board, Table


def table_items(tables: Iterable[Table], home: str) -> SafeString:
    """`home` is the tournament's address."""
    return SafeString("".join(map(_TableList(home).item, tables)))


class _TableList:
    def __init__(self, home: str) -> None:
        self._home = home
        self._colours = {"white": escape(_("White")), "black": escape(_("Black"))}
        nobody = _("nobody")
        self._nobody = f'<span class="soft">{escape(nobody)}</span>'

    def item(self, table: Table) -> str:
        head = "" if table.is_one_game else self._match_head(table)
        games = "".join(map(self._game, table.boards))
        notes = "".join(
            f'<span class="badge warning">{escape(str(note))}</span> '
            for note in table_notes(table)
        )
        foot = f'<p class="match-foot">{notes}</p>' if notes else ""
        find = escape(table_search_key(table))
        return (
            f'\n<li id="table-{table.match.pk}" class="match" data-find="{find}">'
            f"\n{head}\n{games}\n{foot}</li>"
        )

    def _match_head(self, table: Table) -> str:
        sides = " – ".join(
            f'<a href="{self._home}{page_of(side.competitor)}">{escape(side.competitor.name)}</a>'
            for side in table.sides
        )
        return (
            f'<h3 class="match-head"> <span class="board">{table.number}</span> '
            f"<span>{sides}</span> <b>{escape(table.result)}</b> </h3>"
        )

    def _game(self, board: Board) -> str:
        players = "".join(self._seat(*seat) for seat in seats(board))
        result = "" if board.follows_partner else escape(board.result)
        return (
            f'<div class="game"><span class="board">{board.label}</span>\n'
            f'{players}\n<span class="outcome">{result}</span></div>'
        )

    def _seat(self, colour: str, player: str, title: str, name: str, figures: str) -> str:
        disc = f'<i class="disc {colour}" role="img" aria-label="{self._colours[colour]}"></i>'
        who = self._nobody
        if player:
            title = f'<b class="title">{escape(title)}</b> ' if title else ""
            who = (
                f'<a href="{self._home}players/{player}/">{title}'
                f'<span class="name">{escape(name)}</span> <small>{escape(figures)}</small></a>'
            )
        return f'<span class="seat {colour}">{disc}{who}</span>'
