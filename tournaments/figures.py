"""Points and results as a scoresheet writes them."""

from fractions import Fraction

from django.utils.translation import ngettext

_PARTS = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}


def figure(value: Fraction | int | None) -> str:
    """2½ rather than 2.5; two decimals for what is no quarter; nothing for no value."""
    if value is None:
        return ""
    if value.denominator == 1:
        return str(value.numerator)
    whole, part = divmod(abs(Fraction(value)), 1)
    if part in _PARTS:
        return f"{'−' if value < 0 else ''}{whole or ''}{_PARTS[part]}"
    return f"{float(value):.2f}".rstrip("0").rstrip(".")


def points_text(points: Fraction) -> str:
    plural = 1 if 0 < points <= 1 else 2  # "½ point", "0 points"
    return ngettext("%(points)s point", "%(points)s points", plural) % {"points": figure(points)}
