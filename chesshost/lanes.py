"""Threads for each kind of request, so that no kind has to queue behind another."""

from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher

_THREADS = {"desk": 6, "polls": 4, "visits": 4}


class Lanes(ThreadedTaskDispatcher):
    """A new round has every phone ask for its own board at once. Results and polls go past them."""

    def __init__(self) -> None:
        super().__init__()
        self._lanes = {name: ThreadedTaskDispatcher() for name in _THREADS}
        for name, lane in self._lanes.items():
            lane.set_thread_count(_THREADS[name])

    def add_task(self, task: HTTPChannel) -> None:  # type: ignore[override]  # as waitress calls it
        self._lanes[_lane_for(task)].add_task(task)  # type: ignore[arg-type]

    def shutdown(self, cancel_pending: bool = True, timeout: int = 5) -> bool:
        return all([lane.shutdown(cancel_pending, timeout) for lane in self._lanes.values()])  # noqa: C419


def _lane_for(channel: HTTPChannel) -> str:
    # A malformed request has neither.
    path, query = (getattr(channel.requests[0], part, "") for part in ("path", "query"))
    if "/manage/" in path:
        return "desk"
    return "polls" if "have=" in query else "visits"
