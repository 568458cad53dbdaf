"""The languages that we have, and the one in which files for programs are written."""

from contextlib import AbstractContextManager

from django.conf import settings
from django.utils import translation


def supported(code: str) -> str | None:
    """Ours for a code such as `de-AT` or `en`."""
    try:
        return translation.get_supported_language_variant(code.lower().replace("_", "-"))
    except LookupError:
        return None


def language_name(code: str) -> str:
    """In its own words, whoever reads it."""
    return str(dict(settings.LANGUAGES).get(code, code))


def active_language() -> str:
    """That of the request under way. On the command line, English."""
    return translation.get_language() or settings.LANGUAGE_CODE


def speaking(code: str) -> AbstractContextManager[None]:
    """English stands in for a language that only another installation has."""
    return translation.override(supported(code) or settings.LANGUAGE_CODE)


def in_english() -> AbstractContextManager[None]:
    return speaking(settings.LANGUAGE_CODE)
