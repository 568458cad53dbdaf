"""Log lines without secret links or the names typed into a generator."""

import logging
import re

_SECRET_LINK = re.compile(r"(/key/)[^\s/'\"]+", re.IGNORECASE)
# To the end of the line: a query that was sent unescaped may hold spaces.
_GENERATOR_QUERY = re.compile(r"(/tools\b[^\s?]*\?).*")


class RedactingFormatter(logging.Formatter):
    """Works on the finished text, so that tracebacks are covered too."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")

    def format(self, record: logging.LogRecord) -> str:
        text = _SECRET_LINK.sub(r"\1[hidden]", super().format(record))
        return _GENERATOR_QUERY.sub(r"\1[hidden]", text)
