"""A player's ways to sign in: devices and their cookies, pairing codes, and the recovery key.

Nothing that may be in use is ever evicted to make room. At a limit, the new thing is refused.
"""

from sqlalchemy import Connection

from kibitz_protocol import Device
from kibitz_protocol.codes import CODE_LENGTH, KEY_LENGTH, grouped, letters_of
from kibitz_protocol.errors import BadRequest, Forbidden, LimitReached, Unauthenticated

from ..clock import Clock
from ..ids import digest, is_id, new_id, new_letters, new_salt, new_token
from ..store import Conflict, Database, devices, players
from ..store.devices import NO_DEVICE, Grant, NewDevice
from ..store.rows import Credential
from .accounts import Accounts

CODE_MS, CODES_KEPT = 10 * 60_000, 5
MAX_COOKIES = 20
"""For one device, which gains one only when a cookie's own token is pasted into another browser."""


def cookie_for(token: str) -> str:
    """Every browser that holds this token gets the same cookie, so any number of them share one."""
    return digest(f"the cookie for {token}")


def token_of(cookie: str) -> str:
    """The token that a cookie stands for. The cookie itself is never accepted as a token."""
    return digest(f"cookie {cookie}")


class Devices:
    def __init__(self, database: Database, accounts: Accounts, clock: Clock, most: int) -> None:
        self._database, self._accounts, self._clock, self._most = database, accounts, clock, most

    async def listed(self, caller: Credential) -> tuple[list[Device], int | None]:
        """The player's devices, and when their recovery key was made."""

        def query(connection: Connection) -> tuple[list[Device], int | None]:
            keys = devices.granted(connection, caller.player.id, "key")
            listed = devices.listed(connection, caller.player.id, caller.device)
            return listed, keys[0].at if keys else None

        return await self._database.read(query)

    async def pair(self, caller: Credential) -> tuple[str, int]:
        """A code, and when it expires."""
        code, now, player = new_letters(CODE_LENGTH), self._clock(), caller.player.id

        def step(connection: Connection) -> None:
            _lock_if_signed_in(connection, caller)
            self._check_room(connection, player)
            earlier = devices.granted(connection, player, "code")
            devices.revoke(connection, earlier[: 1 - CODES_KEPT])
            devices.grant(connection, Grant(digest(code), "code", player, NO_DEVICE, now))

        await self._database.write(step)
        return grouped(code), now + CODE_MS

    async def redeem_code(self, typed: str, label: str | None) -> str | None:
        """A new device's own token, or None unless the code is good."""
        hashed, token, now = digest(letters_of(typed)), new_token(), self._clock()
        code = await self._database.read(devices.find, hashed, "code")
        if code is None or code.at <= now - CODE_MS:
            return None

        def step(connection: Connection) -> str | None:
            players.lock(connection, code.player)
            if not devices.find(connection, hashed, "code"):
                return None
            self._check_room(connection, code.player)
            devices.revoke(connection, [code])
            devices.add(connection, [NewDevice(code.player, new_id(), label, digest(token), now)])
            return token

        return await self._database.write(step)

    async def create_key(self, caller: Credential) -> str:
        key, now, player = new_letters(KEY_LENGTH), self._clock(), caller.player.id

        def step(connection: Connection) -> None:
            _lock_if_signed_in(connection, caller)
            self._check_room(connection, player, spare=1)  # See `redeem_key`.
            devices.revoke(connection, devices.granted(connection, player, "key"))
            devices.grant(connection, Grant(digest(key), "key", player, NO_DEVICE, now, new_salt()))

        await self._database.write(step)
        return grouped(key)

    async def redeem_key(self, typed: str, label: str | None) -> str | None:
        """A new device's own token, or None unless the key is good.

        Somebody who has lost every device can't sign one out, so a key always gets in. At the
        limit it shares the latest device that it made, whose token it can work out again. If there
        is none, it makes one device over the limit. The salt keeps anybody else from working out
        such a token, as somebody who stole the key could, even after it has been replaced.
        """
        letters, now = letters_of(typed), self._clock()
        if (key := await self._database.read(devices.find, digest(letters), "key")) is None:
            return None

        def token_for(device: str) -> str:
            return digest(f"{letters} {key.salt} on {device}")

        def step(connection: Connection) -> str | None:
            players.lock(connection, key.player)
            if not devices.find(connection, key.hash, "key"):
                return None
            if len(tokens := devices.granted(connection, key.player, "token")) >= self._most:
                for one in reversed(tokens):
                    if one.hash == digest(token_for(one.device)):
                        return token_for(one.device)
            token = token_for(device := new_id())
            devices.add(connection, [NewDevice(key.player, device, label, digest(token), now)])
            return token

        return await self._database.write(step)

    async def allow_cookie(self, caller: Credential, cookie: str, label: str | None) -> None:
        """Let a cookie stand for the caller's device."""
        now, player = self._clock(), caller.player.id
        new = Grant(digest(token_of(cookie)), "cookie", player, caller.device, now)

        def step(connection: Connection) -> None:
            _lock_if_signed_in(connection, caller)
            if players.by_token(connection, [new.hash]) == [None]:
                cookies = devices.granted(connection, player, "cookie")
                if sum(one.device == caller.device for one in cookies) >= MAX_COOKIES:
                    raise LimitReached(
                        "A device has at most {most:#cookie}. Pair this browser by a code.",
                        "too_many_cookies",
                        most=MAX_COOKIES,
                    )
                devices.grant(connection, new)
            devices.note_use(connection, [(player, caller.device, label, now)])

        await self._database.write(step)

    async def remove(self, caller: Credential, device: str) -> None:
        if device == caller.device:
            raise Forbidden(
                "That is this device. Sign it out from another, so that one is left.", "own_device"
            )

        def step(connection: Connection) -> None:
            _lock_if_signed_in(connection, caller)
            devices.sign_out(connection, caller.player.id, device)

        if is_id(device):
            await self._accounts.change(caller.player.id, step)

    async def replace_token(self, caller: Credential, token: str) -> Credential:
        """The caller's device becomes the only one, and this token the only credential."""
        player, now, hashed = caller.player.id, self._clock(), digest(token)

        def step(connection: Connection) -> None:
            players.lock(connection, player)
            if (taken := players.by_token(connection, [hashed])[0]) is None:
                _lock_if_signed_in(connection, caller)
            elif taken.player.id != player:
                raise Conflict
            listed = devices.listed(connection, player, caller.device)
            label = next((one.label for one in listed if one.current), None)
            devices.sign_out_everywhere(connection, player)
            devices.add(connection, [NewDevice(player, caller.device, label, hashed, now)])

        try:
            return Credential(hashed, await self._accounts.change(player, step), caller.device, now)
        except Conflict:
            raise BadRequest(
                "Bad `token`: draw it at random.", "token_taken", field="token"
            ) from None

    def _check_room(self, connection: Connection, player: str, spare: int = 0) -> None:
        if len(devices.listed(connection, player)) >= self._most + spare:
            raise LimitReached(
                "A player has at most {most:#device}. Sign one out first.",
                "too_many_devices",
                most=self._most,
            )


def _lock_if_signed_in(connection: Connection, caller: Credential) -> None:
    """Lock the player, and refuse a caller who is signed out, but hasn't yet been told."""
    players.lock(connection, caller.player.id)
    if players.by_token(connection, [caller.hash]) == [None]:
        raise Unauthenticated(
            "Your token has been replaced, or this device signed out.", "signed_out"
        )
