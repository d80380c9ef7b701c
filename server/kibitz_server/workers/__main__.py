"""A worker process. Each job is a function and its arguments, pickled, and so is each answer."""

import contextlib
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from pathlib import Path
from typing import Any

from . import IDLE


def _listen(jobs: queue.SimpleQueue[bytes]) -> None:
    """Input ends when the server does, even by kill -9; so, mid-search, does this process."""
    while size := sys.stdin.buffer.read(4):
        jobs.put(sys.stdin.buffer.read(int.from_bytes(size)))
    os._exit(0)


def _attempt(job: bytes) -> tuple[Any, str | None]:
    """The job's result, or else its traceback."""
    try:
        function, arguments = pickle.loads(job)
        return function(*arguments), None
    except Exception:
        return None, traceback.format_exc()


def _give_way() -> None:
    """Run only when nothing else wants to, and be the first to go if memory runs out."""
    with contextlib.suppress(OSError):  # Some sandboxes refuse these, and the niceness must do.
        Path("/proc/self/oom_score_adj").write_text("1000")
    with contextlib.suppress(OSError):
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))
    if int(sys.argv[1]) == IDLE and sys.platform == "linux":
        _give_way()
    jobs = queue.SimpleQueue[bytes]()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    while True:
        answer = pickle.dumps(_attempt(jobs.get()))
        try:
            sys.stdout.buffer.write(len(answer).to_bytes(4) + answer)
            sys.stdout.flush()
        except BrokenPipeError:
            os._exit(0)


if __name__ == "__main__":
    main()
