"""The playoff that may follow a Swiss or a round robin."""

from __future__ import annotations

from typing import Any

from django.utils.translation import gettext_lazy as _

from tournaments.formats import PLAYOFF
from tournaments.forms.base import RowForm
from tournaments.forms.details import check_clock
from tournaments.models import Stage


class PlayoffForm(RowForm[Stage]):
    class Meta:
        model = Stage
        fields = ("qualifiers", "legs", "minutes", "increment", "third_place")
        labels = {
            "qualifiers": _("How many qualify"),
            "legs": _("Games a match"),
            "minutes": _("Playoff minutes"),
            "increment": _("Playoff increment"),
            "third_place": _("Play for third place in the playoff"),
        }
        help_texts = {"qualifiers": _("From each group. Empty for no playoff.")}

    def __init__(self, data: Any = None, row: Stage | None = None, **options: Any) -> None:
        super().__init__(data, row or Stage(system=PLAYOFF, number=2), **options)
        self.fields["qualifiers"].required = self.fields["legs"].required = False
        self.initial["qualifiers"] = self.initial["qualifiers"] or ""

    def add_prefix(self, field_name: str) -> str:
        return field_name if field_name == "qualifiers" else f"playoff_{field_name}"

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        typed["qualifiers"] = typed.get("qualifiers") or 0
        self.keep_if_blank("legs")
        check_clock(self)
        return typed

    @property
    def stage(self) -> Stage | None:
        return self.instance if self.instance.qualifiers else None
