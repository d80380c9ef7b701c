"""Imports the modules that its arguments name, and then forks for each order from `forks.py`.

An order comes on standard input, as four descriptors: a socket, and the three standard streams. The
socket brings a line of JSON that says what to run, and takes back its process id and exit status.
"""

import contextlib
import gc
import importlib
import json
import os
import runpy
import socket
import sys
import time


def take_orders():
    """Returns only in a fork, with the descriptors of its order."""
    with socket.socket(fileno=os.dup(0)) as orders:
        while descriptors := socket.recv_fds(orders, 1, 4)[1]:
            if not os.fork():
                return descriptors
            for descriptor in descriptors:
                os.close(descriptor)
            with contextlib.suppress(ChildProcessError):
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass
    os._exit(0)


def fork_and_report(channel, streams):
    """Returns only in a further fork. This one waits for it, as only a parent can."""
    if child := os.fork():
        try:
            for descriptor in (0, *streams):
                os.close(descriptor)
            os.write(channel, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
        finally:
            os._exit(0)


def become(channel, streams):
    for number, descriptor in enumerate(streams):
        os.dup2(descriptor, number)
        os.close(descriptor)
    os.setpgid(0, 0)
    with open(channel, "rb") as lines:
        order = json.loads(lines.readline())
        os.write(channel, b"%d\n" % os.getpid())
    os.chdir(order["cwd"])
    os.environ.clear()
    os.environ.update(order["env"])
    time.tzset()
    sys.argv[:] = order["argv"]
    runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    for module in sys.argv[1:]:
        importlib.import_module(module)
    gc.freeze()  # A collection in a fork would copy every page that these objects are on.
    print("Ready.", flush=True)
    channel, *streams = take_orders()
    fork_and_report(channel, streams)
    become(channel, streams)
