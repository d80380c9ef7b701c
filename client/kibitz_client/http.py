"""The server's HTTP routes."""

import asyncio
import urllib.request
from http.client import HTTPException
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlencode

import orjson

from kibitz_protocol import codec
from kibitz_protocol.errors import from_reply
from kibitz_protocol.replies import Error

from .address import is_local
from .link import Disconnected, patiently, unreachable

TIMEOUT = 30


def route(*steps: str, **query: object) -> str:
    """A path under /api, with the parameters that aren't None."""
    given = {name: str(value).lower() for name, value in query.items() if value is not None}
    path = "/".join(quote(step, safe="", errors="replace") for step in steps)
    return f"/api/{path}" + (f"?{urlencode(given)}" if given else "")


async def get(server: str, path: str, token: str | None, patience: float | None) -> bytes:
    """The body at `path`. Raises the server's refusal, or Disconnected."""
    return await patiently(lambda: asyncio.to_thread(_fetch, server, path, token), patience)


def _fetch(server: str, path: str, token: str | None) -> bytes:
    request = urllib.request.Request(server + path)
    if token:
        request.add_unredirected_header("Authorization", f"Bearer {token}")
    proxies = urllib.request.ProxyHandler({} if is_local(server) else None)
    try:
        with urllib.request.build_opener(proxies).open(request, timeout=TIMEOUT) as response:
            return bytes(response.read())
    except HTTPError as refusal:
        try:
            with refusal:
                reply = codec.decode(Error, orjson.loads(refusal.read()))
        except ValueError:
            raise Disconnected(f"{server} answered with HTTP {refusal.code}.") from None
        raise from_reply(reply) from None
    except (OSError, HTTPException) as error:
        cause = error.reason if isinstance(error, URLError) else error
        raise unreachable(server, cause if isinstance(cause, OSError) else error) from None
