"""A program that calls one pairing function: pickles in on standard input, and out on its output.

It imports nothing of Django, to start fast.
"""

import contextlib
import os
import pickle
import sys
import threading


def give_way_to_the_server() -> None:
    with contextlib.suppress(OSError):
        if sys.platform != "win32":
            os.nice(10)
        if sys.platform == "linux":  # the server is pinned to one core, and passes that on
            os.sched_setaffinity(0, range(os.cpu_count() or 1))


def _exit_when_input_ends() -> None:
    """So that a search does not outlive a server that is killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _main() -> None:
    give_way_to_the_server()
    sys.path[:] = pickle.load(sys.stdin.buffer)
    function, arguments = pickle.load(sys.stdin.buffer)
    from pairing.errors import PairingError

    threading.Thread(target=_exit_when_input_ends, daemon=True).start()
    try:
        outcome = function(*arguments)
    except PairingError as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)
    sys.stdout.buffer.flush()
    os._exit(0)


if __name__ == "__main__":
    _main()
