"""Languages for tests, which must hold whatever the real catalogues say."""

import re
from contextlib import contextmanager
from unittest import mock

import pytest
from django.conf import settings
from django.test import RequestFactory
from django.utils import translation
from django.utils.translation import trans_real

CODES = [code for code, _name in settings.LANGUAGES]
TRANSLATED = [code for code in CODES if code != settings.LANGUAGE_CODE]


@pytest.fixture
def tagged(monkeypatch):
    """Every language but English is English behind a tag: in German, `Round` is `‹de›Round`."""
    for code in TRANSLATED:

        def gettext(message, code=code):
            return f"‹{code}›" + message.rpartition("\x04")[2]

        def ngettext(one, many, number, gettext=gettext):
            return gettext(one if number == 1 else many)

        monkeypatch.setattr(trans_real.translation(code), "gettext", gettext)
        monkeypatch.setattr(trans_real.translation(code), "ngettext", ngettext)


def tags_in(content):
    text = content.decode(errors="replace") if isinstance(content, bytes) else content
    return set(re.findall("‹([a-z]{2})›", text))


@contextmanager
def speaking(code):
    """The language of this thread, and of every test client's browser."""
    usual = RequestFactory._base_environ

    def environ(factory, **request):
        return {"HTTP_ACCEPT_LANGUAGE": code} | usual(factory, **request)

    with translation.override(code), mock.patch.object(RequestFactory, "_base_environ", environ):
        yield
