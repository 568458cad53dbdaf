"""The history, and undoing."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.paginator import Paginator
from django.db.models import TextField
from django.db.models.functions import Cast, Length
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _

from tournaments.actions.undo import DependedOnError, undo
from tournaments.actions.write import RefusedError
from tournaments.changes.edits import Edits
from tournaments.changes.log import Reversals, changes_without_edits, own_last_result
from tournaments.changes.wording import Difference, differences
from tournaments.event import Event
from tournaments.forms.result import UndoForm
from tournaments.models import Change, Game
from tournaments.web.access import Desk, action, helper, organiser

_PAGE_SIZE = 40
# A larger change, such as a draw, is spelt out on a page of its own.
_MOST_CHARACTERS = 5000
_MOST_DIFFERENCES = 6


@dataclass(frozen=True)
class _Item:
    change: Change
    undone: bool
    takes_back: bool
    differences: Sequence[Difference] | None  # None: too many for the list


@organiser
def history(request: HttpRequest, desk: Desk) -> HttpResponse:
    event, reversals = desk.event, Reversals(desk.tournament)
    page = Paginator(changes_without_edits(desk.tournament), _PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    small = Change.objects.filter(pk__in=[change.pk for change in page]).alias(
        size=Length(Cast("edits", TextField()))
    )
    edits = dict(small.filter(size__lte=_MOST_CHARACTERS).values_list("pk", "edits"))
    items = []
    for change in page:
        listed = differences(edits[change.pk], event) if change.pk in edits else None
        if listed and len(listed) > _MOST_DIFFERENCES:
            listed = None
        elif listed and len(listed) == 1 and change.kind == "result":
            listed = []  # its summary says the same
        items.append(_item(change, reversals, listed))
    return desk.page("manage/history.html", page=page, items=items)


@organiser
def one_change(request: HttpRequest, desk: Desk, revision: int) -> HttpResponse:
    change = desk.tournament.changes.filter(revision=revision).first()
    if change is None:
        raise RefusedError(_("There is no such change in the history."))
    item = _item(change, Reversals(desk.tournament), differences(change.edits, desk.event))
    return desk.page("manage/change.html", item=item)


def _item(change: Change, reversals: Reversals, listed: Sequence[Difference] | None) -> _Item:
    revision = change.revision
    return _Item(change, reversals.is_undone(revision), reversals.takes_back(revision), listed)


@helper
@action
def undo_changes(request: HttpRequest, desk: Desk) -> HttpResponse:
    """One tap may have made several changes: they are undone latest first."""
    form = UndoForm(request.POST)
    by_htmx, refusal = "HX-Request" in request.headers, None
    try:
        if not form.is_valid():
            raise RefusedError(_("There is no such change in the history."))
        _undo_each(desk, form.cleaned_data["revisions"])
    except RefusedError as error:
        if not by_htmx:
            raise
        refusal = error
    if not by_htmx:
        return desk.back()
    event = desk.event
    sheet = event.shown_sheet(form.cleaned_data.get("shown") or 0)
    shown = sheet if sheet and not sheet.is_draft else None
    matches = _matches_touched(desk.actor.changes, event)
    return desk.page(
        "manage/parts/result_answer.html",
        status=422 if refusal else 200,
        refusal=refusal,
        on_screen=shown,
        last=own_last_result(shown, desk.actor.who, desk.actor.device),
        tables=[table for table in shown.tables if table.match.pk in matches] if shown else [],
    )


def _undo_each(desk: Desk, revisions: Sequence[int]) -> None:
    for done, revision in enumerate(revisions):
        try:
            undo(desk.actor, revision, by_helper=not desk.is_organiser)
        except DependedOnError as blocked:
            blocked.asked_for = revisions[done:]
            raise


def _matches_touched(changes: Sequence[Change], event: Event) -> set[int | None]:
    edits = Edits([edit for change in changes for edit in change.edits], event.rows)
    return {edits.match_of(edit) for edit in edits if edit.model is Game}


urlpatterns = [
    path("history/", history, name="history"),
    path("history/<int:revision>/", one_change, name="change"),
    path("undo/", undo_changes, name="undo"),
]
