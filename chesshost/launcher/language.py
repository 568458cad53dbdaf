"""The language of the window's messages: the system's, if ChessHost has it."""

import locale
import os
import sys
from contextlib import AbstractContextManager, suppress

from django.conf import settings
from django.utils import translation


def of_the_system() -> AbstractContextManager[None]:
    """Only messages go inside, so that nothing stored or logged depends on it."""
    return translation.override(_first_supported(_wanted()))


def _wanted() -> list[str]:
    """Such as "de_AT.UTF-8", best first. Windows sets none of these variables."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return value.split(":")
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []


def _first_supported(wanted: list[str]) -> str:
    for name in wanted:
        code = translation.to_language(name.partition(".")[0].partition("@")[0])
        with suppress(LookupError):
            return translation.get_supported_language_variant(code)
    return settings.LANGUAGE_CODE
