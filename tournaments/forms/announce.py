"""The announcement and the round timer."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.event import Event
from tournaments.text.names import tidy

_LONGEST_ANNOUNCEMENT = 280
_LONGEST_TIMER = 720
_USUAL_TIMER = 30


def suggested_minutes(event: Event) -> int:
    """The longest that a game of sixty moves can take."""
    clock = event.phase.stage if event.phase.stage.minutes else event.tournament
    if not clock.minutes:
        return _USUAL_TIMER
    return min(2 * (clock.minutes + (clock.increment or 0)), _LONGEST_TIMER)


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label=_("Announcement"), max_length=_LONGEST_ANNOUNCEMENT, required=False
    )

    def clean_text(self) -> str:
        # Tidying can lengthen a text: some letters have no composed form.
        text = tidy(self.cleaned_data["text"])
        self.fields["text"].run_validators(text)
        return text


class TimerForm(forms.Form):
    minutes = forms.IntegerField(label=_("Timer, minutes"), min_value=1, max_value=_LONGEST_TIMER)
