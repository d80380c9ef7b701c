"""The cookie that keeps a browser's player when its storage is wiped."""

import re
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from kibitz_protocol.errors import Forbidden, Unauthenticated, bad_field
from kibitz_protocol.notation import Misread, read_label

from ...players.devices import Devices, cookie_for, token_of
from ...store.rows import Credential
from .. import limits
from .common import Routes, bearer, json_response, read_flag

PATH = "/api/cookie"
LIFE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow. Each visit starts it again."""
EARLIER_HEADER, MOST_EARLIER = "Kibitz-Earlier", 20
_TOKEN = re.compile("[A-Za-z0-9_-]{43,128}")


@dataclass(kw_only=True)
class CookieRoutes(Routes):
    devices: Devices

    def routes(self) -> list[web.RouteDef]:
        return [web.post(PATH, self.cookie)]

    async def cookie(self, request: web.Request) -> web.Response:
        """With a token, it keeps that player in the cookie. Without, it gives the cookie's.

        A second cookie holds the tokens that the page has set aside, so that they outlast its
        storage too. The page names them whenever it keeps a player.
        """
        address, token = self.limiter.address(request), bearer(request)
        self.limiter.spend(address, "api", limits.PAGE)
        scheme, port = _own_origin(request, self.settings.public_url)
        # Cookies know no ports, and two servers on one machine must not share one.
        name = f"kibitz{port}"
        cookie = request.cookies.get(name, "")
        earlier = _tokens(request.cookies.get(f"{name}-earlier", ""))
        if token is None and read_flag(request, "unchecked"):
            # A token that this server doesn't know is given too. The server may be running on the
            # wrong database, and the page must hold the token before a new player takes the cookie.
            return json_response(
                {"token": token_of(cookie) if cookie else None, "earlier": earlier}
            )
        if token is None and not cookie and read_flag(request, "optional"):
            return json_response({"token": None})
        if forgetting := token is None and read_flag(request, "forget"):
            cookie, response = "", json_response({})
        elif token is None:
            await self.accounts.sign_in(token_of(cookie))
            response = json_response({"token": token_of(cookie)})
        else:
            caller = await self.accounts.sign_in(token)
            if not await self._keeps(cookie, caller):
                cookie = cookie_for(token)
                async with self.limiter.turn(address, "store"):
                    await self.devices.allow_cookie(caller, cookie, _label(request))
            response = json_response({})
        keep = partial(
            response.set_cookie,
            path=PATH,
            secure=scheme == "https",
            httponly=True,
            samesite="Strict",
        )
        keep(name, cookie, max_age=0 if forgetting else LIFE_SECONDS)
        if (token is not None or forgetting) and EARLIER_HEADER in request.headers:
            named = _tokens(request.headers[EARLIER_HEADER])
            if named or earlier:
                keep(f"{name}-earlier", ".".join(named), max_age=LIFE_SECONDS if named else 0)
        return response

    async def _keeps(self, cookie: str, caller: Credential) -> bool:
        try:
            kept = await self.accounts.sign_in(token_of(cookie))
        except (Unauthenticated, Forbidden):
            return False
        return (kept.player.id, kept.device) == (caller.player.id, caller.device)


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)[:MOST_EARLIER]


def _own_origin(request: web.Request, public_url: str | None) -> tuple[str, str]:
    """Its scheme and port, if it is our own page's.

    A browser says `Sec-Fetch-Site` only over HTTPS, and a proxy may have rewritten `Host`.
    """
    origin, site = request.headers.get("Origin", ""), request.headers.get("Sec-Fetch-Site")
    found = re.fullmatch(r"(https?)://(.+?(?::([0-9]{1,5}))?)", origin)
    own = found and (found[2] == request.host or origin == public_url)
    if not found or not (site == "same-origin" if site else own):
        raise Forbidden("Only Kibitz's own page may use its cookie.", "not_own_page")
    return found[1], found[3] or ""


def _label(request: web.Request) -> str | None:
    try:
        return read_label(request.query["device"]) if "device" in request.query else None
    except Misread as fault:
        raise bad_field("device", fault) from None
