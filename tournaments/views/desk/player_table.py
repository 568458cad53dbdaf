"""The table of players, whose pages a tournament's desk and an event's share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.actions.entrants import several
from tournaments.actions.entrants.byes import rounds_to_come
from tournaments.actions.write import Actor, RefusedError
from tournaments.display.player_table import ListedEntrant, Listing, PlayerTable, Row
from tournaments.event import Event
from tournaments.forms.desk import numbers, ticked
from tournaments.forms.player_row import RowEditor
from tournaments.forms.several import FORMS, SeveralForm, absences_of
from tournaments.views.desk.editing import require_same

_MOST_SUGGESTIONS = 200


@dataclass(frozen=True)
class _Offers:
    """What can be done to at least one of those listed."""

    withdraw: bool
    bring_back: bool
    mark_here: bool
    remove: bool
    bye: str  # the button's words
    fees: bool


def _offers(entries: Sequence[ListedEntrant]) -> _Offers:
    events = {entry.event for entry in entries if not entry.event.tournament.finished}
    changeable = [entry for entry in entries if entry.event in events]
    has_byes = any(rounds_to_come(event.phase) for event in events)
    return _Offers(
        withdraw=any(event.published for event in events),
        bring_back=any(entry.competitor.has_left for entry in changeable),
        mark_here=any(not entry.competitor.is_here for entry in changeable),
        remove=any(not entry.event.has_paired(entry.competitor) for entry in changeable),
        bye=str(absences_of(changeable).book) if has_byes else "",
        fees=any(entry.pays for entry in entries),
    )


def _likeliest(entry: ListedEntrant) -> tuple[str, str]:
    """The name and the words of the one button in their row."""
    event, competitor = entry.event, entry.competitor
    if event.tournament.finished:
        return "", ""
    if not (competitor.is_here or several.BringBack().obstacle(event, competitor)):
        _status, button = event.phase.flow.away_words()
        back = pgettext("a player who had left", "Bring back")
        return "bring_back", back if competitor.has_left else button
    if event.published and competitor.is_here:
        return "withdraw", pgettext("a player", "Withdraw")
    return ("", "") if event.has_paired(competitor) else ("remove", _("Remove"))


class TablePages(ABC):
    frame: str  # the template that the desk's pages extend

    def __init__(self, request: HttpRequest, url: str, entries: Sequence[ListedEntrant]) -> None:
        """`url` is the list's. The routes `rows/ID/` and `several/` are under it."""
        self.request, self.url, self.entries = request, url, entries
        self.listing = Listing.read(request.GET)

    @abstractmethod
    def render(self, template: str, status: int, **context: Any) -> HttpResponse: ...

    @abstractmethod
    def render_list(self, status: int, **context: Any) -> HttpResponse: ...

    @abstractmethod
    def apply(self, operation: several.Operation, entrant_ids: Collection[int]) -> bool:
        """Returns whether anything changed."""

    @abstractmethod
    def at_desk_of(self, entrant_id: int, save: Callable[[Actor], None]) -> None: ...

    @cached_property
    def _table(self) -> PlayerTable:
        return PlayerTable(self.entries, self.listing)

    def show(
        self, status: int = 200, edited: ListedEntrant | None = None, **context: Any
    ) -> HttpResponse:
        rows: list[tuple[Row, str, str]] = [
            (row, *_likeliest(row.entry)) for row in self._table.rows(including=edited)
        ]
        return self.render_list(
            status,
            table=self._table,
            rows=rows,
            list_url=self.url,
            can=_offers(self.entries),
            edited=edited,
            **context,
        )

    def back(self, entrant_id: int | None = None) -> HttpResponse:
        return redirect(f"{self.url}{self.listing}{f'#entrant-{entrant_id}' if entrant_id else ''}")

    def edit(self, entrant_id: int) -> HttpResponse:
        entry = next((each for each in self.entries if each.competitor.id == entrant_id), None)
        if entry is None:
            return self._refuse(_("That player is no longer in the list."))
        columns = [column.key for column in self._table.columns if column.key != "section"]
        editor = RowEditor(entry.event, entrant_id, columns, self.request.POST or None)

        def require_unchanged(event: Event) -> None:
            require_same(editor.merged_with, editor.values_in(event))

        def save(actor: Actor) -> None:
            actor.preconditions.append(require_unchanged)
            editor.save(actor)

        if editor.form.is_valid():
            try:
                self.at_desk_of(entrant_id, save)
                return self.back(entrant_id)
            except RefusedError as refusal:
                editor.form.add_error(None, str(refusal))
        return self.show(
            422 if editor.form.errors else 200,
            edited=entry,
            editor=editor,
            is_paired=entry.event.has_paired(entry.competitor),
        )

    def act(self) -> HttpResponse:
        """A row's button names its entrant. The others are for those who are ticked."""
        posted = self.request.POST
        if (verb := next((name for name in FORMS if name in posted), None)) is None:
            return self.back()
        ids = set(numbers([posted.get(verb, "")]) or ticked(posted, "who"))
        chosen = [entry for entry in self.entries if entry.competitor.id in ids]
        try:
            several.require_few_enough(ids)
            if not chosen:
                several.require_listed(ids, ())
                raise RefusedError(_("Tick at least one name first."))
        except RefusedError as refusal:
            return self._refuse(str(refusal))
        chosen.sort(key=lambda entry: entry.order)
        return self._act_or_ask(verb, FORMS[verb](posted, chosen), gone=len(ids) - len(chosen))

    def _act_or_ask(self, verb: str, form: SeveralForm, gone: int) -> HttpResponse:
        operation = form.operation()
        obstacles = {e: several.obstacle_to(operation, e.event, e.competitor) for e in form.chosen}
        refusals = several.refusals((why, entry.competitor) for entry, why in obstacles.items())
        possible = [entry for entry, why in obstacles.items() if not why]
        if not possible:
            return self._refuse(" ".join([_("Nothing was changed."), *refusals]))
        if form.is_valid() and not (refusals or gone):
            try:
                self._require_seen(form)
                if not self.apply(operation, {entry.competitor.id for entry in possible}):
                    messages.info(self.request, _("That was so already. Nothing was changed."))
                return self.back(None if verb == "remove" else possible[0].competitor.id)
            except RefusedError as refusal:
                form.add_error(None, str(refusal))
        known = {getattr(e.competitor.player, form.column) for e in self.entries if form.column}
        return self.render(
            "manage/players/several.html",
            422 if form.errors or refusals or gone else 200,
            frame=self.frame,
            form=form,
            verb=verb,
            refusals=refusals,
            gone=gone,
            people=[(e, form.replaced(e.competitor), form.seen(e.competitor)) for e in possible],
            in_use=sorted(filter(None, known))[:_MOST_SUGGESTIONS],
            back=f"{self.url}{self.listing}",
        )

    def _require_seen(self, form: SeveralForm) -> None:
        seen = set(self.request.POST.getlist("seen"))
        changed = (
            e.competitor for e in form.chosen if form.column and form.seen(e.competitor) not in seen
        )
        sentence = _("Changed meanwhile for: %(names)s. Save again to replace it with yours.")
        if refusals := several.refusals((sentence, competitor) for competitor in changed):
            raise RefusedError(refusals[0])

    def _refuse(self, sentence: str) -> HttpResponse:
        messages.error(self.request, sentence)
        return self.back()
