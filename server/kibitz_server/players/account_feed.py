"""Tells one connection when its player's name or devices may have changed, on any server."""

from kibitz_protocol import codec
from kibitz_protocol.replies import DevicesPush

from ..fanout.outbox import Outbox, frame
from ..store.rows import Account, Credential
from ..tasks import in_background
from .accounts import Accounts
from .devices import Devices


class AccountFeed:
    over = False

    def __init__(
        self, accounts: Accounts, devices: Devices, outbox: Outbox, caller: Credential
    ) -> None:
        self._accounts, self._devices = accounts, devices
        self._outbox, self._caller = outbox, caller
        self._changes = 0
        accounts.follow(caller.account, self._changed)

    def dismiss(self, outbox: Outbox) -> None:
        self._changes += 1
        self._accounts.unfollow(self._caller.player.id, self._changed)

    def _changed(self, account: Account) -> None:
        self._changes += 1
        in_background(self._push(self._changes))

    async def _push(self, change: int) -> None:
        """Nothing is sent if a later change will be, or if this device has just been signed out."""
        listed = await self._devices.listed(self._caller)
        if change == self._changes and any(one.current for one in listed.devices):
            self._outbox.send(frame(codec.encode(DevicesPush(**vars(listed)))))
