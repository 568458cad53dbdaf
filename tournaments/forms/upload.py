"""The file that a whole tournament is imported from."""

from __future__ import annotations

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.files import BadFileError, Imported, read_file
from tournaments.playerlist import MAX_BYTES


class TournamentFileForm(forms.Form):
    file = forms.FileField(
        label=_("Tournament file"),
        help_text=_(
            "A copy saved by ChessHost (.json), or a FIDE report (.trf, .txt). Up to 5 MB."
        ),
        error_messages={"required": _("Choose a file."), "empty": _("The file is empty.")},
    )

    def clean_file(self) -> Imported:
        upload = self.cleaned_data["file"]
        if upload.size > MAX_BYTES:
            raise forms.ValidationError(
                _("The file is over 5 MB. Whoever runs this site can use “chesshost import”.")
            )
        try:
            return read_file(upload.read())
        except BadFileError as error:
            raise forms.ValidationError(str(error)) from None
