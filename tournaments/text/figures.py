"""Points and results as a scoresheet writes them."""

from fractions import Fraction

from django.utils.translation import ngettext

_PARTS = {(1, 4): "¼", (1, 2): "½", (3, 4): "¾"}


def figure(value: Fraction | int | None) -> str:
    """2½ rather than 2.5; two decimals for what is no quarter; nothing for no value."""
    if value is None:
        return ""
    above, below = value.as_integer_ratio()  # a page may hold thousands, and Fraction is slow
    if below == 1:
        return str(above)
    whole, rest = divmod(abs(above), below)
    if part := _PARTS.get((rest, below)):
        return f"{'−' if above < 0 else ''}{whole or ''}{part}"
    return f"{float(value):.2f}".rstrip("0").rstrip(".")


def points_text(points: Fraction) -> str:
    plural = 1 if 0 < points <= 1 else 2  # "½ point", "0 points"
    return ngettext("%(points)s point", "%(points)s points", plural) % {"points": figure(points)}
