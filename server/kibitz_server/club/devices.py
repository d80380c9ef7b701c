"""A player's devices: pairing one, the cookie that outlasts its storage, and signing one out."""

import secrets

from sqlalchemy import Connection

from kibitz_protocol import Device
from kibitz_protocol.errors import BadRequest, Forbidden, LimitReached, Unauthenticated

from ..ids import LETTERS, digest, is_id, new_id, new_token
from ..store import Conflict, Database, devices, players
from ..store.rows import FIRST_DEVICE, Key
from ..tasks import Clock
from .accounts import Accounts

CODE_LENGTH, CODE_MS, CODES_KEPT = 10, 10 * 60_000, 5
"""Ten letters of 32 are 50 bits."""
COOKIES_KEPT = 5
"""For one device. Browsers into which one token was pasted are one device, each with its cookie."""
_TYPED = str.maketrans("oil", "011", "-‐‑–—_.")
_SIGNED_OUT = "signed out "
"""No token has a hash that begins so."""


def token_of(cookie: str) -> str:
    """A cookie stands for the token that is its hash, so it is no token itself."""
    return digest(f"cookie {cookie}")


def _code_hash(typed: str) -> str:
    return digest("".join(typed.lower().translate(_TYPED).split()))


class Devices:
    def __init__(self, database: Database, accounts: Accounts, clock: Clock, most: int) -> None:
        self._database, self._accounts, self._clock, self._most = database, accounts, clock, most

    async def listed(self, key: Key) -> list[Device]:
        return await self._database.read(_listed, key.account.player.id, key.device)

    async def pair(self, key: Key) -> tuple[str, int]:
        """A code, and when it expires."""
        code, now = "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH)), self._clock()

        def step(connection: Connection) -> None:
            _hold(connection, key)
            player = key.account.player.id
            self._check_room(connection, player)
            devices.grant(connection, "code", _code_hash(code), player, "", now, CODES_KEPT - 1)

        await self._database.write(step)
        return f"{code[:5]}-{code[5:]}".upper(), now + CODE_MS

    async def redeem(self, code: str, label: str | None) -> str | None:
        """A new device's own token, or None unless the code is good."""
        hashed, token, device, now = _code_hash(code), new_token(), new_id(), self._clock()
        if not (player := await self._database.read(devices.code_holder, hashed, now - CODE_MS)):
            return None

        def step(connection: Connection) -> str | None:
            players.lock(connection, player)
            if not devices.spend_code(connection, hashed):
                return None
            self._check_room(connection, player)
            devices.add(connection, player, device, label, now)
            devices.grant(connection, "token", digest(token), player, device, now, keep=0)
            return token

        return await self._database.write(step)

    async def new_cookie(self, key: Key, label: str | None) -> str:
        cookie, now, player = new_token(), self._clock(), key.account.player.id

        def step(connection: Connection) -> None:
            _hold(connection, key)
            devices.renew(connection, key.hash, now)  # It may be a cookie's, and the only key left.
            hashed = digest(token_of(cookie))
            devices.grant(connection, "cookie", hashed, player, key.device, now, COOKIES_KEPT - 1)
            devices.note_use(connection, [(player, key.device, label, now)])

        await self._database.write(step)
        return cookie

    async def remove(self, key: Key, device: str) -> None:
        if device == key.device:
            raise Forbidden("That is this device. Sign it out from another, so that one is left.")
        if is_id(device):
            player = key.account.player.id

            def step(connection: Connection) -> None:
                _hold(connection, key)
                devices.sign_out(connection, player, device)

            first = {"token_hash": _SIGNED_OUT + player} if device == FIRST_DEVICE else {}
            await self._accounts.change(player, step, **first)

    async def replace_token(self, key: Key, token: str) -> Key:
        """The caller's becomes the first device, and the only one."""
        player, now, hashed = key.account.player.id, self._clock(), digest(token)

        def step(connection: Connection) -> None:
            players.lock(connection, player)
            if (taken := players.by_token(connection, [hashed])[0]) is None:
                _hold(connection, key)
            elif taken.account.player.id != player:
                raise Conflict
            listed = _listed(connection, player, key.device)
            label = next((one.label for one in listed if one.current), None)
            devices.sign_out(connection, player, None)
            devices.add(connection, player, FIRST_DEVICE, label, now)

        try:
            return Key(hashed, await self._accounts.change(player, step, token_hash=hashed))
        except Conflict:
            raise BadRequest("Bad `token`: draw it at random.") from None

    def _check_room(self, connection: Connection, player: str) -> None:
        if len(_listed(connection, player)) >= self._most:
            raise LimitReached(f"A player has at most {self._most} devices. Sign one out first.")


def _hold(connection: Connection, key: Key) -> None:
    """Lock the player, and refuse a caller who is signed out, but hasn't yet been told."""
    players.lock(connection, key.account.player.id)
    if players.by_token(connection, [key.hash]) == [None]:
        raise Unauthenticated("Your token has been replaced, or this device signed out.")


def _listed(connection: Connection, player: str, current: str = "") -> list[Device]:
    found = {
        row.id: (row.label, row.added_at, row.used_at) for row in devices.listed(connection, player)
    }
    account = players.by_id(connection, player)
    if account and account.token_hash.startswith(_SIGNED_OUT):
        found.pop(FIRST_DEVICE, None)
    elif FIRST_DEVICE not in found:
        joined_at = devices.joined_at(connection, player)
        found = {FIRST_DEVICE: (None, joined_at, joined_at)} | found
    return [
        Device(id=one, label=label, added_at=added_at, used_at=used_at, current=one == current)
        for one, (label, added_at, used_at) in found.items()
    ]
