"""Filters and tags that every template has."""

from functools import lru_cache

import segno
from django import template
from django.forms import Form
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tournaments.display.standings import standings_title
from tournaments.display.steps import next_step
from tournaments.text.figures import figure, points_text
from tournaments.text.localised import colon, with_time, written
from tournaments.text.names import join_names
from tournaments.text.tiebreak_names import tiebreak_name, tiebreak_short_name
from tournaments.web.address import phone_address

register = template.Library()
register.simple_tag(colon)
register.filter(figure)
register.filter(join_names)
register.filter(points_text)
register.simple_tag(next_step)
register.simple_tag(phone_address)
register.filter(standings_title)
register.filter(tiebreak_name)
register.filter(tiebreak_short_name)
register.filter(with_time, expects_localtime=True)
register.filter(written, expects_localtime=True)


@register.simple_tag
def qr(url: str, label: str) -> SafeString:
    drawing = _qr_drawing(url)
    return format_html('<svg role="img" aria-label="{}"{}', label, SafeString(drawing))


@lru_cache(maxsize=64)
def _qr_drawing(url: str) -> str:
    svg: str = segno.make_qr(url).svg_inline(omitsize=True, border=3, svgclass="qr", lineclass=None)
    return svg.removeprefix("<svg")


@register.filter
def has_errors_in(form: Form, names: str) -> bool:
    """So that "More options" opens when one of its fields needs attention."""
    return any(name in form.errors for name in names.split())


@register.filter
def figurine(piece: str) -> str:
    """The solid glyph, which a diagram fills in either colour. The selector keeps emoji away."""
    return "♚♛♜♝♞♟"["KQRBNP".index(piece)] + "\ufe0e"
