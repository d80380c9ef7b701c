"""Requests about the connection, its player and their devices."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from .. import replies
from ..errors import BadRequest
from .base import (
    Audience,
    Label,
    Name,
    Request,
    Seq,
    TypedSecret,
)

LANGUAGE_TAG = "[a-z]{2,3}(-[A-Za-z0-9]{2,8})?"


class Hello(Request):
    """Sign in with a token, a pairing code or a recovery key, or become a new player."""

    reply = replies.HelloOk
    type: Literal["hello"] = "hello"
    token: str | None = None
    """The token of a device that has signed in before."""
    name: Name | None = None
    """Names a new player, or renames you."""
    bot: bool = False
    """Whether a new player is a program."""
    code: TypedSecret | None = None
    """A pairing code, to sign in a new device. A recovery key works here too."""
    key: TypedSecret | None = None
    """A recovery key, to sign in a new device. A pairing code works here too."""
    device: Label | None = None
    """What to call this device, if it is new."""

    @model_validator(mode="after")
    def _one_credential(self) -> Self:
        if sum(one is not None for one in (self.token, self.code, self.key)) > 1:
            raise BadRequest(
                "Bad request: give only one of `token`, `code` and `key`.", "several_credentials"
            )
        return self


class SetPreferences(Request):
    """Change the choices that follow you between devices. With no field, it only reads them."""

    reply = replies.PreferencesOk
    type: Literal["preferences"] = "preferences"
    audience: Audience | None = None
    """Who may watch your new games."""
    language: Annotated[str, Field(pattern=f"^(auto|{LANGUAGE_TAG})$")] | None = None
    """The language of the browser's pages: a tag such as `de`, or `auto` for the browser's own."""


class CreateKey(Request):
    """Get a recovery key, which belongs to no device. Any earlier one stops working."""

    reply = replies.KeyOk
    type: Literal["key.create"] = "key.create"


class Pair(Request):
    """Get a short code, with which one more device can become you."""

    reply = replies.PairOk
    type: Literal["pair"] = "pair"


class CheckCode(Request):
    """Find out whom a pairing code or a recovery key would sign in, without using it."""

    reply = replies.OwnerOk
    type: Literal["pair.check"] = "pair.check"
    code: TypedSecret
    """The code or the key."""


class ListDevices(Request):
    """List where you are signed in."""

    reply = replies.DevicesOk
    type: Literal["devices"] = "devices"


class RemoveDevice(Request):
    """Sign one of your other devices out."""

    reply = replies.DevicesOk
    type: Literal["device.remove"] = "device.remove"
    device: str
    """The device's id."""


class RenameDevice(Request):
    """Name one of your devices."""

    reply = replies.DevicesOk
    type: Literal["device.rename"] = "device.rename"
    device: str
    """The device's id."""
    label: Label
    """What to call it."""


class WatchAccount(Request):
    """List your devices, and get an `account` push when they, or your name, may have changed."""

    reply = replies.DevicesOk
    type: Literal["account.watch"] = "account.watch"


class UnwatchAccount(Request):
    """Stop getting `account` pushes."""

    type: Literal["account.unwatch"] = "account.unwatch"


class DeletePlayer(Request):
    """Delete your player for good. All your connections then close with 4001."""

    type: Literal["player.delete"] = "player.delete"
    name: TypedSecret
    """Your own name, as a confirmation."""


class ReplaceToken(Request):
    """Get a new token. The old one, your other devices and your recovery key all stop working."""

    reply = replies.TokenOk
    type: Literal["token.replace"] = "token.replace"
    token: Annotated[str, Field(pattern="^[A-Za-z0-9_-]{43,128}$")] | None = None
    """The new token, if you draw it yourself so that a lost reply can't lock you out."""


class Ping(Request):
    """Read the server's clock."""

    reply = replies.PingOk
    type: Literal["ping"] = "ping"


class WatchNotices(Request):
    """Get your unread notices, and each later one as a push."""

    reply = replies.NoticesOk
    type: Literal["notices.watch"] = "notices.watch"


class ReadNotices(Request):
    """Mark your notices as read."""

    type: Literal["notices.read"] = "notices.read"
    until: Seq
    """The id of the last notice that you have read."""
