"""Points and results as a scoresheet writes them."""

from fractions import Fraction

from django.utils.translation import ngettext

from tournaments.text.localised import decimal, plural_count

_FRACTION_SIGNS = {
    (1, 6): "⅙",
    (1, 4): "¼",
    (1, 3): "⅓",
    (1, 2): "½",
    (2, 3): "⅔",
    (3, 4): "¾",
    (5, 6): "⅚",
}


def figure(value: Fraction | int | None) -> str:
    """2½ rather than 2.5. All but quarters, thirds and sixths get two decimals; None gives ""."""
    if value is None:
        return ""
    numerator, denominator = (
        value.as_integer_ratio()
    )  # a page may hold thousands, and Fraction is slow
    if denominator == 1:
        return str(numerator)
    whole, rest = divmod(abs(numerator), denominator)
    if part := _FRACTION_SIGNS.get((rest, denominator)):
        return f"{'−' if numerator < 0 else ''}{whole or ''}{part}"
    return decimal(f"{float(value):.2f}".rstrip("0").rstrip("."))


def points_text(points: Fraction) -> str:
    # Translators: the number may be a fraction. Your language’s rule says when it is singular.
    wording = ngettext("%(points)s point", "%(points)s points", plural_count(points))
    return wording % {"points": figure(points)}
