"""The file to import, which may hold a whole club."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.files import read_club
from festivals.forms.upload import EventOrTournamentFileForm
from tournaments.files import BadFileError

_MOST_MEGABYTES = 15  # a request may have 16


class AnyFileForm(EventOrTournamentFileForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["file"].help_text = gettext_lazy(
            "A copy saved by ChessHost (.json), or a FIDE report (.trf, .txt). "
            "Up to 5 MB, or 15 MB for a whole club."
        )

    def clean_file(self) -> Any:
        upload = self.cleaned_data["file"]
        if upload.size > _MOST_MEGABYTES * 1024 * 1024:
            raise forms.ValidationError(
                _("The file is over 15 MB. Whoever runs this site can use “chesshost import”.")
            )
        try:
            club = read_club(upload.read())
        except BadFileError as error:
            raise forms.ValidationError(str(error)) from None
        upload.seek(0)
        return club or super().clean_file()
