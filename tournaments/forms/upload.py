"""The file that a whole tournament is imported from."""

from __future__ import annotations

from base64 import b64decode, b64encode
from collections.abc import Mapping

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.files import BadFileError, Imported, guessed_text, read_file
from tournaments.playerlist import MAX_BYTES
from tournaments.text.encodings import ENCODING_QUESTION, decode


class TournamentFileForm(forms.Form):
    file = forms.FileField(
        label=_("Tournament file"),
        help_text=_(
            "A copy saved by ChessHost (.json), or a FIDE report (.trf, .txt). Up to 5 MB."
        ),
        error_messages={"required": _("Choose a file."), "empty": _("The file is empty.")},
    )

    def clean_file(self) -> Imported | EncodingForm:
        """A file that is not Unicode gives the form that asks for its encoding."""
        upload = self.cleaned_data["file"]
        if upload.size > MAX_BYTES:
            raise forms.ValidationError(
                _("The file is over 5 MB. Whoever runs this site can use “chesshost import”.")
            )
        data = upload.read()
        return EncodingForm(data) if guessed_text(data) else _read(data)


class EncodingForm(forms.Form):
    """The second step for a file that is not Unicode. It carries the file in a hidden field."""

    content = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, file: bytes, data: Mapping[str, object] | None = None) -> None:
        guessed = decode(file)
        super().__init__(
            data, initial={"content": b64encode(file).decode(), "encoding": guessed.encoding}
        )
        self._file = file
        choices = list(guessed.choices().items())
        self.fields["encoding"] = forms.ChoiceField(label=ENCODING_QUESTION, choices=choices)

    @classmethod
    def sent_back(cls, data: Mapping[str, object]) -> EncodingForm | None:
        """None unless `data` holds a file as this form carries it."""
        try:
            file = b64decode(str(data.get("content", "")))
        except ValueError:
            return None
        return cls(file, data) if 0 < len(file) <= MAX_BYTES and guessed_text(file) else None

    def clean(self) -> None:
        if "encoding" in self.cleaned_data:
            self.cleaned_data["file"] = _read(self._file, self.cleaned_data["encoding"])


def _read(data: bytes, encoding: str = "") -> Imported:
    try:
        return read_file(data, encoding)
    except BadFileError as error:
        raise forms.ValidationError(str(error)) from None
