"""A player's ways to sign in: devices and their cookies, pairing codes, and the recovery key.

Nothing that may be in use is ever evicted to make room. At a limit, the new thing is refused.
"""

from sqlalchemy import Connection

from kibitz_protocol import Player, replies
from kibitz_protocol.codes import CODE_LENGTH, KEY_LENGTH, grouped, letters_of
from kibitz_protocol.errors import BadRequest, Forbidden, LimitReached, NotFound, Unauthenticated

from ..clock import Clock
from ..ids import digest, is_id, new_id, new_letters, new_salt, new_token
from ..store import Conflict, Database, devices, players
from ..store.devices import NO_DEVICE, Grant, Kind, NewDevice
from ..store.rows import Credential
from .accounts import Accounts, signed_out

CODE_MS, CODES_KEPT = 10 * 60_000, 5
MAX_COOKIES = 20
"""For one device, which gains one only when a cookie's own token is pasted into another browser."""

FROM_OPERATOR = "operator"
"""Stands in a code's `device` if the operator made it. It then works at the limit of devices."""


def cookie_for(token: str) -> str:
    """Every browser that holds this token gets the same cookie, so any number of them share one."""
    return digest(f"the cookie for {token}")


def token_of(cookie: str) -> str:
    """The token that a cookie stands for. The cookie itself is never accepted as a token."""
    return digest(f"cookie {cookie}")


def is_key(typed: str) -> bool:
    """Whether it was meant for a recovery key and not a code, going by its length."""
    return len(letters_of(typed)) > (CODE_LENGTH + KEY_LENGTH) / 2


def grant_code(
    connection: Connection, player: str, now: int, device: str = NO_DEVICE
) -> tuple[str, int]:
    """A pairing code for a locked player, and when it expires."""
    code = new_letters(CODE_LENGTH)
    devices.revoke(connection, devices.granted(connection, player, "code")[: 1 - CODES_KEPT])
    devices.grant(connection, Grant(digest(code), "code", player, device, now))
    return grouped(code), now + CODE_MS


def _unknown(typed: str) -> Unauthenticated:
    if is_key(typed):
        return Unauthenticated(
            "This server doesn't know that recovery key. It may be an old one.", "unknown_key"
        )
    return Unauthenticated(
        "That code is wrong, used or over ten minutes old. Get a new one.", "unknown_code"
    )


class Devices:
    def __init__(self, database: Database, accounts: Accounts, clock: Clock, most: int) -> None:
        self._database, self._accounts, self._clock, self._most = database, accounts, clock, most

    async def listed(self, caller: Credential) -> replies.Devices:
        def query(connection: Connection) -> replies.Devices:
            player = caller.player.id
            keys = devices.granted(connection, player, "key")
            return replies.Devices(
                player=(players.by_id(connection, player) or caller.account).player,
                devices=devices.listed(connection, player, caller.device),
                key_created_at=keys[0].at if keys else None,
            )

        return await self._database.read(query)

    async def pair(self, caller: Credential) -> tuple[str, int]:
        """A code, and when it expires."""

        def step(connection: Connection) -> tuple[str, int]:
            _lock_if_signed_in(connection, caller)
            self._check_room(connection, caller.player.id)
            return grant_code(connection, caller.player.id, self._clock())

        return await self._database.write(step)

    async def owner(self, typed: str) -> Player:
        """Whom a code or a key would sign in. Raises Unauthenticated."""
        return (await self._accounts.find((await self._grant(typed)).player)).player

    async def redeem(self, typed: str, label: str | None) -> str:
        """A new device's own token, for a code or a key. Raises Unauthenticated."""
        grant = await self._grant(typed)

        def step(connection: Connection) -> str:
            players.lock(connection, grant.player)
            if not devices.find(connection, grant.hash, grant.kind):
                raise _unknown(typed)
            players.change(connection, grant.player, self._clock())  # Open lists of devices follow.
            if grant.kind == "key":
                return self._redeem_key(connection, grant, letters_of(typed), label)
            return self._redeem_code(connection, grant, label)

        return await self._database.write(step)

    async def _grant(self, typed: str) -> Grant:
        kind: Kind = "key" if is_key(typed) else "code"
        grant = await self._database.read(devices.find, digest(letters_of(typed)), kind)
        if grant is None or (kind == "code" and grant.at <= self._clock() - CODE_MS):
            raise _unknown(typed)
        return grant

    def _redeem_code(self, connection: Connection, code: Grant, label: str | None) -> str:
        if code.device != FROM_OPERATOR:
            self._check_room(connection, code.player)
        devices.revoke(connection, [code])
        hashed = digest(token := new_token())
        devices.add(connection, [NewDevice(code.player, new_id(), label, hashed, self._clock())])
        return token

    def _redeem_key(
        self, connection: Connection, key: Grant, letters: str, label: str | None
    ) -> str:
        """Somebody who has lost every device can't sign one out, so a key always gets in.

        At the limit it shares the latest device that it made, whose token it can work out again. If
        there is none, it makes one device over the limit. The salt keeps anybody else from working
        out such a token, as somebody who stole the key could, even after it has been replaced.
        """

        def token_for(device: str) -> str:
            return digest(f"{letters} {key.salt} on {device}")

        if len(tokens := devices.granted(connection, key.player, "token")) >= self._most:
            for one in reversed(tokens):
                if one.hash == digest(token_for(one.device)):
                    return token_for(one.device)
        token, now = token_for(device := new_id()), self._clock()
        devices.add(connection, [NewDevice(key.player, device, label, digest(token), now)])
        return token

    async def create_key(self, caller: Credential) -> str:
        key, now, player = new_letters(KEY_LENGTH), self._clock(), caller.player.id

        def step(connection: Connection) -> None:
            _lock_if_signed_in(connection, caller)
            self._check_room(connection, player, spare=1)  # See `_redeem_key`.
            devices.revoke(connection, devices.granted(connection, player, "key"))
            devices.grant(connection, Grant(digest(key), "key", player, NO_DEVICE, now, new_salt()))

        await self._accounts.change(player, step)
        return grouped(key)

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

    async def rename(self, caller: Credential, device: str, label: str) -> None:
        def step(connection: Connection) -> None:
            _lock_if_signed_in(connection, caller)
            if not (is_id(device) and devices.rename(connection, caller.player.id, device, label)):
                raise NotFound("You have no such device. It may have been signed out.", "no_device")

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
        raise signed_out()
