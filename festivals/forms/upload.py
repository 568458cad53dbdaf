"""The file to import, which may hold a whole event."""

from typing import Any

from django import forms

from festivals.files import read_event
from tournaments.files import BadFileError
from tournaments.forms.upload import TournamentFileForm
from tournaments.playerlist import MAX_BYTES


class EventOrTournamentFileForm(TournamentFileForm):
    def clean_file(self) -> Any:
        upload = self.cleaned_data["file"]
        try:
            event = read_event(upload.read()) if upload.size <= MAX_BYTES else None
        except BadFileError as error:
            raise forms.ValidationError(str(error)) from None
        upload.seek(0)
        return event or super().clean_file()
