"""A worker process: a JSON line in for each job, and one out."""

import os
import queue
import signal
import sys
import threading

import orjson


def _listen(jobs: queue.SimpleQueue[bytes]) -> None:
    """Input ends when the server does, even by kill -9; so, mid-search, does this process."""
    for line in sys.stdin.buffer:
        jobs.put(line)
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))
    jobs = queue.SimpleQueue[bytes]()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()

    from .jobs import run

    while True:
        result = run(*orjson.loads(jobs.get()))
        try:
            sys.stdout.buffer.write(orjson.dumps(result) + b"\n")
            sys.stdout.flush()
        except BrokenPipeError:
            os._exit(0)


if __name__ == "__main__":
    main()
