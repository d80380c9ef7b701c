"""Runs `kibitz-server` with what a benchmark needs inside its process, and the product shouldn't.

BENCH_CLOCK_SHIFT  seconds to add to the wall clock
BENCH_PAUSES       a file that gets each collection's monotonic start, seconds and CPU seconds
"""

import gc
import os
import time
from importlib.metadata import entry_points


def shift_clock(seconds):
    real, shift = time.time_ns, round(seconds * 1e9)
    time.time_ns = lambda: real() + shift
    time.time = lambda: (real() + shift) / 1e9


def record_pauses(path):
    file, began = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND), [0.0, 0.0]

    def note(phase, _):
        now, cpu = time.monotonic(), time.thread_time()
        if phase == "start":
            began[:] = now, cpu
        else:
            os.write(file, b"%f %f %f\n" % (began[0], now - began[0], cpu - began[1]))

    gc.callbacks.append(note)


if __name__ == "__main__":
    if shift := os.environ.get("BENCH_CLOCK_SHIFT"):
        shift_clock(float(shift))
    if path := os.environ.get("BENCH_PAUSES"):
        record_pauses(path)
    entry_points(group="console_scripts")["kibitz-server"].load()()
