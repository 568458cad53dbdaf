"""Time controls and durations, in words."""

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pairing.planning import time_category


class Category(TextChoices):
    BULLET = "bullet", gettext_lazy("Bullet")
    BLITZ = "blitz", gettext_lazy("Blitz")
    RAPID = "rapid", gettext_lazy("Rapid")
    CLASSIC = "classic", gettext_lazy("Classic")


def _category(minutes: int | None, increment: int | None, chosen: str) -> str:
    return chosen or (time_category(minutes, increment or 0).value if minutes else "")


def category_name(minutes: int | None, increment: int | None, chosen: str = "") -> str:
    category = _category(minutes, increment, chosen)
    return str(Category(category).label) if category else ""


def is_standard(minutes: int | None, increment: int | None, chosen: str = "") -> bool:
    """FIDE's word for chess that is neither rapid nor blitz. So is that without a clock."""
    return _category(minutes, increment, chosen) in ("", Category.CLASSIC)


def time_control(minutes: int | None, increment: int | None, chosen: str = "") -> str:
    clock = f"{minutes}+{increment or 0}" if minutes else ""
    return f"{category_name(minutes, increment, chosen)} {clock}".strip()


def duration(minutes: int) -> str:
    """To the nearest five minutes: it is only a guess."""
    hours, rest = divmod(max(5, round(minutes / 5) * 5), 60)
    if not hours:
        return _("%(minutes)d min") % {"minutes": rest}
    if not rest:
        return _("%(hours)d h") % {"hours": hours}
    return _("%(hours)d h %(minutes)d min") % {"hours": hours, "minutes": rest}
