"""Downloading FIDE's list."""

from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from django.utils.translation import gettext as _

from tournaments.ratinglists.loading import MAX_BYTES, Loaded, OnProgress, load
from tournaments.ratinglists.reading import ListError

SILENCE_SECONDS = 30  # A slow download goes on for as long as anything arrives.
_CHUNK = 64 * 1024


def fetch(
    url: str,
    folder: Path,
    on_download: OnProgress,
    on_progress: OnProgress,
    silence: float = SILENCE_SECONDS,
) -> Loaded:
    """Call it inside `only_load`. Raises ListError."""
    with (folder / "download.part").open("w+b") as file:
        for chunk in _download(url, on_download, silence):
            file.write(chunk)
        return load(file, url.rpartition("/")[2], folder, {}, on_progress, only_fide=True)


def _download(url: str, on_progress: OnProgress, silence: float) -> Iterator[bytes]:
    request = Request(url, headers={"User-Agent": "ChessHost"})
    received = expected = 0
    try:
        with urlopen(request, timeout=silence) as answer:
            expected = answer.length or 0
            while max(received, expected) <= MAX_BYTES and (chunk := answer.read1(_CHUNK)):
                received += len(chunk)
                on_progress(received / expected if expected else 0)
                yield chunk
    except HTTPError as error:
        error.close()
        message = _("FIDE’s server refused, with error %(status)d. Try again later.")
        raise ListError(message % {"status": error.code}) from error
    except URLError as error:
        message = _("FIDE’s server cannot be reached (%(cause)s). Check the internet connection.")
        cause = getattr(error.reason, "strerror", None) or error.reason
        raise ListError(message % {"cause": cause}) from error
    except TimeoutError as error:
        raise ListError(_("FIDE’s server stopped answering. Try again later.")) from error
    except (OSError, HTTPException) as error:
        raise _broken_off() from error
    if max(received, expected) > MAX_BYTES:
        raise ListError(_("What FIDE’s server offers is too large to be its list."))
    if received < expected:
        raise _broken_off()


def _broken_off() -> ListError:
    return ListError(_("The download broke off. Try again."))
