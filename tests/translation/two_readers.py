"""Asking for the same addresses in two languages, in both orders."""

import re
from unittest.mock import patch

from django.utils import timezone

from tests.languages import tags_in
from tests.tournaments.everywhere.scenes import undone
from tournaments.actions.rounds.runs import Run
from tournaments.event.cache import forget_events
from tournaments.event.name_caches import forget_names
from tournaments.web import rate_limits
from tournaments.web.page_cache import forget_pages

ORGANISERS = "nl"
# English too: text kept from an English reader would have no tag to give it away.
_READERS = ("es", "en-gb")
_FOR_PROGRAMS = re.compile(r"(\.pgn|\.png|\.trf|(?<!results)\.json|players\.csv|/healthz)$")
_FOR_THE_HALL = re.compile(
    r"/print/|/screen/|\.(csv|txt|ics)$|/results\.(html|json)$|/prizes/(cash|ceremony|certificates)/"
)
_VARYING = re.compile(r"\b[0-9A-Za-z]{64}\b|DTSTAMP:\w+")  # a CSRF token, and the time


def faults_with_two_readers(client, addresses, has_paper=True):
    """What each reader gets must not depend on who asked first, nor hold another's words."""
    # Some pages show the time, or how long a pairing has taken.
    with (
        patch.object(timezone, "now", return_value=timezone.now()),
        patch.object(Run, "seconds", 5),
    ):
        first, second = (_answers(client, addresses, order) for order in (_READERS, _READERS[::-1]))
    faults = [
        f"{key} depends on the order: {set(body.split()) ^ set(second[key][1].split())}"
        for key, (label, body) in first.items()
        if (label, body) != second[key]
    ]
    for (address, reader), (label, body) in first.items():
        path = address.partition("?")[0]
        expected = ORGANISERS if _FOR_THE_HALL.search(path) else reader
        if _FOR_PROGRAMS.search(path):
            expected = None
        # The downloads page holds texts to paste, in the organiser's language.
        quoted = {ORGANISERS} if "/downloads/" in path and path.endswith("/") else set()
        body = re.sub(f"‹{ORGANISERS}›(Club night,|Ladder from)", "", body)  # suggested names
        if tags_in(body) - {expected} - quoted or (expected and label != expected):
            faults.append(f"{address} for {reader}: {label}, with {tags_in(body)}")
    assert any(tags_in(body) == {ORGANISERS} for _label, body in first.values()) == has_paper
    return "\n".join(faults)


def _answers(client, addresses, readers):
    for forget in (forget_events, forget_pages, forget_names):
        forget()
    answers = {}
    for reader in readers:
        for address in addresses:
            rate_limits.reset()
            client.cookies.pop("messages", None)
            with undone():
                response = client.get(address, headers={"Accept-Language": reader})
            if response.status_code == 200:
                body = _VARYING.sub("", response.content.decode(errors="replace"))
                answers[address, reader] = response.get("Content-Language"), body
    return answers
