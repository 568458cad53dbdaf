"""Where messages wait for the next page."""

from typing import Any

from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.cookie import CookieStorage


class WithoutRepeats(CookieStorage):
    """A reload or a second tap can repeat a request before its message has been shown."""

    def _store(self, messages: list[Message], *args: Any, **kwargs: Any) -> Any:
        distinct = {(each.level, each.message, each.extra_tags): each for each in messages}
        return super()._store(list(distinct.values()), *args, **kwargs)  # type: ignore[misc]
