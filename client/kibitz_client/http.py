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


async def get(
    server: str, path: str, token: str | None, patience: float | None, *, known: bool = False
) -> bytes:
    """The body at `path`. Raises the server's refusal, or Disconnected.

    A server that is `known` to have been there is waited for, as it may be restarting.
    """
    retry_ms = 500 if known else None
    return await patiently(
        lambda: asyncio.to_thread(_fetch, server, path, token, retry_ms), patience
    )


def _fetch(server: str, path: str, token: str | None, retry_ms: int | None) -> bytes:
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
            # A proxy's own page.
            wait = retry_ms if refusal.code in (502, 503, 504) else None
            problem = f"{server} answered with HTTP {refusal.code}."
            raise Disconnected(problem, retry_ms=wait) from None
        raise from_reply(reply) from None
    except (OSError, HTTPException) as error:
        cause = error.reason if isinstance(error, URLError) else error
        raise unreachable(
            server, cause if isinstance(cause, OSError) else error, retry_ms
        ) from None
