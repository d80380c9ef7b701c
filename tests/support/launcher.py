"""Runs `kibitz-server` with what a test needs inside its process, and the product shouldn't.

KNOWN_DEALS        a JSON file of variants, deals and solutions, with which the reserve begins
BENCH_CLOCK_SHIFT  seconds to add to the wall clock
BENCH_PAUSES       a file that gets each collection's monotonic start, seconds and CPU seconds
"""

import gc
import json
import os
import time
from importlib.metadata import entry_points
from pathlib import Path


def stock_reserve(deals):
    from kibitz_server.contests.reserve import Reserve

    begin = Reserve.__init__

    def begin_stocked(reserve, *arguments):
        begin(reserve, *arguments)
        for deal in deals:
            reserve.add(*deal)

    Reserve.__init__ = begin_stocked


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
    if path := os.environ.get("KNOWN_DEALS"):
        stock_reserve(json.loads(Path(path).read_bytes()))
    if shift := os.environ.get("BENCH_CLOCK_SHIFT"):
        shift_clock(float(shift))
    if path := os.environ.get("BENCH_PAUSES"):
        record_pauses(path)
    entry_points(group="console_scripts")["kibitz-server"].load()()
