"""What an operator has to hand: the command, /metrics, and plain TCP."""

import asyncio
import contextlib
import socket

from click.testing import CliRunner
from prometheus_client.parser import text_string_to_metric_families

from kibitz_server.cli import main
from kibitz_server.settings import Settings, variable

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: kibitz\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def command(*arguments, input=None, **variables):
    """Run `kibitz-server` in this process."""
    env = dict.fromkeys(map(variable, Settings.model_fields)) | variables
    return CliRunner(env=env).invoke(main, list(map(str, arguments)), input, catch_exceptions=False)


async def metrics(visitors):
    """Each sample by its name, with any label's value after a colon."""
    families = text_string_to_metric_families((await visitors.get("/metrics")).body.decode())
    return {
        ":".join([sample.name, *sample.labels.values()]): sample.value
        for family in families
        for sample in family.samples
    }


def get(path):
    return f"GET {path} HTTP/1.1\r\nHost: kibitz\r\n\r\n".encode()


class Wire:
    """A TCP connection to a test's own server that reads only when told to."""

    def __init__(self, url, first=b""):
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        self.socket.connect(("127.0.0.1", int(url.rpartition(":")[2])))
        self.socket.sendall(first)
        self.socket.setblocking(False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    async def send(self, data):
        await asyncio.get_running_loop().sock_sendall(self.socket, data)

    async def read(self, until=None):
        """Everything up to the link's end, or until `until` has come."""
        data = bytearray()
        async with asyncio.timeout(30):
            with contextlib.suppress(ConnectionError):
                while not (until and until in data):
                    if not (more := await asyncio.get_running_loop().sock_recv(self.socket, 2**16)):
                        break
                    data += more
        return bytes(data)
