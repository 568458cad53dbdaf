"""The hidden field by which a form says what it opened with."""

from collections.abc import Mapping

from django import forms, template
from django.http import QueryDict
from django.utils.html import format_html

from tournaments.forms.edited import fixed_boards
from tournaments.forms.merging import OPENED, encode, opened_with, values_of

register = template.Library()
register.filter(fixed_boards)


@register.simple_tag(takes_context=True)
def opened(
    context: template.Context, *shown: forms.BaseForm | Mapping[str, object], **named: object
) -> str:
    """Takes forms, or stored values by name."""
    stored = dict(named)
    for each in shown:
        if isinstance(each, forms.BaseForm):
            stored |= {v.name: v.stored for v in values_of(QueryDict(), each) if not v.fixed}
        else:
            stored |= each
    # A form that comes back for another step before it is saved keeps what it first opened with.
    first = opened_with(context["request"].POST)
    values = {name: first.get(name, value) for name, value in stored.items()}
    return format_html('<input type="hidden" name="{}" value="{}">', OPENED, encode(values))
