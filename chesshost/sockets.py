"""Waitress's loop over its connections, without the visit to each idle one on every turn.

A phone is idle between polls. With a thousand of them, waitress's own loop takes a whole core.
"""

from selectors import EVENT_READ, EVENT_WRITE, BaseSelector, DefaultSelector
from time import monotonic

from waitress import wasyncore

_Channels = dict[int, wasyncore.dispatcher]
_SWEEP_SECONDS = 1


def serve_forever(channels: _Channels) -> None:
    """`channels` is waitress's own table, by file number: it adds to it and removes from it."""
    with DefaultSelector() as selector:
        busy: set[int] = set()
        sweep_at = 0.0
        while channels:
            if monotonic() >= sweep_at:  # Finds those that waitress has timed out.
                busy |= channels.keys()
                sweep_at = monotonic() + _SWEEP_SECONDS
            busy = {number for number in busy if _watch(selector, number, channels.get(number))}
            for key, events in selector.select(_SWEEP_SECONDS):
                _handle(key.data, key.fd, events, channels)
                busy.add(key.fd)
                if key.data.accepting:
                    busy.add(next(reversed(channels)))  # The connection that it has just taken.


def _watch(selector: BaseSelector, number: int, channel: wasyncore.dispatcher | None) -> bool:
    """Listens for what the channel wants now. True if that may change with no event of its own."""
    wanted = 0
    if channel is not None:
        wanted = EVENT_READ * bool(channel.readable()) | EVENT_WRITE * bool(channel.writable())
    key = selector.get_map().get(number)
    if key and (key.data is not channel or key.events != wanted):
        selector.unregister(number)
        key = None
    if wanted and not key:
        selector.register(number, wanted, channel)
    return channel is not None and (wanted != EVENT_READ or channel.accepting)


def _handle(channel: wasyncore.dispatcher, number: int, events: int, channels: _Channels) -> None:
    # Either step may close the channel, and its number may then go to a new one.
    if events & EVENT_READ and channels.get(number) is channel:
        wasyncore.read(channel)
    if events & EVENT_WRITE and channels.get(number) is channel:
        wasyncore.write(channel)
