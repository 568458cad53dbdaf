"""A full hall sends the same few polls hundreds of times a second. Django sees only some."""

from collections.abc import Iterable
from time import monotonic
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.handlers.wsgi import WSGIHandler

from tournaments.web.languages import language_of
from tournaments.web.page_cache import PublicAnswer

_SECONDS = 0.25
_MOST_ANSWERS = 200
# All that a public answer depends on, besides the tournament and the language.
_ASKED = (
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_HOST",
    "HTTP_ACCEPT_ENCODING",
    "HTTP_X_FORWARDED_PROTO",
)


class RepeatPolls:
    """Gives a public page's poll the answer that the same poll got a moment ago."""

    def __init__(self, application: WSGIHandler) -> None:
        self._application = application
        self._answers: dict[tuple[Any, ...], tuple[str, list[tuple[str, str]], bytes]] = {}
        self._until = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "GET" or "have=" not in environ.get("QUERY_STRING", ""):
            return self._application(environ, start_response)
        if (now := monotonic()) >= self._until:
            self._answers, self._until = {}, now + _SECONDS
        answers, key = self._answers, (*map(environ.get, _ASKED), language_of(environ))
        if answer := answers.get(key):
            status, headers, body = answer
            start_response(status, list(headers))
            return [body]
        response = self._application(environ, start_response)
        if isinstance(response, PublicAnswer) and len(answers) < _MOST_ANSWERS:
            status = f"{response.status_code} {response.reason_phrase}"
            answers[key] = status, list(response.items()), response.content
        return response
