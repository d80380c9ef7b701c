"""A loopback relay, in a process of its own, that makes each link through it long or narrow."""

import contextlib
import math
import multiprocessing
import select
import socket
import time
from collections import deque

PACKET, NARROW_BUFFER, WIDE_BUFFER = 1400, 64 * 1024, 1 << 22
"""A narrow link queues this much, as a phone network does, before it holds the sender up."""


class _Lane:
    """One direction of a link. An empty packet is its end."""

    def __init__(self, source, sink, delay, rate):
        self.source, self.sink, self._delay, self._rate = source, sink, delay, rate
        self._size, self._room = (PACKET, NARROW_BUFFER) if rate else (1 << 16, WIDE_BUFFER)
        self._packets, self._free_at, self._ended = deque(), 0, False

    def hungry(self):
        return self._room > 0 and not self._ended

    def due(self):
        return self._packets[0][0] if self._packets else math.inf

    def take(self):
        try:
            data = self.source.recv(self._size)
        except OSError:
            data = b""
        busy = len(data) / self._rate if self._rate else 0
        self._free_at = max(self._free_at, time.monotonic()) + busy
        self._packets.append([self._free_at + self._delay, data])
        self._room, self._ended = self._room - len(data), not data

    def give(self):
        """Pass on what is due. Raises OSError once the link is over."""
        with contextlib.suppress(BlockingIOError):
            while self.due() <= time.monotonic():
                if not (data := self._packets[0][1]):
                    raise ConnectionResetError
                sent = self.sink.send(data)
                self._room += sent
                self._packets[0][1] = data[sent:]
                if sent == len(data):
                    self._packets.popleft()


def _link(listener, port, delay, rate):
    near, far = listener.accept()[0], socket.socket()
    if rate:  # Or the kernel would queue megabytes more.
        far.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    far.connect_ex(("127.0.0.1", port))
    for end in (near, far):
        end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        end.setblocking(False)
    return {near: _Lane(near, far, delay, rate), far: _Lane(far, near, delay, rate)}


def _serve(listener, port, delay, rate):
    """With `select`, since epoll's time-outs are whole milliseconds."""
    lanes, parent = {}, multiprocessing.parent_process().sentinel
    while True:
        now = time.monotonic()
        hungry = [end for end, lane in lanes.items() if lane.hungry()]
        blocked = [lane.sink for lane in lanes.values() if lane.due() <= now]
        rest = min([1, *(lane.due() - now for lane in lanes.values() if lane.due() > now)])
        for end in select.select([parent, listener, *hungry], blocked, [], rest)[0]:
            if end is parent:
                return
            if end is listener:
                lanes |= _link(listener, port, delay, rate)
            else:
                lanes[end].take()
        for end, lane in list(lanes.items()):
            try:
                if end in lanes:
                    lane.give()
            except OSError:
                for one in (lane.source, lane.sink):
                    del lanes[one]
                    one.close()


@contextlib.contextmanager
def relay(port, *, delay=0, bits_a_second=0):
    """A port that leads to `port`. The delay, in seconds, and the rate are for each way."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        arguments = (listener, port, delay, bits_a_second / 8)
        process = multiprocessing.get_context("spawn").Process(target=_serve, args=arguments)
        process.start()
        try:
            yield listener.getsockname()[1]
        finally:
            process.kill()
            process.join()
