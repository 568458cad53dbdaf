"""For a container's forms that may have stayed open while another desk, or another tab, saved."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.http import QueryDict
from django.utils.translation import gettext as _

from containers.access import ContainerDesk
from tournaments.actions.write import RefusedError
from tournaments.forms.merging import OPENED, Merge, Value
from tournaments.views.desk.editing import require_same


class Edit:
    """Merges `request.POST` with what was saved meanwhile, as `edits` does for a tournament.

    `find_values(posted)` lists what the form edits. It is called again under the lock, so it must
    read the stored values afresh.
    """

    def __init__(
        self, desk: ContainerDesk[Any], find_values: Callable[[QueryDict], Sequence[Value]]
    ) -> None:
        self._request = request = desk.request
        self.refusal = ""  # why it is not to be saved
        posted = request.POST
        if OPENED in posted:
            values = find_values(posted)
            merge = Merge(posted, values)
            request.POST = _to_show(posted, merge)  # type: ignore[assignment]
            self.refusal = _about(merge.clashes)
            desk.actor.preconditions.append(lambda: require_same(values, find_values(posted)))

    @property
    def data(self) -> QueryDict | None:
        return self._request.POST if self._request.method == "POST" else None

    def saves(self, act: Callable[[], object]) -> bool:
        """If not, the page is to be shown again, with all that was typed."""
        try:
            if not self.refusal:
                act()
                return True
        except RefusedError as refusal:
            self.refusal = str(refusal)
        messages.error(self._request, self.refusal)
        return False

    def status(self, errors: object) -> int:
        return 422 if errors else 409 if self.refusal else 200


def _to_show(posted: QueryDict, merge: Merge) -> QueryDict:
    """The merged form; or the form as sent, ready to replace the values that both sides changed."""
    data = posted.copy() if merge.clashes else merge.data()
    data[OPENED] = merge.replacing_stored if merge.clashes else merge.all_stored
    return data


def _about(clashes: Sequence[Value]) -> str:
    sentence = _(
        # Translators: %(what)s is a field’s label, and %(now)s its value.
        "Not saved, because this changed while the page was open. %(what)s is now: %(now)s."
    )
    said = [sentence % {"what": each.label, "now": each.stored_text} for each in clashes]
    return " ".join([*said, _("Save again to replace it.")]) if said else ""
