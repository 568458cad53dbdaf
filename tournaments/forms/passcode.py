"""The passcode by which a host limits who may create or import tournaments."""

from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from tournaments.web.rate_limits import Limit, within_limit


class PasscodeForm(forms.Form):
    """Has no field, and accepts any POST, on a site without a passcode."""

    passcode = forms.CharField(
        label=_("Passcode"),
        help_text=_("Whoever runs this site can give it to you."),
        max_length=200,
        widget=forms.PasswordInput(render_value=True),
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self._request = request
        if not settings.PASSCODE:
            del self.fields["passcode"]

    def clean_passcode(self) -> str:
        passcode: str = self.cleaned_data["passcode"]
        if not within_limit(self._request, Limit.PASSCODE):
            raise forms.ValidationError(_("Too many tries. Wait a few minutes, then try again."))
        if not constant_time_compare(passcode, settings.PASSCODE):
            raise forms.ValidationError(_("That is not the passcode."))
        return passcode
