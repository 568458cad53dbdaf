"""For views whose form may have stayed open while another desk, or another tab, saved."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _

from tournaments.actions.write import RefusedError
from tournaments.event import Event
from tournaments.forms.merging import OPENED, Merge, Value
from tournaments.web.access import Desk, View


def edits(find_values: Callable[..., Sequence[Value]]) -> Callable[[View], View]:
    """Goes inside `organiser`. The view gets only what its user changed, or they are asked first.

    `find_values(event, posted, **arguments)` lists what the posted form edits. The form's template
    says what it showed, with the tag `opened`.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def merging(request: HttpRequest, desk: Desk, **arguments: Any) -> HttpResponse:
            posted = request.POST

            def values_in(event: Event) -> Sequence[Value]:
                return find_values(event, posted, **arguments)

            values = values_in(desk.event) if request.method == "POST" else []
            if values and (OPENED in posted or values[0].opened is not None):
                merge = Merge(posted, values)
                if merge.clashes:
                    return _ask(desk, merge, posted)
                request.POST = merge.data()  # type: ignore[assignment]
                desk.actor.preconditions.append(lambda now: require_same(values, values_in(now)))
            return view(request, desk, **arguments)

        return merging

    return decorate


def require_same(merged_with: Sequence[Value], now: Sequence[Value]) -> None:
    """The merge is made before the lock is taken."""
    if [value.stored for value in merged_with] != [value.stored for value in now]:
        raise RefusedError(_("Not saved: another desk changed this at the same moment. Try again."))


def _ask(desk: Desk, merge: Merge, posted: QueryDict) -> HttpResponse:
    if "HX-Request" in desk.request.headers:  # a tap in a grid, which is shown afresh
        value = merge.clashes[0]
        raise RefusedError(
            _("Not saved, because this changed while the page was open. %(what)s is now: %(now)s.")
            % {"what": value.label, "now": value.stored_text}
        )
    again = (name for name in posted if name not in (OPENED, "csrfmiddlewaretoken"))
    return desk.page(
        "manage/changed_meanwhile.html",
        status=409,
        merge=merge,
        can_replace=not all(value.fixed for value in merge.clashes),
        sent=[(name, value) for name in again for value in posted.getlist(name)],
        back=desk.back()["Location"],
    )
