"""A site may have two addresses: the one that reaches it from here, and the one in its links."""

import asyncio
from contextlib import suppress

import orjson

from kibitz_protocol import codec
from kibitz_protocol.errors import KibitzError
from kibitz_protocol.pages import Site

from .. import http
from ..address import is_local, origin
from .options import usual_server
from .tokens import Tokens, servers_known

PATIENCE = 10
SERVERS_ASKED = 4


async def address_for_links(server: str) -> str:
    """What the server says that links begin with. If it doesn't say, its own address will do."""
    with suppress(KibitzError, ValueError):
        body = await http.get(server, http.route("site"), None, PATIENCE)
        return origin(codec.decode(Site, orjson.loads(body)).address or server)
    return server


async def server_behind(address: str) -> str:
    """Where to connect for a link, so that one which a command printed doesn't make a new player.

    Tokens are kept by address. If there are none for this one, it may be the address in the links
    of a server that has some. Only the player's usual server, or one on this machine, is believed,
    since any other could claim to be a site that it isn't.
    """
    if Tokens(address).exist():
        return address
    servers = [one for one in servers_known() if is_local(one) or _is_usual(one)][:SERVERS_ASKED]
    addresses = await asyncio.gather(*map(address_for_links, servers))
    return servers[addresses.index(address)] if address in addresses else address


def _is_usual(server: str) -> bool:
    with suppress(KibitzError):
        return server == origin(usual_server())
    return False
