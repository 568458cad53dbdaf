"""As `tournaments.text.wordings`, whose rules hold here."""

from collections.abc import Callable

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

WORDINGS: dict[str, Promise | Callable[..., str]] = {
    "event-created": _("The event is created."),
    "event-imported": _("The event is imported from a file."),
    "section-added": _("%(name)s is added as a section."),
    "section-saved": _("The section %(name)s is saved."),
    "section-placed": _("%(name)s now comes before %(other)s."),
    "section-removed": _("The section %(name)s is removed."),
    "sections-merged": _("%(source)s is merged into %(target)s."),
    "settings-copied": _("The other sections now have the settings of %(name)s."),
    "settings-not-copied": _("Those with another number of players a side are left as they were."),
    "player-moved": _("%(name)s moves from %(source)s to %(target)s."),
    "players-moved": ngettext_lazy(
        "%(names)s moves to %(target)s.", "%(names)s move to %(target)s.", "count"
    ),
    "moved-game-open": _("Their game on board %(board)d in %(section)s still needs a result."),
    "moved-games-open": _("Their games on boards %(boards)s in %(section)s still need results."),
    "names-in-full-there": _("In %(section)s, names are shown in full."),
    "other-fee-there": _("The fee is %(new)s in %(target)s, and was %(old)s in %(source)s."),
    "paid-other-fee": _("Still ticked as paid, so settle the difference: %(names)s."),
    "section-released": _("%(name)s has left the event, and is a tournament on its own."),
    "boards-laid-out": _("The boards are numbered afresh across the sections."),
    "fixed-board-taken": _(
        "Board %(board)d is in use in another section, so that game is on board %(instead)d."
    ),
    "sections-paired": _("Paired: %(names)s."),
    "sections-finished": _("Finished: %(names)s."),
    "sections-published": _("Published: %(names)s."),
    "event-notes-saved": _("The notes for players are saved."),
    "event-fees-saved": _("The entry fees are saved."),
    "event-sign-up-not-in": _("These sections cannot take sign-ups: %(names)s."),
}
