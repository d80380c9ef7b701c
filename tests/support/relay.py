"""A TCP relay between a client and a server on loopback, which a test can make misbehave."""

import asyncio
import contextlib


class Relay:
    """Set `fault` to `"request"` to cut the link as the client next speaks, to `"reply"` to cut it
    as the server does, to `"silence"` to swallow all that the present connections carry, or to
    `"mute"` to swallow what the client says.
    """

    def __init__(self, url):
        self._port = int(url.rpartition(":")[2])
        self.fault, self.connections, self.swallowed = None, 0, 0
        self.open = asyncio.Event()
        self.open.set()
        self._links, self._tasks = [], set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.open.set()
        self.cut()
        await asyncio.gather(*self._tasks)

    def cut(self):
        """Lose every link. While `open` is clear, new ones wait."""
        self.fault = None
        for writer in self._links:
            writer.transport.abort()

    async def _accept(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        self._links.append(writer)
        await self.open.wait()
        self.connections, self.fault = self.connections + 1, None
        with contextlib.suppress(OSError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
            self._links.append(far_writer)
            await asyncio.gather(
                self._carry(reader, far_writer, "request"), self._carry(far_reader, writer, "reply")
            )
        writer.close()

    async def _carry(self, reader, writer, direction):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while data := await reader.read(65536):
                if self.fault == direction:
                    self.cut()
                elif self.fault == "silence" or (self.fault, direction) == ("mute", "request"):
                    self.swallowed += 1
                else:
                    writer.write(data)
