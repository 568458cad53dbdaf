"""Merging a form with what was saved while it was open.

A form carries the values that it opened with, in one hidden field. Of a value that only one side
changed, that side's is kept. One that both changed is a clash, which the user has to settle.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

OPENED = "opened"  # the hidden field's name


@dataclass(frozen=True)
class Value:
    """One thing that a form edits, as the form would post it."""

    name: str
    label: str
    stored: str
    posted: str | None  # None if the page had no such field
    in_words: Callable[[str], str] = str
    fixed: bool = False  # it can no longer be changed
    opened: str | None = None  # for a button that carries this itself, with no hidden field
    automatic: bool = False  # nobody chose the stored value, so replacing it loses nothing

    @property
    def stored_text(self) -> str:
        return self._text(self.stored)

    @property
    def posted_text(self) -> str:
        return self._text(self.posted or "")

    def _text(self, value: str) -> str:
        return self.in_words(value) or _("not set")


def values_of(posted: QueryDict, *edited: forms.BaseForm) -> list[Value]:
    """Each field of the forms, with its initial value as the stored one."""
    return [
        Value(
            field.html_name,
            str(field.label),
            _as_posted(field),
            _read(field, posted),
            partial(_in_words, field),
            field.field.disabled,
        )
        for form in edited
        for field in form
    ]


def encode(values: Mapping[str, object]) -> str:
    return urlencode(values)


def opened_with(posted: QueryDict) -> dict[str, str]:
    return dict(parse_qsl(posted.get(OPENED, ""), keep_blank_values=True))


class Merge:
    def __init__(self, posted: QueryDict, values: Sequence[Value]) -> None:
        self._posted, self._values = posted, values
        carried = {value.name: value.opened for value in values if value.opened is not None}
        self._opened = carried | opened_with(posted)
        # Whoever sends a form of one value means that value, even if they left it as it was.
        self.is_single = len(values) == 1
        self.clashes = [value for value in values if self._clashes(value)]

    def data(self) -> QueryDict:
        """What was posted, with the stored value in each field that the user left alone."""
        data = self._posted.copy()
        data.pop(OPENED, None)
        for value in self._values:
            if not self._is_edited(value):
                data[value.name] = value.stored
        return data

    @property
    def all_stored(self) -> str:
        """The hidden field for a form that shows `data`."""
        return encode({value.name: value.stored for value in self._values})

    @property
    def keeping_stored(self) -> str:
        """The hidden field with which the same form would leave the clashing values alone."""
        return self._settled(replaced=[])

    @property
    def replacing_stored(self) -> str:
        return self._settled(replaced=[value for value in self.clashes if not value.fixed])

    def _settled(self, replaced: Iterable[Value]) -> str:
        left_alone = {value.name: value.posted for value in self.clashes}
        return encode(self._opened | left_alone | {value.name: value.stored for value in replaced})

    def _is_edited(self, value: Value) -> bool:
        return self.is_single or value.posted not in (None, self._opened.get(value.name, ""))

    def _clashes(self, value: Value) -> bool:
        if value.automatic:
            return False
        changed_meanwhile = value.fixed or value.stored != self._opened.get(value.name, "")
        return changed_meanwhile and self._is_edited(value) and value.posted != value.stored


def _is_checkbox(field: forms.BoundField) -> bool:
    return isinstance(field.field.widget, forms.CheckboxInput)


def _as_posted(field: forms.BoundField) -> str:
    if _is_checkbox(field):
        return "on" if field.initial else ""
    shown = field.field.widget.format_value(field.initial)
    return _normalised("".join(shown or ""))  # a choice comes as a list of one


def _read(field: forms.BoundField, posted: QueryDict) -> str | None:
    if _is_checkbox(field):
        return "on" if posted.get(field.html_name) else ""
    return _normalised(posted.get(field.html_name, "")) if field.html_name in posted else None


def _normalised(text: str) -> str:
    """Browsers send a line break as two characters."""
    return "\n".join(text.strip().splitlines())


def _in_words(field: forms.BoundField, value: str) -> str:
    if _is_checkbox(field):
        return _("yes") if value else _("no")
    labels = {str(key): str(label) for key, label in getattr(field.field, "choices", ())}
    return labels.get(value, value)
