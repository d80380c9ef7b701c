"""A server's life: listening, serving, and stopping without losing anything."""

import asyncio
import contextlib
import os
import socket
import sys
from collections.abc import AsyncIterator
from typing import NamedTuple

from aiohttp import web

from ..clock import Clock
from ..services import Services, open_services
from ..settings import Settings
from ..store import Unusable
from ..tasks import repeat
from .app import build
from .connections import HttpConnections
from .limits import Limiter
from .sockets import Sockets

BACKLOG = 4096
ACCEPTED_AT_ONCE = 8
SPARE_DESCRIPTORS = 200
PARTING_SECONDS = 4


class Running(NamedTuple):
    services: Services
    sockets: Sockets
    url: str


@contextlib.asynccontextmanager
async def serve(settings: Settings, clock: Clock | None = None) -> AsyncIterator[Running]:
    """Serve for as long as the block lasts. Raises Unusable if the server can't start."""
    # The port comes first, so that a taken one leaves no new database behind.
    with _bind(settings.host, settings.port) as listener:
        async with open_services(settings, clock) as services:
            limiter, descriptors = Limiter(settings), _descriptors()
            # A tenth of the descriptors is kept to say that the server is full, and for HTTP.
            sockets = Sockets(
                services, limiter, min(settings.max_connections, descriptors * 9 // 10)
            )
            runner = web.AppRunner(build(services, limiter, sockets), shutdown_timeout=1)
            await runner.setup()
            assert runner.server
            connections = HttpConnections(runner.server, settings, descriptors)
            host, port = listener.getsockname()[:2]
            url = f"http://{f'[{host}]' if ':' in host else host}:{port}"
            loop = asyncio.get_running_loop()
            copies = _copies(listener, loop)
            sites = [
                await loop.create_server(connections.new_protocol, sock=s, backlog=BACKLOG)
                for s in copies
            ]
            work = sockets.ping, connections.sweep, limiter.sweep
            chores = [asyncio.create_task(repeat(chore)) for chore in work]
            try:
                yield Running(services, sockets, url)
            finally:
                for site in sites:
                    site.close()
                for chore in chores:
                    chore.cancel()
                await sockets.close(PARTING_SECONDS)
                await runner.cleanup()
                await connections.close()


def _bind(host: str, port: int) -> socket.socket:
    if host == "all":  # A platform may have only IPv6, or only IPv4.
        host = "::" if socket.has_dualstack_ipv6() else "0.0.0.0"
    try:
        found = socket.getaddrinfo(host or "0.0.0.0", port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda one: one[0] != socket.AF_INET)
        return socket.create_server(
            address, family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "no such address"
        raise Unusable(
            f"Can't listen on {host!r}, port {port}: {cause.lower()}. See --port and --host."
        ) from None


def _copies(listener: socket.socket, loop: asyncio.AbstractEventLoop) -> list[socket.socket]:
    """Copies of the listener, since uvloop accepts from each only once in a turn of the loop.

    Other loops need no copies, and Windows' would fail on them, since it ties a socket to one
    completion port.
    """
    spare = ACCEPTED_AT_ONCE - 1 if type(loop).__module__.startswith("uvloop") else 0
    return [listener, *(listener.dup() for _ in range(spare))]


def _descriptors() -> int:
    """How many sockets the process can hold, having raised its limit as far as it may."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, 10240):  # macOS refuses its own hard limit.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if soft < 0 else max(soft - SPARE_DESCRIPTORS, soft // 2)
