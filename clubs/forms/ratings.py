"""Where a club's ratings start."""

from django import forms
from django.utils.translation import gettext_lazy as _


class StartingRatingForm(forms.Form):
    rating = forms.IntegerField(
        label=_("Club rating of a newcomer"),
        help_text=_(
            "For anyone without a rating of their own to start from. "
            "All ratings are worked out again from the first game."
        ),
        min_value=1,
        max_value=4000,
    )
    was = forms.IntegerField(required=False)  # what was saved when the page was made
