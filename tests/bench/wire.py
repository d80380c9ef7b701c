"""A WebSocket client with as little in it as will do, so that the load is cheap to make."""

import contextlib
import random
import socket
import struct

import orjson

TEXT, CLOSE, PING, PONG = 0x81, 0x88, 0x89, 0x8A
PATIENCE = 120
READ = 1 << 16
_TIME_OUT = struct.pack("ll", PATIENCE, 0)
UPGRADE = (
    "GET {} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: a2liaXR6IGJlbmNobWFyaw==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def fresh_address():
    """One of 16 million loopback addresses, so that each visitor has limits of their own."""
    return ".".join(map(str, [127, *(random.randint(1, 254) for _ in range(3))]))


def frame(body, kind=TEXT):
    """A mask of zeros leaves the body as it is."""
    if len(body) < 126:
        return struct.pack("!BB4x", kind, 0x80 | len(body)) + body
    return struct.pack("!BBH4x", kind, 0x80 | 126, len(body)) + body


def request(kind, **fields):
    return frame(orjson.dumps({"type": kind, "id": 0, **fields}))


def split(data):
    """The whole frames in `data`, each with its body, and the bytes left over."""
    frames, at = [], 0
    while len(data) - at >= 2:
        size, start = data[at + 1], at + 2
        if size >= 126:
            start += 2 if size == 126 else 8
            size = int.from_bytes(data[at + 2 : start])
        if start + size > len(data):
            break
        frames.append((data[at : start + size], data[start : start + size]))
        at = start + size
    return frames, data[at:]


class Wire:
    """A blocking connection. A kernel time-out ends a read that would hang."""

    def __init__(self, port, path="/ws"):
        self.socket = socket.socket()
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, _TIME_OUT)
        # Closing resets, or ten rounds of 10,000 would leave no free port.
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.socket.connect(("127.0.0.1", port))
        self.send, self.fileno = self.socket.sendall, self.socket.fileno
        self.send(UPGRADE.format(path).encode())
        self.rest = b""

    def accepted(self):
        while b"\r\n\r\n" not in self.rest:
            self.rest += self.read()
        head, _, self.rest = self.rest.partition(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 101"), head
        return self

    def read(self):
        data = self.socket.recv(READ)
        assert data, "the server hung up"
        return data

    def frames(self, data):
        """The text frames that `data` completes, each with its body. Pings are answered."""
        frames, self.rest = split(self.rest + data)
        for whole, body in frames:
            assert whole[0] != CLOSE, f"closed with {int.from_bytes(body[:2])}"
            if whole[0] == PING:
                self.send(frame(body, PONG))
        return [one for one in frames if one[0][0] == TEXT]

    def until(self, mark):
        """The next message that holds `mark`. Those that come with it are dropped."""
        data = b""
        while True:
            for _, body in self.frames(data):
                assert b'"type":"error"' not in body, body
                if mark in body:
                    return body
            data = self.read()

    def ok(self):
        return orjson.loads(self.until(b'"type":"ok"'))

    def ask(self, kind, **fields):
        self.send(request(kind, **fields))
        return self.ok()

    def close(self):
        with contextlib.suppress(OSError):
            self.send(frame((1000).to_bytes(2), CLOSE))
        self.socket.close()


@contextlib.contextmanager
def connected(port, count, path="/ws"):
    """`count` connections, opened a thousand at a time to fit the listen queue."""
    wires = []
    try:
        while len(wires) < count:
            some = [Wire(port, path) for _ in range(min(1000, count - len(wires)))]
            wires += [wire.accepted() for wire in some]
        yield wires
    finally:
        for wire in wires:
            wire.close()


def all_ask(wires, kind, **fields):
    for wire in wires:
        wire.send(request(kind, **fields))
    return [wire.ok() for wire in wires]
