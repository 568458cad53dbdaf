"""What `pairing` says about a TRF file, in the reader's language."""

from django.utils.translation import gettext as _

from pairing import trf


def translated(cause: object) -> str:
    """The templates are extracted from `pairing.trf`, by the keyword `Cause`."""
    if not isinstance(cause, trf.Cause):
        return str(cause)
    return _(cause.template) % {name: translated(value) for name, value in cause.values.items()}


def error_text(error: trf.TrfError) -> str:
    cause = translated(error.cause)
    if error.line is None:
        return cause
    return _("line %(line)d: %(cause)s") % {"line": error.line, "cause": cause}
