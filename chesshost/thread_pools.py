"""A thread pool for each kind of request, so that no kind has to queue behind another."""

from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher

_THREADS = {"desk": 6, "polls": 4, "visits": 4}


class ThreadPools(ThreadedTaskDispatcher):
    """After a draw every phone asks for its card at once, which must not delay a result."""

    def __init__(self) -> None:
        super().__init__()
        self._pools = {name: ThreadedTaskDispatcher() for name in _THREADS}
        for name, pool in self._pools.items():
            pool.set_thread_count(_THREADS[name])

    def add_task(self, task: HTTPChannel) -> None:  # type: ignore[override]  # as waitress calls it
        self._pools[_request_kind(task)].add_task(task)  # type: ignore[arg-type]

    def shutdown(self, cancel_pending: bool = True, timeout: int = 5) -> bool:
        return all([pool.shutdown(cancel_pending, timeout) for pool in self._pools.values()])  # noqa: C419


def _request_kind(channel: HTTPChannel) -> str:
    # A malformed request has neither.
    path, query = (getattr(channel.requests[0], part, "") for part in ("path", "query"))
    if "/manage/" in path:
        return "desk"
    return "polls" if "have=" in query else "visits"
