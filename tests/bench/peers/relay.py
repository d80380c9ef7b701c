"""A bare relay on `websockets.broadcast`: uvloop, no compression, no keepalive."""

import contextlib
import sys

import uvloop
from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import ConnectionClosed

crowd = set()


async def relay(socket):
    crowd.add(socket)
    with contextlib.suppress(ConnectionClosed):
        async for message in socket:
            broadcast(crowd, message)
    crowd.remove(socket)


async def main(port):
    options = {"compression": None, "ping_interval": None, "backlog": 4096}
    async with serve(relay, "127.0.0.1", port, **options) as server:
        await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1])))
