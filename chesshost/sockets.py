"""A replacement for waitress's event loop that skips idle connections.

A phone is idle between polls. With a thousand of them, waitress's own loop takes a whole core.
"""

from selectors import EVENT_READ, EVENT_WRITE, BaseSelector, DefaultSelector
from time import monotonic

from waitress import wasyncore
from waitress.channel import HTTPChannel

_SWEEP_SECONDS = 1


class Channels(dict[int, wasyncore.dispatcher]):
    """waitress's table of sockets, by file number. It removes each just before it closes it."""

    selector: BaseSelector | None = None

    def __delitem__(self, number: int) -> None:
        # Once closed, a socket cannot be unregistered. While a child process holds a copy, epoll
        # would report it under its old number, and waitress would drop that number's new owner.
        if self.selector and number in (self.selector.get_map() or ()):
            self.selector.unregister(number)
        super().__delitem__(number)


def serve_forever(channels: Channels) -> None:
    with DefaultSelector() as selector:
        channels.selector = selector
        to_check: set[int] = set()
        in_progress: dict[int, HTTPChannel] = {}  # requests that have a thread or wait for one
        sweep_at = 0.0
        while channels:
            if monotonic() >= sweep_at:  # Finds those that waitress has timed out.
                to_check |= channels.keys()
                sweep_at = monotonic() + _SWEEP_SECONDS
            for number in [
                n for n, c in in_progress.items() if c.total_outbufs_len or not c.requests
            ]:
                del in_progress[number]
                to_check.add(number)
            to_check = {n for n in to_check if _watch(selector, n, channels.get(n), in_progress)}
            for key, events in selector.select(_SWEEP_SECONDS):
                to_check.add(key.fd)
                channel: wasyncore.dispatcher = key.data
                # Any step may close a channel, and its number may then go to a new one.
                if events & EVENT_READ and channels.get(key.fd) is channel:
                    if channel.readable():
                        wasyncore.read(channel)
                    else:
                        selector.unregister(key.fd)
                if events & EVENT_WRITE and channels.get(key.fd) is channel:
                    wasyncore.write(channel)
                if channel.accepting:
                    to_check.add(next(reversed(channels)))  # The connection that it has just taken.


def _watch(
    selector: BaseSelector,
    number: int,
    channel: wasyncore.dispatcher | None,
    in_progress: dict[int, HTTPChannel],
) -> bool:
    """Registers the events that the channel needs. True if it must be checked on the next turn."""
    wanted = _wanted_events(channel) if channel is not None else 0
    key = selector.get_map().get(number)
    # A phone that awaits its answer sends nothing, so there is no need to stop listening to it.
    if key and (key.data is not channel or key.events != (wanted or EVENT_READ)):
        selector.unregister(number)
        key = None
    if wanted and not key:
        selector.register(number, wanted, channel)
    if isinstance(channel, HTTPChannel) and not wanted:
        in_progress[number] = channel
        return False
    return channel is not None and (wanted != EVENT_READ or channel.accepting)


def _wanted_events(channel: wasyncore.dispatcher) -> int:
    reads, writes = channel.readable(), channel.writable()
    if isinstance(channel, HTTPChannel) and channel.requests:
        # Its thread writes directly until the buffer is full. Watching for writes would spin.
        writes = channel.total_outbufs_len >= channel.adj.outbuf_high_watermark
    return (EVENT_READ if reads else 0) | (EVENT_WRITE if writes else 0)
