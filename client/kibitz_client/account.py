"""What a client can do about its own player: devices, ways to sign in, choices and data."""

import secrets
from collections.abc import AsyncGenerator

from kibitz_protocol import (
    Device,
    Player,
    Preferences,
    requests,
)
from kibitz_protocol.replies import DevicesOk, OwnerOk, PreferencesOk, TokenOk

from . import http
from .link import Link


class Account:
    """The methods of `Client` that are about your own player."""

    server: str
    token: str | None
    _next_token: str | None
    _link: Link

    async def pair(self) -> tuple[str, int]:
        """A code with which one more device can become you, and when it expires."""
        return await self._link.ask(requests.Pair, lambda ok: (ok.code, ok.expires_at))

    async def create_key(self) -> str:
        """A recovery key, which signs you in with no device left. Any earlier one stops working."""
        return await self._link.ask(requests.CreateKey, lambda ok: str(ok.key))

    async def key_created_at(self) -> int | None:
        """When your recovery key was made, or None if you have none."""
        reply: DevicesOk = await self._link.ask(requests.ListDevices, lambda ok: ok)
        return reply.key_created_at

    async def devices(self) -> list[Device]:
        """Where you are signed in."""
        return await self._link.ask(requests.ListDevices, lambda ok: list(ok.devices))

    async def remove_device(self, device: str) -> None:
        """Sign out the device with this id. `Forbidden` if it is this one."""
        await self._link.ask(requests.RemoveDevice, bool, device=device)

    async def rename_device(self, device: str, label: str) -> None:
        """Name the device with this id."""
        await self._link.ask(requests.RenameDevice, bool, device=device, label=label)

    async def owner_of(self, code: str) -> Player:
        """Whom a pairing code or a recovery key would sign in. It isn't used up."""
        reply: OwnerOk = await self._link.ask(requests.CheckCode, lambda ok: ok, code=code)
        return reply.player

    def export(self) -> AsyncGenerator[bytes, None]:
        """A zip file of all that is yours, a piece at a time. `Disconnected` if it is cut short."""
        path = http.route("players", "me", "export")
        return http.pieces(self.server, path, self.token, self._link.patience)

    async def delete_player(self, name: str) -> None:
        """Delete your player for good, given their `name`. Later calls raise `Unauthenticated`.

        So may this one, if the link is lost just as the player is deleted.
        """
        await self._link.ask(requests.DeletePlayer, bool, name=name)

    async def replace_token(self, token: str | None = None) -> str:
        """Get a new token. The old one, your other devices and your recovery key stop working.

        A program that is killed before it has saved the reply would lose its player. So draw the
        new `token` yourself, with `secrets.token_urlsafe(32)`, and save it beside the old one
        first: one of the two then always works.
        """

        def adopt(reply: TokenOk) -> str:
            self.token, self._next_token = reply.token, None
            return reply.token

        self._next_token = secrets.token_urlsafe(32) if token is None else token
        return await self._link.ask(requests.ReplaceToken, adopt, token=self._next_token)

    async def preferences(
        self, *, audience: str | None = None, language: str | None = None
    ) -> Preferences:
        """The choices that follow you between devices, after changing any that you give."""
        reply: PreferencesOk = await self._link.ask(
            requests.SetPreferences, lambda ok: ok, audience=audience, language=language
        )
        return reply.preferences
