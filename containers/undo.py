"""Undoing a container's change: its own edits, and its part in each tournament, or nothing."""

import json
from typing import Any

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db import IntegrityError
from django.db.models import Model
from django.utils.translation import gettext as _

from containers.in_each import reverse_labels
from containers.models import ContainerChange
from containers.write import ContainerActor, ContainerWrite, refresh_pages, writing
from tournaments.actions import undo as in_tournament
from tournaments.actions.undo import typed_values
from tournaments.actions.write import RefusedError
from tournaments.changes.edits import Edit, columns_of, reversal
from tournaments.changes.log import Reversals
from tournaments.models import Tournament
from tournaments.text.localised import colon
from tournaments.text.phrases import Phrase


def undo(actor: ContainerActor[Any], revision: int) -> None:
    """Undoing an undo redoes the change. A repeated request does nothing."""
    try:
        with writing(actor, "undo") as write:
            changes = write.container.changes.all()
            reversals = Reversals(changes)
            if reversals.is_undone(revision):
                return
            change = changes.filter(revision=reversals.chain(revision)[-1]).first()
            if change is None:
                raise RefusedError(_("There is no such change in the history."))
            if not change.undoable:
                # Translators: %(what)s is a whole sentence from the history.
                raise RefusedError(_("This cannot be undone: %(what)s") % {"what": change.summary})
            _reverse(write, change)
            origin = changes.get(revision=reversals.origin(revision))
            again = reversals.is_undone(origin.revision)
            write.summary = Phrase("redone" if again else "undone", what=origin.summary)
            write.reverses = change.revision
    except IntegrityError:
        raise _no_longer_fits() from None


def _reverse(write: ContainerWrite[Any], change: ContainerChange) -> None:
    before = {each.pk: each for each in write.container.tournaments()}
    for edit in reversal(change.edits):
        _apply(write, edit)
    after = {each.pk: each for each in write.container.tournaments()}
    known = before | after
    for pk in after.keys() - before.keys():
        _require_same_link(after[pk], since=change)
    if any(pk not in known for pk, _revision in change.parts):
        raise _no_longer_fits()
    with write.in_each("undo") as undone:
        reverse_labels(undone, change.parts)
    for pk, revision in (part for part in reversed(change.parts) if part[0] not in undone):
        try:
            in_tournament.undo(write.within(known[pk]), revision, jointly=True)
        except RefusedError as refusal:
            raise RefusedError(f"{known[pk]}{colon()} {refusal}") from None
    refresh_pages(known[pk] for pk in before.keys() ^ after.keys())
    write.container.require_consistent()


def _require_same_link(tournament: Tournament, since: ContainerChange) -> None:
    """Taking it back in would open it to those whom its new link has locked out."""
    later = tournament.changes.filter(kind="link", at__gte=since.at)
    if any(each.summary == Phrase("organiser-link-replaced") for each in later):
        sentence = _("Not undone: %(name)s has a new organiser’s link. Add it again with that one.")
        raise RefusedError(sentence % {"name": tournament})


def _apply(write: ContainerWrite[Any], edit: Edit) -> None:
    """Only if the row is as the change left it. Columns that have been dropped are skipped."""
    model: type[Model] = apps.get_model(write.container._meta.app_label, edit["table"])
    before, after = (
        values and typed_values(model, {c: v for c, v in values.items() if c in columns_of(model)})
        for values in (edit["before"], edit["after"])
    )
    row = model._default_manager.filter(pk=edit["id"]).first()
    found = row and before and {column: getattr(row, column) for column in before}
    if (row is None) != (before is None) or (before and _stored(found) != _stored(before)):
        raise _no_longer_fits()
    if row is None:
        write.create(model(pk=edit["id"], **after))
    elif after is None:
        write.delete([row])
    else:
        write.update(row, **after)


def _stored(values: object) -> str:
    return json.dumps(values, cls=DjangoJSONEncoder, sort_keys=True)


def _no_longer_fits() -> RefusedError:
    return RefusedError(_("Not undone: it no longer fits what has changed since."))
