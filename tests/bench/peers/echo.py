"""An aiohttp echo on uvloop, with no rules and no storage."""

import sys

import uvloop
from aiohttp import web


async def echo(request):
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    async for message in socket:
        await socket.send_str(message.data)
    return socket


if __name__ == "__main__":
    app = web.Application()
    app.router.add_get("/ws", echo)
    options = {"access_log": None, "print": None, "backlog": 4096, "loop": uvloop.new_event_loop()}
    web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]), **options)
